import { describe, expect, test } from "vitest";
import { reportOn } from "../../src/explain/report";

const r = String.raw;

describe("text that has two readings, or none", () => {
  test.each([
    ["x^2 -\n- 2xy + y^2", /one minus sign or two/],
    [r`x^2 - \\ &\quad - 2xy`, /one minus sign or two/],
    ["x²⁺¹", /one number/],
    ["x^2³", /brackets/],
    ["② x^2", /②/],
    ["ⅈ^2", /can't name a variable/],
    ["xᶻ", /can't name a variable/],
    ["Pi^2", /constant π/],
    ["x^2y \u00ad xy", /U\+00AD/],
    ["x^2 + x^4 ...", /every term/],
    ["(a + b).2", /dot/],
    [r`\begin{vmatrix} a & -b \\ -b & a \end{vmatrix}`, /environments/],
    [r`x^2 \\geq 0`, /one backslash/],
    ["frac{1}{2} x^2", /one backslash/],
    ["x^2 % the square", /comments/],
    [r`x^3 \quad (x \ge 0)`, /under Given/],
    ["x^3 ≥ 0, x ≥ 0", /under Given/],
    ["x\n2 + y\n2", /exponent/],
    ["    3\n-2*w", /two dimensions/],
    ["      2    2\no3 = x  + y", /two dimensions/],
    ["t\n-\n3", /two dimensions/],
    ["x^2\ry^2", /two lines/],
    ["x^2 \\\ny^2", /two lines/],
  ])("%j is refused", (polynomial, cause) => {
    expect(reportOn({ polynomial, certificate: "1" })).toMatchObject({
      verdict: "unreadable",
      message: expect.stringMatching(cause),
    });
  });

  test.each([
    ["(2) x^2 + y^2", " x^2 + y^2", "(2) *x^2 + y^2"],
    ["x^2 + 1   (2)", "x^2 + 1   ", "x^2 + 1   *(2)"],
    ["f(x)^2", "f*(x)^2"],
    ["x^{(2)}", "x^{2}", "x_{2}"],
    ["m_ab^2", "m_a b^2", "m_{ab}^2"],
    ["m^2 + u^2 - 2mu", "m^2 + u^2 - 2m*u", "m^2 + u^2 - 2μ"],
    ["2e1 + x^2", "(2*10^(1)) + x^2", "2*e1 + x^2"],
    ["x^2 -- y", "x^2 - y", "x^2 + y"],
    ["x2 + y2", "x^2 + y^2", "x_2 + y_2"],
    [r`x^3 \qquad x \ge 0`, r`x^3 \qquad \cdot x \ge 0`],
    ["ab = a^2 + 1", " a^2 + 1", "a*b = a^2 + 1"],
    [r`f(a, b, c) = \sum_{cyc} a^2 - ab`, r`f(a, b, c) = \sum_{cyc} (a^2 - ab)`, r`f(a, b, c) = \sum_{cyc} (a^2) - ab`],
  ])("%j is offered in each reading", (polynomial, ...texts) => {
    const { verdict, reason, readings } = reportOn({ polynomial, certificate: "1" });
    expect([verdict, reason, readings.map(({ text }) => text)]).toEqual(["unreadable", "ambiguous", texts]);
  });

  test.each([
    "a2b",
    "(x + 1)2",
    "x^2/2y",
    r`2\frac12`,
    "2½",
    "xx",
    "Poly",
    "x^2\ny^2",
    "e^2 + 4e+1",
    "(x + iy)^2",
    r`\sum a^2 \ge k\sum ab`,
    r`\mathbf{x}_1^2`,
  ])("%j is ambiguous, and no reading on offer is", (polynomial) => {
    const { reason, readings = [] } = reportOn({ polynomial, certificate: "1" });
    expect(reason).toBe("ambiguous");
    for (const { text } of readings)
      expect(reportOn({ polynomial: text, certificate: "1" }).reason, text).toBeUndefined();
  });
});

test.each([
  [r`x^2 \\* + y^2`, "x^2 + y^2"],
  [r`x^2 + \\[1cm] y^2 \\[-.5em] + 1`, "x^2 + y^2 + 1"],
  [r`\begin{alignedat}[t]{2} x^2 \end{alignedat}`, "x^2"],
  ["x^2 + y^2", "x^2\ry^2"],
  ["x^2 + y^2", "x^2 \\\r\ny^2"],
  [r`x^2 + {} \\ y^2`, "x^2 + y^2"],
  ["xᵢⱼ^2", "x_{ij}^2"],
  [r`f(a, b, c) = k^2\sum_{cyc} a^2`, "k^2(a^2 + b^2 + c^2)"],
  [r`f(a, b, c) = \prod a^2 \sum a^2`, "a^2b^2c^2(a^2 + b^2 + c^2)"],
  [r`f(a, b, c) = \prod a^2 \cdot \prod b^2`, "(abc)^4"],
  ["2x ≤ x^2 + 1", "RHS - LHS = (x - 1)^2"],
  ["p(x) = x^2", "2p(x) = 2x^2"],
])("%j is verified by %j", (polynomial, certificate) => {
  expect(reportOn({ polynomial, certificate })).toEqual({ verdict: "accepted" });
});

test.each(["x_1x_2 = x_1^2 + x_2^2", "x1x2 = x1^2 + x2^2", "αβ = α^2 + β^2"])("%s has no label", (polynomial) => {
  expect(reportOn({ polynomial, certificate: "" }).verdict).toBe("identity");
});

describe("assumptions", () => {
  // Each polynomial is negative somewhere under the assumptions as they are meant.
  test.each([
    ["c", "a + b ≥ c, a ≥ 0"],
    ["c", "a + b ≥ c, a, b ≥ 0"],
    ["-x", "0 ≤ x, y ≤ 0"],
    ["-1", "1 ≤ x, y ≤ 0", "(x - 1) + (-x)"],
    ["z - x", "0 ≤ x ≤ y, z ≤ 1"],
    ["x", "x ~= 0"],
    ["a - bc", "a ≥ b c ≥ d"],
    ["a - bc", "a >= b & c >= d"],
    ["-x", "x ≤ 1 -1 ≤ y"],
    ["-b", "a + b = 1 a, b ≥ 0"],
    ["ab", "0 ≤ c, a b ≥ 0"],
    ["a - c", "c ≤ 1. a, b ≥ 0"],
    ["d", "a ≥ c, d, ab, cd ≥ 0"],
    ["x - 2", r`x ≥ y \quad (2)`],
    ["x - y", "x ≥ -1, y"],
    ["a", "a, b, a + b = 1"],
    ["x - y", "x, y = a, b"],
    ["b + c - 1", "0 ≤ a + b, b + c, a + b + c = 1"],
    ["c - 1", r`a + b \quad + c = 1`],
    ["y", "1 ≥ x.y ≥ 0"],
    ["1 - 5x", "0 ≤ 0,5x ≤ 1"],
    ["-a", "- a ≥ 0\n- b ≥ 0"],
  ])("%s does not follow from %j", (polynomial, given, certificate = `(${polynomial})`) => {
    expect(reportOn({ polynomial, certificate, given }).verdict).not.toBe("accepted");
  });

  test.each([
    ["-x", "x ∈ (-∞, 0]"],
    ["x", "0 ≤ x < ∞"],
    ["1 - x", "x in [0, 1]"],
    ["x", "x, y are all positive"],
    ["x", "x is strictly positive"],
    ["x^2", r`x \in (-\infty, \infty)`],
    ["x - 1", "x~=~1"],
    ["a", "a + b > c, b + c > a, c + a > b, a, b, c > 0"],
    ["x", r`\begin{cases} x \ge 0 \\ y \ge 0 \end{cases}`],
  ])("%s follows from %j", (polynomial, given) => {
    expect(reportOn({ polynomial, certificate: `(${polynomial})`, given })).toEqual({ verdict: "accepted" });
  });

  test.each([
    ["x", "y ≤ 2,5x ≤ z", /decimal/],
    ["a", "a ≥ b c, c + d ≥ 0", /This space/],
    ["a", "a + b = 1 c + d, c ≥ 0", /This space/],
    ["a", "0 ≤ a, a + b c ≥ 1", /This space/],
    ["a + b + c", r`a, b, c, d ≥ 0, \sum a = 1`, /which variables/],
  ])("%s given %j is ambiguous", (polynomial, given, cause) => {
    expect(reportOn({ polynomial, certificate: "1", given })).toMatchObject({
      reason: "ambiguous",
      message: expect.stringMatching(cause),
      at: { in: "given" },
    });
  });
});
