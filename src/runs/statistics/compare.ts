import { columnOf } from "../columns";
import { type FacetName, sortValues } from "../facets";
import { counted, countText } from "../figures";
import type { EpisodeSummary } from "../summary";
import { holm, mean, type PairedTest, pairedTest } from "./inference";
import { gradedByProblem, isVerified, verifiedIn } from "./problems";

type Summaries = readonly EpisodeSummary[];

export const ROLLOUT_RULE =
  "Each problem counts once, by the share of its graded rollouts that are verified in each run.";

/** One problem in one run. */
export interface Side {
  /** The positions of its graded rollouts. */
  readonly rollouts: readonly number[];
  readonly verified: number;
}

/** One problem. `a` and `b` are the positions of a rollout in each run that shows the change. */
export interface Pair {
  readonly key: string;
  readonly a: number;
  readonly b: number;
  readonly sides: Readonly<Record<"a" | "b", Side>>;
}

export interface PairedCounts extends PairedTest {
  readonly problems: number;
  /** Verified as often in one run as in the other, and not never. */
  readonly both: number;
  /** Verified more often in the second run. */
  readonly fixed: number;
  /** Verified more often in the first run. */
  readonly regressed: number;
  readonly neither: number;
}

type Change = "both" | "fixed" | "regressed" | "neither";

export interface Comparison extends PairedCounts {
  readonly pairs: Readonly<Record<Change, readonly Pair[]>>;
  /** Graded problems that the other run lacks, or left ungraded. */
  readonly onlyA: number;
  readonly onlyB: number;
  /** Paired problems with more than one graded rollout in either run. */
  readonly withRollouts: number;
  /** The mean of the per-problem means. */
  readonly meanOverRollouts: { readonly a: number | null; readonly b: number | null };
}

const rateOf = ({ rollouts, verified }: Side): number => verified / rollouts.length;
const gainOf = ({ sides }: Pick<Pair, "sides">): number => rateOf(sides.b) - rateOf(sides.a);

/** Joins two runs on the problem itself. */
export function compareRuns(a: Summaries, b: Summaries): Comparison {
  const [inA, inB] = [sidesByProblem(a), sidesByProblem(b)];
  const pairs: Record<Change, Pair[]> = { both: [], fixed: [], regressed: [], neither: [] };
  for (const [key, left] of inA) {
    const right = inB.get(key);
    if (right === undefined) continue;
    const sides = { a: left, b: right };
    const change = changeOf({ sides });
    const showing = (run: Summaries, { rollouts }: Side, fails: boolean): number =>
      rollouts.find((i) => isVerified(run[i]) !== fails) ?? rollouts[0];
    pairs[change].push({
      key,
      a: showing(a, left, change === "fixed"),
      b: showing(b, right, change === "regressed"),
      sides,
    });
  }
  const all = Object.values(pairs).flat();
  const meanOf = (side: "a" | "b"): number | null => mean(all.map(({ sides }) => rateOf(sides[side])));
  return {
    ...countPairs(all),
    pairs,
    onlyA: inA.size - all.length,
    onlyB: inB.size - all.length,
    withRollouts: all.filter(({ sides }) => sides.a.rollouts.length > 1 || sides.b.rollouts.length > 1).length,
    meanOverRollouts: { a: meanOf("a"), b: meanOf("b") },
  };
}

/** How the runs named `a` and `b` were paired, and what was left out. */
export function pairingNote({ onlyA, onlyB, withRollouts }: Comparison, a: string, b: string): string {
  return [
    withRollouts === 0
      ? "Each problem has one graded rollout in each run."
      : `${ROLLOUT_RULE} Fixed means verified more often, and regressed less often.`,
    ...(onlyA + onlyB === 0
      ? []
      : [`Left out: ${counted(onlyA, "problem")} graded only in ${a}, and ${countText(onlyB)} only in ${b}.`]),
  ].join(" ");
}

export interface PairedStratum extends PairedCounts {
  readonly value: string;
  /** By Holm's method, over the values of the facet. */
  readonly adjustedP: number;
}

/** The pairs by each value that their rollouts have in the first run, or in the second if the first lacks the facet. */
export function pairsBy(a: Summaries, b: Summaries, { pairs }: Comparison, name: FacetName): Map<string, Pair[]> {
  const strataIn = (run: Summaries, side: "a" | "b"): Map<string, Pair[]> => {
    const { codes, sets } = columnOf(run, name);
    const strata = new Map<string, Pair[]>();
    for (const pair of Object.values(pairs).flat()) {
      for (const value of new Set(pair.sides[side].rollouts.flatMap((i) => sets[codes[i]]))) {
        if (strata.get(value)?.push(pair) === undefined) strata.set(value, [pair]);
      }
    }
    return strata;
  };
  const fromA = strataIn(a, "a");
  return fromA.size > 0 ? fromA : strataIn(b, "b");
}

export function compareBy(a: Summaries, b: Summaries, comparison: Comparison, name: FacetName): PairedStratum[] {
  const strata = pairsBy(a, b, comparison, name);
  const rows = sortValues(name, strata.keys()).map((value) => ({ value, ...countPairs(strata.get(value) ?? []) }));
  const adjusted = holm(rows.map(({ p }) => p));
  return rows.map((row, i) => ({ ...row, adjustedP: adjusted[i] }));
}

function changeOf(pair: Pick<Pair, "sides">): Change {
  if (gainOf(pair) !== 0) return gainOf(pair) > 0 ? "fixed" : "regressed";
  return pair.sides.a.verified > 0 ? "both" : "neither";
}

function countPairs(pairs: readonly Pair[]): PairedCounts {
  const counts = { both: 0, fixed: 0, regressed: 0, neither: 0 };
  for (const pair of pairs) counts[changeOf(pair)]++;
  return { problems: pairs.length, ...counts, ...pairedTest(pairs.map(gainOf)) };
}

function sidesByProblem(summaries: Summaries): Map<string, Side> {
  return new Map(
    gradedByProblem(summaries).map((rollouts) => [
      summaries[rollouts[0]].key ?? "",
      { rollouts, verified: verifiedIn(summaries, rollouts) },
    ]),
  );
}
