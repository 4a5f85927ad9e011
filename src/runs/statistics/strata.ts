import { columnOf, countCodes, everyPosition, outcomesAndCalls } from "../columns";
import { type FacetName, sortValues } from "../facets";
import type { EpisodeSummary } from "../summary";
import type { Share } from "./inference";
import { shareOf, talliesOf, UNGRADED } from "./problems";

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

export function performanceOf(summaries: readonly EpisodeSummary[], positions: Uint32Array): Performance {
  const success = shareOf(talliesOf(summaries, positions));
  const { outcomes, calls: callsOf } = outcomesAndCalls(summaries);
  let calls = 0;
  for (let n = 0; n < positions.length; n++) if (outcomes[positions[n]] !== UNGRADED) calls += callsOf[positions[n]];
  return { episodes: positions.length, success, meanCalls: success.total === 0 ? null : calls / success.total };
}

/** The positions that have each value of a facet, in the facet's order. */
export function groupBy(
  summaries: readonly EpisodeSummary[],
  name: FacetName,
  positions = everyPosition(summaries),
): [value: string, positions: Uint32Array][] {
  const column = columnOf(summaries, name);
  const { codes, sets } = column;
  const groups = new Map<string, { start: number; end: number }>();
  const groupsOf = Array.from(countCodes(column, positions), (count, code) =>
    (count === 0 ? [] : sets[code]).map((value) => {
      const group = groups.get(value) ?? { start: 0, end: 0 };
      group.end += count;
      groups.set(value, group);
      return group;
    }),
  );
  // A counting sort: each group is given its stretch of one array, and then fills it.
  let total = 0;
  for (const group of groups.values()) [group.start, group.end, total] = [total, total, total + group.end];
  const sorted = new Uint32Array(total);
  for (let n = 0; n < positions.length; n++) {
    const own = groupsOf[codes[positions[n]]];
    for (let k = 0; k < own.length; k++) sorted[own[k].end++] = positions[n];
  }
  return sortValues(name, groups.keys()).map((value) => [
    value,
    sorted.subarray(groups.get(value)?.start, groups.get(value)?.end),
  ]);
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
