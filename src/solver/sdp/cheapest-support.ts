import { solve } from "yalps";
import { spendFlops } from "../../algebra/work";
import type { FloatProgram } from "./float-program";

const ROUNDS = 3;
/** The objective's key, beside those of the rows. */
const COST = -1;
/** Degenerate vertices can make the method cycle, and the result is only a nicety. */
const PIVOTS_PER_EQUATION = 20;

/**
 * For a program of 1 × 1 blocks, which is a linear program: the blocks in use in a solution of low total price, by the
 * reweighting of `sparseFaces`. The simplex method ends on a vertex, so the others are exactly 0.
 */
export function cheapestSupport(
  { blocks, target }: FloatProgram,
  prices: readonly number[],
): ReadonlySet<number> | undefined {
  const constraints = Array.from(target, (equal, row) => [row, { equal }] as const);
  const columns = blocks.map(({ equations, values }) => equations.map((row, k) => [row, values[k]] as const));
  let used: Map<number, number> | undefined;
  for (let round = 0; round < ROUNDS; round++) {
    // The library can't be stopped, so a typical run is paid for in advance: a few pivots for each row, on a dense tableau.
    spendFlops(columns.length * (1000 + 8 * target.length ** 2));
    const variables = columns.map((column, b) => {
      const cost = prices[b] / (used === undefined ? 1 : 100 * (used.get(b) ?? 0) + 1);
      return [b, [...column, [COST, cost] as const]] as const;
    });
    const optimum = solve(
      { direction: "minimize", objective: COST, constraints, variables },
      { maxPivots: PIVOTS_PER_EQUATION * target.length },
    );
    if (optimum.status !== "optimal") break;
    const previous = used;
    used = new Map(optimum.variables);
    if (optimum.variables.every(([b]) => previous?.has(b))) break;
  }
  return used && new Set(used.keys());
}
