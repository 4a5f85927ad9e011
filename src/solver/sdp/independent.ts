import { spendFlops } from "../../algebra/work";
import { identity } from "../numeric/matrix";
import { type FloatProgram, keepRows } from "./float-program";
import { schurProducts } from "./schur";

/** Squared distance from the span of the others, under which a row of norm 1 counts as dependent. */
const DEPENDENT = 1e-12;
const INCONSISTENT = 1e-6;

/**
 * Keeps independent equations, chosen by Cholesky with pivoting on A·Aᵀ. Undefined when the others contradict them,
 * which is how most wrong guesses at a face end, before any exact arithmetic is spent on them.
 */
export function independentRows(program: FloatProgram): FloatProgram | undefined {
  if (program.blocks.every(({ cells }) => new Set(cells).size === cells.length)) return program;
  const m = program.target.length;
  const products = new Float64Array(m * m);
  for (const block of program.blocks) {
    const unit = identity(block.size);
    schurProducts(block)(unit, unit, products, m);
  }
  const factor = Array.from({ length: m }, (): number[] => []);
  const distances = Float64Array.from(factor, (_, i) => products[i * m + i]);
  const unexplained = program.target.slice();
  const open = new Set(factor.keys());
  const kept: number[] = [];
  for (;;) {
    let pivot = -1;
    for (const i of open) if (distances[i] > (pivot < 0 ? DEPENDENT : distances[pivot])) pivot = i;
    if (pivot < 0) break;
    open.delete(pivot);
    kept.push(pivot);
    spendFlops(open.size * (30 + 2 * kept.length));
    const [length, pivotRow] = [Math.sqrt(distances[pivot]), factor[pivot]];
    for (const i of open) {
      const row = factor[i];
      let sum = i > pivot ? products[i * m + pivot] : products[pivot * m + i];
      for (let k = 0; k < row.length; k++) sum -= row[k] * pivotRow[k];
      const component = sum / length;
      row.push(component);
      distances[i] -= component * component;
      unexplained[i] -= (component * unexplained[pivot]) / length;
    }
  }
  if ([...open].some((i) => Math.abs(unexplained[i]) > INCONSISTENT)) return undefined;
  return keepRows(
    program,
    kept.sort((a, b) => a - b),
  );
}
