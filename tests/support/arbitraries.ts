import fc from "fast-check";
import * as P from "../../src/algebra/polynomial";
import * as Q from "../../src/algebra/rational";

const integers = fc.oneof(
  { weight: 9, arbitrary: fc.bigInt({ min: -12n, max: 12n }) },
  { weight: 1, arbitrary: fc.bigInt({ min: -(10n ** 25n), max: 10n ** 25n }) },
);

export const rationals = fc.tuple(integers, fc.constantFrom(1, 1, 1, 2, 3, 7, 10)).map(([n, d]) => Q.of(n, d));

export const positiveRationals = rationals.filter((value) => !Q.isZero(value)).map(Q.abs);

export function polynomialsOver(variables, { terms = 5, exponent = 3, coefficients = rationals } = {}) {
  const exponents = fc.array(fc.nat(exponent), { minLength: variables.length, maxLength: variables.length });
  return fc
    .array(fc.record({ exponents, coefficient: coefficients }), { maxLength: terms, size: "max" })
    .map((list) => P.fromTerms(variables, list));
}

export const polynomials = fc.subarray(["x", "y", "z", "a2", "a10"]).chain((variables) => polynomialsOver(variables));

export const nonzeroPolynomials = polynomials.filter((p) => !P.isZero(p));
