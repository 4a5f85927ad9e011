import { describe, expect, test } from "vitest";
import { reportOn } from "../../src/explain/report";

const r = String.raw;
const F = "a^2 + b^2 + c^2 - ab - bc - ca";
const SQUARES = "(a - b)^2/2 + (b - c)^2/2 + (c - a)^2/2";
const G = "x^2 - 2xy + 3y^2";
const G_SQUARES = "(x - y)^2 + 2y^2";

function expectClean(submission) {
  expect(reportOn(submission)).toEqual({ verdict: "accepted" });
}

describe("a polynomial, as it is copied", () => {
  test.each([
    r`\begin{equation}\label{eq:f} f(a,b,c) = a^{2}+b^{2}+c^{2}-ab-bc-ca. \end{equation}`,
    r`\begin{alignat}{2} a^2+b^2+c^2 &\geqslant ab+bc+ca \end{alignat}`,
    r`\begin{array}{rl} F &= a^2+b^2+c^2 \\[2pt] &\phantom{=} -ab-bc-ca \end{array}`,
    r`\begin{aligned}[t] a^2+b^2+c^2 &- ab \\ &{}- bc-ca \end{aligned}`,
    r`{\displaystyle a^{2}+b^{2}+c^{2}\geq ab+bc+ca}`,
    r`\[ \boxed{P(a,b,c) = a^2+b^2+c^2-ab-bc-ca} \]`,
    r`Prove that $a^2+b^2+c^2\ge ab+bc+ca$ for all real numbers $a$, $b$ and $c$.`,
    r`a^2+b^2+c^2 \geq ab+bc+ca, \quad \forall a,b,c \in \mathbb{R}`,
    r`a^2+b^2+c^2 \geq ab+bc+ca \quad \text{for all } a, b, c \in \mathbb{R}.`,
    r`p(\mathbf{v}) = a^2+b^2+c^2-ab-bc-ca`,
    r`[tex]a^2+b^2+c^2\ge ab+bc+ca[/tex]`,
    r`\text{LHS} - \text{RHS} = a^2+b^2+c^2-ab-bc-ca`,
    r`\mathcal{F}(a,b,c) \coloneqq \sum_{\rm cyc} (a^2 - ab)`,
    r`f\left(a,b,c\right)=\sum\nolimits_{cyc}a^2-\frac12\sum_{sym}ab`,
    r`f(a,b,c) = \displaystyle\sum_\text{cyc} a(a-b)`,
    r`f(a,b,c) = \sum_{\text{cyclic}}^{} a(a-b)`,
    r`{{a}^{2}}+{{b}^{2}}+{{c}^{2}}\ge ab+bc+ca`,
    "f(a,b,c) = ∑a² − ∑ab",
    "f(a,b,c) = ∑cyc a(a − b)",
    "f(a,b,c) = sum_cyc a(a-b)",
    "f(a,b,c)=∑_cyc▒〖a(a-b)〗",
    "𝑎² + 𝑏² + 𝑐² ≥ 𝑎𝑏 + 𝑏𝑐 + 𝑐𝑎",
    "a²+b²+c²≧ab+bc+ca ∀a,b,c∈ℝ",
    "ab+bc+ca ≤ a²+b²+c²。",
    "Let f = a^2 + b^2 + c^2 – ab – bc – ca.",
    "```python\nf = a**2 + b**2 + c**2 - a*b - b*c - c*a\n```",
  ])("%s", (polynomial) => expectClean({ polynomial, certificate: SQUARES }));

  test.each([
    ">>> f = x**2 - 2*x*y + 3*y**2",
    "Out[3]: x**2 - 2*x*y + 3*y**2",
    "sage: x^2 - 2*x*y + 3*y^2",
    "julia> p = x^2 - 2x*y + 3y^2",
    "(1//1)*x^2 - 2//1*x*y + 3.0y²",
    "1.0 x² - 2.0 xy + 3.0 y²",
    "> f := x^2 - 2*x*y + 3*y^2;",
    "f := (x, y) -> x^2 - 2*x*y + 3*y^2:",
    "In[1]:= f[x_, y_] := x^2 - 2 x y + 3 y^2",
    "Out[2]= 1. x^2 - 2. x y + 3. y^2",
    ">> f = @(x,y) x.^2 - 2.*x.*y + 3*y.^2;",
    "ans =\n\nx^2 - 2*x*y + 3*y^2\n",
    "i3 : f = x^2-2*x*y+3*y^2",
    "o3 = x^2-2*x*y+3*y^2",
    "(%o1) x^2-2*x*y+3*y^2",
    "1.00000000000000*x**2 - 2.0e0*x*y + 3E+0*y**2",
    "x^(2)-2∗x∗y+3⋅y^(2)",
    "x\u2062x^1 - 2\u2062x\u2062y + 3y^2",
    r`x^{2} - 2 \, x y + 3 \, y^{2}`,
    r`{x}^{2}-2\,{\it x}\,y+3\,{y}^{2}`,
    r`\(x^2 + 3y^2 \geq 2xy\)`,
    r`\mathrm{x}^2 - 2\mathrm{x}y + 3y^2\,,`,
    "`x^2 - 2xy + 3y^2 >= 0`",
    "0 <= x^2 - 2xy + 3y^2",
    "q(x, y) == x^2 - 2yx + 3y^2",
    "p_1(x,y) := x^2 - 2xy + 3y^2",
    "Δ = x^2 - 2xy + 3y^2",
  ])("%j", (polynomial) => expectClean({ polynomial, certificate: G_SQUARES }));
});

