import fc from "fast-check";
import { expect, test } from "vitest";
import { exactQuotient } from "../../src/algebra/exact-division";
import { gcd, primitivePart } from "../../src/algebra/modular/gcd";
import * as P from "../../src/algebra/polynomial";
import vectors from "../fixtures/algebra/vectors.json";
import { nonzeroPolynomials, polynomials } from "../support/arbitraries";
import { read } from "./examples";

test("exact division undoes multiplication", () =>
  fc.assert(
    fc.property(polynomials, nonzeroPolynomials, (q, g) => {
      expect(exactQuotient(P.multiply(q, g), g)).toEqual(q);
      if (P.degree(g) > 0) expect(exactQuotient(P.add(P.multiply(q, g), P.ONE), g)).toBeUndefined();
    }),
  ));

test("exact division is not fooled by exponents that would carry into the next variable", () => {
  expect(exactQuotient(read("x**2 + x*y"), read("x + y**2"))).toBeUndefined();
  expect(exactQuotient(read("x*y - x**2"), read("x - y + 1"))).toBeUndefined();
  expect(exactQuotient(read("x**2 + y"), read("x + y"))).toBeUndefined();
});

test("the gcd divides both, is symmetric, and leaves coprime cofactors", () =>
  fc.assert(
    fc.property(nonzeroPolynomials, nonzeroPolynomials, nonzeroPolynomials, (a, b, c) => {
      const [f, g] = [P.multiply(a, c), P.multiply(b, c)];
      const common = gcd(f, g);
      expect(gcd(g, f)).toEqual(common);
      expect(common).toEqual(P.multiply(gcd(a, b), primitivePart(c)));
      expect(gcd(exactQuotient(f, common), exactQuotient(g, common))).toEqual(P.ONE);
    }),
  ));

test.each([
  ["zeros", "0", "0", "0"],
  ["zero and a polynomial", "0", "-2*x/3 + 4", "x - 6"],
  ["numbers", "6", "4", "1"],
  ["a gcd that shares a factor with each cofactor", "(x + y)**2*(x - y)", "(x + y)*(x - y)**2", "x**2 - y**2"],
  ["a pair that has a common root modulo 2⁶¹ − 1 only", "2**30*x - 1", "x - 2**31", "1"],
  ["the same beside a true factor", "(2**30*x - 1)*(x + 1)", "(x - 2**31)*(x + 1)", "x + 1"],
  ["a leading coefficient that vanishes modulo 2⁶¹ − 1", "((2**61 - 1)*x + 1)*(x + 2)", "x**2 - 4", "x + 2"],
])("gcd of %s", (_, f, g, expected) => {
  expect(gcd(read(f), read(g))).toEqual(read(expected));
});

test("a gcd with far larger coefficients than its multiples", () => {
  const common = read(`(${Array.from({ length: 40 }, (_, i) => `x**${i}`).join(" + ")})**18`);
  const [f, g] = ["x + 2", "x + 3"].map((text) => P.multiply(read("(x**40 - 1)**18"), read(text)));
  expect(gcd(P.multiply(common, read("x**9 + 5")), f)).toEqual(common);
  expect(gcd(f, g)).toEqual(read("(x**40 - 1)**18"));
});

test("gcds agree with SymPy's", () => {
  for (const { f, g, gcd: expected } of vectors.gcds)
    expect(gcd(read(f), read(g))).toEqual(primitivePart(read(expected)));
});
