import { OUTCOMES } from "../../episode/outcome";
import { columnOf, keep, outcomesAndCalls } from "../columns";
import type { EpisodeSummary } from "../summary";
import { clusteredRate, type Estimate, type Share, sum } from "./inference";

type Summaries = readonly EpisodeSummary[];

export const [VERIFIED, UNGRADED] = [OUTCOMES.indexOf("verified"), OUTCOMES.indexOf("ungraded")];

export function isVerified({ outcome }: EpisodeSummary): boolean {
  return outcome === "verified";
}

/** The graded episodes, a list for each problem. */
export function gradedByProblem(summaries: Summaries): number[][] {
  const [{ codes, sets }, { outcomes }] = [columnOf(summaries, "problem"), outcomesAndCalls(summaries)];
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
  const passes = Uint8Array.from(OUTCOMES, (outcome) => Number(outcome !== "ungraded"));
  return keep(positions, outcomesAndCalls(summaries).outcomes, passes);
}

export function verifiedIn(summaries: Summaries, positions: ArrayLike<number>): number {
  const { outcomes } = outcomesAndCalls(summaries);
  let count = 0;
  for (let n = 0; n < positions.length; n++) if (outcomes[positions[n]] === VERIFIED) count++;
  return count;
}

/** For each problem, how many graded rollouts it has, and how many of them pass. The unit of every statistic. */
export interface Tallies {
  readonly rollouts: readonly number[];
  readonly passing: readonly number[];
}

/** Where each problem may be in the tallies being made. An entry is checked before use, so none is ever cleared. */
let places = new Uint32Array(0);

/** Episode i passes if `classes[i]` is `wanted`: by default, if it is verified. */
export function talliesOf(
  summaries: Summaries,
  positions: Uint32Array,
  wanted = VERIFIED,
  classes = outcomesAndCalls(summaries).outcomes,
): Tallies {
  const [{ codes, sets }, { outcomes }] = [columnOf(summaries, "problem"), outcomesAndCalls(summaries)];
  if (places.length < sets.length) places = new Uint32Array(2 * sets.length);
  const [problems, rollouts, passing]: number[][] = [[], [], []];
  const known = places;
  for (let n = 0; n < positions.length; n++) {
    const i = positions[n];
    if (outcomes[i] === UNGRADED) continue;
    let place = known[codes[i]];
    if (place >= problems.length || problems[place] !== codes[i]) {
      place = problems.push(codes[i]) - 1;
      known[codes[i]] = place;
      rollouts.push(0);
      passing.push(0);
    }
    rollouts[place]++;
    if (classes[i] === wanted) passing[place]++;
  }
  return { rollouts, passing };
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
