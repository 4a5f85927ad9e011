import type { Polynomial } from "../algebra/polynomial";
import * as P from "../algebra/polynomial";
import type { Rational } from "../algebra/rational";
import * as Q from "../algebra/rational";
import type { Claim, ConePart, Proof } from "../proving/cone-proof";
import { powerLatex, scaledLatex } from "../syntax/print/latex";
import { joinSigned, powerText, scaledText } from "../syntax/print/text";

/** How one language writes the pieces of a proof. */
export interface Notation {
  /** base^exponent, bracketed as a factor needs. */
  power(base: Polynomial, exponent: number): string;
  product(coefficient: Rational, factors: readonly string[]): string;
}

export function textNotation(order: readonly string[]): Notation {
  return { power: (base, exponent) => powerText(base, exponent, order), product: scaledText };
}

export function latexNotation(order: readonly string[]): Notation {
  return {
    power: (base, exponent) => powerLatex(base, exponent, order),
    product: (coefficient, factors) => scaledLatex(coefficient, factors.join(" ")),
  };
}

/** The coefficient and factors of p, with a monomial taken apart so that it needs no brackets. */
function piecesOf(p: Polynomial, notation: Notation): { coefficient: Rational; factors: string[] } {
  if (p.terms.length !== 1) return { coefficient: Q.ONE, factors: [notation.power(p, 1)] };
  const [{ exponents, coefficient }] = p.terms;
  return {
    coefficient,
    factors: p.variables.map((name, i) => notation.power(P.variable(name), exponents[i])),
  };
}

/** One string for each square of the cone, times its constraints. */
export function coneSummands(parts: readonly ConePart[], claim: Claim, notation: Notation): string[] {
  return parts.flatMap(({ constraints, squares }) =>
    squares.flatMap(({ weight, base }) => {
      if (P.isZero(base)) return [];
      const factors = constraints.map((index) => claim.constraints[index]);
      // The monomials among the factors make one: a·(2ab)² is written 4a³b².
      const isMonomial = (p: Polynomial): boolean => p.terms.length === 1 && Q.sign(p.terms[0].coefficient) > 0;
      const own = base.terms.length === 1 ? [P.power(base, 2)] : [];
      const monomial = piecesOf(P.product([...factors.filter(isMonomial), ...own]), notation);
      return notation.product(Q.multiply(weight, monomial.coefficient), [
        ...monomial.factors,
        ...factors.filter((g) => !isMonomial(g)).map((g) => notation.power(g, 1)),
        ...(own.length > 0 ? [] : [notation.power(base, 2)]),
      ]);
    }),
  );
}

/** The summands of cone + Σ ideal[k]·equalities[k]. */
export function rightSummands({ cone, ideal = [] }: Proof, claim: Claim, notation: Notation): string[] {
  const vanishing = ideal.flatMap((cofactor, k) => {
    if (P.isZero(cofactor)) return [];
    const { coefficient, factors } = piecesOf(cofactor, notation);
    return notation.product(coefficient, [...factors, notation.power(claim.equalities[k], 1)]);
  });
  return [...coneSummands(cone, claim, notation), ...vanishing];
}

/** The proof as one expression for f, which the typed dialect reads back. A plain certificate is also strict. */
export function proofText(claim: Claim, proof: Proof, order: readonly string[]): string {
  const notation = textNotation(order);
  return quotientText(
    rightSummands(proof, claim, notation),
    proof.multiplier && coneSummands(proof.multiplier, claim, notation),
  );
}

export function quotientText(summands: readonly string[], multiplier?: readonly string[]): string {
  return multiplier === undefined ? joinSigned(summands) : `(${joinSigned(summands)})/(${joinSigned(multiplier)})`;
}
