import { spendFlops } from "../../algebra/work";
import { cholesky, type Eigenpair, type Matrix, multiply, norm, solveCholesky } from "../numeric/matrix";
import { addAdjoint, addImage, type FloatProgram } from "./float-program";
import { jacobianProducts } from "./jacobian";

/** L in X = L·Lᵀ: one row for each row of the block, stored row by row. */
export interface Factor {
  readonly rank: number;
  readonly entries: Float64Array;
}

/** The factor of the nearest matrix with these eigenpairs alone. */
export function factorOf(size: number, pairs: readonly Eigenpair[]): Factor {
  const entries = new Float64Array(size * pairs.length);
  pairs.forEach(({ value, vector }, k) => {
    for (let i = 0; i < size; i++) entries[i * pairs.length + k] = Math.sqrt(Math.abs(value)) * vector[i];
  });
  return { rank: pairs.length, entries };
}

/**
 * Refines A(L·Lᵀ) = target by Levenberg-Marquardt, which near a solution takes Gauss-Newton steps of least norm. The
 * rank stays fixed, so the kernel gains the digits that an interior-point method can't give it.
 */
export function polish(
  program: FloatProgram,
  start: readonly Factor[],
  iterations: number,
): { x: Matrix[]; error: number } {
  const { blocks, target } = program;
  const m = target.length;
  const [schur, damped, step] = [new Float64Array(m * m), new Float64Array(m * m), new Float64Array(m)];
  const scratch = blocks.map(({ size }) => new Float64Array(size * size));
  const addProducts = blocks.map((block, b) => jacobianProducts(block, start[b].rank));
  const newState = () => ({
    factors: start.map(({ entries }) => entries.slice()),
    x: scratch.map((matrix) => matrix.slice()),
    residual: new Float64Array(m),
    error: 0,
  });
  let [current, trial] = [newState(), newState()];
  const measure = (state: typeof current): void => {
    state.residual.set(target);
    blocks.forEach((block, b) => {
      outerProduct(state.factors[b], block.size, start[b].rank, state.x[b]);
      addImage(block, -1, state.x[b], state.residual);
    });
    state.error = norm(state.residual);
  };
  measure(current);

  let [damping, isFresh, slow] = [0.1, false, 0];
  for (let iteration = 0; iteration < iterations && current.error > 5e-16 && slow < 4; iteration++) {
    // The Jacobian J sends Δ to 2·A(Δ·Lᵀ), so J·Jᵀ = 4·⟨Aₖ, Aₗ·X⟩ and Jᵀw = 2·Aᵀ(w)·L.
    if (!isFresh) {
      schur.fill(0);
      for (const [b, add] of addProducts.entries()) add(current.factors[b], current.x[b], schur, m);
    }
    damped.set(schur);
    for (let k = 0; k < m; k++) damped[k * m + k] += Math.max(damping * current.error, 1e-15);
    cholesky(damped, m, 0);
    step.set(current.residual);
    solveCholesky(damped, m, step);
    blocks.forEach((block, b) => {
      addAdjoint(block, 0.5, step, scratch[b].fill(0));
      multiply(scratch[b], current.factors[b], block.size, start[b].rank, trial.factors[b]);
      for (let k = 0; k < trial.factors[b].length; k++) trial.factors[b][k] += current.factors[b][k];
    });
    measure(trial);
    slow = trial.error < 0.97 * current.error ? 0 : slow + 1;
    isFresh = !(trial.error < current.error);
    damping *= isFresh ? 10 : 0.3;
    if (!isFresh) [current, trial] = [trial, current];
  }
  return current;
}

function outerProduct(factor: Float64Array, n: number, rank: number, result: Matrix): void {
  spendFlops(n * n * rank);
  for (let i = 0; i < n; i++) {
    for (let j = 0; j <= i; j++) {
      let sum = 0;
      for (let k = 0; k < rank; k++) sum += factor[i * rank + k] * factor[j * rank + k];
      result[i * n + j] = result[j * n + i] = sum;
    }
  }
}
