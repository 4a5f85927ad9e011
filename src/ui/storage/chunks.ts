import type { Picks } from "../../logs/places";
import { type Depth, type EpisodeSummary, GRADING_EDITION } from "../../runs/summary";
import { isUnfound } from "../../runs/unfound";
import { announce } from "./changes";
import {
  database,
  type EpisodeChunk,
  type StoredRun,
  type StoredSummaries,
  type Writing,
  within,
  write,
} from "./database";
import { type RunChanges, runIn } from "./runs";
import { summaryChunk } from "./summary-chunk";

/** Episodes with their summaries. */
export interface Examined extends Picks {
  readonly lines: readonly string[];
  readonly summaries: readonly EpisodeSummary[];
  readonly depth: Depth;
}

interface Appending {
  readonly changes?: RunChanges;
  /** Where the chunk must land, so that two imports of one file can't both go on. */
  readonly at?: number;
}

/** Returns the position of the first episode. It is allotted in the transaction, so that tabs can append at once. */
export async function appendChunk(id: string, chunk: Examined, appending?: Appending): Promise<number> {
  const start = await write((transaction) => appendIn(transaction, id, chunk, appending));
  announce({ run: id, isOneOfMany: true });
  return start;
}

export class OvertakenError extends Error {}

export async function appendIn(
  transaction: Writing,
  id: string,
  chunk: Examined,
  { changes, at }: Appending = {},
): Promise<number> {
  const run = await runIn(transaction, id);
  if ((at ?? run.episodes) !== run.episodes) throw new OvertakenError("Another tab has taken over this import.");
  const grown = { ...run, ...changes, grown: Date.now(), episodes: run.episodes + chunk.lines.length };
  await store(transaction, grown, run.episodes, chunk, []);
  return run.episodes;
}

/**
 * Without `lines`, only the summaries change. With `revision`, nothing is written if the chunk has changed since
 * then: the summaries would belong to other episodes.
 */
export async function replaceChunk(
  { run: id, start, revision }: Pick<StoredSummaries, "run" | "start"> & { readonly revision?: number },
  chunk: Omit<Examined, "lines"> & Partial<Examined>,
): Promise<void> {
  await write(async (transaction) => {
    const run = await runIn(transaction, id);
    const old = await transaction.objectStore("summaries").get([id, start]);
    const replaced = old && summaryChunk(old).summaries;
    if (old === undefined || replaced?.length !== chunk.summaries.length)
      throw new Error(`No such chunk starts at ${start}.`);
    if ((revision ?? old.revision) === old.revision) await store(transaction, run, start, chunk, replaced);
  });
  announce({ run: id, isOneOfMany: true });
}

function store(
  transaction: Writing,
  run: StoredRun,
  start: number,
  { lines, summaries, depth, targetField, answerPlace }: Omit<Examined, "lines"> & Partial<Examined>,
  replaced: readonly EpisodeSummary[],
): Promise<unknown> {
  const outcomes = { ...run.outcomes };
  for (const { outcome } of replaced) outcomes[outcome]--;
  for (const { outcome } of summaries) outcomes[outcome]++;
  const unfound = (run.unfound ?? 0) + summaries.filter(isUnfound).length - replaced.filter(isUnfound).length;
  const revision = run.revision + 1;
  return Promise.all([
    lines && transaction.objectStore("episodes").put({ run: run.id, start, lines }),
    transaction.objectStore("summaries").put({
      run: run.id,
      start,
      revision,
      depth,
      targetField,
      answerPlace,
      edition: GRADING_EDITION,
      json: JSON.stringify(summaries),
    }),
    transaction.objectStore("runs").put({ ...run, revision, outcomes, unfound }),
  ]);
}

/** The chunk that holds a position, or the last one for a position past the end. */
export async function chunkAt(run: string, position: number): Promise<EpisodeChunk | undefined> {
  const { store } = (await database()).transaction("episodes");
  // Finding the key first keeps the browser from loading the neighbouring chunks, as a cursor over values would.
  const cursor = await store.openKeyCursor(within(run, 0, position), "prev");
  return cursor === null ? undefined : store.get(cursor.key);
}

/** A run's chunks in order, one in memory at a time. */
export async function* chunksOf(run: string): AsyncGenerator<EpisodeChunk> {
  const db = await database();
  for (const key of await db.getAllKeys("episodes", within(run))) {
    const chunk = await db.get("episodes", key);
    if (chunk === undefined) throw new Error("The run has been deleted.");
    yield chunk;
  }
}
