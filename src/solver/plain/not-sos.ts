import type { Polynomial } from "../../algebra/polynomial";
import * as P from "../../algebra/polynomial";
import * as Q from "../../algebra/rational";
import { refutesSquares, sufficientBasis, type Witness } from "../../kernel/witness";
import { formulate } from "../formulation/formulate";
import { MonomialIndex } from "../formulation/monomials";
import { usedEquations } from "../sdp/program";
import { separatingFunctionals } from "../sdp/sdp";
import { signClasses } from "../symmetry/sign-classes";

/** The exact check of a moment matrix larger than this takes many seconds. */
const MOST_MONOMIALS = 70;

/** A checked witness that f is no sum of squares over the reals. */
export function findWitness(f: Polynomial): Witness | undefined {
  const basis = sufficientBasis(f);
  if (basis === undefined || basis.length > MOST_MONOMIALS) return undefined;
  const index = new MonomialIndex(f.variables);
  const pieces = signClasses([f], f.variables)(basis).map((monomials) => ({ factor: P.ONE, basis: monomials }));
  const { program } = formulate(index, f, pieces);
  const checked = (witness: Witness): Witness | undefined => (refutesSquares(witness, f) ? witness : undefined);

  const products = usedEquations(program);
  const stray = f.terms.find(({ exponents }) => !products.has(index.placeOf(exponents)));
  if (stray !== undefined) return checked([{ exponents: stray.exponents, value: Q.of(-Q.sign(stray.coefficient)) }]);

  for (const values of separatingFunctionals(program)) {
    const witness = checked(
      [...values].flatMap(([equation, value]) =>
        value === 0 ? [] : [{ exponents: index.monomials[equation], value: Q.of(value) }],
      ),
    );
    if (witness !== undefined) return witness;
  }
  return undefined;
}
