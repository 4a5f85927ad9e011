import { columnOf, outcomesAndCalls } from "../columns";
import { type FacetName, sortValues } from "../facets";
import type { EpisodeSummary } from "../summary";
import type { Share } from "./inference";
import { gradedByProblem, successOf, UNGRADED } from "./problems";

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

export function performanceOf(summaries: readonly EpisodeSummary[], positions: readonly number[]): Performance {
  const problems = gradedByProblem(summaries, positions);
  const success = successOf(summaries, problems);
  const { outcomes, calls: callsOf } = outcomesAndCalls(summaries);
  let calls = 0;
  for (const i of positions) if (outcomes[i] !== UNGRADED) calls += callsOf[i];
  return { episodes: positions.length, success, meanCalls: success.total === 0 ? null : calls / success.total };
}

/** The positions that have each value of a facet, in the facet's order. */
export function groupBy(
  summaries: readonly EpisodeSummary[],
  name: FacetName,
  positions?: readonly number[],
): [value: string, positions: number[]][] {
  const { codes, sets } = columnOf(summaries, name);
  const groups = new Map<string, number[]>();
  const groupOf = (value: string): number[] => groups.get(value) ?? (groups.set(value, []).get(value) as number[]);
  const byCode: number[][][] = new Array(sets.length);
  for (let n = 0; n < (positions ?? summaries).length; n++) {
    const i = positions === undefined ? n : positions[n];
    byCode[codes[i]] ??= sets[codes[i]].map(groupOf);
    for (const group of byCode[codes[i]]) group.push(i);
  }
  return sortValues(name, groups.keys()).map((value) => [value, groups.get(value) ?? []]);
}

/** Success and mean calls for each value of a facet. An episode without a value is in no stratum. */
export function strataBy(summaries: readonly EpisodeSummary[], name: FacetName): Stratum[] {
  return groupBy(summaries, name).map(([value, group]) => ({
    value,
    ...performanceOf(summaries, group),
  }));
}

/** The same for each pair of values of two facets: a heat map. */
export function crossTable(summaries: readonly EpisodeSummary[], down: FacetName, across: FacetName): CrossTable {
  const cells = groupBy(summaries, down).flatMap(([row, inRow]) =>
    groupBy(summaries, across, inRow).map(([column, group]) => ({
      row,
      column,
      ...performanceOf(summaries, group),
    })),
  );
  return {
    rows: [...new Set(cells.map(({ row }) => row))],
    columns: sortValues(across, new Set(cells.map(({ column }) => column))),
    cells,
  };
}
