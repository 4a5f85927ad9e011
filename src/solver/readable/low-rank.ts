import { seededRandom } from "../../algebra/random";
import { ranksFor, spectraOf } from "../gram/faces";
import { type Interior, unscale } from "../gram/facial-reduction";
import { type Factor, factorOf, polish } from "../gram/polish";
import type { GramSolution } from "../gram/program";
import { snapSolution } from "../gram/rounding";
import type { Eigenpair } from "../numeric/matrix";
import type { Deadline } from "../search";

const MOST_RANK = 8;
/** Starts at one rank: a few to see whether it has solutions, and many more once it has. */
const [PROBES, STARTS] = [3, 60];
/** In multiplications, roughly, for one step from every start together. */
const WORK = 3e7;

/**
 * A rational solution of the least rank, under `below`, that has real ones. Solutions of least rank are usually
 * isolated points, so Levenberg-Marquardt from random starts visits them in turn; most are irrational.
 */
export function lowRankSolution(
  { program, float, x }: Interior,
  below: number,
  deadline: Deadline,
): GramSolution | undefined {
  const m = float.target.length;
  const spectra = spectraOf(x);
  const random = seededRandom("low rank");
  const noise = (): number => random.fraction() + random.fraction() - 1;
  let starts = WORK / (m ** 3 / 6 + float.blocks.reduce((sum, { size }) => sum + size ** 4, 0));
  for (let total = 2; total < below && total <= MOST_RANK; total++) {
    const ranks = ranksFor(spectra, total);
    const freedom = ranks.reduce((sum, r, b) => sum + r * spectra[b].length - (r * (r - 1)) / 2, 0);
    const seen = new Set<string>();
    let repeats = 0;
    for (
      let start = 0;
      start < (seen.size > 0 && freedom <= m ? STARTS : PROBES) && repeats <= 2 * seen.size;
      start++
    ) {
      if (--starts < 0 || deadline.passed()) return undefined;
      const factors = spectra.map((pairs, b) =>
        start === 0 ? factorOf(pairs.length, pairs.slice(0, ranks[b])) : randomFactor(pairs, ranks[b], noise),
      );
      const polished = polish(float, factors, 40, deadline);
      if (polished.error > 1e-12) continue;
      const solution = snapSolution(program, unscale(program, float, polished.x), deadline);
      if (solution !== undefined) return solution;
      const key = polished.x.map((matrix) => matrix.reduce((sum, value) => sum + value, 0).toFixed(6)).join();
      if (seen.has(key)) repeats++;
      seen.add(key);
    }
    if (seen.size > 0 && freedom >= m) return undefined;
  }
  return undefined;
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
