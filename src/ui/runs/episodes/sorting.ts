import { OUTCOMES } from "../../../episode/outcome";
import { numbersOf } from "../../../runs/columns";
import type { EpisodeSummary } from "../../../runs/summary";

/** Lower comes first. An episode without a rank, NaN, comes last. */
type Ranks = (summaries: readonly EpisodeSummary[]) => Float64Array;

export const SORTINGS = {
  logged: { label: "As logged", ranks: undefined },
  outcome: { label: "By outcome", ranks: (run) => numbersOf(run, "outcome", (outcome) => OUTCOMES.indexOf(outcome)) },
  flags: { label: "Most flags", ranks: (run) => numbersOf(run, "flags", (flags = []) => -flags.length) },
  "most-calls": { label: "Most calls", ranks: (run) => numbersOf(run, "calls", (calls) => -calls) },
  "fewest-calls": { label: "Fewest calls", ranks: (run) => numbersOf(run, "calls") },
  degree: { label: "Lowest degree", ranks: (run) => numbersOf(run, "degree") },
  residual: { label: "Nearest miss", ranks: (run) => numbersOf(run, "residualTerms") },
  reward: { label: "Lowest reward", ranks: (run) => numbersOf(run, "reward") },
} satisfies Record<string, { readonly label: string; readonly ranks: Ranks | undefined }>;

export type SortName = keyof typeof SORTINGS;

export function sortNamed(name: string | null): SortName {
  return name !== null && Object.hasOwn(SORTINGS, name) ? (name as SortName) : "logged";
}

/** Ties stay in the order of the log. */
export function sortPositions(
  summaries: readonly EpisodeSummary[],
  positions: Uint32Array,
  name: SortName,
): Uint32Array {
  const ranks = SORTINGS[name].ranks?.(summaries);
  if (ranks === undefined) return positions;
  // Few ranks are distinct, so sorting those is much quicker than sorting the episodes.
  const byRank = new Map<number, number[]>();
  for (const position of positions) {
    const rank = Number.isNaN(ranks[position]) ? Infinity : ranks[position];
    const tied = byRank.get(rank);
    if (tied === undefined) byRank.set(rank, [position]);
    else tied.push(position);
  }
  const sorted = new Uint32Array(positions.length);
  let filled = 0;
  for (const [, tied] of [...byRank].sort(([a], [b]) => a - b)) {
    sorted.set(tied, filled);
    filled += tied.length;
  }
  return sorted;
}
