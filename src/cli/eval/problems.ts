import { createHash, randomUUID } from "node:crypto";
import { createReadStream } from "node:fs";
import { open, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Pool } from "../../engine/pool";
import { describeFailure } from "../../engine/supervisor";
import type { Episode, Json } from "../../episode/episode";
import { piecesOf } from "../../logs/framing/frame";
import type { Piece } from "../../logs/framing/piece";
import { FileRefusal } from "../../logs/framing/piece";
import { type Level, type Problem, TASK_NAMES, type TaskName } from "../../tasks/problem";
import { generateItem } from "../../tasks/registry";
import { UsageError } from "../exit";
import { linesOf } from "../lines";
import { printable } from "../output";
import type { EvalOptions } from "./options";
import { readProblemRow } from "./problem-row";

export interface Entry {
  readonly id: string;
  readonly target: Problem;
  readonly metadata: Episode["metadata"];
}

export interface ProblemSet {
  readonly size: number;
  readonly tasks: readonly TaskName[];
  /** Equal exactly when two sets hold the same problems in the same order. */
  readonly identity: Json;
  readonly first: Entry;
  /** Each problem in order, to be read only if it is played. Can be walked once. */
  entries(): AsyncIterable<() => Entry>;
}

const READING_SECONDS = 30;

export async function problemSet(options: EvalOptions, pool: Pool): Promise<ProblemSet> {
  const { problems, count, seed, task, level } = options;
  if (problems !== undefined) return fileSet(problems, task === "all" ? undefined : task, level, pool);
  if (count !== undefined) return generatedSet(task === "all" ? TASK_NAMES : [task ?? "sos"], count, seed, level);
  throw new UsageError("give --problems a file, or --count a number of problems to generate.");
}

/** The tasks take turns, so that the running rate and an unfinished run speak for all of them. */
function generatedSet(tasks: readonly TaskName[], count: number, seed: number, level: Level = "paper"): ProblemSet {
  const size = tasks.length * count;
  const draw = (index: number): Entry => {
    const item = generateItem(tasks[index % tasks.length], seed, Math.floor(index / tasks.length), { level });
    const { id, strata, reference: _, ...target } = item;
    return { id, target, metadata: strata };
  };
  return {
    size,
    tasks,
    identity: { tasks: [...tasks], count, seed, ...(level !== "paper" && { level }) },
    first: draw(0),
    async *entries() {
      for (let index = 0; index < size; index++) yield () => draw(index);
    },
  };
}

/**
 * Checks the whole file before any episode is paid for. The checked problems wait in a nameless temporary file, so
 * memory stays flat, a pipe works, and nothing is left behind by a kill.
 */
async function fileSet(
  path: string,
  wanted: TaskName | undefined,
  level: Level | undefined,
  pool: Pool,
): Promise<ProblemSet> {
  const spoolPath = join(tmpdir(), `squarely-${randomUUID()}`);
  const spool = await open(spoolPath, "wx+", 0o600);
  await rm(spoolPath);
  const hash = createHash("sha256");
  const tasks = new Set<TaskName>();
  let [size, rows] = [0, 0];
  let first: Entry | undefined;

  const check = async (piece: Piece): Promise<Entry | string | undefined> => {
    const place = `${path}, line ${piece.line}`;
    const row =
      "cause" in piece ? piece.cause : readProblemRow(new TextDecoder().decode(piece.bytes), wanted ?? "sos", level);
    if (typeof row !== "object") return row && `${place}: ${row}`;
    const id = row.id ?? `problem-${rows + 1}`;
    rows++;
    if (wanted !== undefined && wanted !== (row.target.task === "inequality" ? "sos" : row.target.task))
      return undefined;
    const result = await pool.run("playable", [row.target], { seconds: READING_SECONDS });
    if (result.kind !== "done") return `${place}: ${describeFailure(result)}`;
    if (!result.value.ok) return `${place}: ${result.value.message}`;
    return { id, target: result.value.target, metadata: { ...result.value.strata, ...row.metadata } };
  };

  try {
    for await (const pieces of piecesOf(path === "-" ? process.stdin : createReadStream(path))) {
      let text = "";
      for (const entry of await Promise.all(pieces.map(check))) {
        if (typeof entry === "string") throw new UsageError(printable(entry));
        if (entry === undefined) continue;
        first ??= entry;
        size++;
        tasks.add(entry.target.task);
        hash.update(JSON.stringify([entry.id, entry.target]));
        text += `${JSON.stringify(entry)}\n`;
      }
      await spool.appendFile(text);
    }
  } catch (error) {
    throw error instanceof FileRefusal ? new UsageError(`${path}: ${error.message}`) : error;
  }
  if (first === undefined)
    throw new UsageError(`${path} holds no problems${rows > 0 ? ` of the task ${wanted}` : ""}.`);
  return {
    size,
    tasks: [...tasks],
    identity: { count: size, sha256: hash.digest("hex") },
    first,
    async *entries() {
      for await (const line of linesOf(spool.createReadStream({ start: 0 })))
        yield () => JSON.parse(line.text) as Entry;
    },
  };
}
