import fc from "fast-check";
import { describe, expect, test } from "vitest";
import * as P from "../../src/algebra/polynomial";
import * as Q from "../../src/algebra/rational";
import { valueAt } from "../../src/algebra/substitution";
import { LIMITS } from "../../src/syntax/limits";
import { polynomialText } from "../../src/syntax/print/text";
import { readStrict } from "../../src/syntax/strict/read";
import { polynomials } from "../support/arbitraries";
import { read } from "./examples";

const POINT = new Map(Object.entries({ x: Q.of(3, 7), y: Q.of(-11, 5), z: Q.of(13) }));

/** Random text beside its value at one point, worked out with numbers alone. */
const { expression } = fc.letrec((tie) => {
  const list = (part, joint, operate) =>
    fc.array(part, { minLength: 1, maxLength: 3 }).map((parts) => ({
      text: parts.map(({ text }) => text).join(joint),
      value: parts.map(({ value }) => value).reduce(operate),
    }));
  const atom = fc.oneof(
    { maxDepth: 2 },
    fc.constantFrom(...POINT).map(([text, value]) => ({ text, value })),
    fc.nat(12).map((n) => ({ text: `${n}`, value: Q.of(n) })),
    tie("expression").map(({ text, value }) => ({ text: `(${text})`, value })),
  );
  const factor = fc
    .tuple(fc.boolean(), atom, fc.constantFrom(1, 1, 0, 2), fc.constantFrom(1, 1, 6))
    .map(([minus, { text, value }, exponent, divisor]) => ({
      text: `${minus ? "-" : ""}${text}${exponent === 1 ? "" : `**${exponent}`}${divisor === 1 ? "" : `/${divisor}`}`,
      value: Q.divide(Q.power(value, exponent), Q.of(minus ? -divisor : divisor)),
    }));
  return { expression: list(list(factor, "*", Q.multiply), " + ", Q.add) };
});

test("the polynomial read from a text has the text's value", () =>
  fc.assert(
    fc.property(expression, ({ text, value }) => {
      expect(valueAt(read(text), POINT)).toEqual(value);
    }),
  ));

test("printed text reads back in any variable order", () =>
  fc.assert(
    fc.property(polynomials, fc.shuffledSubarray(["x", "y", "z"]), (p, order) => {
      expect(read(polynomialText(p, order))).toEqual(p);
    }),
  ));

test.each([
  ["x**0 + y - y", "1"],
  ["x*y*x + 0*z - 2**-1", "x**2*y - 1/2"],
  ["10**200*x/10**199 + x", "11*x"],
  ["(-1)**9007199254740991 + x", "x - 1"],
])("%s is %s", (text, expected) => {
  expect(polynomialText(read(text))).toBe(expected);
});

test.each([
  ["1 + x/0", "not-polynomial"],
  ["1 + 0*x/y", "not-polynomial"],
  ["1 + x**-1", "not-polynomial"],
  ["1 + 2**x", "not-polynomial"],
  ["1 + (1/0)**0", "not-polynomial"],
  ["1 + x**(1/2)", "irrational"],
  ["9**9**9", "too-large"],
  ["(x+y+z)**99999", "too-large"],
  ["(x+y+z+1)**9999", "too-large"],
  ["(-1)**9007199254740993", "too-large"],
  [`1 + x**${"9".repeat(400)}`, "too-large"],
])("%s is refused as %s", (text, reason) => {
  expect(readStrict(text).refusal?.reason).toBe(reason);
});

test("a dense polynomial of degree 55 in three variables is read, and so is its expansion", () => {
  const p = read("(1 + x + y + z)**55");
  expect(p.terms).toHaveLength(30_856);
  expect(P.equals(read(polynomialText(p)), p)).toBe(true);
});

describe("limits", () => {
  const names = (count) => Array.from({ length: count }, (_, i) => `x${i}`).join(" + ");
  const powers = (name, count) => `(${Array.from({ length: count }, (_, i) => `${name}**${i}`).join(" + ")})`;

  test.each([
    ["characters", "characters", (n) => "x".padEnd(n)],
    ["nesting", "levels", (n) => `${"(".repeat(n)}x${")".repeat(n)}`],
    ["variables", "variables", names],
    ["degree", "in degree", (n) => `x**${n}`],
    ["degree", "in degree", (n) => `1 + x**${n - 1}*y`],
    ["coefficientDigits", "digits in a coefficient", (n) => "9".repeat(n)],
    ["coefficientDigits", "digits in a coefficient", (n) => `x + 1${"0".repeat(n - 2)}*10*y`],
    ["coefficientDigits", "digits in a coefficient", (n) => `x/10**${n - 1}`],
    ["terms", "terms", (n) => `${powers("x", 500)}*${powers("y", LIMITS.terms / 500)} + ${n - LIMITS.terms}*z`],
  ])("%s: the edge passes and one more is refused", (limit, phrase, textOf) => {
    expect(readStrict(textOf(LIMITS[limit])).ok).toBe(true);
    expect(readStrict(textOf(LIMITS[limit] + 1)).refusal?.message).toContain(phrase);
  });

  test("the digits of all coefficients count together", () => {
    const textOf = (rows) => `10**4990*${powers("x", 100)}*${powers("y", rows)}`;
    expect(readStrict(textOf(100)).ok).toBe(true);
    expect(readStrict(textOf(101)).refusal?.message).toContain("digits in all");
  });
});
