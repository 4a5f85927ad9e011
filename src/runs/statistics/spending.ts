import type { Spending } from "../../episode/episode";
import type { Outcome } from "../../episode/outcome";
import { everyPosition, numbersOf, totalOf } from "../columns";
import type { EpisodeSummary } from "../summary";
import { sum } from "./inference";
import { groupBy } from "./strata";

export const AMOUNTS = {
  inputTokens: "Input tokens",
  outputTokens: "Output tokens",
  seconds: "Seconds",
  cost: "Cost",
} as const;

/** Over the `episodes` for which the log gives the amount. */
export interface Amount {
  readonly episodes: number;
  readonly total: number;
  readonly mean: number;
  readonly median: number;
}

export type SpendingRow = { readonly outcome: Outcome | "all"; readonly episodes: number } & {
  readonly [Name in keyof Spending]?: Amount;
};

/** What the episodes of each outcome used, and then all of them. Empty when the log gives no amount. */
export function spendingByOutcome(summaries: readonly EpisodeSummary[]): SpendingRow[] {
  const names = (Object.keys(AMOUNTS) as (keyof Spending)[]).filter((name) => totalOf(summaries, name).count > 0);
  if (names.length === 0) return [];
  const columns = names.map((name) => [name, numbersOf(summaries, name)] as const);
  const groups = [...groupBy(summaries, "outcome"), ["all", everyPosition(summaries)] as const];
  return groups.map(([outcome, positions]) => {
    const amounts = columns.map(([name, values]) => [name, amountOf(values, positions)]);
    return { outcome, episodes: positions.length, ...Object.fromEntries(amounts) };
  });
}

function amountOf(values: Float64Array, positions: Uint32Array): Amount | undefined {
  const given = new Float64Array(positions.length);
  let length = 0;
  for (const i of positions) if (!Number.isNaN(values[i])) given[length++] = values[i];
  if (length === 0) return undefined;
  const [total, sorted] = [sum(given), given.subarray(0, length).sort()];
  return {
    episodes: length,
    total,
    mean: total / length,
    median: (sorted[(length - 1) >> 1] + sorted[length >> 1]) / 2,
  };
}
