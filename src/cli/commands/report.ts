import { availableParallelism } from "node:os";
import { setFlagsFromString } from "node:v8";
import { type Command, Option } from "commander";
import { EPISODE_SECONDS } from "../../engine/examine-lines";
import { nodePool } from "../../engine/node-pool";
import { ANSWER_PLACES } from "../../logs/places";
import { FACET_NAMES, type FacetName, fieldFacets, isFacetName, STRATA } from "../../runs/facets";
import { DEPTHS, type Depth } from "../../runs/summary";
import { hasDirectTasks } from "../../runs/wording";
import { UsageError } from "../exit";
import { examples, seconds, wholeNumber } from "../options";
import { printable, printLine } from "../output";
import { type Breakdowns, comparisonSection, runSection, tasksSection } from "../report/contents";
import { writeTables } from "../report/files";
import { type LoadedRun, loadRun, receiptLines } from "../report/load";
import { sectionText } from "../report/terminal";

interface ReportOptions {
  readonly json?: boolean;
  readonly by?: readonly string[];
  readonly cross?: string;
  readonly targetField?: string;
  readonly answerIn?: string;
  readonly depth: Depth;
  readonly out?: string;
  readonly seconds: number;
  readonly workers: number;
}

export function addReport(program: Command): void {
  program
    .command("report")
    .description("summarise a log, or compare two; every outcome is recomputed")
    .argument("<log...>", "a file, a folder that holds one run, or - for standard input")
    .option("--json", "print the figures as JSON")
    .option("--by <field>", "also break success down by a metadata field; may be repeated", collect)
    .option("--cross <a,b>", "break success down by two fields at once")
    .option("--target-field <path>", 'take the polynomial from this field, or from the "first user turn"')
    .addOption(
      new Option("--answer-in <place>", "take the answer from this place only").choices(Object.keys(ANSWER_PLACES)),
    )
    .addOption(
      new Option("--depth <depth>", "grade: outcomes only; audit: observations too; search: dead ends too")
        .choices(DEPTHS)
        .default("audit"),
    )
    .option("--out <folder>", "also write every table there, as CSV and LaTeX, and a row per episode as Parquet")
    .option("--seconds <n>", "the time limit for checking one episode", seconds, EPISODE_SECONDS)
    .option("--workers <n>", "worker threads", wholeNumber(1), availableParallelism())
    .addHelpText(
      "after",
      examples(
        "squarely report run.jsonl --by model --cross degree,squares",
        "squarely report before.jsonl.gz after/ --out tables",
      ),
    )
    .action(report);
}

function collect(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}

async function report(logs: readonly string[], options: ReportOptions): Promise<void> {
  const runs = await loadRuns(logs, options);
  const breakdowns = breakdownsOf(runs, options);
  const ofRuns = runs.map((run) => runSection(run, breakdowns));
  const comparison = runs.length === 2 ? comparisonSection(runs[0], runs[1], breakdowns) : undefined;
  const showsTasks = runs.length > 2 || runs.some(({ summaries }) => hasDirectTasks(summaries));
  const sections = [...ofRuns, ...(showsTasks ? [tasksSection(runs)] : []), ...(comparison ? [comparison] : [])].map(
    (section) => ({ ...section, tables: section.tables.filter(({ rows }) => rows.length > 0) }),
  );

  if (options.out !== undefined) {
    await writeTables(sections, options.out);
    await (await import("../report/parquet")).writeEpisodes(runs, options.out);
  }
  if (options.json) {
    const several = { runs: ofRuns.map(({ json }) => json), comparison: comparison?.json };
    await printLine(JSON.stringify(runs.length === 1 ? ofRuns[0].json : several));
  } else await printLine(sections.map(sectionText).join("\n\n\n"));
  for (const line of runs.flatMap(({ receipt }) => receiptLines(receipt))) console.error(printable(line));
}

async function loadRuns(logs: readonly string[], options: ReportOptions): Promise<LoadedRun[]> {
  // Each worker compiles the same code again while every core is busy. Inlining costs more there than it gives back.
  setFlagsFromString("--no-turbo-inlining");
  const pool = nodePool(options.workers);
  const runs: LoadedRun[] = [];
  try {
    for (const log of logs) runs.push(await loadRun(log, { ...options, answerPlace: options.answerIn, pool }));
  } finally {
    pool.close();
  }
  // before/results.jsonl and after/results.jsonl need their paths to be told apart.
  const isAmbiguous = new Set(runs.map(({ name }) => name)).size < runs.length;
  const nameOf = (i: number): string => (logs.indexOf(logs[i]) < i ? `${logs[i]} (${i + 1})` : logs[i]);
  return isAmbiguous ? runs.map((run, i) => ({ ...run, name: nameOf(i) })) : runs;
}

function breakdownsOf(runs: readonly LoadedRun[], { by = [], cross }: ReportOptions): Breakdowns {
  const facetFor = (name: string): FacetName => {
    if (isFacetName(name)) return name;
    const fields = [...new Set(runs.flatMap(({ summaries }) => fieldFacets(summaries)))];
    const field = fields.find((each) => each === `field:${name}`) ?? fields.find((each) => each.endsWith(`.${name}`));
    if (field !== undefined) return field;
    const known = [...FACET_NAMES, ...fields.map((each) => each.replace("field:", ""))].slice(0, 60);
    throw new UsageError(printable(`There is no field "${name}". There are: ${known.join(", ")}.`));
  };
  const pair = cross?.split(",").map((name) => facetFor(name.trim()));
  if (pair !== undefined && pair.length !== 2) throw new UsageError("--cross takes two fields, as in degree,squares.");
  return { by: [...new Set([...STRATA, ...by.map(facetFor)])], cross: pair && [pair[0], pair[1]] };
}
