import { columnOf, countCodes, everyPosition, totalOf } from "../columns";
import { type FacetName, sortValues } from "../facets";
import type { Codes } from "../stored-column";
import type { EpisodeSummary } from "../summary";
import { type Share, sum } from "./inference";
import { gradedAmong, shareOf, talliesOf } from "./problems";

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
  const { total: calls } = totalOf(summaries, "calls", gradedAmong(summaries, positions));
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
  const counts = countCodes(column, positions);
  const sizes = new Map<string, number>();
  counts.forEach((count, code) => {
    if (count > 0) for (const value of sets[code]) sizes.set(value, (sizes.get(value) ?? 0) + count);
  });
  const values = sortValues(name, sizes.keys());
  if (values.length === 1 && sizes.get(values[0]) === positions.length) return [[values[0], positions]];

  // A counting sort: each group is given its stretch of one array, and then fills it.
  const [places, ends] = [new Map(values.map((value, place) => [value, place])), new Uint32Array(values.length)];
  for (let place = 1; place < ends.length; place++) ends[place] = ends[place - 1] + (sizes.get(values[place - 1]) ?? 0);
  const sorted = new Uint32Array(sum([...sizes.values()]));
  const most = sets.reduce((longest, set, code) => (counts[code] > 0 ? Math.max(longest, set.length) : longest), 0);
  const groupsOf = new Int32Array(most * sets.length).fill(-1);
  counts.forEach((count, code) => {
    if (count > 0) for (const [k, value] of sets[code].entries()) groupsOf[most * code + k] = places.get(value) ?? -1;
  });
  distribute(positions, codes, groupsOf, most, ends, sorted);
  return values.map((value, place) => [value, sorted.subarray(ends[place - 1] ?? 0, ends[place])]);
}

/** A code's groups are the `most` numbers from `groupsOf[most * code]`, up to the first −1. */
function distribute(
  positions: Uint32Array,
  codes: Codes,
  groupsOf: Int32Array,
  most: number,
  ends: Uint32Array,
  sorted: Uint32Array,
): void {
  for (let n = 0; n < positions.length; n++) {
    const first = most * codes[positions[n]];
    for (let k = first; k < first + most && groupsOf[k] >= 0; k++) sorted[ends[groupsOf[k]]++] = positions[n];
  }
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
