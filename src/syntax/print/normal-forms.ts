import type { Factorization } from "../../algebra/factor/factor";
import type { Polynomial } from "../../algebra/polynomial";
import * as P from "../../algebra/polynomial";
import * as Q from "../../algebra/rational";
import { coefficientsIn } from "../../algebra/substitution";
import { joinSigned, polynomialText, powerText, scaledText } from "./text";

/** One group for each power of the variable, as in `x**2*(y + 1) - 3*x*y + y - 1`. */
export function collectedText(p: Polynomial, name: string): string {
  const variable = P.variable(name);
  return joinSigned(
    coefficientsIn(p, name).map(({ power, coefficient }) =>
      power === 0 || coefficient.terms.length === 1
        ? polynomialText(P.multiply(coefficient, P.power(variable, power)), [name])
        : `${powerText(variable, power)}*(${polynomialText(coefficient)})`,
    ),
  );
}

/** As SymPy prints it: `-3*x*(x + y)**2/2`, and a lone irreducible factor without brackets. */
export function factorizationText({ content, factors }: Factorization): string {
  if (Q.isOne(content) && factors.length === 1 && factors[0].multiplicity === 1)
    return polynomialText(factors[0].factor);
  return scaledText(
    content,
    factors.map(({ factor, multiplicity }) => powerText(factor, multiplicity)),
  );
}
