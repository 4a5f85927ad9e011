import fc from "fast-check";
import { describe, expect, test } from "vitest";
import * as P from "../../src/algebra/polynomial";
import * as Q from "../../src/algebra/rational";
import { refutesSquares, sufficientBasis } from "../../src/kernel/witness";
import { MOTZKIN, read } from "../solver/claims";
import { polynomialsOver } from "../support/arbitraries";

const functional = (values) =>
  Object.entries(values).map(([key, value]) => ({ exponents: key.split(",").map(Number), value: Q.of(value) }));

const bases = fc.array(polynomialsOver(["x", "y"], { exponent: 2 }), { minLength: 1, maxLength: 3 });
const sumOfSquares = (list) => P.sum(list.map((p) => P.power(p, 2)));

describe("the sufficient basis", () => {
  test("holds every monomial of every square", () =>
    fc.assert(
      fc.property(bases, (list) => {
        const f = sumOfSquares(list);
        const used = list.flatMap((p) => P.termsOver(p, f.variables)).map(({ exponents }) => String(exponents));
        expect(sufficientBasis(f).map(String)).toEqual(expect.arrayContaining(used));
      }),
    ));

  test("keeps a monomial whose square cancels out of f", () => {
    expect(sufficientBasis(read("(x**2 - 1)**2 + 2*x**2")).map(String)).toContain("1");
  });

  test("is four monomials for Motzkin's polynomial", () => {
    expect(sufficientBasis(read(MOTZKIN)).map(String).sort()).toEqual(["0,0", "1,1", "1,2", "2,1"]);
  });
});

describe("a witness", () => {
  test("shows that Motzkin's polynomial is no sum of squares", () => {
    expect(refutesSquares(functional({ "2,2": 1 }), read(MOTZKIN))).toBe(true);
  });

  test.each([
    ["L(f) = 0", "(x - 1)**2", { 0: 1, 1: 1, 2: 1 }],
    ["a negative moment", "x**2 + 1", { 0: -2, 2: 1 }],
    ["an indefinite moment matrix", "(x - 1)**2", { 0: 1, 1: 2, 2: 1 }],
    ["a zero pivot in a nonzero row", "(x - 1)**2", { 1: 1 }],
    ["moments that are semidefinite only without a needed monomial", "x**4 - x**2 + 1", { 2: 1 }],
    ["a basis too large to check", "x**9000 + y**9000 - 1", { "0,0": 1 }],
  ])("fails with %s", (_, text, values) => expect(refutesSquares(functional(values), read(text))).toBe(false));

  test("never refutes a sum of squares", () => {
    const entry = fc.record({
      exponents: fc.tuple(fc.nat(4), fc.nat(4)),
      value: fc.integer({ min: -2, max: 3 }).map((n) => Q.of(n)),
    });
    fc.assert(
      fc.property(
        bases,
        fc.array(entry, { maxLength: 4 }),
        (list, witness) => !refutesSquares(witness, sumOfSquares(list)),
      ),
    );
  });
});