describe("a certificate, as it is copied", () => {
  test.each([
    r`\tfrac12\bigl[(a-b)^2+(b-c)^2+(c-a)^2\bigr] \geq 0. \qed`,
    r`\frac{(a-b)^2+(b-c)^2+(c-a)^2}{2}\ge0\;\blacksquare`,
    r`\iff \frac{1}{2}\sum (a-b)^2 \ge 0`,
    r`\sum_{cyc}\frac{(a-b)^2}{2}`,
    r`\frac12 \sum _ {  \text {cyc }  } (a-b)^2`,
    r`\frac14\sum_{sym}(a-b)^2`,
    r`\sum_{cyc}\left(\frac{a-b}{\sqrt2}\right)^2`,
    r`\nicefrac{1}{2}\Big\{(a-b)^2+(b-c)^2+(c-a)^2\Big\}`,
    r`\left(a-\frac{b+c}2\right)^2+\left(\frac{\sqrt3}2(b-c)\right)^2`,
    r`\left(a-\frac b2-\frac c2\right)^{\!2}+\frac34\left(b-c\right)^{\!2}`,
    r`\left(a-\frac{b+c}2\right)^2+\left(\sqrt{\frac34}\,b-\sqrt{0.75}\,c\right)^2`,
    r`f &= \frac12(a-b)^2 \\ &\quad {}+ \frac12(b-c)^2 \nonumber\\ &\quad + \frac12(c-a)^2`,
    r`= \boxed{\frac12 \sum_{cyc} (a-b)^2}`,
    "LHS - RHS = ½∑(a−b)² ≥ 0 ∎",
    "a²+b²+c²−ab−bc−ca = ½[(a−b)²+(b−c)²+(c−a)²] ⩾ 0",
    "0 ≤ (a-b)^2/2 + (b-c)^2/2 + (c-a)^2/2",
    "(a-b)^2/2 +\n(b-c)^2/2 +\n(c-a)^2/2",
    "½(a-b)²;\n\n½(b-c)²;\n\n½(c-a)².",
    "0.5(a-b)^2\r\n0.5(b-c)^2\r\n0.5(c-a)^2 >= 0\r\n",
    "\\frac12(a-b)^2 \\\\\n\\frac12(b-c)^2 \\\\\n\\frac12(c-a)^2",
    "(2a-b-c)^2/4 + 3(b-c)(b-c)/4",
    "1/4 (2 a - b - c)^2 + 3/4 (b - c)^2",
    "(a - 0.5b - .5c)^2 + 75E-2(b-c)^2",
  ])("%j", (certificate) => expectClean({ polynomial: F, certificate }));

  test.each([
    "(x - y)**2 + (sqrt(2)*y)**2",
    "(x - y)**2 + S(4)/2*y**2",
    "(x - y)**2 + Integer(2)*y**2",
    "(x - y)^2 + QQ(2)*y^2",
    "(x - y)^2 + (Sqrt[2] y)^2",
    "(x - y)^2 + (2^(1/2)*y)^2",
    "(x - y)^2 + (sqrt2 y)^2",
    "(x - y)^2 + (y√2)^2",
    "(x - y).^2 + 2.*y.^2",
    "(2//1)*(y)^2 + (1//1)*(-x + y)^2",
    "(1)*(x-y)^2 + (2)*(y)^2",
    "〖(x-y)〗^2+2y^2",
    "(x−y)²+y²+y²",
    "1.(x - y)^2 + 2.y^2",
    "-(-2)y^2 + (y - x)^2",
    "+ (x - y)^2\n+ 2y^2",
    "sos = (x - y)^2 + 2y^2",
    r`(x-y)^2 + 2\cdot y^2 \tag{*}`,
    r`\color{red}(x-y)^2 + 2\times y^2`,
    r`(x-y)^2 + \left(2^{\frac12}y\right)^2`,
  ])("%j", (certificate) => expectClean({ polynomial: G, certificate }));
});

