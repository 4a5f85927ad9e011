import { Matrix as DenseMatrix, EigenvalueDecomposition } from "ml-matrix";
import { dot } from "../../algebra/lattice";
import { spendFlops } from "../../algebra/work";

/** n × n, row by row. Routines write into arrays that the caller owns, since they run in the inner loops. */
export type Matrix = Float64Array;

export function norm(a: Float64Array): number {
  return Math.sqrt(dot(a, a));
}

/** target += factor·source */
export function addScaled(target: Float64Array, factor: number, source: ArrayLike<number>): void {
  for (let i = 0; i < target.length; i++) target[i] += factor * source[i];
}

export function identity(n: number, diagonal = 1): Matrix {
  const matrix = new Float64Array(n * n);
  for (let i = 0; i < n; i++) matrix[i * n + i] = diagonal;
  return matrix;
}

export function trace(a: Matrix, n: number): number {
  let sum = 0;
  for (let i = 0; i < n; i++) sum += a[i * n + i];
  return sum;
}

/** result = a·b for an n × n matrix a and an n × columns matrix b. */
export function multiply(a: Matrix, b: Float64Array, n: number, columns: number, result: Float64Array): void {
  multiplyStrided(a, n, 1, b, n, n, columns, result);
}

/** result = aᵀ·b for inner × n matrices a and b. */
export function multiplyTransposed(a: Float64Array, b: Float64Array, inner: number, n: number, result: Matrix): void {
  multiplyStrided(a, 1, n, b, inner, n, n, result);
}

/**
 * Entry (i, k) of a is at i·rowStep + k·innerStep. Every load is checked against its array's bounds, so the loop works
 * on 3 × 3 tiles, with six loads for nine products. A tile that would cross the edge repeats the last row or column.
 */
function multiplyStrided(
  a: Float64Array,
  rowStep: number,
  innerStep: number,
  b: Float64Array,
  inner: number,
  rows: number,
  columns: number,
  result: Float64Array,
): void {
  spendFlops(0.5 * (rows + 1) * (columns + 1) * (inner + 4));
  for (let i0 = 0; i0 < rows; i0 += 3) {
    const i1 = Math.min(i0 + 1, rows - 1);
    const i2 = Math.min(i0 + 2, rows - 1);
    const r0 = i0 * rowStep;
    const r1 = i1 * rowStep;
    const r2 = i2 * rowStep;
    for (let j0 = 0; j0 < columns; j0 += 3) {
      const j1 = Math.min(j0 + 1, columns - 1);
      const j2 = Math.min(j0 + 2, columns - 1);
      let s00 = 0;
      let s01 = 0;
      let s02 = 0;
      let s10 = 0;
      let s11 = 0;
      let s12 = 0;
      let s20 = 0;
      let s21 = 0;
      let s22 = 0;
      for (let k = 0, p = 0, q = 0; k < inner; k++, p = (p + innerStep) | 0, q = (q + columns) | 0) {
        const a0 = a[(p + r0) | 0];
        const a1 = a[(p + r1) | 0];
        const a2 = a[(p + r2) | 0];
        const b0 = b[(q + j0) | 0];
        const b1 = b[(q + j1) | 0];
        const b2 = b[(q + j2) | 0];
        s00 += a0 * b0;
        s01 += a0 * b1;
        s02 += a0 * b2;
        s10 += a1 * b0;
        s11 += a1 * b1;
        s12 += a1 * b2;
        s20 += a2 * b0;
        s21 += a2 * b1;
        s22 += a2 * b2;
      }
      result[i0 * columns + j0] = s00;
      result[i0 * columns + j1] = s01;
      result[i0 * columns + j2] = s02;
      result[i1 * columns + j0] = s10;
      result[i1 * columns + j1] = s11;
      result[i1 * columns + j2] = s12;
      result[i2 * columns + j0] = s20;
      result[i2 * columns + j1] = s21;
      result[i2 * columns + j2] = s22;
    }
  }
}

/**
 * Overwrites a's lower triangle with L, where a = L·Lᵀ, and tells whether a is positive definite. With `dropBelow`, a
 * pivot under that share of its diagonal entry is made infinite instead, so that `solveCholesky` gives that unknown 0.
 */
export function cholesky(a: Matrix, n: number, dropBelow?: number): boolean {
  for (let j = 0; j < n; j++) {
    spendFlops(0.7 * j * (n - j));
    const row = j * n;
    let pivot = a[row + j];
    for (let k = 0; k < j; k++) pivot -= a[row + k] * a[row + k];
    if (!(pivot > (dropBelow ?? 0) * Math.abs(a[row + j]))) {
      if (dropBelow === undefined) return false;
      pivot = Infinity;
    }
    a[row + j] = Math.sqrt(pivot);
    const inverse = 1 / a[row + j];
    let i = j + 1;
    // Four rows at a time share each load of row j, which more than doubles the speed on large matrices.
    for (; i + 3 < n; i += 4) {
      const r0 = i * n;
      const r1 = r0 + n;
      const r2 = r1 + n;
      const r3 = r2 + n;
      let s0 = a[r0 + j];
      let s1 = a[r1 + j];
      let s2 = a[r2 + j];
      let s3 = a[r3 + j];
      for (let k = 0; k < j; k++) {
        const shared = a[row + k];
        s0 -= a[r0 + k] * shared;
        s1 -= a[r1 + k] * shared;
        s2 -= a[r2 + k] * shared;
        s3 -= a[r3 + k] * shared;
      }
      a[r0 + j] = s0 * inverse;
      a[r1 + j] = s1 * inverse;
      a[r2 + j] = s2 * inverse;
      a[r3 + j] = s3 * inverse;
    }
    for (; i < n; i++) {
      let sum = a[i * n + j];
      for (let k = 0; k < j; k++) sum -= a[i * n + k] * a[row + k];
      a[i * n + j] = sum * inverse;
    }
  }
  return true;
}

/** Overwrites the n entries of x from `start` with (L·Lᵀ)⁻¹ times them. */
export function solveCholesky(factor: Matrix, n: number, x: Float64Array, start = 0): void {
  spendFlops(1.5 * n * n);
  for (let i = 0; i < n; i++) {
    let sum = x[start + i];
    for (let k = 0; k < i; k++) sum -= factor[i * n + k] * x[start + k];
    x[start + i] = sum / factor[i * n + i];
  }
  for (let i = n - 1; i >= 0; i--) {
    const value = x[start + i] / factor[i * n + i];
    x[start + i] = value;
    for (let k = 0; k < i; k++) x[start + k] -= factor[i * n + k] * value;
  }
}

/** Writes the inverse of a positive definite matrix, using `scratch`. False when it is not positive definite. */
export function invert(a: Matrix, n: number, scratch: Matrix, inverse: Matrix): boolean {
  scratch.set(a);
  if (!cholesky(scratch, n)) return false;
  inverse.fill(0);
  for (let i = 0; i < n; i++) {
    inverse[i * n + i] = 1;
    solveCholesky(scratch, n, inverse, i * n);
  }
  return true;
}

export interface Eigenpair {
  readonly value: number;
  readonly vector: Float64Array;
}

/** Of a symmetric matrix, by descending value. */
export function eigenpairs(a: Matrix, n: number): Eigenpair[] {
  if (n === 0) return [];
  spendFlops(2000 + 10 * n ** 3);
  const { realEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(DenseMatrix.from1DArray(n, n, a), {
    assumeSymmetric: true,
  });
  return realEigenvalues
    .map((value, k) => ({ value, vector: Float64Array.from(eigenvectorMatrix.getColumn(k)) }))
    .sort((first, second) => second.value - first.value);
}
