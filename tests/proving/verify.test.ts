import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import * as P from "../../src/algebra/polynomial";
import * as Q from "../../src/algebra/rational";
import { check } from "../../src/explain/check";
import { certifies, expandSquares } from "../../src/proving/certificate/squares";
import { judgeStrictText } from "../../src/proving/paper-rule";
import { polynomialText } from "../../src/syntax/print/text";
import { readStrict } from "../../src/syntax/strict/read";
import { nonzeroPolynomials, positiveRationals } from "../support/arbitraries";
import { jsonLines } from "../support/cli";

describe.each(["readings", "sympy"])("the verdicts in %s.jsonl", (name) => {
  test.each(jsonLines(readFileSync(`tests/fixtures/verify/${name}.jsonl`, "utf8")))("$id is $expect", (row) => {
    expect(check(row).kind).toBe(row.expect);
  });
});

test.each([
  ["4*x**2*y**2", "4*x**2*y**2"],
  ["x**6", "(x**2)**3"],
  ["x**4", "x**3*x"],
  ["2*x**2 + 2*y**2", "-2*(-x**2 - y**2)"],
  ["x**2 + y**2", "x**2 - (-y**2)"],
  ["448 + x**2/4", "7*(-8)**2 + x**2/2**2"],
  ["9*x**2 + 9", "3**2*(x**2 + 1)"],
  ["(x + 1)**2", "(x + 1)*(1 + x)"],
  ["(x**2 + 1)**2", "(x**2 + 1)*(x**2 + 1)"],
])("%s is certified by %s", (f, certificate) => {
  expect(judgeStrictText(readStrict(f).value, certificate).kind).toBe("accepted");
});

test.each([
  ["x**2 - 2*(x + 1)**2", "negative-weight", "- 2*(x + 1)**2"],
  ["2*(x**2 - y**2)", "negative-weight", "- y**2"],
  ["(1 - 1)*x**2", "zero-weight", "(1 - 1)*x**2"],
  ["x**2*(y + 1)**3", "odd-power", "(y + 1)"],
  ["(x**2 + 1)**3", "odd-power", "(x**2 + 1)"],
  ["2**(1/2)*x**2", "irrational", "(1/2)"],
  ["x**2/y**2", "not-polynomial", "/y**2"],
])("%s fails as %s at %s", (certificate, reason, at) => {
  const { kind, fault } = judgeStrictText(P.ONE, certificate);
  expect([kind, fault.reason, certificate.slice(fault.span.start, fault.span.end)]).toEqual(["structural", reason, at]);
});

test("an exponent too large for a float keeps no sign by luck", () => {
  expect(judgeStrictText(P.ONE, "(-1)**9007199254740993").kind).toBe("too_large");
});

test("a true identity with a weight that is not positive certifies nothing", () => {
  const x = P.variable("x");
  expect(certifies([{ weight: Q.MINUS_ONE, base: x }], P.negate(P.power(x, 2)))).toBe(false);
  expect(certifies([{ weight: Q.ZERO, base: x }], P.ZERO)).toBe(false);
});

const certificates = fc.array(fc.record({ weight: positiveRationals, base: nonzeroPolynomials }), {
  minLength: 1,
  maxLength: 4,
});

function written(squares) {
  return squares.map(({ weight, base }) => `(${Q.toText(weight)})*(${polynomialText(base)})**2`).join(" + ");
}

/** Each changes the expansion, or breaks the form. */
const MUTATIONS = [
  ({ weight, base }, c) => [{ weight: Q.add(weight, c), base }],
  ({ weight, base }) => [{ weight: Q.negate(weight), base }],
  () => [],
  (square) => [square, square],
  ({ weight, base }, c) => [{ weight, base: P.add(base, P.scale(P.variable("t"), c)) }],
  ({ weight, base }) => [{ weight, base: P.scale(base, Q.of(10n ** 30n + 1n, 10n ** 30n)) }],
  ({ weight, base }, c) => [
    { weight: Q.add(weight, c), base },
    { weight: Q.negate(c), base },
  ],
];

test("a right certificate is accepted in both dialects, and a mutated one never is", () =>
  fc.assert(
    fc.property(
      certificates,
      fc.nat(),
      fc.constantFrom(...MUTATIONS),
      positiveRationals,
      fc.boolean(),
      (squares, place, mutate, c, strict) => {
        const polynomial = polynomialText(expandSquares(squares));
        const index = place % squares.length;
        const mutated = squares.toSpliced(index, 1, ...mutate(squares[index], c));
        expect(check({ polynomial, certificate: written(squares), strict }).kind).toBe("accepted");
        expect(["structural", "identity"]).toContain(check({ polynomial, certificate: written(mutated), strict }).kind);
      },
    ),
    { numRuns: 400 },
  ));
