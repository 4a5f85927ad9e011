import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { divide } from "../../src/algebra/division";
import { exactQuotient } from "../../src/algebra/exact-division";
import * as Z from "../../src/algebra/integer";
import { compareVariables } from "../../src/algebra/monomial";
import * as P from "../../src/algebra/polynomial";
import * as Q from "../../src/algebra/rational";
import { coefficientsIn, derivative, substitute, valueAt } from "../../src/algebra/substitution";
import { polynomials, rationals } from "../support/arbitraries";

const law = (name, ...parts) => test(name, () => fc.assert(fc.property(...parts)));
const points = fc
  .array(rationals, { minLength: 5, maxLength: 5 })
  .map((values) => new Map(["x", "y", "z", "a2", "a10"].map((name, i) => [name, values[i]])));

describe("integers", () => {
  law("floorSqrt brackets the root", fc.bigInt({ min: 0n }), (a) => {
    const root = Z.floorSqrt(a);
    return root * root <= a && a < (root + 1n) ** 2n;
  });

  law("bitLength counts binary digits", fc.bigInt(), (a) => Z.bitLength(a) === (a ? Z.abs(a).toString(2).length : 0));

  law("inverseMod inverts, or throws on a common factor", fc.bigInt(), fc.bigInt({ min: 2n }), (a, m) => {
    if (Z.gcd(a, m) === 1n) expect(Z.mod(a * Z.inverseMod(a, m), m)).toBe(1n);
    else expect(() => Z.inverseMod(a, m)).toThrow(RangeError);
  });
});

describe("rationals", () => {
  law("results are in lowest terms", rationals, rationals, (a, b) =>
    [Q.add(a, b), Q.multiply(a, b)].every((c) => c.denominator > 0n && Z.gcd(c.numerator, c.denominator) === 1n),
  );

  law("division undoes multiplication, and subtraction addition", rationals, rationals, (a, b) => {
    expect(Q.subtract(Q.add(a, b), b)).toEqual(a);
    if (!Q.isZero(b)) expect(Q.divide(Q.multiply(a, b), b)).toEqual(a);
  });

  law("sqrt finds the root of a square, and none of its double", rationals, (a) => {
    expect(Q.sqrt(Q.power(a, 2))).toEqual(Q.abs(a));
    if (!Q.isZero(a)) expect(Q.sqrt(Q.multiply(Q.of(2), Q.power(a, 2)))).toBeUndefined();
  });
});

describe("polynomials", () => {
  law("both operations commute and associate", polynomials, polynomials, polynomials, (a, b, c) => {
    for (const operate of [P.add, P.multiply]) {
      expect(operate(a, b)).toEqual(operate(b, a));
      expect(operate(operate(a, b), c)).toEqual(operate(a, operate(b, c)));
    }
  });

  law("multiplication distributes", polynomials, polynomials, polynomials, (a, b, c) => {
    expect(P.multiply(a, P.add(b, c))).toEqual(P.add(P.multiply(a, b), P.multiply(a, c)));
  });

  law("zero and one are neutral, and what cancels leaves no trace", polynomials, polynomials, (a, b) => {
    expect([P.add(a, P.ZERO), P.multiply(a, P.ONE), P.subtract(P.add(a, b), b)]).toEqual([a, a, a]);
    expect([P.multiply(a, P.ZERO), P.subtract(a, a)]).toEqual([P.ZERO, P.ZERO]);
  });

  law("equals means a zero difference", polynomials, polynomials, (a, b) => {
    expect(P.equals(a, b)).toBe(P.isZero(P.subtract(a, b)));
    expect(P.equals(a, P.add(a, b))).toBe(P.isZero(b));
  });

  law("a power is a repeated product", polynomials, fc.nat(5), (a, n) => {
    expect(P.power(a, n)).toEqual(P.product(new Array(n).fill(a)));
  });

  law("values at a point add and multiply", polynomials, polynomials, points, (a, b, point) => {
    expect(valueAt(P.add(a, b), point)).toEqual(Q.add(valueAt(a, point), valueAt(b, point)));
    expect(valueAt(P.multiply(a, b), point)).toEqual(Q.multiply(valueAt(a, point), valueAt(b, point)));
  });

  law("substitution agrees with evaluation", polynomials, polynomials, points, (a, b, point) => {
    const moved = new Map([...point, ["x", valueAt(b, point)]]);
    expect(valueAt(substitute(a, new Map([["x", b]])), point)).toEqual(valueAt(a, moved));
  });

  law("coefficients in a variable add back up", polynomials, (a) => {
    const y = P.variable("y");
    const parts = coefficientsIn(a, "y").map(({ power, coefficient }) => P.multiply(coefficient, P.power(y, power)));
    expect(P.sum(parts)).toEqual(a);
  });

  law("derivatives obey the product rule, and repeat", polynomials, polynomials, (a, b) => {
    const d = (p) => derivative(p, "x");
    expect(d(P.multiply(a, b))).toEqual(P.add(P.multiply(d(a), b), P.multiply(a, d(b))));
    expect(derivative(a, "x", 2)).toEqual(d(d(a)));
  });

  test("variables sort by their number, and different names never tie", () => {
    const sorted = ["X", "x", "x1", "x2", "x01", "x10", "x_1", "y"];
    expect(sorted.toReversed().sort(compareVariables)).toEqual(sorted);
  });
});

const long = fc.bigInt(-(2n ** 700n), 2n ** 700n);
const euclid = (a, b) => (b === 0n ? Z.abs(a) : euclid(b, a % b));
law("Lehmer's gcd is Euclid's", long, fc.bigInt(), long, (a, b, c) => Z.gcd(a * c, b * c) === euclid(a * c, b * c));

law(
  "division reconstructs the dividend, and leaves nothing more to divide",
  polynomials,
  polynomials,
  polynomials,
  (a, g, r) => {
    fc.pre(!P.isZero(g));
    const f = P.add(P.multiply(a, g), r);
    const { quotient, remainder } = divide(f, g, ["z", "x"]);
    expect(P.add(P.multiply(quotient, g), remainder)).toEqual(f);
    expect(divide(remainder, g, ["z", "x"]).quotient).toEqual(P.ZERO);
    expect(exactQuotient(f, g)).toEqual(P.isZero(remainder) ? quotient : undefined);
    expect(exactQuotient(P.multiply(a, g), g)).toEqual(a);
  },
);
