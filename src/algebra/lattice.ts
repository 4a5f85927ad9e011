import { spendFlops } from "./work";

/**
 * Lenstra-Lenstra-Lovász reduction, in place, of independent integer rows under the norm |embed(row)|, for a linear
 * `embed` that returns a new array. Two rows change places when that shrinks a squared length to the share `lovasz`.
 * Floats choose the steps, but each is exact on the integers, so a rounding error can't change the lattice; the rows
 * may only be less short than they could be. False when it had to stop early.
 */
export function reduceLattice(rows: Float64Array[], embed: (row: Float64Array) => Float64Array, lovasz = 0.9): boolean {
  const count = rows.length;
  const { mu, lengths } = gramSchmidt(rows.map(embed));
  const shorten = (k: number, j: number): boolean => {
    if (Math.abs(mu[k][j]) <= 0.501) return true;
    const q = Math.round(mu[k][j]);
    const row = rows[k];
    const other = rows[j];
    spendFlops(4 * row.length);
    for (let i = 0; i < row.length; i++) {
      if (!(Math.abs(row[i]) + Math.abs(q * other[i]) <= Number.MAX_SAFE_INTEGER)) return false;
    }
    subtractMultiple(row, q, other, row.length);
    subtractMultiple(mu[k], q, mu[j], j);
    mu[k][j] -= q;
    return true;
  };

  for (let k = 1, swaps = 0; k < count; ) {
    spendFlops(50 + 4 * count);
    if (!shorten(k, k - 1)) return false;
    const m = mu[k][k - 1];
    const merged = lengths[k] + m * m * lengths[k - 1];
    if (merged >= lovasz * lengths[k - 1]) {
      for (let j = k - 2; j >= 0; j--) if (!shorten(k, j)) return false;
      k++;
      continue;
    }
    if (++swaps > 100 * count * count) return false;
    // The update formulas of Cohen, A Course in Computational Algebraic Number Theory, algorithm 2.6.3.
    swapWithPrevious(rows, k);
    swapWithPrevious(mu, k);
    const swapped = (m * lengths[k - 1]) / merged;
    mu[k][k - 1] = swapped;
    lengths[k] *= lengths[k - 1] / merged;
    lengths[k - 1] = merged;
    for (let i = k + 1; i < count; i++) {
      const row = mu[i];
      const upper = row[k];
      row[k] = row[k - 1] - m * upper;
      row[k - 1] = upper + swapped * row[k];
    }
    k = Math.max(1, k - 1);
  }
  return true;
}

/** vectors[k] = orthogonal[k] + Σ mu[k][j]·orthogonal[j] over j < k, and lengths[k] = |orthogonal[k]|². Overwrites them. */
export function gramSchmidt(vectors: readonly Float64Array[]): { mu: Float64Array[]; lengths: Float64Array } {
  const lengths = new Float64Array(vectors.length);
  const store = new Float64Array(vectors.length ** 2);
  const mu = vectors.map((vector, k) => {
    spendFlops(300 + 3 * k * vector.length);
    const row = store.subarray(k * vectors.length, (k + 1) * vectors.length);
    for (let j = 0; j < k; j++) {
      row[j] = dot(vector, vectors[j]) / lengths[j];
      if (row[j] !== 0) subtractMultiple(vector, row[j], vectors[j], vector.length);
    }
    lengths[k] = dot(vector, vector);
    return row;
  });
  return { mu, lengths };
}

export function dot(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}

function subtractMultiple(target: Float64Array, factor: number, source: Float64Array, length: number): void {
  for (let i = 0; i < length; i++) target[i] -= factor * source[i];
}

function swapWithPrevious(rows: Float64Array[], k: number): void {
  const row = rows[k];
  rows[k] = rows[k - 1];
  rows[k - 1] = row;
}
