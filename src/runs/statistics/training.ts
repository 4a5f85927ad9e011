import { OUTCOMES, type Outcome } from "../../episode/outcome";
import { columnOf } from "../columns";
import { countValues } from "../filter";
import type { EpisodeSummary } from "../summary";
import type { Share } from "./inference";
import { gradedAmong, shareOf, talliesOf } from "./problems";
import { groupBy, performanceOf } from "./strata";

export const GRADED_OUTCOMES = ["verified", "premature", "structural", "identity"] as const satisfies Outcome[];

export type OutcomeShares = Readonly<Record<(typeof GRADED_OUTCOMES)[number], Share>>;

export function outcomeShares(summaries: readonly EpisodeSummary[], positions: Uint32Array): OutcomeShares {
  const [verified, premature, structural, identity] = GRADED_OUTCOMES.map((name) =>
    shareOf(talliesOf(summaries, positions, OUTCOMES.indexOf(name))),
  );
  return { verified, premature, structural, identity };
}

export interface TrainingPoint {
  readonly step: number;
  readonly episodes: number;
  readonly shares: OutcomeShares;
  /** Graded episodes by kind of failure. */
  readonly kinds: Readonly<Record<string, number>>;
  readonly meanCalls: number | null;
}

/** Empty unless the episodes come from two training steps or more. */
export function trainingCurve(summaries: readonly EpisodeSummary[]): TrainingPoint[] {
  if (columnOf(summaries, "trainingStep").sets.flat().length < 2) return [];
  return groupBy(summaries, "trainingStep").map(([step, positions]) => {
    const kinds = countValues(summaries, "kind", gradedAmong(summaries, positions)).filter(({ count }) => count > 0);
    return {
      step: Number(step),
      episodes: positions.length,
      shares: outcomeShares(summaries, positions),
      kinds: Object.fromEntries(kinds.map(({ value, count }) => [value, count])),
      meanCalls: performanceOf(summaries, positions).meanCalls,
    };
  });
}
