import type { ScoreTerm } from "./task";

export const PROFILES = ["paper", "gated"] as const;

/** "paper" follows the paper's formulas. "gated" is ours: it stops paying for answers that are worth nothing. */
export type Profile = (typeof PROFILES)[number];

export type Rewards = Readonly<Record<Profile, number>>;

export const NO_ANSWER: Rewards = { paper: -1, gated: -1 };
export const BAD_FORMAT: Rewards = { paper: 0, gated: 0 };

export const FORMAT_WEIGHT = 0.1;

/** What the score r is multiplied by. With the format's weight, a rejected answer stays at or under 0.5 when gated. */
export const SCORE_WEIGHT: Rewards = { paper: 0.9, gated: 0.4 };

/** r, in equations A12 to A20. */
export function taskScore(terms: readonly ScoreTerm[]): number {
  return terms.reduce((total, { weight, value }) => total + weight * value, 0);
}

/** Equation A10 and its gated variant, for an answer in the right format with task score r. */
export function rewardsFor(r: number, accepted: boolean, identityHolds: boolean): Rewards {
  // An accepted answer has r = 1, but the weights need not add up to exactly 1 in floating point.
  if (accepted) return { paper: 1, gated: 1 };
  return {
    paper: rounded(FORMAT_WEIGHT + SCORE_WEIGHT.paper * r),
    gated: rounded(FORMAT_WEIGHT + (identityHolds ? SCORE_WEIGHT.gated * r : 0)),
  };
}

export interface Trajectory {
  /** Calls that fit their schema. */
  readonly schemaValid: number;
  /** Calls that ran without an error. */
  readonly executed: number;
  readonly repeats: number;
  readonly turns: number;
  readonly verified: boolean;
}

/** Equation A21, with the decimal points that its printed form lost. The gated profile pays nothing per call. */
export function trajectoryReward(
  { schemaValid, executed, repeats, turns, verified }: Trajectory,
  profile: Profile = "paper",
): number {
  const forCalls = profile === "paper" ? 0.05 * (schemaValid + executed) : 0;
  return rounded(forCalls - 0.2 * repeats - 0.01 * turns + Number(verified));
}

/** 0.55, not 0.5500000000000002. */
function rounded(reward: number): number {
  return Number(reward.toPrecision(14));
}
