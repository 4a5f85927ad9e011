/** Making one for each figure, as `toLocaleString` does, would take a tenth of a click's time. */
const counts = new Intl.NumberFormat("en-US");

export function countText(count: number): string {
  return counts.format(count);
}

/** "1 episode", "2,000 episodes". */
export function counted(count: number, noun: string): string {
  return `${countText(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** Rounding never turns "nearly all" into 100%, nor "a few" into 0%. */
export function percentText(rate: number | null, digits = 1): string {
  if (rate === null) return "–";
  const step = 10 ** -digits;
  const shown = rate > 0 && rate < 1 ? Math.min(100 - step, Math.max(step, 100 * rate)) : 100 * rate;
  return `${shown.toFixed(digits)}%`;
}

export function intervalText({ low, high }: Readonly<Record<"low" | "high", number | null>>): string {
  return low === null || high === null ? "–" : `${(100 * low).toFixed(1)}–${(100 * high).toFixed(1)}%`;
}

export function meanText(mean: number | null): string {
  return mean === null ? "–" : mean.toFixed(2);
}
