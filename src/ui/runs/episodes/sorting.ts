import { OUTCOMES } from "../../../episode/outcome";
import type { EpisodeSummary } from "../../../runs/summary";

interface Sorting {
  readonly label: string;
  /** Lower comes first. An episode without a rank comes last. */
  readonly rank: (summary: EpisodeSummary) => number | undefined;
}

export const SORTINGS = {
  logged: { label: "As logged", rank: () => 0 },
  outcome: { label: "By outcome", rank: (s) => OUTCOMES.indexOf(s.outcome) },
  flags: { label: "Most flags", rank: (s) => -s.flags.length },
  "most-calls": { label: "Most calls", rank: (s) => -s.calls },
  "fewest-calls": { label: "Fewest calls", rank: (s) => s.calls },
  degree: { label: "Lowest degree", rank: (s) => s.degree },
  residual: { label: "Nearest miss", rank: (s) => s.residualTerms },
  reward: { label: "Lowest reward", rank: (s) => s.reward },
} satisfies Record<string, Sorting>;

export type SortName = keyof typeof SORTINGS;

export function sortNamed(name: string | null): SortName {
  return name !== null && Object.hasOwn(SORTINGS, name) ? (name as SortName) : "logged";
}

/** Ties stay in the order of the log. */
export function sortPositions(summaries: readonly EpisodeSummary[], positions: number[], name: SortName): number[] {
  if (name === "logged") return positions;
  // Few ranks are distinct, so sorting those is much quicker than sorting the episodes.
  const byRank = new Map<number, number[]>();
  for (const position of positions) {
    const rank = SORTINGS[name].rank(summaries[position]) ?? Infinity;
    const tied = byRank.get(rank);
    if (tied === undefined) byRank.set(rank, [position]);
    else tied.push(position);
  }
  return [...byRank].sort(([a], [b]) => a - b).flatMap(([, tied]) => tied);
}
