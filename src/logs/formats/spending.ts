import type { LiteralObject } from "../../chat/literal";
import type { Spending } from "../../episode/episode";
import { type Logged, numberOf, objectOf, unpacked } from "./values";

/** For each amount, its names with the unit of each. */
const NAMES: Record<keyof Spending, Readonly<Record<string, number>>> = {
  inputTokens: { input_tokens: 1, prompt_tokens: 1, num_input_tokens: 1, prompt_eval_count: 1 },
  outputTokens: { output_tokens: 1, completion_tokens: 1, num_output_tokens: 1, eval_count: 1 },
  seconds: {
    ...{ total_time: 1, duration: 1, duration_s: 1, latency: 1, latency_s: 1, elapsed: 1, elapsed_s: 1, seconds: 1 },
    ...{ total_ms: 1e-3, duration_ms: 1e-3, latency_ms: 1e-3, elapsed_ms: 1e-3 },
  },
  cost: { cost: 1, cost_usd: 1, total_cost: 1, total_cost_usd: 1, response_cost: 1 },
};

const AMOUNTS = new Map(
  Object.entries(NAMES).flatMap(([amount, names]) =>
    Object.entries(names).map(([name, unit]) => [name, { amount, unit }] as const),
  ),
);

/** The amounts that an object names. Servers write -1 for one that they don't know. */
export function usageIn(usage: Logged): Spending {
  const found: Record<string, number> = {};
  for (const [name, value] of Object.entries(objectOf(unpacked(usage)))) {
    const known = AMOUNTS.get(name);
    const number = (known && numberOf(value)) ?? -1;
    if (known && number >= 0) found[known.amount] ??= number * known.unit;
  }
  return found;
}

/** A row's totals, wherever it keeps them. */
export function spendingIn(fields: LiteralObject): Spending {
  const { metadata, timing, token_usage, usage } = fields;
  return Object.assign({}, ...[metadata, timing, token_usage, usage, fields].filter(Boolean).map(usageIn));
}

/** The time between two moments, each a date as text or a number of `unit` seconds. */
export function timeBetween(start: Logged, end: Logged, unit = 1): Spending {
  const [from, to] = [start, end].map((time) => Number(time) * unit || Date.parse(String(time)) / 1000);
  return usageIn({ seconds: to - from });
}
