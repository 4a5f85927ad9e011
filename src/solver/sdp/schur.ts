import { spendFlops } from "../../algebra/work";
import { type Matrix, multiplyTransposed } from "../numeric/matrix";
import type { FloatBlock } from "./float-program";

/** Adds ⟨Aₖ, left·Aₗ·right⟩ to entry (k, l) of the m × m lower triangle, for symmetric left and right. */
export type SchurProducts = (left: Matrix, right: Matrix, schur: Matrix, m: number) => void;

export function schurProducts(block: FloatBlock): SchurProducts {
  const { size: n, equations, starts, cells, values } = block;
  if (n <= 1) {
    // A linear program is all such blocks.
    return (left, right, schur, m) => {
      spendFlops(equations.length ** 2);
      for (let l = 0; l < equations.length; l++) {
        const factor = left[0] * right[0] * values[l];
        const row = equations[l] * m;
        for (let k = 0; k <= l; k++) schur[row + equations[k]] += factor * values[k];
      }
    };
  }
  const triangle = lowerTriangle(block);
  const store = new Float64Array(3 * n * n + 2 * n * (n + 1));
  const [lefts, rights, product] = [0, 1, 2].map((k) => store.subarray(k * n * n, (k + 1) * n * n));
  const folded = store.subarray(3 * n * n);

  /** product = left·Aₗ·right, from the rows of Aₗ that are not zero. */
  const sandwich = (l: number, left: Matrix, right: Matrix): void => {
    const end = starts[l + 1];
    let filled = 0;
    for (let e = starts[l]; e < end; filled += n) {
      const from = cells[e] - (cells[e] % n);
      for (let j = 0; j < n; j++) {
        lefts[filled + j] = left[from + j];
        rights[filled + j] = 0;
      }
      for (; e < end && cells[e] < from + n; e++) {
        const value = values[e];
        const source = (cells[e] - from) * n;
        for (let j = 0; j < n; j++) rights[filled + j] += value * right[source + j];
      }
    }
    spendFlops(2 * (n * (end - starts[l]) + n * n) + end / 2);
    multiplyTransposed(lefts, rights, filled / n, n, product);
  };

  return (left, right, schur, m) => {
    for (let first = 0; first < equations.length; first += 4) {
      const count = Math.min(4, equations.length - first);
      for (let lane = 0; lane < count; lane++) {
        sandwich(first + lane, left, right);
        fold(product, n, folded, lane);
      }
      addInnerProducts(triangle, folded, equations, first, count, schur, m);
    }
  };
}

/** A block's entries at i ≥ j, each placed at 4·(i·(i + 1)/2 + j). */
interface Triangle {
  readonly starts: Int32Array;
  readonly places: Int32Array;
  readonly values: Float64Array;
}

function lowerTriangle({ size: n, starts, cells, values }: FloatBlock): Triangle {
  const triangle = {
    starts: new Int32Array(starts.length),
    places: new Int32Array(cells.length),
    values: new Float64Array(cells.length),
  };
  for (let k = 1, count = 0; k < starts.length; k++) {
    for (let e = starts[k - 1]; e < starts[k]; e++) {
      const j = cells[e] % n;
      const i = (cells[e] - j) / n;
      if (i < j) continue;
      triangle.places[count] = 2 * i * (i + 1) + 4 * j;
      triangle.values[count++] = values[e];
    }
    triangle.starts[k] = count;
  }
  return triangle;
}

/** Adds the upper triangle onto the lower, and writes that to every fourth place. */
function fold(product: Matrix, n: number, folded: Float64Array, lane: number): void {
  for (let i = 0, place = lane; i < n; i++, place += 4) {
    for (let j = 0; j < i; j++, place += 4) folded[place] = product[i * n + j] + product[j * n + i];
    folded[place] = product[i * n + i];
  }
}

/** Four rows of the complement at once, which share each load of an entry. */
function addInnerProducts(
  { starts, places, values }: Triangle,
  folded: Float64Array,
  equations: readonly number[],
  first: number,
  count: number,
  schur: Matrix,
  m: number,
): void {
  for (let k = 0; k < first + count; k++) {
    let s0 = 0;
    let s1 = 0;
    let s2 = 0;
    let s3 = 0;
    for (let e = starts[k], end = starts[k + 1]; e < end; e++) {
      const place = places[e];
      const value = values[e];
      s0 += value * folded[place];
      s1 += value * folded[place + 1];
      s2 += value * folded[place + 2];
      s3 += value * folded[place + 3];
    }
    const column = equations[k];
    if (k <= first) schur[equations[first] * m + column] += s0;
    if (count > 1 && k <= first + 1) schur[equations[first + 1] * m + column] += s1;
    if (count > 2 && k <= first + 2) schur[equations[first + 2] * m + column] += s2;
    if (count > 3) schur[equations[first + 3] * m + column] += s3;
  }
}
