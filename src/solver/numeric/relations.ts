import { dot, reduceLattice } from "../../algebra/lattice";
import { spendFlops } from "../../algebra/work";
import { norm } from "./matrix";

/** Independent integer vectors that seem orthogonal to some directions. */
export interface Relations {
  readonly vectors: readonly Float64Array[];
  /** How many times further from orthogonal the best vector left out is than the worst one kept. */
  readonly gap: number;
}

const LEAST_GAP = 30;
/** A gap this wide is no accident. */
export const SURE_GAP = 1e3;

/**
 * Guesses at the lattice of integer vectors v with (v·weights) ⊥ directions, one guess for each size, largest first.
 * The directions are orthogonal and known only roughly. LLL runs with a growing penalty on the products with them.
 * A true relation's product stays at the noise level, while a chance one's is about 1/penalty of its length.
 */
export function findRelations(
  directions: readonly Float64Array[],
  weights: Float64Array,
  most = weights.length - directions.length,
): Relations[] {
  const n = weights.length;
  const rows = unitVectors(n);
  if (directions.length === 0) return [{ vectors: rows, gap: Infinity }];
  const found: Relations[] = [];
  for (let penalty = 16; penalty < 1e14 && most > 0 && !(found[most]?.gap > SURE_GAP); penalty *= 16) {
    if (!reduceLattice(rows, (row) => embed(row, weights, directions, penalty))) break;
    const ranked = rows
      .map((row) => {
        const image = embed(row, weights, directions, 1);
        return { row, error: Math.max(norm(image.subarray(n)) / norm(image.subarray(0, n)), 1e-16) };
      })
      .sort((a, b) => a.error - b.error);
    for (let size = 1; size <= most; size++) {
      const gap = ranked[size].error / ranked[size - 1].error;
      if (gap > (found[size]?.gap ?? LEAST_GAP)) {
        found[size] = { gap, vectors: ranked.slice(0, size).map(({ row }) => row.slice()) };
      }
    }
  }
  return found.filter((relations) => relations !== undefined).reverse();
}

/** A short basis of the integer vectors exactly orthogonal to some integer vectors, if it fits in floats. */
export function orthogonalLattice(vectors: readonly Float64Array[], weights: Float64Array): Float64Array[] | undefined {
  let rows = unitVectors(weights.length);
  const shorten = (): boolean => reduceLattice(rows, (row) => row.map((entry, i) => entry * weights[i]));
  for (const vector of vectors) {
    // Euclid's algorithm on the rows' products with the vector leaves one row with a nonzero product.
    let active = rows.map((row) => ({ row, product: dot(row, vector) })).filter(({ product }) => product !== 0);
    if (active.length === 0) continue;
    while (active.length > 1) {
      const [least, ...others] = active.sort((a, b) => Math.abs(a.product) - Math.abs(b.product));
      for (const other of others) {
        const q = Math.round(other.product / least.product);
        other.product -= q * least.product;
        for (let i = 0; i < vector.length; i++) other.row[i] -= q * least.row[i];
      }
      active = active.filter(({ product }) => product !== 0);
    }
    rows = rows.filter((row) => row !== active[0]?.row);
    if (rows.some((row) => !(norm(row) * norm(vector) < 2 ** 50)) || !shorten()) return undefined;
  }
  return rows;
}

export function unitVectors(n: number): Float64Array[] {
  return Array.from({ length: n }, (_, i) => new Float64Array(n).fill(1, i, i + 1));
}

function embed(
  row: Float64Array,
  weights: Float64Array,
  directions: readonly Float64Array[],
  penalty: number,
): Float64Array {
  const n = row.length;
  spendFlops(300 + n * directions.length);
  const image = new Float64Array(n + directions.length);
  for (let i = 0; i < n; i++) image[i] = row[i] * weights[i];
  for (let k = 0; k < directions.length; k++) image[n + k] = penalty * dot(directions[k], image);
  return image;
}
