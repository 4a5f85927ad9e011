import jStat from "jstat";

/** The 97.5th percentile of the standard normal. */
const Z = 1.959963984540054;

/** A fraction with its 95% interval. All are null when there is nothing to take a fraction of. */
export interface Estimate {
  readonly rate: number | null;
  readonly low: number | null;
  readonly high: number | null;
}

/** `count` episodes out of `total`. */
export interface Share extends Estimate {
  readonly count: number;
  readonly total: number;
}

/** Wilson's interval for a rate among n independent trials. n need not be whole. */
export function wilson(rate: number, n: number): Estimate {
  const centre = (rate * n + Z ** 2 / 2) / (n + Z ** 2);
  const radius = (Z * Math.sqrt(n * rate * (1 - rate) + Z ** 2 / 4)) / (n + Z ** 2);
  return { rate, low: rate === 0 ? 0 : centre - radius, high: rate === 1 ? 1 : centre + radius };
}

/** The problems that are imagined, with rollouts all alike, beside those that show how far rollouts differ. */
const PRIOR_PROBLEMS = 3;

/**
 * The rate Σyᵢ / Σmᵢ, where problem i has yᵢ successes in mᵢ rollouts, with Wilson's interval at the effective sample
 * size (Korn and Graubard, 1998). Its clustered variance is Σ(yᵢ − p·mᵢ)² / (Σmᵢ)² (Miller, arXiv 2411.00640). That is
 * a fraction r of what it would be if each problem's rollouts were all alike. Where few problems have both a success
 * and a failure to show, r is poorly known, so it is drawn towards 1. With one rollout each, r = 1: Wilson's own.
 */
export function clusteredRate(successes: ArrayLike<number>, rollouts: ArrayLike<number>): Estimate {
  const total = sum(rollouts);
  if (total === 0) return { rate: null, low: null, high: null };
  const rate = sum(successes) / total;
  let [spread, sizes, withSuccess, withFailure] = [0, 0, 0, 0];
  for (let i = 0; i < rollouts.length; i++) {
    const m = rollouts[i];
    spread += (successes[i] - rate * m) ** 2;
    sizes += m ** 2;
    withSuccess += Number(successes[i] > 0);
    withFailure += Number(successes[i] < m);
  }
  const telling = Math.min(withSuccess, withFailure);
  const r = telling === 0 ? 1 : spread / (rate * (1 - rate) * sizes);
  return wilson(rate, total ** 2 / sizes / ((telling * r + PRIOR_PROBLEMS) / (telling + PRIOR_PROBLEMS)));
}

export const TESTS = {
  McNemar: "Exact McNemar test",
  "paired t": "Paired t-test",
  bounded: "Paired t-test, raised to the least p that so few changed problems can show",
} as const;

/** The mean change over the problems of two runs, with its 95% interval and a two-sided p-value. */
export interface PairedTest {
  /** Null, as are the bounds, with no problems. */
  readonly difference: number | null;
  readonly low: number | null;
  readonly high: number | null;
  readonly p: number;
  readonly test: keyof typeof TESTS;
}

/**
 * `changes` are differences of per-problem means. Where each is −1, 0 or 1, as with one rollout, the test is McNemar's
 * exact one. Otherwise it is the paired t-test, though never below 2¹⁻ᵏ, the least that k changed problems can show.
 * The interval is Student's, widened as if one more problem had risen and one more had fallen by the typical change
 * (after Bonett and Price, 2012). So it keeps a width where few problems change, or none.
 */
export function pairedTest(changes: readonly number[]): PairedTest {
  const n = changes.length;
  if (n === 0) return { difference: null, low: null, high: null, p: 1, test: "McNemar" };
  // In order of size, so that not even the rounding depends on the order of a log's lines.
  const changed = changes.filter((change) => change !== 0).sort((a, b) => a - b);
  const difference = sum(changed) / n;
  const squares = sum(changed.map((change) => change ** 2));
  const spread = Math.max(0, squares - n * difference ** 2);
  const typical = changed.length === 0 ? 1 : squares / changed.length;
  const radius = n === 1 ? 2 : jStat.studentt.inv(0.975, n - 1) * Math.sqrt((spread + 2 * typical) / (n * (n - 1)));
  const interval = { difference, low: Math.max(-1, difference - radius), high: Math.min(1, difference + radius) };
  if (changed.every((change) => Math.abs(change) === 1)) {
    const rises = changed.filter((change) => change > 0).length;
    return { ...interval, p: mcnemar(rises, changed.length - rises), test: "McNemar" };
  }
  // P(|T| > t) = Iₓ(ν/2, ½) at x = ν / (ν + t²), which here is the spread over the sum of squares.
  const tail = n === 1 ? 1 : jStat.ibeta(Math.min(1, spread / squares), (n - 1) / 2, 1 / 2);
  const least = 2 ** (1 - changed.length);
  return { ...interval, p: Math.max(tail, least), test: tail < least ? "bounded" : "paired t" };
}

/** The two-sided exact McNemar test: 2·P(X ≤ min(b, c)) for X binomial on the b + c discordant pairs, capped at 1. */
export function mcnemar(b: number, c: number): number {
  const [n, k] = [b + c, Math.min(b, c)];
  // 2⁻ⁿ underflows past a thousand pairs, so the tail is summed relative to its largest term, C(n, k)/2ⁿ.
  let logLargest = -n * Math.LN2;
  for (let i = 1; i <= k; i++) logLargest += Math.log((n - i + 1) / i);
  let tail = 1;
  for (let i = k, term = 1; i > 0; i--) {
    term *= i / (n - i + 1);
    tail += term;
  }
  return Math.abs(b - c) <= 1 ? 1 : Math.min(1, 2 * Math.exp(logLargest) * tail);
}

/** Holm's adjustment: the chance that any true null of the family falls below a level is at most that level. */
export function holm(ps: readonly number[]): number[] {
  const adjusted = new Array<number>(ps.length);
  let least = 0;
  for (const [rank, i] of [...ps.keys()].sort((a, b) => ps[a] - ps[b]).entries()) {
    least = Math.min(1, Math.max(least, (ps.length - rank) * ps[i]));
    adjusted[i] = least;
  }
  return adjusted;
}

export function sum(values: ArrayLike<number>): number {
  let total = 0;
  for (let i = 0; i < values.length; i++) total += values[i];
  return total;
}

export function mean(values: readonly number[]): number | null {
  return values.length === 0 ? null : sum(values) / values.length;
}
