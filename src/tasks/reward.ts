import type { Marks, ScoreTerm } from "./task";

export const PROFILES = ["gated", "paper"] as const;

/** "paper" follows the paper's formulas. "gated" is ours: it pays for no part of a rejected answer. */
export type Profile = (typeof PROFILES)[number];

export const DEFAULT_PROFILE: Profile = "gated";

export type Rewards = Readonly<Record<Profile, number>>;

export const ACCEPTED: Rewards = { paper: 1, gated: 1 };
export const NO_ANSWER: Rewards = { paper: -1, gated: -1 };
export const BAD_FORMAT: Rewards = { paper: 0, gated: 0 };

export const FORMAT_WEIGHT = 0.1;

/** What the score r is multiplied by in equation A10. */
export const SCORE_WEIGHT = 0.9;

/** r, in equations A12 to A20. */
export function taskScore(terms: readonly ScoreTerm[]): number {
  return terms.reduce((total, { weight, value }) => total + weight * value, 0);
}

/**
 * For an answer in the right format. Each term of r can be had without work: the identity by copying the problem, and
 * the form by writing 0. So the gated reward uses none of them.
 */
export function rewardsFor({ terms, isBareDenial }: Marks, accepted: boolean): Rewards {
  // An accepted answer has r = 1, but the weights need not add up to exactly 1 in floating point.
  if (accepted) return ACCEPTED;
  return { paper: rounded(FORMAT_WEIGHT + SCORE_WEIGHT * taskScore(terms)), gated: isBareDenial ? 0 : FORMAT_WEIGHT };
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
  profile: Profile = DEFAULT_PROFILE,
): number {
  const forCalls = profile === "paper" ? 0.05 * (schemaValid + executed) : 0;
  return rounded(forCalls - 0.2 * repeats - 0.01 * turns + Number(verified));
}

/** 0.55, not 0.5500000000000002. */
function rounded(reward: number): number {
  return Number(reward.toPrecision(14));
}
