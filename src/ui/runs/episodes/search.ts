import { keepPreviousData, skipToken, useQuery } from "@tanstack/react-query";
import { useMemo } from "react";
import { pools, runJob } from "../../engine";
import { chunksOf } from "../../storage/chunks";
import type { RunIndex } from "../../storage/summaries";

export interface Search {
  /** The positions that match, in order. Undefined when nothing is searched for. */
  readonly found: readonly number[] | undefined;
  readonly isSearching: boolean;
  readonly error: Error | null;
}

/** Looks for `text` in the transcripts, in a worker, and in the notes and tags. */
export function useSearch({ run, summaries }: RunIndex, text: string): Search {
  // An audit changes no transcript, and an import is searched again when it ends.
  const version = run.origin === "live" ? run.revision : run.state;
  const { data, isFetching, error } = useQuery({
    queryKey: ["search", run.id, run.created, version, text],
    queryFn: text === "" ? skipToken : ({ signal }) => searchTranscripts(run.id, text, signal),
    placeholderData: keepPreviousData,
    structuralSharing: false,
  });
  const found = useMemo(() => {
    if (text === "") return undefined;
    const inTranscript = new Set(data);
    const has = (written: string): boolean => written.toLowerCase().includes(text.toLowerCase());
    return [...summaries.keys()].filter((position) => {
      const { note, tags } = summaries[position];
      return inTranscript.has(position) || (note !== undefined && has(note)) || tags?.some(has);
    });
  }, [data, summaries, text]);
  return { found, isSearching: isFetching, error };
}

async function searchTranscripts(run: string, text: string, stale: AbortSignal): Promise<number[]> {
  const found: number[] = [];
  const chunks = chunksOf(run);
  // Each lane takes the next chunk, so one is read while another is searched.
  const lane = async (): Promise<void> => {
    for await (const { start, lines } of chunks) {
      const indices = await runJob("searchLines", [lines, text], { pool: "background", seconds: 30, stale });
      found.push(...indices.map((index) => start + index));
    }
  };
  await Promise.all(Array.from({ length: pools.background.size + 1 }, lane));
  return found;
}
