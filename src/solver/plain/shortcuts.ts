import { cofactor } from "../../algebra/exact-division";
import { squareFreeDecomposition } from "../../algebra/factor/square-free";
import { contentIn, primitivePart } from "../../algebra/modular/gcd";
import type { Polynomial } from "../../algebra/polynomial";
import * as P from "../../algebra/polynomial";
import * as Q from "../../algebra/rational";
import { valueAt } from "../../algebra/substitution";
import type { Square } from "../../proving/certificate/squares";
import { asSingleSquare } from "./single-square";

/** Past these sizes a gcd may take long, and a refusal must come at once. */
const [MOST_TERMS, MOST_DEGREE, MOST_VARIABLES] = [2000, 400, 8];

/** For a single square, or a sum of squares of monomials, zero included. Any size will do. */
export function obviousSquares(f: Polynomial): Square[] | undefined {
  const single = f.terms.length <= 200 || hasSquareValue(f) ? asSingleSquare(f) : undefined;
  if (single !== undefined) return [single];
  if (!f.terms.every(({ exponents, coefficient }) => Q.sign(coefficient) > 0 && exponents.every((e) => e % 2 === 0))) {
    return undefined;
  }
  return f.terms.map(({ exponents, coefficient }) => ({
    weight: coefficient,
    base: P.fromTerms(f.variables, [{ exponents: exponents.map((e) => e / 2), coefficient: Q.ONE }]),
  }));
}

/** A quick test that spares a long f the square root, which is slow to fail. */
function hasSquareValue(f: Polynomial): boolean {
  const point = new Map(f.variables.map((name, i) => [name, Q.of(2 + (i % 3))]));
  return Q.sqrt(Q.divide(valueAt(f, point), f.terms[0].coefficient)) !== undefined;
}

/** f = root²·rest, where the root is not constant. The rest needs a smaller basis and has fewer zeros. */
export function withoutSquareFactor(f: Polynomial): { root: Polynomial; rest: Polynomial } | undefined {
  if (f.terms.length > MOST_TERMS || P.degree(f) > MOST_DEGREE || f.variables.length > MOST_VARIABLES) return undefined;
  let root = P.ONE;
  for (let part = primitivePart(f); part.variables.length > 0; ) {
    const [x] = part.variables;
    const content = contentIn([part], x);
    for (const { factor, multiplicity } of squareFreeDecomposition(cofactor(part, content), x)) {
      root = P.multiply(root, P.power(factor, multiplicity >> 1));
    }
    part = content;
  }
  return root.variables.length === 0 ? undefined : { root, rest: cofactor(f, P.power(root, 2)) };
}
