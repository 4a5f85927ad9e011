import { spendFlops } from "../../algebra/work";
import { addScaled, dot } from "./matrix";

const LOVASZ = 0.9;
/** Integers above this would soon stop being exact in a float. */
const LARGEST_ENTRY = 2 ** 40;

/**
 * Lenstra-Lenstra-Lovász reduction, in place, of independent integer rows under the norm |embed(row)|, for a linear
 * `embed`. Floating point steers it, so the result may be less short than it could be; it always spans the same
 * lattice. False when it had to stop early.
 */
export function reduceLattice(rows: Float64Array[], embed: (row: Float64Array) => Float64Array): boolean {
  const count = rows.length;
  const { mu, lengths } = gramSchmidt(rows.map(embed));
  const shorten = (k: number, j: number): boolean => {
    const q = Math.round(mu[k][j]);
    if (Math.abs(mu[k][j]) <= 0.501) return true;
    const [row, other] = [rows[k], rows[j]];
    for (let i = 0; i < row.length; i++) if (!(Math.abs(row[i] - q * other[i]) < LARGEST_ENTRY)) return false;
    addScaled(row, -q, other);
    for (let i = 0; i < j; i++) mu[k][i] -= q * mu[j][i];
    mu[k][j] -= q;
    return true;
  };

  for (let k = 1, swaps = 0; k < count; ) {
    spendFlops(100 + 10 * count);
    if (!shorten(k, k - 1)) return false;
    const m = mu[k][k - 1];
    const merged = lengths[k] + m * m * lengths[k - 1];
    if (merged >= LOVASZ * lengths[k - 1]) {
      for (let j = k - 2; j >= 0; j--) if (!shorten(k, j)) return false;
      k++;
      continue;
    }
    if (++swaps > 100 * count * count) return false;
    [rows[k], rows[k - 1], mu[k], mu[k - 1]] = [rows[k - 1], rows[k], mu[k - 1], mu[k]];
    const swapped = (m * lengths[k - 1]) / merged;
    mu[k][k - 1] = swapped;
    lengths[k] *= lengths[k - 1] / merged;
    lengths[k - 1] = merged;
    for (let i = k + 1; i < count; i++) {
      const upper = mu[i][k];
      mu[i][k] = mu[i][k - 1] - m * upper;
      mu[i][k - 1] = upper + swapped * mu[i][k];
    }
    k = Math.max(1, k - 1);
  }
  return true;
}

/** vectors[k] = orthogonal[k] + Σ mu[k][j]·orthogonal[j] over j < k, and lengths[k] = |orthogonal[k]|². */
function gramSchmidt(vectors: readonly Float64Array[]): { mu: Float64Array[]; lengths: Float64Array } {
  const lengths = new Float64Array(vectors.length);
  const mu = vectors.map((vector, k) => {
    spendFlops(300 + 3 * k * vector.length);
    const row = new Float64Array(vectors.length);
    for (let j = 0; j < k; j++) {
      row[j] = dot(vector, vectors[j]) / lengths[j];
      if (row[j] !== 0) addScaled(vector, -row[j], vectors[j]);
    }
    lengths[k] = dot(vector, vector);
    return row;
  });
  return { mu, lengths };
}
