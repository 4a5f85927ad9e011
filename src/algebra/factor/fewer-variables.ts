import * as Z from "../integer";
import { totalDegree } from "../monomial";
import type { Polynomial } from "../polynomial";
import * as P from "../polynomial";

/**
 * A polynomial in fewer variables whose irreducible factors, once restored, are those of f. Both changes keep the
 * coefficients and their order, and require that f has several variables and that none of them divides it.
 */
export interface ChangeOfVariables {
  readonly smaller: Polynomial;
  restore(factor: Polynomial): Polynomial;
}

/** A form, with its last variable set to 1. */
export function dehomogenized(f: Polynomial): ChangeOfVariables | undefined {
  if (!P.isHomogeneous(f)) return undefined;
  const others = f.variables.slice(0, -1);
  const affine = f.terms.map(({ exponents, coefficient }) => ({ exponents: exponents.slice(0, -1), coefficient }));
  return {
    smaller: P.fromTerms(others, affine),
    restore(factor) {
      const degree = P.degree(factor);
      const terms = P.termsOver(factor, others).map(({ exponents, coefficient }) => ({
        exponents: [...exponents, degree - totalDegree(exponents)],
        coefficient,
      }));
      return P.fromTerms(f.variables, terms);
    },
  };
}

/**
 * Where the exponents lie on one line, as in every binomial, f is a monomial times g(t): x⁶y⁶ − z¹² has t = xy/z².
 * The exponents of t are coprime, so an invertible change of monomials makes it a variable, and g factors as f does.
 */
export function alongOneMonomial({ variables, terms }: Polynomial): ChangeOfVariables | undefined {
  const origin = terms[terms.length - 1].exponents;
  const span = terms[0].exponents.map((e, i) => e - origin[i]);
  const degree = Number(span.reduce((common, e) => Z.gcd(common, BigInt(e)), 0n));
  const step = span.map((e) => e / degree);
  // The first variable occurs and does not divide f, so it is in the first term and not in the last.
  const powers = terms.map(({ exponents }) => exponents[0] / step[0]);
  const isOnLine = terms.every(({ exponents }, k) => exponents.every((e, i) => e === origin[i] + powers[k] * step[i]));
  if (!isOnLine || !powers.every(Number.isInteger)) return undefined;
  return {
    smaller: P.fromTerms(
      ["t"],
      terms.map(({ coefficient }, k) => ({ exponents: [powers[k]], coefficient })),
    ),
    restore(factor) {
      const highest = P.degree(factor);
      const cleared = factor.terms.map(({ exponents: [power], coefficient }) => ({
        exponents: step.map((e) => (e < 0 ? -e * (highest - power) : e * power)),
        coefficient,
      }));
      return P.fromTerms(variables, cleared);
    },
  };
}
