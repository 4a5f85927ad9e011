import fc from "fast-check";
import { expect, test } from "vitest";
import { factor, multiplyOut } from "../../src/algebra/factor/factor";
import { primitivePart } from "../../src/algebra/modular/gcd";
import * as P from "../../src/algebra/polynomial";
import { substitute } from "../../src/algebra/substitution";
import { polynomialText } from "../../src/syntax/print/text";
import vectors from "../fixtures/algebra/vectors.json";
import { nonzeroPolynomials, polynomials } from "../support/arbitraries";
import { read, swinnertonDyer } from "./examples";

/** Each factor as often as it divides, in a form that does not depend on order or scale. */
const listed = (pairs) => pairs.flatMap(([p, times]) => new Array(times).fill(polynomialText(primitivePart(p)))).sort();
const factorsOf = (p) => listed(factor(p).factors.map(({ factor, multiplicity }) => [factor, multiplicity]));

function expectFactors(pairs) {
  expect(factorsOf(P.product(pairs.map(([p, times]) => P.power(p, times))))).toEqual(listed(pairs));
}

test("factors multiply back, and are distinct, primitive and not constant", () =>
  fc.assert(
    fc.property(polynomials, polynomials, (a, b) => {
      const p = P.multiply(a, b);
      const result = factor(p);
      const factors = result.factors.map(({ factor }) => factor);
      expect(multiplyOut(result)).toEqual(p);
      expect(factors.map(primitivePart)).toEqual(factors);
      expect(new Set(factors.map((f) => polynomialText(f))).size).toBe(factors.length);
      expect(factors.filter((f) => P.degree(f) === 0)).toEqual([]);
    }),
  ));

test("the factors of a product are those of its parts", () =>
  fc.assert(
    fc.property(nonzeroPolynomials, nonzeroPolynomials, nonzeroPolynomials, (a, b, c) => {
      const parts = [a, b, c, c];
      expect(factorsOf(P.product(parts))).toEqual(parts.flatMap(factorsOf).sort());
    }),
    { numRuns: 40 },
  ));

test.each(vectors.factorizations)("agrees with SymPy on $polynomial", ({ polynomial, factors }) => {
  expect(factorsOf(read(polynomial))).toEqual(listed(factors.map(([text, times]) => [read(text), times])));
});

test("Swinnerton-Dyer polynomials are irreducible, alone and in products", () => {
  const [small, large] = [swinnertonDyer([2, 3, 5, 7]), swinnertonDyer([2, 3, 5, 7, 11, 13])];
  const at = (p, text) => substitute(p, new Map([["x", read(text)]]));
  expectFactors([[large, 1]]);
  expectFactors([small, at(small, "3*x + 1"), read("x**3 + x + 7")].map((p) => [p, 1]));
  expectFactors([at(small, "x*y + x + 1"), read("x - y")].map((p) => [p, 1]));
});

test("xⁿ − 1 has the same factors where its form is hidden", () => {
  const shift = new Map([["x", read("x + 1")]]);
  const shifted = factor(read("x**60 - 1")).factors.map(({ factor }) => [substitute(factor, shift), 1]);
  expect(shifted).toHaveLength(12);
  expectFactors(shifted);
});

test("a polynomial in one monomial factors as one in one variable does", () => {
  expect(factorsOf(read("x**4*y**4 + 4*z**8"))).toEqual([
    "x**2*y**2 + 2*x*y*z**2 + 2*z**4",
    "x**2*y**2 - 2*x*y*z**2 + 2*z**4",
  ]);
  expect(factorsOf(read("x**2 - y**3"))).toEqual(["x**2 - y**3"]);
  expect(factorsOf(read("x**500*y**500 - 1"))).toHaveLength(12);
});

test.each([
  ["high multiplicities", { "x + y + z + 1": 12, "x*y - z": 5, "3*x - 2": 3 }],
  ["huge coefficients", { "10**300*x*y + x + 7**200": 1, "3**500*x**2 - y**3 + 1": 2 }],
  ["high sparse degrees", { "x**100 + y**77 + 1": 1, "x**50*y + y**100 - 3": 1 }],
  [
    "eight sparse variables",
    { "a**5*b*h**3 - c**4*d + e*f**6*g + 7": 1, "a*b**6*g**2 + 3*c*e**5*h - d**7*f**2 + a": 2, "a*c*e*g - b*d*f*h": 1 },
  ],
  [
    "leading coefficients that share factors",
    { "6*(y**2 - z**2)*x + y**5 + z**4": 1, "4*(y + z)**2*x + y**3*z**3 + 1": 1, "(y - z)**3*x**2 + 2": 2 },
  ],
  ["a content in every variable", { "x**2 + 1": 2, "y**2 + y + 1": 1, "y*z - 2": 1, "x*z + y": 1, z: 3 }],
])("%s", (_, factors) => {
  expectFactors(Object.entries(factors).map(([text, times]) => [read(text), times]));
});
