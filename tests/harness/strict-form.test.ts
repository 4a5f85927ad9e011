import fc from "fast-check";
import { expect, test } from "vitest";
import * as P from "../../src/algebra/polynomial";
import { strictForm } from "../../src/harness/strict-form";
import { polynomialLatex, powerLatex } from "../../src/syntax/print/latex";
import { readStrict } from "../../src/syntax/strict/read";
import { polynomialsOver } from "../support/arbitraries";

const sos = (polynomial) => ({ task: "sos", problem: { polynomial } });
const XY = sos("x**2 + y**2");

test.each([
  ["(x² + xy)² + 2(x − y)²", "(x**2 + x*y)**2 + 2*(x - y)**2"],
  ["(x^2 + xy)^2", "(x**2 + x*y)**2"],
  ["0.5x - 0.25^2 y/0.5", "1/2*x - (1/4)**2*y/(1/2)"],
  ["-2x(y + 1)", "-2*x*(y + 1)"],
  ["2\\left(x - y\\right)^2", "2*(x - y)**2"],
  ["x + x + 0y", "x + x + 0*y"],
])("%s is rewritten in the form that it has", (typed, strict) => {
  expect(strictForm(typed, XY)?.text).toBe(strict);
});

test("strict text stays as it is, and so do the problem's own words", () => {
  for (const text of ["x^2+ 2*x*y", "w^2", "foo^2"]) expect(strictForm(text, XY)?.text).toBe(text);
  expect(strictForm("xy^2", sos("xy**2 + x + y"))?.text).toBe("xy^2");
  expect(strictForm("2foo x", sos("foo**2 + x**2"))?.text).toBe("2*foo*x");
  const symmetric = { task: "symmetric", problem: { polynomial: "x + y", variables: ["x", "y"] } };
  expect(strictForm("3e1 - 2e2", symmetric)?.text).toBe("3*e1 - 2*e2");
});

const RELATIONS = ["≥", "=", "<", "⩾", "≦", "＝", "\\equiv", "\\le", "\\geq"].map((sign) => `2x ${sign} y`);

test.each(["", "2x +", "(x + 1)2", "(√2 x)^2", "f = 2x", "x = 2y", "p := 2x", ...RELATIONS])(
  "%j is not guessed at",
  (text) => {
    expect(strictForm(text, XY)).toBeUndefined();
  },
);

test.each([
  ["f", "x**2 + y**2"],
  ["f - (x + y)^2", "(x**2 + y**2) - (x + y)^2"],
  ["2f − xy", "2*(x**2 + y**2) - x*y"],
  ["f(x, y) - x^2", "(x**2 + y**2) - x^2"],
  ["f(y, x) - x^2", undefined],
  ["f(0, y)", undefined],
  ["f(x)", undefined],
])("in a call, %s is %s", (typed, strict) => {
  expect(strictForm(typed, XY, "call")?.text.replace(/\s+/g, " ")).toBe(strict);
});

test("f stays a variable where the problem has one", () => {
  expect(strictForm("f - 1", sos("f**2"), "call").text).toBe("f - 1");
});

test.each(["f = x² + y² ≥ 0", "x² + y² = f", "f(x, y) = x^2 + y^2", "x^2 + y^2 \\ge 0", "y^2 + x x = x^2 + y^2 >= 0"])(
  "the answer %s is read as on Check",
  (typed) => {
    expect(strictForm(typed, XY, "answer")?.text).toBe("x**2 + y**2");
  },
);

test("rewriting keeps the value", () => {
  const polynomials = polynomialsOver(["x", "y"]);
  fc.assert(
    fc.property(polynomials, polynomials, (p, q) => {
      const { text } = strictForm(`${polynomialLatex(p)} - ${powerLatex(q, 2)}`, XY);
      expect(P.equals(readStrict(text).value, P.subtract(p, P.power(q, 2)))).toBe(true);
    }),
  );
});
