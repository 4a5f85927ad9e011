import { columnOf } from "../columns";
import { type FacetName, sortValues } from "../facets";
import type { EpisodeSummary } from "../summary";
import { mean, type Share, wilson } from "./inference";

/** How a group of episodes did. Ungraded ones are counted in `episodes` and nowhere else. */
export interface Performance {
  readonly episodes: number;
  readonly success: Share;
  readonly meanCalls: number | null;
}

export interface Stratum extends Performance {
  readonly value: string;
}

export interface CrossTable {
  readonly rows: readonly string[];
  readonly columns: readonly string[];
  /** Only the pairs that occur. */
  readonly cells: readonly (Performance & { readonly row: string; readonly column: string })[];
}

export function isGraded({ outcome }: EpisodeSummary): boolean {
  return outcome !== "ungraded";
}

export function isVerified({ outcome }: EpisodeSummary): boolean {
  return outcome === "verified";
}

function performanceOf(summaries: readonly EpisodeSummary[]): Performance {
  const graded = summaries.filter(isGraded);
  return {
    episodes: summaries.length,
    success: wilson(graded.filter(isVerified).length, graded.length),
    meanCalls: mean(graded.map(({ calls }) => calls)),
  };
}

/** The positions that have each value of a facet, in the facet's order. */
export function groupBy(
  summaries: readonly EpisodeSummary[],
  name: FacetName,
  positions: Iterable<number> = summaries.keys(),
): [value: string, positions: number[]][] {
  const { codes, sets } = columnOf(summaries, name);
  const groups = new Map<string, number[]>();
  for (const i of positions) {
    for (const value of sets[codes[i]]) {
      const group = groups.get(value);
      if (group === undefined) groups.set(value, [i]);
      else group.push(i);
    }
  }
  return sortValues(name, groups.keys()).map((value) => [value, groups.get(value) ?? []]);
}

/** Success and mean calls for each value of a facet. An episode without a value is in no stratum. */
export function strataBy(summaries: readonly EpisodeSummary[], name: FacetName): Stratum[] {
  return groupBy(summaries, name).map(([value, group]) => ({
    value,
    ...performanceOf(group.map((i) => summaries[i])),
  }));
}

/** The same for each pair of values of two facets: a heat map. */
export function crossTable(summaries: readonly EpisodeSummary[], down: FacetName, across: FacetName): CrossTable {
  const cells = groupBy(summaries, down).flatMap(([row, inRow]) =>
    groupBy(summaries, across, inRow).map(([column, group]) => ({
      row,
      column,
      ...performanceOf(group.map((i) => summaries[i])),
    })),
  );
  return {
    rows: [...new Set(cells.map(({ row }) => row))],
    columns: sortValues(across, new Set(cells.map(({ column }) => column))),
    cells,
  };
}
