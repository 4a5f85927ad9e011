import { dot } from "../../algebra/lattice";

// The semidefinite solver, as the rest of the solver sees it: an exact `Program` in, exact solutions out. No float
// matrix crosses this file, and nothing outside the folder imports any other but `program.ts`.

import type { RankOne } from "../../algebra/ldl";
import * as Q from "../../algebra/rational";
import { cholesky } from "../numeric/matrix";
import { cheapestSupport } from "./cheapest-support";
import { spectraOf } from "./faces";
import { type Centred, reduceFaces, reduceFrom, type Unsolved, unscale } from "./facial-reduction";
import { addAdjoint, toFloat } from "./float-program";
import { independentRows } from "./independent";
import { findCentre, minimise } from "./interior-point";
import { lowRankPoints } from "./low-rank";
import { coordinateFace, type GramSolution, MOST_EQUATIONS, type Program, usedEquations } from "./program";
import { snapSolution } from "./rounding";
import { sparseFaces } from "./sparse-face";

export type { Unsolved };

export interface Solved {
  readonly kind: "solved";
  /** Near the centre of all solutions, and so the densest of them. */
  readonly solution: GramSolution;
  /** Absent when the solution was the only one on its face. */
  readonly others?: SolutionSet;
}

/** The solutions on the face where a search ended. */
export interface SolutionSet {
  /** How many independent equations hold there, which is what the cost of each search below depends on. */
  readonly equations: number;
  /** The dimension of the face in each block. */
  readonly sizes: readonly number[];
  /** From coordinates on the face to the program's own. */
  lift(terms: GramSolution): GramSolution;
  /** One with fewer than so many terms in all. */
  ofLowRank(below: number): GramSolution | undefined;
  /** Some that use few of the face's basis vectors, and cheap ones. */
  sparse(priceOf: (term: RankOne, block: number) => number): Generator<GramSolution>;
  /** An estimate of the least value of a 1 × 1 block, and of the share by which it may be off. */
  least(block: number): { value: number; share: number } | undefined;
}

/** `failures` is how many interior-point runs may lead nowhere. */
export function solveProgram(program: Program, failures: number): Solved | Unsolved {
  const result = reduceFaces(program, failures);
  if (result.kind !== "solved") return result;
  return { kind: "solved", solution: result.solution, others: result.centre && solutionsAround(result.centre) };
}

function solutionsAround({ program, float, x, lift }: Centred): SolutionSet {
  const sizes = float.blocks.map(({ size }) => size);
  return {
    equations: float.target.length,
    sizes,
    lift,
    ofLowRank(below) {
      for (const point of lowRankPoints(float, spectraOf(x), below, { probes: 3, iterations: 40 })) {
        const solution = snapSolution(program, unscale(program, float, point.x));
        if (solution !== undefined) return lift(solution);
      }
      return undefined;
    },
    *sparse(priceOf) {
      const units = program.blocks.map(({ columns }) =>
        columns.map((_, i) => ({ weight: Q.ONE, vector: columns.map((_, j) => (i === j ? 1n : 0n)) })),
      );
      const prices = lift(units).map((terms, b) => terms.map((term) => priceOf(term, b)));
      for (const face of sparseFaces(program, float, prices)) {
        const result = reduceFrom(program, face, 3);
        if (result.kind === "solved") yield lift(result.solution);
      }
    },
    least(block) {
      const costs = sizes.map((size, b) => new Float64Array(size * size).fill(b === block ? 1 : 0));
      const optimum = minimise(float, costs, 1e-12);
      if (!(optimum.error < 1e-3)) return undefined;
      const [value = 0] = unscale(program, float, optimum.x)[block];
      return { value, share: Math.min(1, (1e-8 + 100 * optimum.error) / Math.abs(optimum.value)) };
    },
  };
}

/** For a program of 1 × 1 blocks, which is a linear program: a solution whose blocks in use have a low total price. */
export function solveCheaply(program: Program, prices: readonly number[]): GramSolution | undefined {
  const all = toFloat(program);
  const float = all && independentRows(all);
  const support = float && cheapestSupport(float, prices);
  if (support === undefined) return undefined;
  const result = reduceFrom(
    program,
    coordinateFace(program, (b) => support.has(b)),
    2,
  );
  return result.kind === "solved" ? result.solution : undefined;
}

/**
 * Integer values y by equation, smallest first, with y·target < 0 and each block's matrix of y·column positive definite,
 * as far as floats can tell. When a program has no solution its dual has a strict one, which survives rounding.
 */
export function* separatingFunctionals(program: Program): Generator<Map<number, number>> {
  const float = usedEquations(program).size <= MOST_EQUATIONS ? toFloat(program) : undefined;
  const centre = float && findCentre(float);
  if (float === undefined || centre?.kind !== "infeasible") return;
  const moments = float.sources.map(({ divisor }, row) => -centre.y[row] / divisor);
  const largest = Math.max(...moments.map(Math.abs));
  for (let top = 2; top < 1e40; top = Math.ceil(top * (top < 100 ? 1.2 : 4))) {
    const rounded = moments.map((moment) => Math.round((moment / largest) * top));
    const y = Float64Array.from(rounded, (value, row) => value * float.sources[row].divisor);
    const separates =
      dot(y, float.target) < 0 &&
      float.blocks.every((block) => {
        const matrix = new Float64Array(block.size ** 2);
        addAdjoint(block, 1, y, matrix);
        return cholesky(matrix, block.size);
      });
    if (separates) yield new Map(rounded.map((value, row) => [float.sources[row].equation, value]));
  }
}
