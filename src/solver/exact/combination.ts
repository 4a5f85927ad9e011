import type { Polynomial } from "../../algebra/polynomial";
import * as P from "../../algebra/polynomial";
import type { Rational } from "../../algebra/rational";
import * as Q from "../../algebra/rational";

/** value = Σ coefficients[j]·generators[j] */
interface Row {
  readonly value: Polynomial;
  readonly coefficients: readonly Rational[];
}

/** Some λ with target = Σ λⱼ·generators[j], zero for each generator that depends on earlier ones. */
export function linearCombination(target: Polynomial, generators: readonly Polynomial[]): Rational[] | undefined {
  const variables = P.variablesOf([target, ...generators]);
  const leadOf = (p: Polynomial): string => P.termsOver(p, variables)[0].exponents.join();
  const echelon = new Map<string, Row>();

  const reduce = (start: Row): Row => {
    let row = start;
    while (!P.isZero(row.value)) {
      const pivot = echelon.get(leadOf(row.value));
      if (pivot === undefined) break;
      const factor = Q.divide(row.value.terms[0].coefficient, pivot.value.terms[0].coefficient);
      row = {
        value: P.subtract(row.value, P.scale(pivot.value, factor)),
        coefficients: row.coefficients.map((c, j) => Q.subtract(c, Q.multiply(factor, pivot.coefficients[j]))),
      };
    }
    return row;
  };

  generators.forEach((value, j) => {
    const row = reduce({ value, coefficients: generators.map((_, k) => (k === j ? Q.ONE : Q.ZERO)) });
    if (!P.isZero(row.value)) echelon.set(leadOf(row.value), row);
  });
  // This row stands for target + Σ coefficients[j]·generators[j].
  const rest = reduce({ value: target, coefficients: generators.map(() => Q.ZERO) });
  return P.isZero(rest.value) ? rest.coefficients.map(Q.negate) : undefined;
}
