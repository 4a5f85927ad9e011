import type { Picks } from "../logs/places";
import type { RunStore } from "../runs/store/run-store";
import { DEPTHS, type Depth, type EpisodeSummary } from "../runs/summary";
import type { Pool } from "./pool";
import { describeFailure, type JobResult } from "./supervisor";

export interface ExamineOptions extends Picks {
  readonly pool: Pool;
  readonly depth: Depth;
  /** Makes the call reject with the signal's reason. */
  readonly signal?: AbortSignal;
  /** The time limit for one episode. A batch gets twice as long before its episodes are tried one by one. */
  readonly seconds?: number;
}

/** The paper's limit for one call. An ordinary episode needs a few milliseconds. */
export const EPISODE_SECONDS = 5;

/** For work that does no algebra. The longest record allowed needs a few seconds. */
export const READING_SECONDS = 60;

/** Summaries of stored episodes, with the lines as they are after any picks. */
export async function examineLines(
  given: readonly string[],
  options: ExamineOptions,
): Promise<{ lines: readonly string[]; summaries: readonly EpisodeSummary[] }> {
  const { pool, depth, signal, targetField, answerPlace, seconds = EPISODE_SECONDS } = options;
  const lines =
    targetField === undefined && answerPlace === undefined
      ? given
      : requireDone(
          await pool.run("applyPicks", [given, { targetField, answerPlace }], { seconds: READING_SECONDS, signal }),
          signal,
        );
  const batch = await pool.run("summarizeLines", [lines, depth], { seconds: 2 * seconds, signal });
  return { lines, summaries: batch.kind === "done" ? batch.value : await examineOneByOne(lines, options) };
}

/** `RunStore.reexamine`, for a store and the workers beside it. */
export async function reexamine(
  store: Pick<RunStore, "chunkAt" | "replace">,
  pool: Pool,
  ...[id, place, { depth, isRepick, ...picks }, stop]: Parameters<RunStore["reexamine"]>
): Promise<void> {
  // The store's interface is in a layer that has no such type.
  const signal = stop as AbortSignal | undefined;
  const stored = await store.chunkAt(id, place.start);
  if (stored === null) return;
  const { lines, summaries } = await examineLines(stored.lines, { pool, depth, signal, ...(isRepick && picks) });
  await store.replace(id, place, { lines: isRepick ? lines : undefined, summaries, depth, ...picks });
}

/** After a batch has run out of time or memory, this makes the episode at fault pay alone. */
export function examineOneByOne(lines: readonly string[], options: ExamineOptions): Promise<EpisodeSummary[]> {
  const { pool, depth, signal, seconds = EPISODE_SECONDS } = options;
  const efforts = DEPTHS.slice(0, DEPTHS.indexOf(depth) + 1).reverse();
  return Promise.all(
    lines.map(async (line) => {
      for (const effort of efforts) {
        const result = await pool.run("summarizeLines", [[line], depth, effort], { seconds, signal });
        if (result.kind === "done") return result.value[0];
      }
      const facts = await pool.run("summarizeLines", [[line], depth, "facts"], { seconds: READING_SECONDS, signal });
      return requireDone(facts, signal)[0];
    }),
  );
}

/** For a job that fails only when it is cancelled or its worker can't run at all. */
export function requireDone<T>(result: JobResult<T>, signal?: AbortSignal): T {
  signal?.throwIfAborted();
  if (result.kind !== "done") throw new Error(describeFailure(result));
  return result.value;
}
