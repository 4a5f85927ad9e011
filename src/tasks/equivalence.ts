import type { Polynomial } from "../algebra/polynomial";
import * as P from "../algebra/polynomial";

interface IntegerTerm {
  readonly exponents: readonly number[];
  readonly coefficient: bigint;
}

/**
 * Equal for two lists of polynomials exactly when they differ only in their order, a constant factor on each, and the
 * names of the variables. It is the least spelling over all of those.
 */
export function equivalenceKey(polynomials: readonly Polynomial[]): string {
  const variables = P.variablesOf(polynomials);
  const primitives = polynomials.map((p) =>
    P.termsOver(P.isZero(p) ? p : P.splitContent(p).primitive, variables).map(
      ({ exponents, coefficient }): IntegerTerm => ({ exponents, coefficient: coefficient.numerator }),
    ),
  );
  // No renaming changes these sums, so only variables that agree in them need to be tried in each other's place.
  const ranks = variables.map((_, i) =>
    primitives.flat().reduce((total, { exponents }) => total + exponents[i] ** 2, 0),
  );
  const spellings = ascendingOrders([...variables.keys()], ranks).map((order) =>
    primitives
      .map((terms) => spelling(terms, order))
      .sort()
      .join(";"),
  );
  return spellings.sort()[0];
}

function ascendingOrders(indices: readonly number[], ranks: readonly number[]): number[][] {
  if (indices.length === 0) return [[]];
  const least = Math.min(...indices.map((i) => ranks[i]));
  return indices
    .filter((i) => ranks[i] === least)
    .flatMap((first) =>
      ascendingOrders(
        indices.filter((i) => i !== first),
        ranks,
      ).map((rest) => [first, ...rest]),
    );
}

/** With the sign that makes the first term positive. */
function spelling(terms: readonly IntegerTerm[], order: readonly number[]): string {
  const renamed = terms
    .map(({ exponents, coefficient }) => ({ monomial: order.map((i) => exponents[i]).join(), coefficient }))
    .sort((a, b) => (a.monomial < b.monomial ? -1 : 1));
  const sign = renamed[0]?.coefficient < 0n ? -1n : 1n;
  return renamed.map(({ monomial, coefficient }) => `${sign * coefficient}:${monomial}`).join(" ");
}
