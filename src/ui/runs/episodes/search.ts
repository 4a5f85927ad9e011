import { keepPreviousData, skipToken, useQuery } from "@tanstack/react-query";
import { useMemo, useState } from "react";
import { everyPosition, keep } from "../../../runs/columns";
import { storeOf } from "../../storage/stores";
import type { RunIndex } from "../../storage/summaries";

export interface Search {
  /** The positions that match, in order. Undefined when nothing is searched for. */
  readonly found: Uint32Array | undefined;
  readonly isSearching: boolean;
  /** Whether `found` is what this search has found so far, and not an earlier search's result. */
  readonly isPartial: boolean;
  readonly error: Error | null;
}

interface Found {
  readonly text: string;
  readonly matches: readonly (readonly number[])[];
}

const [FIRST_SHOWN_MS, SHOWN_EVERY_MS] = [600, 1000];

/** Looks for `text` in the transcripts, and in the notes and tags. */
export function useSearch({ run, summaries, table }: RunIndex, text: string): Search {
  // An audit changes no transcript, and an import is searched again when it ends.
  const version = run.origin === "live" ? run.revision : run.state === "importing" ? run.state : run.episodes;
  const [soFar, setSoFar] = useState<Found>();
  /** A phrase may have to be read for in every episode, so what is found is shown meanwhile. */
  const search = async ({ signal }: { readonly signal: AbortSignal }): Promise<Found> => {
    const matches: (readonly number[])[] = [];
    let due = performance.now() + FIRST_SHOWN_MS;
    for await (const positions of (await storeOf(run.id)).search(run.id, text)) {
      signal.throwIfAborted();
      matches.push(positions);
      if (performance.now() < due) continue;
      setSoFar({ text, matches: [...matches] });
      due = performance.now() + SHOWN_EVERY_MS;
    }
    setSoFar(undefined);
    return { text, matches };
  };
  const {
    data: whole,
    isFetching,
    error,
  } = useQuery({
    queryKey: ["search", run.id, run.created, run.layout, version, text],
    queryFn: text === "" ? skipToken : search,
    placeholderData: keepPreviousData,
    structuralSharing: false,
  });
  // When a run grows, the same search is made again, and its old result is the better one meanwhile.
  const isPartial = isFetching && soFar?.text === text && whole?.text !== text;
  const data = (isPartial ? soFar : whole)?.matches;
  const found = useMemo(() => {
    if (text === "") return undefined;
    const isFound = new Uint8Array(summaries.length);
    for (const positions of data ?? []) for (const position of positions) isFound[position] = 1;
    const has = (value: unknown): boolean => String(value).toLowerCase().includes(text.toLowerCase());
    for (const name of ["note", "tags"])
      for (const i of table.column(name).positionsWhere(has, isFound.length)) isFound[i] = 1;
    return keep(everyPosition(summaries), isFound, Uint8Array.of(0, 1));
  }, [data, summaries, table, text]);
  return { found, isSearching: isFetching, isPartial, error };
}
