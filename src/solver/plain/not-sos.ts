import type { Polynomial } from "../../algebra/polynomial";
import * as P from "../../algebra/polynomial";
import * as Q from "../../algebra/rational";
import { refutesSquares, sufficientBasis, type Witness } from "../../kernel/witness";
import { formulate } from "../formulation/formulate";
import { MonomialIndex } from "../formulation/monomials";
import { signClasses } from "../formulation/symmetry";
import { addAdjoint, toFloat } from "../gram/float-program";
import { findCentre } from "../gram/interior-point";
import { MOST_EQUATIONS } from "../gram/limits";
import { cholesky, dot } from "../numeric/matrix";

/** The exact check of a moment matrix larger than this takes many seconds. */
const MOST_MONOMIALS = 70;

/**
 * A checked witness that f is no sum of squares over the reals. When the Gram program has no solution, its dual has a
 * strict one, so rounding to integers keeps the moment matrix positive definite.
 */
export function findWitness(f: Polynomial): Witness | undefined {
  const basis = sufficientBasis(f);
  if (basis === undefined || basis.length > MOST_MONOMIALS) return undefined;
  const index = new MonomialIndex(f.variables);
  const pieces = signClasses([f], f.variables)(basis).map((monomials) => ({ factor: P.ONE, basis: monomials }));
  const { program } = formulate(index, f, pieces);
  const checked = (witness: Witness): Witness | undefined => (refutesSquares(witness, f) ? witness : undefined);

  const products = new Set(
    program.blocks.flatMap(({ columns }) => columns.flat().flatMap((column) => [...column.keys()])),
  );
  const stray = f.terms.find(({ exponents }) => !products.has(index.placeOf(exponents)));
  if (stray !== undefined) return checked([{ exponents: stray.exponents, value: Q.of(-Q.sign(stray.coefficient)) }]);

  const float = products.size <= MOST_EQUATIONS ? toFloat(program) : undefined;
  const centre = float && findCentre(float);
  if (float === undefined || centre?.kind !== "infeasible") return undefined;
  const moments = float.sources.map(({ divisor }, row) => -centre.y[row] / divisor);
  const largest = Math.max(...moments.map(Math.abs));
  for (let top = 2; top < 1e40; top = Math.ceil(top * (top < 100 ? 1.2 : 4))) {
    const rounded = moments.map((moment) => Math.round((moment / largest) * top));
    const y = Float64Array.from(rounded, (value, row) => value * float.sources[row].divisor);
    const isPlausible =
      dot(y, float.target) < 0 &&
      float.blocks.every((block) => {
        const matrix = new Float64Array(block.size ** 2);
        addAdjoint(block, 1, y, matrix);
        return cholesky(matrix, block.size);
      });
    if (!isPlausible) continue;
    const witness = checked(
      rounded.flatMap((value, row) =>
        value === 0 ? [] : [{ exponents: index.monomials[float.sources[row].equation], value: Q.of(value) }],
      ),
    );
    if (witness !== undefined) return witness;
  }
  return undefined;
}
