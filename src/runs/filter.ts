import { columnOf, countCodes, everyPosition, keep } from "./columns";
import { type FacetName, sortValues } from "./facets";
import type { EpisodeSummary } from "./summary";

/** An episode passes when, for every facet listed, it has one of the values. An empty list allows all. */
export type Filter = Readonly<Partial<Record<FacetName, readonly string[]>>>;

export interface FacetCount {
  readonly value: string;
  readonly count: number;
}

/** The positions of the episodes that pass, in order. `within` narrows the run first, as a text search does. */
export function select(
  summaries: readonly EpisodeSummary[],
  filter: Filter,
  within = everyPosition(summaries),
): Uint32Array {
  let positions = within;
  for (const [name, values = []] of Object.entries(filter)) {
    if (values.length === 0) continue;
    const { codes, sets } = columnOf(summaries, name as FacetName);
    const passes = Uint8Array.from(sets, (set) => Number(set.some((value) => values.includes(value))));
    positions = keep(positions, codes, passes);
  }
  return positions;
}

/**
 * For each facet, its values with the episodes that choosing each would show: the filter applies but for that facet's
 * own part. A value that the run has stays listed when its count is zero.
 */
export function facetCounts(
  summaries: readonly EpisodeSummary[],
  filter: Filter,
  names: readonly FacetName[],
  within?: Uint32Array,
): Map<FacetName, FacetCount[]> {
  const shown = select(summaries, filter, within);
  return new Map(
    names.map((name) => {
      const positions = filter[name]?.length ? select(summaries, { ...filter, [name]: [] }, within) : shown;
      return [name, countValues(summaries, name, positions)];
    }),
  );
}

export function countValues(
  summaries: readonly EpisodeSummary[],
  name: FacetName,
  positions = everyPosition(summaries),
): FacetCount[] {
  const column = columnOf(summaries, name);
  const bySet = countCodes(column, positions);
  const counts = new Map<string, number>();
  column.sets.forEach((set, code) => {
    for (const value of set) counts.set(value, (counts.get(value) ?? 0) + bySet[code]);
  });
  return sortValues(name, counts.keys()).map((value) => ({ value, count: counts.get(value) ?? 0 }));
}
