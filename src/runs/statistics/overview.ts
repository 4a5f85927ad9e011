import { OUTCOMES, type Outcome } from "../../episode/outcome";
import { classesOf, distinctOf, everyPosition, outcomesOf, totalOf } from "../columns";
import { EMPTY } from "../facets";
import { countValues, type FacetCount } from "../filter";
import type { EpisodeSummary } from "../summary";
import { unfoundWarning } from "../unfound";
import { type Share, sum } from "./inference";
import { gradedAmong, type PassRate, passRates, shareOf, talliesOf, VERIFIED, verifiedIn } from "./problems";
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
  const all = everyPosition(summaries);
  const total = (name: keyof EpisodeSummary): number => totalOf(summaries, name).total;
  const byOutcome = new Map(groupBy(summaries, "outcome"));
  const count = (outcome: Outcome): number => byOutcome.get(outcome)?.length ?? 0;
  const gradedOnes = gradedAmong(summaries, all);
  const graded = gradedOnes.length;
  const problems = talliesOf(summaries, all);
  const searches = new Map(groupBy(summaries, "task", gradedOnes)).get("sos") ?? NONE;
  const byCalls = groupBy(summaries, "calls", searches);
  const callCounts = byCalls.map(([calls, group]) => {
    const verified = verifiedIn(summaries, group);
    return { calls: Number(calls), verified, failed: group.length - verified };
  });
  const meanCalls = (side: "verified" | "failed"): number | null => {
    const episodes = sum(callCounts.map((each) => each[side]));
    return episodes === 0 ? null : sum(callCounts.map((each) => each.calls * each[side])) / episodes;
  };
  const meanOfGraded = (name: keyof EpisodeSummary): number | null => {
    const given = totalOf(summaries, name, gradedOnes);
    return given.count === 0 ? null : given.total / given.count;
  };
  const unfound = countValues(summaries, "kind").find(({ value }) => value === "answer-not-found")?.count ?? 0;
  return {
    episodes: summaries.length,
    toolCalls: total("calls"),
    invalidCalls: total("invalidCalls"),
    executionErrors: total("executionErrors"),
    repeatedCalls: total("repeatedCalls"),
    wrongObservations: total("wrongObservations"),
    outcomes: Object.fromEntries(OUTCOMES.map((outcome) => [outcome, count(outcome)])) as Record<Outcome, number>,
    graded,
    problems: problems.rollouts.length,
    warning: unfoundWarning(unfound, graded),
    shares: outcomeShares(summaries, all),
    ...passRates(problems),
    spending: spendingByOutcome(summaries),
    firstTry: shareOf(talliesOf(summaries, all, 1, classesOf(summaries, "firstTry", Number))),
    kinds: OUTCOMES.flatMap((outcome) =>
      countValues(summaries, "kind", byOutcome.get(outcome) ?? NONE)
        .filter((kind) => kind.count > 0)
        .map((kind) => ({ outcome, ...kind })),
    ),
    flags: countValues(summaries, "flag"),
    callCounts,
    meanCalls: { verified: meanCalls("verified"), failed: meanCalls("failed") },
    toolUse: toolUseOf(summaries),
    successByBudget: successByBudget(summaries, searches, byCalls),
    meanReward: meanOfGraded("reward"),
    meanPaperReward: meanOfGraded("paperReward"),
    meanTrajectoryReward: meanOfGraded("trajectoryReward"),
    meanPaperTrajectoryReward: meanOfGraded("paperTrajectoryReward"),
  };
}

const NONE = new Uint32Array(0);

function successByBudget(
  summaries: readonly EpisodeSummary[],
  searches: Uint32Array,
  byCalls: readonly (readonly [calls: string, positions: Uint32Array])[],
): Overview["successByBudget"] {
  const outcomes = outcomesOf(summaries);
  const isWithin = new Uint8Array(summaries.length);
  return byCalls.map(([calls, group]) => {
    for (let n = 0; n < group.length; n++) if (outcomes[group[n]] === VERIFIED) isWithin[group[n]] = 1;
    return { calls: Number(calls), success: shareOf(talliesOf(summaries, searches, 1, isWithin)) };
  });
}

function toolUseOf(summaries: readonly EpisodeSummary[]): ToolUse[] {
  const calls = new Map<string, number>();
  for (const [tools, episodes] of distinctOf(summaries, "tools"))
    for (const tool of tools) calls.set(tool || EMPTY, (calls.get(tool || EMPTY) ?? 0) + episodes);
  return groupBy(summaries, "tool")
    .map(([tool, group]) => {
      const success = shareOf(talliesOf(summaries, group));
      return { tool, calls: calls.get(tool) ?? 0, episodes: group.length, success };
    })
    .sort((a, b) => b.calls - a.calls);
}
