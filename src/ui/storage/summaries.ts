import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import type { StoredNote } from "../../runs/store/notes";
import type { StoredRun } from "../../runs/store/run-store";
import type { EpisodeSummary } from "../../runs/summary";
import type { ChunkState } from "../../runs/summary-blocks";
import { SummaryTable } from "../../runs/summary-table";
import { queryClient } from "../engine";
import { runKey } from "./changes";
import { listRuns } from "./runs";
import { storeOf } from "./stores";

/** All of a run but its transcripts. */
export interface RunIndex {
  readonly run: StoredRun;
  readonly table: SummaryTable;
  readonly chunks: readonly ChunkState[];
  /** By position. */
  readonly notes: ReadonlyMap<number, StoredNote>;
  /** Those whose episode is no longer in the log. */
  readonly strayNotes: readonly StoredNote[];
  /** By position, with the notes laid over them. The array stays the same for as long as its content does. */
  readonly summaries: readonly EpisodeSummary[];
}

/** A table takes each block once and in order, so its readers take turns. */
const turns = new WeakMap<SummaryTable, Promise<unknown>>();

/** Reads only what was written since `known`. Null when there is no such run. */
export async function readIndex(id: string, known?: RunIndex | null): Promise<RunIndex | null> {
  const run = (await listRuns()).find((each) => each.id === id);
  if (run === undefined) return null;
  // A sample that is deleted and opened again has its old id.
  const table =
    known?.run.created === run.created && known.run.layout === run.layout
      ? known.table
      : new SummaryTable(await (await storeOf(id)).packedTable?.(id, run.layout));
  const read = async (): Promise<RunIndex | null> => {
    const store = await storeOf(id);
    for await (const block of store.blocksAfter(id, table.revision, run.layout)) table.take(block);
    const stored = await store.notes(id);
    const notes = table.annotate(stored);
    const [snapshot, placed] = [table.snapshot(), new Set(notes.values())];
    if (table.revision < run.revision) return readAgain();
    const strayNotes = stored.filter((each) => !placed.has(each) && (each.note !== "" || each.tags.length > 0));
    return { run: { ...run, episodes: snapshot.summaries.length }, table, notes, strayNotes, ...snapshot };
  };
  // The chunks were written anew, or moved, while they were read.
  const readAgain = async (): Promise<RunIndex | null> => {
    if ((await listRuns()).find((each) => each.id === id)?.layout !== run.layout) return readIndex(id);
    throw new Error("Some of its summaries are missing.");
  };
  const index = (turns.get(table) ?? Promise.resolve()).then(read, read);
  turns.set(
    table,
    index.then(
      () => undefined,
      () => undefined,
    ),
  );
  return index;
}

export function indexKey(id: string): string[] {
  return [...runKey(id), "index"];
}

export function indexQuery(id: string): {
  queryKey: string[];
  queryFn: () => Promise<RunIndex | null>;
  structuralSharing: false;
} {
  const queryKey = indexKey(id);
  return { queryKey, queryFn: () => readIndex(id, queryClient.getQueryData(queryKey)), structuralSharing: false };
}

const RETRY_MS = 3000;

/** A read that fails is made again, since no later change may come to ask for it. */
export function useRunIndex(id: string): UseQueryResult<RunIndex | null> {
  return useQuery({ ...indexQuery(id), refetchInterval: ({ state }) => state.status === "error" && RETRY_MS });
}
