import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import { carryColumns } from "../../runs/columns";
import type { EpisodeSummary } from "../../runs/summary";
import { queryClient } from "../engine";
import { runKey } from "./changes";
import { database, type StoredNote, type StoredRun, within } from "./database";
import { withDistinctNames } from "./runs";
import { type SummaryChunk, summaryChunk } from "./summary-chunk";

/** All of a run but its transcripts, as of one moment. */
export interface RunIndex {
  readonly run: StoredRun;
  readonly chunks: readonly SummaryChunk[];
  readonly notes: readonly StoredNote[];
  /** By position, with the notes laid over them. The array stays the same for as long as its content does. */
  readonly summaries: readonly EpisodeSummary[];
}

/** Reads only the chunks written since `known`. Null when there is no such run. */
export async function readIndex(id: string, known?: RunIndex | null): Promise<RunIndex | null> {
  const transaction = (await database()).transaction(["runs", "summaries", "notes"]);
  const run = withDistinctNames(await transaction.objectStore("runs").getAll()).find((each) => each.id === id);
  if (run === undefined) return null;
  // A sample that is deleted and opened again has its old id.
  const old = known?.run.created === run.created ? known : undefined;
  const [changed, notes] = await Promise.all([
    transaction
      .objectStore("summaries")
      .index("revision")
      .getAll(within(id, (old?.run.revision ?? 0) + 1)),
    transaction.objectStore("notes").getAll(within(id)),
  ]);
  if (old !== undefined && changed.length === 0 && JSON.stringify(notes) === JSON.stringify(old.notes)) {
    return { ...old, run };
  }
  const byStart = new Map([...(old?.chunks ?? []), ...changed.map(summaryChunk)].map((chunk) => [chunk.start, chunk]));
  const chunks = [...byStart.values()].sort((a, b) => a.start - b.start);
  // flatMap takes ten times as long.
  const summaries = ([] as EpisodeSummary[]).concat(...chunks.map((chunk) => chunk.summaries));
  for (const { position, note, tags } of notes) summaries[position] = { ...summaries[position], note, tags };
  if (old !== undefined) carryColumns(old.summaries, summaries);
  return { run, chunks, notes, summaries };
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

export function useRunIndex(id: string): UseQueryResult<RunIndex | null> {
  return useQuery(indexQuery(id));
}