test.each([
  [r`{x}_{1}^{2} - 2{{x}_{1}}{{x}_{2}} + x_2^2`, "(x1 - x2)^2"],
  [r`\mathit{x}_1^2 + x_{10}^2`, "x[1]^2 + x₁₀²"],
  ["x_0^2+2*x_0*x_1+x_1^2", "(x0+x1)^2"],
  [r`\lambda^2-2\lambda\mu+\mu^2`, "(lambda - µ)^2"],
  [r`\theta_1^2 + \Delta^2`, "θ₁² + ∆²"],
  ["f(u1, speed) = u1^2 + speed^2", "speed^2 + u_1^2"],
  ["(a^2+b^2)(c^2+d^2) ≥ (ac+bd)^2", "(ad-bc)^2"],
  ["a^2+b^2+c^2+d^2+e^2 ≥ a(b+c+d+e)", "(a/2-b)^2+(a/2-c)^2+(a/2-d)^2+(a/2-e)^2"],
  ["e^2+4e+4", "(e+2)^2"],
  ["x^4+y^4 ≥ x^3y+xy^3", "(x-y)^2((x+y/2)^2+3/4y^2)"],
  ["(x^2+1)(y^2+1)(z^2+1)", "(x^2+1)(y^2+1)(z^2+1)"],
  [r`x^2+2x+2 = (x+1)^2+1 \geq 0`, ""],
  ["p(x) = x^2+2x+2 = (x+1)^2+1", ""],
  ["", "f = x^2+2x+2\n  = (x+1)^2+1"],
  ["x^2+2x+2 =\n(x+1)^2\n1", ""],
])("%j with %j", (polynomial, certificate) => expectClean({ polynomial, certificate }));

test.each([
  "a, b, c are positive real numbers",
  "a, b, c nonnegative",
  r`a,b,c \in \mathbb{R}^+`,
  r`a,b,c \in \mathbb{R}_{\geq 0}`,
  r`a,b,c \in [0, \infty)`,
  "a, b, c ∈ ℝ₊",
  "a, b, c ∈ ℝ, a ≥ 0, b ≥ 0, c ≥ 0",
  r`a \ge 0 \quad b \ge 0 \text{ and } c \ge 0`,
  r`a,\quad b,\quad c > 0`,
  "a >= 0 && b >= 0 && c >= 0",
  "0 ≤ a, b, c, a + b + c ≤ 9",
  "a>0,b>0,0<3c",
])("given %s", (given) =>
  expectClean({ polynomial: r`\sum_{cyc} a^3 ≥ 3\prod_{cyc} a`, certificate: `(a + b + c)(${SQUARES})`, given }),
);

test.each([
  ["Suppose that x^2", "x^2", /only says what is assumed/],
  ["5 more", "more", /word/],
  ["expand((x+1)**2)", "expand", /expression alone/],
  ["Poly(x**2, x, domain='ZZ')", "Poly", /expression alone/],
  ["Subscript[x, 1]^2", "Subscript", /expression alone/],
  ["Sin[x]^2", "Sin", /function/],

  [r`x^2 \ge 0 \iff x^4 \ge 0`, r`\iff`, /can't stand here/],
  [r`x_1^2 + \cdots + x_n^2`, r`\cdots`, /every term/],

  ["x'^2", "'", /prime/],
  ["x²^3", "²", /brackets/],

  ["1,000x^2", ",", /comma/],
  ["x^2 ± y", "±", /can't be read/],
])("%s is refused at %s", (polynomial, place, cause) => {
  const { verdict, at, message } = reportOn({ polynomial, certificate: "1" });
  expect([verdict, polynomial.slice(at.start, at.end)]).toEqual(["unreadable", place]);
  expect(message).toMatch(cause);
});
