import { OUTCOMES, type Outcome } from "../../episode/outcome";
import { numbersOf, outcomesAndCalls } from "../columns";
import { EMPTY } from "../facets";
import { countValues, type FacetCount } from "../filter";
import type { EpisodeSummary } from "../summary";
import { unfoundWarning } from "../unfound";
import { type Share, sum } from "./inference";
import {
  gradedByProblem,
  type PassRate,
  passRates,
  sharesOf,
  successOf,
  UNGRADED,
  VERIFIED,
  verifiedIn,
} from "./problems";
import { type SpendingRow, spendingByOutcome } from "./spending";
import { groupBy } from "./strata";
import { type OutcomeShares, outcomeShares } from "./training";

export interface Overview {
  readonly episodes: number;
  readonly toolCalls: number;
  readonly invalidCalls: number;
  readonly executionErrors: number;
  readonly repeatedCalls: number;
  readonly wrongObservations: number;
  readonly outcomes: Readonly<Record<Outcome, number>>;
  /** The episodes that are not ungraded: the denominator of every share. */
  readonly graded: number;
  /** The distinct problems among them. */
  readonly problems: number;
  /** Set when most answers were not found. The shares then say nothing of the player. */
  readonly warning?: string;
  readonly shares: OutcomeShares;
  readonly passAtK: readonly PassRate[];
  readonly passAllK: readonly PassRate[];
  readonly spending: readonly SpendingRow[];
  readonly firstTry: Share;
  readonly kinds: readonly (FacetCount & { readonly outcome: Outcome })[];
  /** Episodes with each flag. */
  readonly flags: readonly FacetCount[];
  /** Graded SOS episodes by their number of calls. Only the numbers that occur are listed. */
  readonly callCounts: readonly { readonly calls: number; readonly verified: number; readonly failed: number }[];
  readonly meanCalls: { readonly verified: number | null; readonly failed: number | null };
  /** Most called first. */
  readonly toolUse: readonly ToolUse[];
  /** The share of graded SOS episodes verified within each number of calls. A player told so might play otherwise. */
  readonly successByBudget: readonly { readonly calls: number; readonly success: Share }[];
  /** The mean of equation A10, in the paper's profile. */
  readonly meanReward: number | null;
  readonly meanPaperReward: number | null;
  /** The mean of equation A21, over SOS episodes. */
  readonly meanTrajectoryReward: number | null;
  readonly meanPaperTrajectoryReward: number | null;
}

export interface ToolUse {
  readonly tool: string;
  readonly calls: number;
  readonly episodes: number;
  /** Among the graded episodes that call it. */
  readonly success: Share;
}

export function overviewOf(summaries: readonly EpisodeSummary[]): Overview {
  const { outcomes, calls } = outcomesAndCalls(summaries);
  const total = (name: keyof EpisodeSummary): number => sum(numbersOf(summaries, name));
  const byOutcome = new Map(groupBy(summaries, "outcome"));
  const count = (outcome: Outcome): number => byOutcome.get(outcome)?.length ?? 0;
  const graded = summaries.length - count("ungraded");
  const problems = gradedByProblem(summaries);
  const searches = (new Map(groupBy(summaries, "task")).get("sos") ?? []).filter((i) => outcomes[i] !== UNGRADED);
  const searched = problems.filter(([first]) => summaries[first].task === "sos");
  const callCounts = callCountsOf(summaries, searches);
  const budgets = callCounts.map((each) => each.calls);
  const withinBudgets = sharesOf(
    searched,
    budgets.length,
    (i) => (outcomes[i] === VERIFIED ? budgets.indexOf(calls[i]) : -1),
    true,
  );
  const meanCalls = (side: "verified" | "failed"): number | null => {
    const episodes = sum(callCounts.map((each) => each[side]));
    return episodes === 0 ? null : sum(callCounts.map((each) => each.calls * each[side])) / episodes;
  };
  const meanOfGraded = (
    name: "reward" | "paperReward" | "trajectoryReward" | "paperTrajectoryReward",
  ): number | null => {
    const values = numbersOf(summaries, name);
    let [given, all] = [0, 0];
    for (let i = 0; i < values.length; i++) {
      if (outcomes[i] === UNGRADED || Number.isNaN(values[i])) continue;
      given++;
      all += values[i];
    }
    return given === 0 ? null : all / given;
  };
  const firstTries = numbersOf(summaries, "firstTry");
  const unfound = countValues(summaries, "kind").find(({ value }) => value === "answer-not-found")?.count ?? 0;
  return {
    episodes: summaries.length,
    toolCalls: sum(calls),
    invalidCalls: total("invalidCalls"),
    executionErrors: total("executionErrors"),
    repeatedCalls: total("repeatedCalls"),
    wrongObservations: total("wrongObservations"),
    outcomes: Object.fromEntries(OUTCOMES.map((outcome) => [outcome, count(outcome)])) as Record<Outcome, number>,
    graded,
    problems: problems.length,
    warning: unfoundWarning(unfound, graded),
    shares: outcomeShares(summaries, problems),
    ...passRates(summaries, problems),
    spending: spendingByOutcome(summaries),
    firstTry: sharesOf(problems, 1, (i) => (firstTries[i] === 1 ? 0 : -1))[0],
    kinds: OUTCOMES.flatMap((outcome) =>
      countValues(summaries, "kind", byOutcome.get(outcome) ?? [])
        .filter((kind) => kind.count > 0)
        .map((kind) => ({ outcome, ...kind })),
    ),
    flags: countValues(summaries, "flag"),
    callCounts,
    meanCalls: { verified: meanCalls("verified"), failed: meanCalls("failed") },
    toolUse: toolUseOf(summaries),
    successByBudget: withinBudgets.map((success, n) => ({ calls: budgets[n], success })),
    meanReward: meanOfGraded("reward"),
    meanPaperReward: meanOfGraded("paperReward"),
    meanTrajectoryReward: meanOfGraded("trajectoryReward"),
    meanPaperTrajectoryReward: meanOfGraded("paperTrajectoryReward"),
  };
}

function callCountsOf(summaries: readonly EpisodeSummary[], searches: readonly number[]): Overview["callCounts"] {
  return groupBy(summaries, "calls", searches).map(([calls, group]) => {
    const verified = verifiedIn(summaries, group);
    return { calls: Number(calls), verified, failed: group.length - verified };
  });
}

function toolUseOf(summaries: readonly EpisodeSummary[]): ToolUse[] {
  const repeats = new Map<readonly string[], number>();
  for (const { tools } of summaries) repeats.set(tools, (repeats.get(tools) ?? 0) + 1);
  const calls = new Map<string, number>();
  for (const [tools, episodes] of repeats)
    for (const tool of tools) calls.set(tool || EMPTY, (calls.get(tool || EMPTY) ?? 0) + episodes);
  return groupBy(summaries, "tool")
    .map(([tool, group]) => {
      const success = successOf(summaries, gradedByProblem(summaries, group));
      return { tool, calls: calls.get(tool) ?? 0, episodes: group.length, success };
    })
    .sort((a, b) => b.calls - a.calls);
}
