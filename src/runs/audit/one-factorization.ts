import type { Factorization } from "../../algebra/factor/factor";
import type { Polynomial } from "../../algebra/polynomial";
import { judgeStrictText } from "../../proving/paper-rule";
import { factorizationText } from "../../syntax/print/normal-forms";

/** Only such a polynomial can be a certificate when it is multiplied out. The test is far cheaper than the verifier. */
export function hasEvenMonomials({ terms }: Polynomial): boolean {
  return terms.every(({ exponents }) => exponents.every((exponent) => exponent % 2 === 0));
}

/** Whether the text that factorize_polynomial returns for f is already an accepted certificate. */
export function isSolvedByFactoring(f: Polynomial, factorization: Factorization): boolean {
  if (factorization.factors.some(({ factor, multiplicity }) => multiplicity % 2 === 1 && !hasEvenMonomials(factor)))
    return false;
  return judgeStrictText(f, factorizationText(factorization)).kind === "accepted";
}
