import * as Z from "../../algebra/integer";
import type { RankOne } from "../../algebra/ldl";
import type { Exponents } from "../../algebra/monomial";
import type { Polynomial } from "../../algebra/polynomial";
import { spend } from "../../algebra/work";
import type { GramSolution } from "../sdp/program";

/** About how many characters a square takes to write. It depends neither on the variables' names nor on f's scale. */
export type Length = (term: RankOne) => number;

/** For squares over this basis that each stand beside the factor. */
export function lengthOver(basis: readonly Exponents[], factor: Polynomial): Length {
  const monomials = basis.map(monomialLength);
  const beside = Math.min(
    12,
    factor.terms.reduce((sum, { exponents }) => sum + monomialLength(exponents), 0),
  );
  return ({ weight, vector }) => {
    spend(1 + vector.length / 2);
    let [length, count] = [beside + digits(weight.numerator) + digits(weight.denominator), 0];
    vector.forEach((value, i) => {
      if (value === 0n) return;
      length += digits(value) + monomials[i];
      count++;
    });
    return length + (count > 1 ? 6 : 2);
  };
}

export function totalLength(terms: readonly RankOne[], length: Length): number {
  return terms.reduce((sum, term) => sum + length(term), 0);
}

export function solutionLength(solution: GramSolution, lengths: readonly Length[]): number {
  return solution.reduce((sum, terms, b) => sum + totalLength(terms, lengths[b]), 0);
}

/** `*x` or `*x**2` for each variable. */
function monomialLength(exponents: Exponents): number {
  return exponents.reduce((sum, e) => sum + (e > 1 ? 5 : 2 * e), 0);
}

/** With the sign or operator beside it. A factor 1 is not written. */
function digits(value: bigint): number {
  const size = Math.abs(Number(value));
  if (size === 1) return 0;
  return 1.5 + (size < Infinity ? Math.log10(size) : 0.3 * Z.bitLength(value));
}
