import type { FacetName } from "../facets";
import { counted, countText, percentText } from "../figures";
import type { EpisodeSummary } from "../summary";
import { mcnemar, mean } from "./inference";
import { groupBy, isGraded, isVerified } from "./strata";

/** Rollouts of one problem are not independent, so the test may count only one of them. */
export const ROLLOUT_RULE = "A problem with several rollouts counts once, by its first graded one in each run.";

/** One problem, with the position of its first graded rollout in each run. */
export interface Pair {
  readonly key: string;
  readonly a: number;
  readonly b: number;
}

export interface PairedCounts {
  readonly problems: number;
  readonly both: number;
  /** Verified only in the second run. */
  readonly fixed: number;
  /** Verified only in the first run. */
  readonly regressed: number;
  readonly neither: number;
  /** Success in the second run minus success in the first, as a fraction. Null with no problems. */
  readonly difference: number | null;
  /** The exact McNemar test's two-sided p-value. */
  readonly p: number;
}

export interface Comparison extends PairedCounts {
  readonly pairs: Readonly<Record<"both" | "fixed" | "regressed" | "neither", readonly Pair[]>>;
  /** Graded problems that the other run lacks, or left ungraded. */
  readonly onlyA: number;
  readonly onlyB: number;
  /** Paired problems with more than one graded rollout in either run. */
  readonly withRollouts: number;
  readonly meanOverRollouts: { readonly a: number | null; readonly b: number | null };
}

interface Rollouts {
  readonly first: number;
  graded: number;
  verified: number;
}

/** Joins two runs on the problem itself. */
export function compareRuns(a: readonly EpisodeSummary[], b: readonly EpisodeSummary[]): Comparison {
  const [inA, inB] = [rolloutsByProblem(a), rolloutsByProblem(b)];
  const pairs: Record<keyof Comparison["pairs"], Pair[]> = { both: [], fixed: [], regressed: [], neither: [] };
  const shared: [Rollouts, Rollouts][] = [];
  for (const [key, left] of inA) {
    const right = inB.get(key);
    if (right === undefined) continue;
    shared.push([left, right]);
    pairs[changeOf(a[left.first], b[right.first])].push({ key, a: left.first, b: right.first });
  }
  const meanOf = (side: 0 | 1): number | null => mean(shared.map((pair) => pair[side].verified / pair[side].graded));
  return {
    ...countPairs((change) => pairs[change].length),
    pairs,
    onlyA: inA.size - shared.length,
    onlyB: inB.size - shared.length,
    withRollouts: shared.filter(([left, right]) => left.graded > 1 || right.graded > 1).length,
    meanOverRollouts: { a: meanOf(0), b: meanOf(1) },
  };
}

/** What the paired counts leave out, for the runs named `a` and `b`. */
export function pairingNote(
  { onlyA, onlyB, withRollouts, meanOverRollouts }: Comparison,
  a: string,
  b: string,
): string {
  const [before, after] = [percentText(meanOverRollouts.a), percentText(meanOverRollouts.b)];
  return [
    ROLLOUT_RULE,
    withRollouts === 0
      ? "Here none has more than one."
      : `That is so for ${counted(withRollouts, "problem")}. Over all rollouts, with every problem weighted equally, success goes from ${before} to ${after}.`,
    ...(onlyA + onlyB === 0
      ? []
      : [`Left out: ${counted(onlyA, "problem")} graded only in ${a}, and ${countText(onlyB)} only in ${b}.`]),
  ].join(" ");
}

/** The paired counts for each value of a facet, read from the first run, or from the second if the first lacks it. */
export function compareBy(
  a: readonly EpisodeSummary[],
  b: readonly EpisodeSummary[],
  { pairs }: Comparison,
  name: FacetName,
): (PairedCounts & { readonly value: string })[] {
  const all = Object.values(pairs).flat();
  const strataIn = (run: readonly EpisodeSummary[], side: "a" | "b"): [string, number[]][] =>
    groupBy(
      all.map((pair) => run[pair[side]]),
      name,
    );
  const fromA = strataIn(a, "a");
  return (fromA.length > 0 ? fromA : strataIn(b, "b")).map(([value, group]) => {
    const changes = group.map((i) => changeOf(a[all[i].a], b[all[i].b]));
    return { value, ...countPairs((change) => changes.filter((each) => each === change).length) };
  });
}

function changeOf(before: EpisodeSummary, after: EpisodeSummary): keyof Comparison["pairs"] {
  if (isVerified(before)) return isVerified(after) ? "both" : "regressed";
  return isVerified(after) ? "fixed" : "neither";
}

function countPairs(count: (change: keyof Comparison["pairs"]) => number): PairedCounts {
  const [both, fixed, regressed, neither] = [count("both"), count("fixed"), count("regressed"), count("neither")];
  const problems = both + fixed + regressed + neither;
  const difference = problems === 0 ? null : (fixed - regressed) / problems;
  return { problems, both, fixed, regressed, neither, difference, p: mcnemar(fixed, regressed) };
}

function rolloutsByProblem(summaries: readonly EpisodeSummary[]): Map<string, Rollouts> {
  const problems = new Map<string, Rollouts>();
  summaries.forEach((summary, first) => {
    if (summary.key === null || !isGraded(summary)) return;
    const rollouts = problems.get(summary.key) ?? { first, graded: 0, verified: 0 };
    problems.set(summary.key, rollouts);
    rollouts.graded++;
    if (isVerified(summary)) rollouts.verified++;
  });
  return problems;
}
