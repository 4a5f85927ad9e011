import { OUTCOMES } from "../../episode/outcome";
import { columnOf, outcomesAndCalls } from "../columns";
import type { EpisodeSummary } from "../summary";
import { clusteredRate, type Estimate, type Share, sum } from "./inference";

type Summaries = readonly EpisodeSummary[];

export const [VERIFIED, UNGRADED] = [OUTCOMES.indexOf("verified"), OUTCOMES.indexOf("ungraded")];

export function isVerified({ outcome }: EpisodeSummary): boolean {
  return outcome === "verified";
}

/** Where each problem may be in the list being made. An entry is checked before use, so none is ever cleared. */
let places = new Uint32Array(0);

/** The graded episodes among `positions`, a list for each problem. The unit of every statistic is such a list. */
export function gradedByProblem(summaries: Summaries, positions?: readonly number[]): number[][] {
  const { codes, sets } = columnOf(summaries, "problem");
  if (places.length < sets.length) places = new Uint32Array(2 * sets.length);
  const problems: number[][] = [];
  const { outcomes } = outcomesAndCalls(summaries);
  for (let n = 0; n < (positions ?? summaries).length; n++) {
    const i = positions === undefined ? n : positions[n];
    if (outcomes[i] === UNGRADED) continue;
    const known = problems[places[codes[i]]];
    if (known !== undefined && codes[known[0]] === codes[i]) known.push(i);
    else places[codes[i]] = problems.push([i]) - 1;
  }
  return problems;
}

export function verifiedIn(summaries: Summaries, positions: readonly number[]): number {
  const { outcomes } = outcomesAndCalls(summaries);
  let count = 0;
  for (const i of positions) if (outcomes[i] === VERIFIED) count++;
  return count;
}

/** The share of the problems' rollouts that are verified, with its interval clustered by problem. */
export function successOf(summaries: Summaries, problems: readonly (readonly number[])[]): Share {
  const { outcomes } = outcomesAndCalls(summaries);
  return sharesOf(problems, 1, (i) => (outcomes[i] === VERIFIED ? 0 : -1))[0];
}

/**
 * The shares of several classes, in one pass over the rollouts. `classOf` gives a rollout's, from 0, or −1 for none.
 * If they are `cumulative`, each takes in those before it.
 */
export function sharesOf(
  problems: readonly (readonly number[])[],
  classes: number,
  classOf: (position: number) => number,
  cumulative = false,
): Share[] {
  const rollouts = new Uint32Array(problems.length);
  // For each class, the problem of each of its rollouts.
  const members = Array.from({ length: classes }, (): number[] => []);
  for (let problem = 0; problem < problems.length; problem++) {
    rollouts[problem] = problems[problem].length;
    for (const i of problems[problem]) {
      const found = classOf(i);
      if (found >= 0) members[found].push(problem);
    }
  }
  const passing = new Uint32Array(problems.length);
  return members.map((each) => {
    if (!cumulative) passing.fill(0);
    for (const problem of each) passing[problem]++;
    return { count: sum(passing), total: sum(rollouts), ...clusteredRate(passing, rollouts) };
  });
}

export interface PassRate extends Estimate {
  readonly k: number;
}

/**
 * The chance that some of k rollouts is verified, and that all are, for each k up to the rollouts that every problem
 * has. For c verified of n these are 1 − C(n − c, k)/C(n, k) and C(c, k)/C(n, k), both unbiased (Chen and others,
 * arXiv 2107.03374). Every problem weighs the same.
 */
export function passRates(
  summaries: Summaries,
  problems: readonly (readonly number[])[],
): Record<"passAtK" | "passAllK", PassRate[]> {
  const counts = problems.map((each) => ({ n: each.length, c: verifiedIn(summaries, each), none: 1, all: 1 }));
  const most = counts.reduce((least, { n }) => Math.min(least, n), counts[0]?.n ?? 0);
  const ones = counts.map(() => 1);
  const rates = { passAtK: [] as PassRate[], passAllK: [] as PassRate[] };
  for (let k = 1; k <= most; k++) {
    for (const problem of counts) {
      const { n, c } = problem;
      problem.none *= Math.max(0, n - c - k + 1) / (n - k + 1);
      problem.all *= Math.max(0, c - k + 1) / (n - k + 1);
    }
    rates.passAtK.push({
      k,
      ...clusteredRate(
        counts.map(({ none }) => 1 - none),
        ones,
      ),
    });
    rates.passAllK.push({
      k,
      ...clusteredRate(
        counts.map(({ all }) => all),
        ones,
      ),
    });
  }
  return rates;
}
