import * as Z from "../integer";
import { spend } from "../work";

/** Linearly independent integer vectors, each entry a safe integer. */
export type Basis = readonly (readonly number[])[];

/** Lovász's constant: how much shorter a vector must get for two to change places. */
const DELTA = 0.99;

/** Rounding errors could keep a reduction going for ever. A basis that is not fully reduced is still a basis. */
const MOST_PASSES = 4;
const MOST_STEPS = 2_000_000;

/**
 * A basis of the same lattice with short vectors first, by the algorithm of Lenstra, Lenstra and Lovász.
 * Floats choose the steps, but each step is exact on the integers, so a rounding error can't change the lattice.
 */
export function reduceBasis(basis: Basis): Basis {
  const rows = basis.map((row) => row.slice());
  for (let pass = 0; pass < MOST_PASSES && reductionPass(rows); pass++);
  return rows;
}

/**
 * The basis without those last vectors that no lattice vector of squared length up to `bound` needs: a vector that uses
 * the last is at least as long as its Gram–Schmidt part. Floats propose the cut, and exact arithmetic decides it.
 */
export function dropLongVectors(basis: Basis, bound: number): Basis {
  if (gramSchmidt(basis).lengths[basis.length - 1] <= bound) return basis;
  const d = gramDeterminants(basis);
  let kept = basis.length;
  while (kept > 0 && d[kept] > BigInt(Math.ceil(bound)) * d[kept - 1]) kept--;
  return basis.slice(0, kept);
}

/** bᵢ = bᵢ* + Σ mu[i][j]·bⱼ* over j < i, with the bᵢ* orthogonal and lengths[i] = |bᵢ*|². */
function gramSchmidt(basis: Basis): { mu: Float64Array[]; lengths: number[] } {
  const orthogonal = basis.map((row) => Float64Array.from(row));
  const mu = basis.map(() => new Float64Array(basis.length));
  const lengths: number[] = [];
  orthogonal.forEach((v, i) => {
    for (let j = 0; j < i; j++) {
      mu[i][j] = dot(v, orthogonal[j]) / lengths[j];
      for (let c = 0; c < v.length; c++) v[c] -= mu[i][j] * orthogonal[j][c];
    }
    lengths.push(dot(v, v));
  });
  return { mu, lengths };
}

function dot(a: Float64Array, b: Float64Array): number {
  let total = 0;
  for (let i = 0; i < a.length; i++) total += a[i] * b[i];
  return total;
}

/** Reduces in place from fresh Gram–Schmidt data, and says whether any two rows changed places. */
function reductionPass(rows: number[][]): boolean {
  const { mu, lengths } = gramSchmidt(rows);
  const shorten = (k: number, j: number): void => {
    if (Math.abs(mu[k][j]) <= 0.51) return;
    const q = Math.round(mu[k][j]);
    const [row, other] = [rows[k], rows[j]];
    for (let c = 0; c < row.length; c++) {
      if (!(Math.abs(row[c]) + Math.abs(q * other[c]) <= Number.MAX_SAFE_INTEGER)) return;
    }
    for (let c = 0; c < row.length; c++) row[c] -= q * other[c];
    for (let i = 0; i < j; i++) mu[k][i] -= q * mu[j][i];
    mu[k][j] -= q;
  };

  let swapped = false;
  for (let k = 1, steps = 0; k < rows.length && steps < MOST_STEPS; steps++) {
    spend(1 + rows.length / 5);
    shorten(k, k - 1);
    const m = mu[k][k - 1];
    const length = lengths[k] + m * m * lengths[k - 1];
    if (length >= DELTA * lengths[k - 1]) {
      for (let j = k - 2; j >= 0; j--) shorten(k, j);
      k++;
      continue;
    }
    // The update formulas of Cohen, A Course in Computational Algebraic Number Theory, algorithm 2.6.3.
    [rows[k - 1], rows[k]] = [rows[k], rows[k - 1]];
    [mu[k - 1], mu[k]] = [mu[k], mu[k - 1]];
    mu[k][k - 1] = (m * lengths[k - 1]) / length;
    lengths[k] *= lengths[k - 1] / length;
    lengths[k - 1] = length;
    for (let i = k + 1; i < rows.length; i++) {
      const t = mu[i][k];
      mu[i][k] = mu[i][k - 1] - m * t;
      mu[i][k - 1] = t + mu[k][k - 1] * mu[i][k];
    }
    swapped = true;
    k = Math.max(1, k - 1);
  }
  return swapped;
}

/** d[k] = |b₁*|²·…·|bₖ*|², an integer, by fraction-free elimination on the Gram matrix. */
function gramDeterminants(basis: Basis): bigint[] {
  const rows = basis.map((row) => row.map(BigInt));
  const d = [1n];
  const lambda: bigint[][] = [];
  rows.forEach((row, i) => {
    lambda.push([]);
    spend((i * (row.length + 2 * i * Z.productCost(Z.words(d[i]), Z.words(d[i])))) / 2);
    for (let j = 0; j <= i; j++) {
      let u = row.reduce((total, entry, c) => total + entry * rows[j][c], 0n);
      for (let k = 0; k < j; k++) u = (d[k + 1] * u - lambda[i][k] * lambda[j][k]) / d[k];
      lambda[i].push(u);
    }
    d.push(lambda[i][i]);
  });
  return d;
}
