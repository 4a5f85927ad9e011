import { OUTCOMES } from "../../episode/outcome";
import { columnOf, keep, outcomesOf } from "../columns";
import type { Codes } from "../stored-column";
import type { EpisodeSummary } from "../summary";
import { clusteredRate, type Estimate, type Share, sum } from "./inference";

type Summaries = readonly EpisodeSummary[];

export const [VERIFIED, UNGRADED] = [OUTCOMES.indexOf("verified"), OUTCOMES.indexOf("ungraded")];

export function isVerified({ outcome }: EpisodeSummary): boolean {
  return outcome === "verified";
}

/** The graded episodes, a list for each problem. */
export function gradedByProblem(summaries: Summaries): number[][] {
  const [{ codes, sets }, outcomes] = [columnOf(summaries, "problem"), outcomesOf(summaries)];
  const problems: number[][] = [];
  const places = new Int32Array(sets.length).fill(-1);
  for (let i = 0; i < codes.length; i++) {
    if (outcomes[i] === UNGRADED) continue;
    if (places[codes[i]] < 0) places[codes[i]] = problems.push([]) - 1;
    problems[places[codes[i]]].push(i);
  }
  return problems;
}

export function gradedAmong(summaries: Summaries, positions: Uint32Array): Uint32Array {
  if (!columnOf(summaries, "outcome").sets.some(([outcome]) => outcome === "ungraded")) return positions;
  const passes = Uint8Array.from(OUTCOMES, (outcome) => Number(outcome !== "ungraded"));
  return keep(positions, outcomesOf(summaries), passes);
}

export function verifiedIn(summaries: Summaries, positions: ArrayLike<number>): number {
  const outcomes = outcomesOf(summaries);
  let count = 0;
  for (let n = 0; n < positions.length; n++) if (outcomes[positions[n]] === VERIFIED) count++;
  return count;
}

/** For each problem, how many graded rollouts it has, and how many of them pass. The unit of every statistic. */
export interface Tallies {
  readonly rollouts: readonly number[];
  readonly passing: readonly number[];
}

/** Two counts for each problem, all 0 between calls: most calls are on a small part of a run's problems. */
let counts = new Uint32Array(0);

/** Episode i passes if `classes[i]` is `wanted`: by default, if it is verified. */
export function talliesOf(
  summaries: Summaries,
  positions: Uint32Array,
  wanted = VERIFIED,
  classes = outcomesOf(summaries),
): Tallies {
  const [{ codes, sets }, outcomes] = [columnOf(summaries, "problem"), outcomesOf(summaries)];
  if (counts.length < 2 * sets.length) counts = new Uint32Array(4 * sets.length);
  const problems = count(positions, codes, outcomes, classes, wanted, counts);
  const [rollouts, passing] = [0, 1].map((which) => problems.map((problem) => counts[2 * problem + which]));
  for (const problem of problems) counts.fill(0, 2 * problem, 2 * problem + 2);
  return { rollouts, passing };
}

/** Returns the problems that it met. */
function count(
  positions: Uint32Array,
  codes: Codes,
  outcomes: Uint8Array,
  classes: Uint8Array,
  wanted: number,
  into: Uint32Array,
): number[] {
  const problems: number[] = [];
  for (let n = 0; n < positions.length; n++) {
    const i = positions[n];
    if (outcomes[i] === UNGRADED) continue;
    if (into[2 * codes[i]]++ === 0) problems.push(codes[i]);
    into[2 * codes[i] + 1] += Number(classes[i] === wanted);
  }
  return problems;
}

/** The share of the rollouts that pass, with its interval clustered by problem. */
export function shareOf({ rollouts, passing }: Tallies): Share {
  return { count: sum(passing), total: sum(rollouts), ...clusteredRate(passing, rollouts) };
}

export interface PassRate extends Estimate {
  readonly k: number;
}

/**
 * The chance that some of k rollouts is verified, and that all are, for each k up to the rollouts that every problem
 * has. For c verified of n these are 1 − C(n − c, k)/C(n, k) and C(c, k)/C(n, k), both unbiased (Chen and others,
 * arXiv 2107.03374). Every problem weighs the same.
 */
export function passRates({ rollouts, passing }: Tallies): Record<"passAtK" | "passAllK", PassRate[]> {
  const most = rollouts.reduce((least, n) => Math.min(least, n), rollouts[0] ?? 0);
  const [none, some, all, ones] = [0, 1, 2, 3].map(() => new Float64Array(rollouts.length).fill(1));
  const rates = { passAtK: [] as PassRate[], passAllK: [] as PassRate[] };
  for (let k = 1; k <= most; k++) {
    for (let problem = 0; problem < rollouts.length; problem++) {
      const n = rollouts[problem];
      const c = passing[problem];
      none[problem] *= Math.max(0, n - c - k + 1) / (n - k + 1);
      some[problem] = 1 - none[problem];
      all[problem] *= Math.max(0, c - k + 1) / (n - k + 1);
    }
    rates.passAtK.push({ k, ...clusteredRate(some, ones) });
    rates.passAllK.push({ k, ...clusteredRate(all, ones) });
  }
  return rates;
}
