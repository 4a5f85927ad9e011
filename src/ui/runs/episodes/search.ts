import { keepPreviousData, skipToken, useQuery } from "@tanstack/react-query";
import { useMemo } from "react";
import { everyPosition, keep } from "../../../runs/columns";
import { storeOf } from "../../storage/stores";
import type { RunIndex } from "../../storage/summaries";

export interface Search {
  /** The positions that match, in order. Undefined when nothing is searched for. */
  readonly found: Uint32Array | undefined;
  readonly isSearching: boolean;
  readonly error: Error | null;
}

/** Looks for `text` in the transcripts, and in the notes and tags. */
export function useSearch({ run, summaries, table }: RunIndex, text: string): Search {
  // An audit changes no transcript, and an import is searched again when it ends.
  const version = run.origin === "live" ? run.revision : run.state === "importing" ? run.state : run.episodes;
  const { data, isFetching, error } = useQuery({
    queryKey: ["search", run.id, run.created, run.layout, version, text],
    queryFn: text === "" ? skipToken : async ({ signal }) => (await storeOf(run.id)).search(run.id, text, signal),
    placeholderData: keepPreviousData,
    structuralSharing: false,
  });
  const found = useMemo(() => {
    if (text === "") return undefined;
    const isFound = new Uint8Array(summaries.length);
    for (const position of data ?? []) isFound[position] = 1;
    for (const name of ["note", "tags"]) {
      const { codes, values } = table.column(name);
      const has = values.map(
        (value) => value !== undefined && String(value).toLowerCase().includes(text.toLowerCase()),
      );
      if (has.includes(true)) for (let i = 0; i < isFound.length; i++) if (has[codes[i]]) isFound[i] = 1;
    }
    return keep(everyPosition(summaries), isFound, Uint8Array.of(0, 1));
  }, [data, summaries, table, text]);
  return { found, isSearching: isFetching, error };
}
