import { OUTCOMES, type Outcome } from "../../episode/outcome";
import { EMPTY } from "../facets";
import { countValues, type FacetCount } from "../filter";
import type { EpisodeSummary } from "../summary";
import { isUnfound, unfoundWarning } from "../unfound";
import { mean, type Share } from "./inference";
import {
  countIn,
  gradedByProblem,
  isGraded,
  isVerified,
  type PassRate,
  passRates,
  shareOf,
  sharesOf,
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
  /** The mean of equation A21, over SOS episodes. */
  readonly meanTrajectoryReward: number | null;
}

export interface ToolUse {
  readonly tool: string;
  readonly calls: number;
  readonly episodes: number;
  /** Among the graded episodes that call it. */
  readonly success: Share;
}

export function overviewOf(summaries: readonly EpisodeSummary[]): Overview {
  const total = (read: (summary: EpisodeSummary) => number): number => summaries.reduce((sum, s) => sum + read(s), 0);
  const byOutcome = new Map(groupBy(summaries, "outcome"));
  const count = (outcome: Outcome): number => byOutcome.get(outcome)?.length ?? 0;
  const graded = summaries.filter(isGraded);
  const problems = gradedByProblem(summaries);
  const searches = graded.filter(({ task }) => task === "sos");
  const searched = problems.filter(([first]) => summaries[first].task === "sos");
  const callCounts = callCountsOf(
    summaries,
    [...summaries.keys()].filter((i) => isGraded(summaries[i]) && summaries[i].task === "sos"),
  );
  const budgets = callCounts.map(({ calls }) => calls);
  const withinBudgets = sharesOf(
    summaries,
    searched,
    budgets.length,
    (s) => (isVerified(s) ? budgets.indexOf(s.calls) : -1),
    true,
  );
  return {
    episodes: summaries.length,
    toolCalls: total((s) => s.calls),
    invalidCalls: total((s) => s.invalidCalls),
    executionErrors: total((s) => s.executionErrors),
    repeatedCalls: total((s) => s.repeatedCalls),
    wrongObservations: total((s) => s.wrongObservations),
    outcomes: Object.fromEntries(OUTCOMES.map((outcome) => [outcome, count(outcome)])) as Record<Outcome, number>,
    graded: graded.length,
    problems: problems.length,
    warning: unfoundWarning(graded.filter(isUnfound).length, graded.length),
    shares: outcomeShares(summaries, problems),
    ...passRates(summaries, problems),
    spending: spendingByOutcome(summaries),
    firstTry: shareOf(summaries, problems, ({ firstTry }) => firstTry),
    kinds: OUTCOMES.flatMap((outcome) =>
      countValues(summaries, "kind", byOutcome.get(outcome) ?? [])
        .filter((kind) => kind.count > 0)
        .map((kind) => ({ outcome, ...kind })),
    ),
    flags: countValues(summaries, "flag"),
    callCounts,
    meanCalls: {
      verified: mean(searches.filter(isVerified).map(({ calls }) => calls)),
      failed: mean(searches.filter((s) => !isVerified(s)).map(({ calls }) => calls)),
    },
    toolUse: toolUseOf(summaries),
    successByBudget: withinBudgets.map((success, n) => ({ calls: budgets[n], success })),
    meanReward: mean(graded.map(({ reward }) => reward).filter((reward) => reward !== undefined)),
    meanTrajectoryReward: mean(graded.map((s) => s.trajectoryReward).filter((reward) => reward !== undefined)),
  };
}

function callCountsOf(summaries: readonly EpisodeSummary[], searches: readonly number[]): Overview["callCounts"] {
  return groupBy(summaries, "calls", searches).map(([calls, group]) => {
    const verified = countIn(summaries, group, isVerified);
    return { calls: Number(calls), verified, failed: group.length - verified };
  });
}

function toolUseOf(summaries: readonly EpisodeSummary[]): ToolUse[] {
  const calls = new Map<string, number>();
  for (const { tools } of summaries)
    for (const tool of tools) calls.set(tool || EMPTY, (calls.get(tool || EMPTY) ?? 0) + 1);
  return groupBy(summaries, "tool")
    .map(([tool, group]) => {
      const success = shareOf(summaries, gradedByProblem(summaries, group));
      return { tool, calls: calls.get(tool) ?? 0, episodes: group.length, success };
    })
    .sort((a, b) => b.calls - a.calls);
}
