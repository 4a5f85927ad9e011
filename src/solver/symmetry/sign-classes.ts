import type { Exponents } from "../../algebra/monomial";
import type { Polynomial } from "../../algebra/polynomial";
import * as P from "../../algebra/polynomial";
import { spend } from "../../algebra/work";

/**
 * Splits a basis by the changes of sign that fix all the polynomials. Averaging a solution over those changes clears
 * Gᵢⱼ unless the parity of zᵢ·zⱼ is a sum of parities of their terms, so nothing is lost by solving class by class.
 */
export function signClasses(
  polynomials: readonly Polynomial[],
  variables: readonly string[],
): (basis: readonly Exponents[]) => Exponents[][] {
  const span: bigint[] = [];
  const remainderOf = (monomial: Exponents): bigint => {
    spend(monomial.length + span.length);
    const parity = monomial.reduce((bits, exponent) => 2n * bits + BigInt(exponent & 1), 0n);
    return span.reduce((rest, member) => ((rest ^ member) < rest ? rest ^ member : rest), parity);
  };
  for (const { exponents } of polynomials.flatMap((p) => P.termsOver(p, variables))) {
    const remainder = span.length < variables.length ? remainderOf(exponents) : 0n;
    if (remainder !== 0n) span.push(remainder);
  }
  return (basis) => {
    const classes = new Map<bigint, Exponents[]>();
    for (const monomial of basis) {
      const remainder = remainderOf(monomial);
      classes.set(remainder, [...(classes.get(remainder) ?? []), monomial]);
    }
    return [...classes.values()];
  };
}
