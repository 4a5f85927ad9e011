import type { Matrix } from "../numeric/matrix";
import { countsAtGaps, ranksFor, rationalFaces, spectraOf } from "./faces";
import type { FloatProgram } from "./float-program";
import { minimise } from "./interior-point";
import { coordinateFace, type Face, type Program } from "./program";

const ROUNDS = 3;

/**
 * Faces that hold a solution with few rows in use. Minimising Σ priceᵢ·Xᵢᵢ, and then again with each price divided by
 * the Xᵢᵢ just found, approaches the least total price of the nonzero rows (reweighted ℓ₁). `prices` are by block and row.
 */
export function* sparseFaces(
  program: Program,
  float: FloatProgram,
  prices: readonly (readonly number[])[],
): Generator<Face> {
  let x: readonly Matrix[] | undefined;
  const diagonal = (b: number, i: number): number => x?.[b][i * (prices[b].length + 1)] ?? 1;
  for (let round = 1; round <= ROUNDS; round++) {
    const costs = prices.map((row, b) => {
      const cost = new Float64Array(row.length ** 2);
      // Uneven nudges break the ties of a symmetric problem, whose optimum would else be the average of several.
      for (const [i, price] of row.entries()) {
        cost[i * (row.length + 1)] = (price * (1 + 0.02 * Math.sin(7 * b + 3 * i))) / (1000 * diagonal(b, i) + 10);
      }
      return cost;
    });
    const optimum = minimise(float, costs, round < ROUNDS ? 1e-3 : 1e-11);
    if (optimum.error > 1e-2) return;
    x = optimum.x;
  }
  const spectra = spectraOf(x ?? []);
  const [rank] = countsAtGaps(spectra.flatMap((pairs) => pairs.map(({ value }) => value)));
  if (rank !== undefined) yield* rationalFaces(program, spectra, ranksFor(spectra, rank), true);
  yield coordinateFace(program, (b, i) => diagonal(b, i) > 1e-7);
}
