import type { Scalar } from "../logs/metadata";
import { EMPTY, type Facet, type FacetName, facetNamed } from "./facets";
import type { EpisodeSummary } from "./summary";

/** A facet over a whole run: episode i has the values `sets[codes[i]]`. Few sets are distinct, so scans are cheap. */
export interface Column {
  readonly codes: Uint32Array;
  readonly sets: readonly (readonly string[])[];
}

type Summaries = readonly EpisodeSummary[];

const columns = new WeakMap<Summaries, Map<FacetName, Column>>();

/** Remembered for as long as the array lives, so the array must not change. */
export function columnOf(summaries: Summaries, name: FacetName): Column {
  const known = columns.get(summaries) ?? new Map<FacetName, Column>();
  columns.set(summaries, known);
  const column = known.get(name) ?? encode(summaries, facetNamed(name));
  known.set(name, column);
  return column;
}

/** Gives a later state of a run the columns of an earlier one, at the cost of reading only the summaries that differ. */
export function carryColumns(earlier: Summaries, later: Summaries): void {
  const carried = [...(columns.get(earlier) ?? [])].map(
    ([name, column]) => [name, encode(later, facetNamed(name), earlier, column)] as const,
  );
  columns.set(later, new Map(carried));
}

function encode(summaries: Summaries, { read }: Facet, earlier: Summaries = [], old?: Column): Column {
  const codes = new Uint32Array(summaries.length);
  const sets: (readonly string[])[] = [];
  const seen = new Map<Scalar | undefined, number>();
  const codeOf = (summary: EpisodeSummary): number => {
    const value = read(summary) ?? undefined;
    const key = typeof value === "object" ? (value.length === 0 ? undefined : value.join("\0")) : value;
    let code = seen.get(key);
    if (code === undefined) {
      code = sets.push([value ?? []].flat().map((each) => String(each) || EMPTY)) - 1;
      seen.set(key, code);
    }
    return code;
  };
  // Old codes are renumbered as they are met, so that a value which no episode has any more is gone.
  const renumbered = new Int32Array(old?.sets.length ?? 0).fill(-1);
  for (let i = 0; i < summaries.length; i++) {
    if (old === undefined || i >= earlier.length || summaries[i] !== earlier[i]) codes[i] = codeOf(summaries[i]);
    else {
      if (renumbered[old.codes[i]] < 0) renumbered[old.codes[i]] = codeOf(summaries[i]);
      codes[i] = renumbered[old.codes[i]];
    }
  }
  return { codes, sets };
}
