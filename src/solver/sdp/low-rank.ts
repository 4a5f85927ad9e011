import { seededRandom } from "../../algebra/random";
import type { Eigenpair, Matrix } from "../numeric/matrix";
import { ranksFor, type Spectra } from "./faces";
import type { FloatProgram } from "./float-program";
import { type Factor, factorOf, polish } from "./polish";

const MOST_RANK = 8;
/** At a rank that has isolated solutions. */
const MOST_STARTS = 150;
/** In multiplications, roughly, for one step from every start together. */
const WORK = 3e7;

export interface Persistence {
  /** Starts at a rank before deciding that it has no solution. */
  readonly probes: number;
  /** For each start. */
  readonly iterations: number;
}

/**
 * Distinct real solutions of total rank under `below`, lowest rank first. Those of least rank are usually isolated
 * points, which Levenberg-Marquardt visits in turn from random starts around the centre. Most are irrational, but if f
 * was made from a few squares, one of them is theirs.
 */
export function* lowRankPoints(
  float: FloatProgram,
  spectra: Spectra,
  below: number,
  { probes, iterations }: Persistence,
): Generator<{ x: readonly Matrix[]; ranks: readonly number[] }> {
  const m = float.target.length;
  const random = seededRandom("low rank");
  const noise = (): number => random.fraction() + random.fraction() - 1;
  let starts = WORK / (m ** 3 / 6 + float.blocks.reduce((sum, { size }) => sum + size ** 4, 0));
  for (let total = 2; total < below && total <= MOST_RANK; total++) {
    const freedom = ranksFor(spectra, total).reduce((sum, r, b) => sum + r * spectra[b].length - (r * (r - 1)) / 2, 0);
    const seen = new Set<string>();
    const startsHere = (): number => (seen.size > 0 && freedom <= m ? MOST_STARTS : probes);
    for (let start = 0, repeats = 0; start < startsHere() && repeats <= 4 * seen.size; start++) {
      if (--starts < 0) return;
      const ranks = ranksFor(
        spectra,
        total,
        spectra.map(() => (start === 0 ? 1 : 100 ** noise())),
      );
      const factors = spectra.map((pairs, b) =>
        start === 0 ? factorOf(pairs.length, pairs.slice(0, ranks[b])) : randomFactor(pairs, ranks[b], noise),
      );
      const { x, error } = polish(float, factors, iterations);
      if (error > 1e-12) continue;
      const key = x.map((matrix) => matrix.reduce((sum, value) => sum + value * value, 0).toFixed(6)).join();
      if (seen.has(key)) repeats++;
      else yield { x, ranks };
      seen.add(key);
    }
    // From here on the solutions come in families, whose typical member is irrational.
    if (seen.size > 0 && freedom >= m) return;
  }
}

/** Columns drawn so that L·Lᵀ is the centre on average. The noise has variance 1/6. */
function randomFactor(pairs: readonly Eigenpair[], rank: number, noise: () => number): Factor {
  const entries = new Float64Array(pairs.length * rank);
  for (const { value, vector } of pairs) {
    for (let k = 0; k < rank; k++) {
      const amount = noise() * Math.sqrt((6 * Math.abs(value)) / rank);
      for (let i = 0; i < vector.length; i++) entries[i * rank + k] += amount * vector[i];
    }
  }
  return { rank, entries };
}
