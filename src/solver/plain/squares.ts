import type { Exponents } from "../../algebra/monomial";
import type { Polynomial } from "../../algebra/polynomial";
import * as P from "../../algebra/polynomial";
import * as Q from "../../algebra/rational";
import type { Square } from "../../certificate/squares";
import { sufficientBasis } from "../../certificate/witness";
import { sumOfTerms } from "../exact/ldl";
import { formulate, MonomialIndex, squareOf, withIntegerCoefficients } from "../formulation/formulate";
import { signClasses } from "../formulation/symmetry";
import { type GramResult, solveProgram } from "../gram/facial-reduction";
import { decompose } from "../readable/decompose";
import { lengthOver } from "../readable/length";
import { asSingleSquare } from "../repair/single-square";
import type { Deadline } from "../search";
import { sparseBases, withoutCancellation } from "./sparse";

export const MOST_MONOMIALS = 150;

export type SquaresResult =
  { readonly kind: "squares"; readonly squares: readonly Square[] } | Exclude<GramResult, { kind: "solved" }>;

export function findSquares(f: Polynomial, deadline: Deadline): SquaresResult {
  if (P.isZero(f)) return { kind: "squares", squares: [] };
  const single = asSingleSquare(f);
  if (single !== undefined) return { kind: "squares", squares: [single] };
  const { scale, integral } = withIntegerCoefficients(f);
  const attempt = (bases: Exponents[][], isSparse: boolean): SquaresResult => {
    if (bases.some(({ length }) => length > MOST_MONOMIALS)) return { kind: "too-large" };
    const full = formulate(
      new MonomialIndex(f.variables),
      integral,
      bases.map((basis) => ({ factor: P.ONE, basis })),
    );
    const result = solveProgram(isSparse ? withoutCancellation(full) : full, isSparse ? 10 : 40, deadline);
    if (result.kind !== "solved") return result;
    const squares = result.solution.flatMap((terms, b) =>
      decompose(
        sumOfTerms(
          bases[b].length,
          terms.map((t) => ({ ...t, weight: Q.multiply(t.weight, scale) })),
        ),
        lengthOver(bases[b]),
      ).map((term) => squareOf(term, bases[b], f.variables)),
    );
    return { kind: "squares", squares };
  };
  const sparse = attempt(sparseBases(f), true);
  if (sparse.kind === "squares") return sparse;
  const basis = sufficientBasis(f);
  return basis === undefined ? { kind: "too-large" } : attempt(signClasses([f], f.variables)(basis), false);
}
