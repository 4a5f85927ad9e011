/** The 97.5th percentile of the standard normal. */
const Z = 1.959963984540054;

/** count out of total, as a fraction, with its Wilson 95% interval. */
export interface Share {
  readonly count: number;
  readonly total: number;
  /** Null, as are the bounds, when the total is zero. */
  readonly rate: number | null;
  readonly low: number | null;
  readonly high: number | null;
}

export function wilson(count: number, total: number): Share {
  if (total === 0) return { count, total, rate: null, low: null, high: null };
  const centre = (count + Z ** 2 / 2) / (total + Z ** 2);
  const radius = (Z * Math.sqrt((count * (total - count)) / total + Z ** 2 / 4)) / (total + Z ** 2);
  const [low, high] = [count === 0 ? 0 : centre - radius, count === total ? 1 : centre + radius];
  return { count, total, rate: count / total, low, high };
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

export function mean(values: readonly number[]): number | null {
  return values.length === 0 ? null : values.reduce((total, value) => total + value, 0) / values.length;
}
