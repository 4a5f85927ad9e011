import { describe, expect, test } from "vitest";
import { readClaim } from "../../src/proving/claim";
import { polynomialText } from "../../src/syntax/print/text";

const SIGNS = { 2: "=", 4: ">", 5: "!=", 6: ">=" };

function read(polynomial, more = {}) {
  const reading = readClaim({ polynomial, ...more });
  if (!reading.ok) {
    const { reason, span } = reading.refusal;
    return { reason, at: { polynomial, ...more }[reading.box].slice(span.start, span.end) };
  }
  const { f, hypotheses } = reading.value;
  return { f: polynomialText(f), given: hypotheses.map((h) => `${polynomialText(h.polynomial)} ${SIGNS[h.signs]} 0`) };
}

test.each([
  ["2xy + x y + 2(x - y)", "3*x*y + 2*x - 2*y"],
  ["-x^2", "-x**2"],
  ["x^2^3", "x**8"],
  ["x^2y^3", "x**2*y**3"],
  ["2^-1 x", "x/2"],
  ["1/2x", "x/2"],
  ["x - -y + - -x", "2*x + y"],
  ["x1 x_1 x_{1} x₁ x[1] x^1", "x*x1**5"],
  ["x^2_1 + x^{2}_{1} + x²₁", "3*x1**2"],
  ["a_{1,2} a[1, 2] a1_2^1", "a1_2**3"],
  ["x_ay_b", "x_a*y_b"],
  ["0.25x + .5 + 2.*y + 1E3z", "x/4 + 2*y + 1000*z + 1/2"],
  ["1//2 + Rational(1, 3) + sp.Rational(1,6)", "1"],
  ["[x + {y}]^2", "x**2 + 2*x*y + y**2"],
  ["\\frac12x + \\dfrac{y}{3} + \\frac a2 + \\tfrac{b^1}4", "a/2 + b/4 + x/2 + y/3"],
  ["\\frac{1}{2}^2", "1/4"],
  ["$\\bigl( x \\cdot y \\bigr)\\,\\!^{2}$", "x**2*y**2"],
  ["\\left\\{ x \\times 2 \\right\\}", "2*x"],
  ["\\begin{align*} f &= x^2 \\\\ &\\quad + y^2 \\tag{1} \\end{align*}", "x**2 + y**2"],
  ["alpha \\alpha α + \\beta_1", "alpha**3 + beta1"],
  ["\\varphi - \\phi", "-phi + varphi"],
  ["x² − ½·y × z – 1", "x**2 - y*z/2 - 1"],
  ["\ufeffx\u00a0+\u2009y\u200b\t", "x + y"],
  ["𝑥² + 2𝑥𝑦₁", "x**2 + 2*x*y1"],
  ["（ｘ＋１）＾２", "x**2 + 2*x + 1"],
  ["x^2 + \\\n y^2", "x**2 + y**2"],
  ["\\sum_{cyc} a^2 b - abc", "a**2*b - a*b*c + a*c**2 + b**2*c"],
  ["f(a, b, c) = \\sum_{\\text{sym}} ab", "2*a*b + 2*a*c + 2*b*c"],
  ["p(b, a, c) = \\sum\\limits_{\\mathrm{cyc}} a^2 b", "a**2*b + a*c**2 + b**2*c"],
  ["f(a,b,c) = ∏_{cyc} a", "a*b*c"],
  ["sqrt(9/4) x", "3*x/2"],
  ["expr = x^2;", "x**2"],
  ["my_poly := x^2:", "x**2"],
  ["P_{4}(x) = x^4.", "x**4"],
  ["p(foo, bar) = 2foo bar + foobar", "3*bar*foo"],
  ["f(E, I) = EI", "E*I"],
  ["x^2 \\geq 2x - 1", "x**2 - 2*x + 1"],
  ["2x - 1 ⩽ x^2", "x**2 - 2*x + 1"],
  ["e^2+4e+1", "e**2 + 4*e + 1"],
  ["4e-1", "2/5"],
  ["x(1)^2 + x[[2]]", "x1**2 + x2"],
  ["{x^2 \\over 2}", "x**2/2"],
  ["e1^2 + 2e1+1", "e1**2 + 2*e1 + 1"],
])("%s reads as %s", (text, expected) => {
  expect(read(text)).toMatchObject({ f: expected });
});

