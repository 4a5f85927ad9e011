import fc from "fast-check";
import { expect, test } from "vitest";
import { divide, divides } from "../../src/algebra/division";
import { extendedGcd } from "../../src/algebra/euclid";
import { dividesMonomial } from "../../src/algebra/monomial";
import * as P from "../../src/algebra/polynomial";
import * as Q from "../../src/algebra/rational";
import { substitute } from "../../src/algebra/substitution";
import { elementaryBasis, symmetricReduction } from "../../src/algebra/symmetric";
import { arrange, polynomialText } from "../../src/syntax/print/text";
import { readStrict } from "../../src/syntax/strict/read";
import { hornerText } from "../../src/tasks/horner";
import { grade } from "../../src/tasks/registry";
import { polynomialsOver } from "../support/arbitraries";

const read = (text) => readStrict(text).value;
const XYZ = ["x", "y", "z"];
const polynomials = polynomialsOver(XYZ);
const univariate = polynomialsOver(["t"], { exponent: 5 });

test("the worked examples of appendix B", () => {
  expect(divide(read("x**2 + x*y"), read("x*y - 1"), ["x", "y"])).toEqual({
    quotient: P.ONE,
    remainder: read("x**2 + 1"),
  });
  expect(extendedGcd(read("x**3 - 1"), read("x**2 - 1"))).toEqual({ d: read("x - 1"), a: P.ONE, b: read("-x") });
  expect(symmetricReduction(read("x**3 + y**3"), ["x", "y"])).toEqual(read("e1**3 - 3*e1*e2"));
  const nested = "((3*y**2*z + 2*y*z)*x - 5*y**3*z + y**2 + 4*z)*x - 2*y**2*z + 3";
  expect(hornerText(read(nested), ["x"])).toBe(nested);
});

test("division gives back the dividend, with a reduced remainder, in any order", () =>
  fc.assert(
    fc.property(polynomials, polynomials, fc.shuffledSubarray(XYZ), (f, g, order) => {
      fc.pre(!P.isZero(g));
      const { quotient, remainder } = divide(f, g, order);
      expect(P.add(P.multiply(quotient, g), remainder)).toEqual(f);
      const { variables, terms } = arrange(g, order);
      const [leading] = P.termsOver(P.fromTerms(variables, [terms[0]]), XYZ);
      expect(P.termsOver(remainder, XYZ).some(({ exponents }) => dividesMonomial(leading.exponents, exponents))).toBe(
        false,
      );
    }),
  ));

test("the extended gcd is monic, divides both, and is a combination of them", () =>
  fc.assert(
    fc.property(univariate, univariate, univariate, (u, v, common) => {
      const [f, g] = [P.multiply(u, common), P.multiply(v, common)];
      const { d, a, b } = extendedGcd(f, g);
      expect(P.add(P.multiply(a, f), P.multiply(b, g))).toEqual(d);
      expect([divides(d, f), divides(d, g)]).toEqual([true, true]);
      expect(d.terms[0]?.coefficient).toEqual(P.isZero(f) && P.isZero(g) ? undefined : Q.ONE);
    }),
  ));

test("symmetric reduction undoes substitution", () =>
  fc.assert(
    fc.property(polynomialsOver(["e1", "e2", "e3"], { exponent: 2 }), (q) => {
      expect(symmetricReduction(substitute(q, elementaryBasis(XYZ)), ["z", "x", "y"])).toEqual(q);
    }),
  ));

test.each(["x**2*y + y**2*z + z**2*x", "x + y", "x + y + z + w", "x*y*z**2"])(
  "%s is not symmetric in x, y, z",
  (text) => {
    expect(symmetricReduction(read(text), XYZ)).toBeUndefined();
  },
);

test("Horner form is accepted for any order, even a partial one", () =>
  fc.assert(
    fc.property(polynomials, fc.shuffledSubarray(XYZ), (p, order) => {
      const problem = { polynomial: polynomialText(p), order };
      expect(grade({ task: "horner", problem }, `<<<${hornerText(p, order)}>>>`).failed).toBeUndefined();
    }),
  ));
