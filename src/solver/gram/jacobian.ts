import { spendFlops } from "../../algebra/work";
import type { Matrix } from "../numeric/matrix";
import type { FloatBlock } from "./float-program";

/** Adds ⟨Aₖ, Aₗ·X⟩ to entry (k, l) of the m × m lower triangle. */
export type JacobianProducts = (x: Matrix, products: Matrix, m: number) => void;

/**
 * `addSchur` with the identity on the left, several times as fast: row i of Aₗ·X meets only row i of each Aₖ, so the
 * block's entries are regrouped by row.
 */
export function jacobianProducts({ size: n, equations, starts, cells, values }: FloatBlock): JacobianProducts {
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
  return (x, products, m) => {
    for (const { equations, columns, values } of rows) {
      spendFlops(equations.length * (2 * n + equations.length));
      for (let end = 0; end < equations.length; ) {
        const l = equations[end];
        for (let j = 0; j < n; j++) product[j] = 0;
        for (; end < equations.length && equations[end] === l; end++) {
          const [value, source] = [values[end], columns[end] * n];
          for (let j = 0; j < n; j++) product[j] += value * x[source + j];
        }
        for (let e = 0; e < end; e++) products[l * m + equations[e]] += values[e] * product[columns[e]];
      }
    }
  };
}
