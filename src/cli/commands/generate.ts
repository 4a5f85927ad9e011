import { mkdir } from "node:fs/promises";
import { availableParallelism } from "node:os";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { type Command, InvalidArgumentError, Option } from "commander";
import { datasetSlices } from "../../engine/dataset-slices";
import { nodePool } from "../../engine/node-pool";
import {
  type Dataset,
  FORMATS,
  type Format,
  isForTraining,
  PAPER_TEST,
  PAPER_TRAINING,
  recordCount,
} from "../../tasks/dataset-plan";
import { LEVELS, type Level, TASK_NAMES, type TaskName } from "../../tasks/problem";
import { UsageError } from "../exit";
import { progressMeter } from "../generate/progress";
import { examples, wholeNumber } from "../options";
import { writeWhole } from "../whole-file";

interface Options {
  task: readonly TaskName[];
  level: Level;
  count?: number;
  seed: number;
  format?: Format;
  out?: string;
  preset?: "paper";
  testSeed: number;
  testCount: number;
  workers: number;
}

/** A dataset, and its file unless it goes to stdout. */
type Output = readonly [Dataset, string | undefined];

const DEFAULT_COUNT = 10;

/** Each worker holds the test set in memory. */
const MOST_DEFAULT_WORKERS = 8;

export function addGenerate(program: Command): void {
  program
    .command("generate")
    .summary("write problems and training data")
    .description("Writes problems of the paper's nine tasks as JSON lines. The same seed gives the same bytes.")
    .addOption(
      new Option("--task <names>", `all, or some of ${TASK_NAMES.join(",")}`)
        .argParser(taskNames)
        .default(TASK_NAMES, "all"),
    )
    .addOption(new Option("--level <name>", "of the sos task").choices(LEVELS).default("paper"))
    .option("--count <n>", `records for each task (default: ${DEFAULT_COUNT}, or the preset's)`, wholeNumber(1))
    .option("--seed <n>", "the seed", wholeNumber(0), PAPER_TRAINING.seed)
    .addOption(new Option("--format <name>", "the records (default: problems; sft for the preset)").choices(FORMATS))
    .option("--out <path>", "a file instead of stdout; for the preset, a folder")
    .addOption(new Option("--preset <name>", "the paper's training, validation and test files").choices(["paper"]))
    .option(
      "--test-seed <n>",
      "seed of the test set, which training data never repeats",
      wholeNumber(0),
      PAPER_TEST.seed,
    )
    .option("--test-count <n>", "its problems for each task", wholeNumber(0), PAPER_TEST.count)
    .option("--workers <n>", "threads", wholeNumber(1), Math.min(availableParallelism(), MOST_DEFAULT_WORKERS))
    .addHelpText(
      "after",
      examples(
        "squarely generate --task gcd --count 3 --seed 7",
        "squarely generate --task all --count 1000 --format sft --out sft.jsonl",
        "squarely generate --task sos --level mixed --format grpo --count 1000",
        "squarely generate --preset paper --out data",
      ),
    )
    .action(async (given: Options, command: Command) => {
      const isSosOnly = given.level !== "paper" && command.getOptionValueSource("task") === "default";
      const options: Options = isSosOnly ? { ...given, task: ["sos"] } : given;
      if (options.level !== "paper" && !options.task.includes("sos"))
        throw new UsageError("only --task sos has levels.");
      await write(options.preset === undefined ? [single(options)] : preset(options), options.workers);
    });
}

function taskNames(text: string): readonly TaskName[] {
  if (text === "all") return TASK_NAMES;
  const names = text.split(",").map((name) => name.trim());
  const tasks = TASK_NAMES.filter((task) => names.includes(task));
  if (tasks.length === new Set(names).size) return tasks;
  throw new InvalidArgumentError(`Expected all, or some of ${TASK_NAMES.join(", ")}.`);
}

function single({ task, level, count = DEFAULT_COUNT, seed, format = "problems", out, ...test }: Options): Output {
  const isTestSet = format === "problems" && seed === test.testSeed;
  const heldOut =
    isForTraining(format, seed) && !isTestSet ? { seed: test.testSeed, count: test.testCount } : undefined;
  return [{ tasks: task, level, count, seed, format, heldOut }, out === "-" ? undefined : out];
}

function preset(options: Options): Output[] {
  const { task: tasks, level, count = PAPER_TRAINING.count, seed, format = "sft", out } = options;
  if (out === undefined || out === "-") throw new UsageError("the preset writes three files: give --out a folder.");
  const heldOut = { seed: options.testSeed, count: options.testCount };
  const training = (split: Dataset["split"]): Output => [
    { tasks, level, count, seed, format, heldOut, split },
    join(out, `${format}-${split}.jsonl`),
  ];
  return [
    training("train"),
    training("validation"),
    [{ tasks, level, format: "problems", ...heldOut }, join(out, "test.jsonl")],
  ];
}

async function write(outputs: readonly Output[], workers: number): Promise<void> {
  const pool = nodePool(workers);
  const meter = progressMeter(
    outputs.reduce((total, [dataset]) => total + recordCount(dataset), 0),
    outputs[0][0].heldOut !== undefined,
  );
  async function* textOf(dataset: Dataset): AsyncGenerator<string> {
    for await (const { text, records } of datasetSlices(pool, dataset)) {
      yield text;
      meter.advance(records);
    }
  }
  const files = outputs.flatMap(([dataset, file]) => (file === undefined ? [] : [{ dataset, file }]));
  try {
    if (files.length === 0) await pipeline(textOf(outputs[0][0]), process.stdout, { end: false });
    for (const { file } of files) await mkdir(dirname(file), { recursive: true });
    await writeWhole(files.map(({ dataset, file }) => [file, textOf(dataset)]));
  } finally {
    meter.stop();
    pool.close();
  }
  for (const { dataset, file } of files) {
    const count = recordCount(dataset);
    console.error(`Wrote ${count.toLocaleString("en-US")} ${count === 1 ? "record" : "records"} to ${file}`);
  }
}
