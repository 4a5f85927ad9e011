import type { Comparison } from "../../../runs/statistics/compare";
import type { RouteValues } from "../../route";
import type { RunIndex } from "../../storage/summaries";
import { runHref } from "../parts/links";

/** What became of a problem from the first run to the second. */
export const CHANGES = {
  fixed: "Fixed",
  regressed: "Regressed",
  both: "Both",
  neither: "Neither",
  all: "All",
} as const;

export type Change = keyof typeof CHANGES;

export interface Compared {
  readonly a: RunIndex;
  readonly b: RunIndex;
  readonly comparison: Comparison;
}

export function compareHref(a: string, b: string, values: RouteValues = {}): string {
  return runHref(a, { view: "compare", with: b, ...values });
}