test.each([
  ["sin(x)^2", "not-polynomial", "sin"],
  ["2xsiny", "not-polynomial", "xsiny"],

  ["𝑠𝑖𝑛 𝑥", "not-polynomial", "𝑠𝑖𝑛"],
  ["\\log x", "not-polynomial", "\\log"],

  ["x^y", "not-polynomial", "y"],

  ["x/(1 - 1)", "not-polynomial", "/(1 - 1)"],

  ["\\pi x^2", "irrational", "\\pi"],
  ["I^2", "irrational", "I"],
  ["sqrt(-1)^2", "irrational", "sqrt(-1)"],

  ["(x + 1", "syntax", "("],
  ["x + 1)", "syntax", ")"],
  ["(x + 1]", "syntax", "]"],
  ["x +", "syntax", "+"],
  ["x +* 1", "syntax", "*"],
  ["0,5x", "syntax", ","],
  ["1 000x", "syntax", "000"],

  ["х^2", "syntax", "х"],

  ["\\sum_{i=1}^3 x", "syntax", "\\sum"],
  ["\\href{x}{y}", "syntax", "\\href"],
  [" \n", "empty", " \n"],
  ["1e99999999", "too-large", "1e99999999"],
  ["f(a,b,c,d,e,g,h,i,j) = \\sum_{sym} ab", "too-large", "\\sum_{sym} ab"],
])("%j is refused as %s at %j", (text, reason, at) => {
  expect(read(text)).toEqual({ reason, at });
});

test("a variable e in the claim or its assumptions turns scientific notation off", () => {
  expect(read("4e+1", { given: "e >= 0" }).f).toBe("4*e + 1");
});

test("a name made of variables is no label", () => {
  expect(read("xy = (x + y)^2").f).toBe("x*y");
  expect(read("y = x^2").f).toBe("x**2");
});

test.each([
  "Let x be a positive real number. Prove that x^3 ≥ 0.",
  "If x > 0, then x^3 ≥ 0",
  "x^3 ≥ 0 for all positive x",
  "x^3 \\ge 0 \\quad (x > 0).",
  "x^3 ≥ 0 (for x positive)",
])("%j is parted into what is given and the goal", (statement) => {
  expect(read(statement)).toEqual({ f: "x**3", given: ["x > 0"] });
});

test.each([
  ["x^2 ≥ 0 for all positive integers x", "integers"],
  ["x^3 ≥ 0 if x > 1 or x = 0", "or"],
  ["x^3 ≥ 0 (equality at x = 0)", "equality"],
])("in %j, the word %j is named", (statement, at) => {
  expect(read(statement)).toEqual({ reason: "syntax", at });
});

test.each([
  ["x^2 + 1.0f-3"],
  ["x^2 + 1d-3"],
  ["(x + 2j)**2"],
  ["x^2 + 0.(3)"],
  ["ℕ^2"],
  ["If x > 0, x^3 ≥ x^2, x^4 ≥ x^3"],
  ["b^2 ≤ 4ac", "for all x, ax^2 + bx + c ≥ 0"],
  ["xy ≥ 0", "y ≥ 0 for x > 0"],
])("%j given %j is not read", (polynomial, given) => {
  expect(read(polynomial, { given }).f).toBeUndefined();
});

test.each([
  ["c^2 + 2d-3"],
  ["f(j) = 2j + 1"],
  ["j^2 + 2j"],
  ["If a > 0, b > 0, a + b > 0"],
  ["For a > 0, ab = 1, a + b ≥ 2"],
  ["a + b", "ab ≥ 1 for a, b > 0"],
])("%j given %j is read", (polynomial, given) => {
  expect(read(polynomial, { given }).f).toBeDefined();
});

describe("assumptions", () => {
  test.each([
    ["a, b, c ≥ 0", ["a >= 0", "b >= 0", "c >= 0"]],
    ["a + b + c = 1", ["a + b + c - 1 = 0"]],
    ["0 ≤ x ≤ 1", ["x >= 0", "-x + 1 >= 0"]],
    ["a, b > 0, ab = 1", ["a > 0", "b > 0", "a*b - 1 = 0"]],
    ["a + b = 1, a, b \\ge 0", ["a + b - 1 = 0", "a >= 0", "b >= 0"]],
    ["$a \\ge 0$ and $b \\le 1$.", ["a >= 0", "-b + 1 >= 0"]],
    ["a ≥ b ≥ 0\ns = a + b", ["a - b >= 0", "b >= 0", "-a - b + s = 0"]],
    ["a ≥ b, c ≥ 0", ["a - b >= 0", "c >= 0"]],
    ["0 ≤ a, b", ["a >= 0", "b >= 0"]],
    ["0 ≤ a, b ≤ 1", ["a >= 0", "b >= 0", "-a + 1 >= 0", "-b + 1 >= 0"]],
    ["0 ≤ a; b ≤ 1", ["a >= 0", "-b + 1 >= 0"]],
    ["x, y \\in [0, 1)", ["x >= 0", "y >= 0", "-x + 1 > 0", "-y + 1 > 0"]],
    ["x ≠ 0", ["x != 0"]],
    [
      "a, b, c are the sides of a triangle",
      ["a > 0", "b > 0", "c > 0", "-a + b + c > 0", "a - b + c > 0", "a + b - c > 0"],
    ],
  ])("%j", (given, expected) => {
    expect(read("x", { given }).given).toEqual(expected);
  });

  test.each(["a, b", "a ≥", "x ≥ 0,5", "x ≥ 0, y", "x ∈ Z", "x ∈ [0, 1], y"])("%j is refused", (given) => {
    expect(read("x", { given }).reason).toBe("syntax");
  });
});
