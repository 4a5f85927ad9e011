import { type Column, columnOf } from "./columns";
import { type FacetName, sortValues } from "./facets";
import type { EpisodeSummary } from "./summary";

/** An episode passes when, for every facet listed, it has one of the values. An empty list allows all. */
export type Filter = Readonly<Partial<Record<FacetName, readonly string[]>>>;

export interface FacetCount {
  readonly value: string;
  readonly count: number;
}

/** The positions of the episodes that pass, in order. `within` narrows the run first, as a text search does. */
export function select(summaries: readonly EpisodeSummary[], filter: Filter, within?: readonly number[]): number[] {
  const positions = passing(summaries, filter, within);
  const list = new Array<number>(positions?.length ?? summaries.length);
  for (let n = 0; n < list.length; n++) list[n] = positions === undefined ? n : positions[n];
  return list;
}

/** Undefined stands for every position. Plain loops over typed arrays keep a click on a large run within a frame. */
function passing(
  summaries: readonly EpisodeSummary[],
  filter: Filter,
  within: ArrayLike<number> | undefined,
): ArrayLike<number> | undefined {
  let positions = within;
  for (const [name, values = []] of Object.entries(filter)) {
    if (values.length === 0) continue;
    const { codes, sets } = columnOf(summaries, name as FacetName);
    const passes = Uint8Array.from(sets, (set) => Number(set.some((value) => values.includes(value))));
    positions = keep(positions, codes, passes);
  }
  return positions;
}

function keep(positions: ArrayLike<number> | undefined, codes: Column["codes"], passes: Uint8Array): Uint32Array {
  const kept = new Uint32Array((positions ?? codes).length);
  let count = 0;
  for (let n = 0; n < kept.length; n++) {
    const position = positions === undefined ? n : positions[n];
    if (passes[codes[position]]) kept[count++] = position;
  }
  return kept.subarray(0, count);
}

/**
 * For each facet, its values with the episodes that choosing each would show: the filter applies but for that facet's
 * own part. A value that the run has stays listed when its count is zero.
 */
export function facetCounts(
  summaries: readonly EpisodeSummary[],
  filter: Filter,
  names: readonly FacetName[],
  within?: readonly number[],
): Map<FacetName, FacetCount[]> {
  const shown = passing(summaries, filter, within);
  return new Map(
    names.map((name) => {
      const positions = filter[name]?.length ? passing(summaries, { ...filter, [name]: [] }, within) : shown;
      return [name, countValues(summaries, name, positions)];
    }),
  );
}

export function countValues(
  summaries: readonly EpisodeSummary[],
  name: FacetName,
  positions?: ArrayLike<number>,
): FacetCount[] {
  const { codes, sets } = columnOf(summaries, name);
  const bySet = new Uint32Array(sets.length);
  if (positions === undefined) for (let i = 0; i < codes.length; i++) bySet[codes[i]]++;
  else for (let n = 0; n < positions.length; n++) bySet[codes[positions[n]]]++;
  const counts = new Map<string, number>();
  sets.forEach((set, code) => {
    for (const value of set) counts.set(value, (counts.get(value) ?? 0) + bySet[code]);
  });
  return sortValues(name, counts.keys()).map((value) => ({ value, count: counts.get(value) ?? 0 }));
}
