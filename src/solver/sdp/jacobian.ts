import { spendFlops } from "../../algebra/work";
import { type Matrix, multiplyTransposed } from "../numeric/matrix";
import type { FloatBlock } from "./float-program";

/** For X = L·Lᵀ, adds ⟨Aₖ, Aₗ·X⟩ to entry (k, l) of the m × m lower triangle. */
export type JacobianProducts = (factor: Float64Array, x: Matrix, products: Matrix, m: number) => void;

/** The Schur complement with the identity on the left, by whichever way is cheaper at this rank. */
export function jacobianProducts(block: FloatBlock, rank: number): JacobianProducts {
  if (rank === 0) return () => {};
  const share = block.cells.length / (block.equations.length * block.size ** 2);
  return rank < 3 * share * block.size ? byFactor(block, rank) : byRows(block);
}

/** For dense equations: the products of the Aₖ·L with each other. */
function byFactor({ size: n, equations, starts, cells, values }: FloatBlock, rank: number): JacobianProducts {
  const count = equations.length;
  const [jacobian, square] = [new Float64Array(n * rank * count), new Float64Array(count * count)];
  return (factor, _, products, m) => {
    spendFlops(3 * cells.length * rank + count * count);
    jacobian.fill(0);
    for (let k = 0; k < count; k++) {
      for (let e = starts[k]; e < starts[k + 1]; e++) {
        const j = cells[e] % n;
        const row = ((cells[e] - j) / n) * rank;
        for (let r = 0; r < rank; r++) jacobian[(row + r) * count + k] += values[e] * factor[j * rank + r];
      }
    }
    multiplyTransposed(jacobian, jacobian, n * rank, count, square);
    for (let l = 0; l < count; l++) {
      for (let k = 0; k <= l; k++) products[equations[l] * m + equations[k]] += square[l * count + k];
    }
  };
}

/** For sparse ones: row i of Aₗ·X meets only row i of each Aₖ, so the block's entries are regrouped by row. */
function byRows({ size: n, equations, starts, cells, values }: FloatBlock): JacobianProducts {
  const rows = Array.from({ length: n }, () => ({
    equations: [] as number[],
    columns: [] as number[],
    values: [] as number[],
  }));
  equations.forEach((equation, k) => {
    for (let e = starts[k]; e < starts[k + 1]; e++) {
      const row = rows[Math.floor(cells[e] / n)];
      row.equations.push(equation);
      row.columns.push(cells[e] % n);
      row.values.push(values[e]);
    }
  });
  const product = new Float64Array(n);
  return (_, x, products, m) => {
    for (const { equations, columns, values } of rows) {
      spendFlops(equations.length * (2 * n + equations.length));
      for (let end = 0; end < equations.length; ) {
        const l = equations[end];
        for (let j = 0; j < n; j++) product[j] = 0;
        for (; end < equations.length && equations[end] === l; end++) {
          const value = values[end];
          const source = columns[end] * n;
          for (let j = 0; j < n; j++) product[j] += value * x[source + j];
        }
        for (let e = 0; e < end; e++) products[l * m + equations[e]] += values[e] * product[columns[e]];
      }
    }
  };
}
