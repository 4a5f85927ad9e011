import type { Spending } from "../../episode/episode";
import type { Outcome } from "../../episode/outcome";
import { numbersOf } from "../columns";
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
  const columns = (Object.keys(AMOUNTS) as (keyof Spending)[]).map(
    (name) => [name, numbersOf(summaries, name)] as const,
  );
  const names = columns.filter(([, values]) => values.some((value) => !Number.isNaN(value)));
  if (names.length === 0) return [];
  const groups: [string, number[]][] = [...groupBy(summaries, "outcome"), ["all", [...summaries.keys()]]];
  return groups.map(([outcome, positions]) => {
    const amounts = names.map(([name, values]) => [
      name,
      amountOf(positions.map((i) => values[i]).filter((value) => !Number.isNaN(value))),
    ]);
    return { outcome, episodes: positions.length, ...Object.fromEntries(amounts) };
  });
}

function amountOf(values: readonly number[]): Amount | undefined {
  const { length } = values;
  if (length === 0) return undefined;
  const [sorted, total] = [Float64Array.from(values).sort(), sum(values)];
  return {
    episodes: length,
    total,
    mean: total / length,
    median: (sorted[(length - 1) >> 1] + sorted[length >> 1]) / 2,
  };
}
