const r = String.raw;
const POSITIVE = "a, b, c > 0";
const NONNEGATIVE = "a, b, c >= 0";
const SCHUR = "a(a-b)(a-c) + b(b-c)(b-a) + c(c-a)(c-b) >= 0";
const NESBITT = "a/(b+c) + b/(c+a) + c/(a+b) >= 3/2";

const submissions = (rows) =>
  rows.map(([polynomial, given, certificate, ...rest]) => ({ polynomial, given, certificate, rest }));

/** Right proofs of classical inequalities, in many wordings. */
export const TEXTBOOK = submissions([
  [
    "abc >= (a+b-c)(b+c-a)(c+a-b)",
    "a, b, c are the sides of a triangle",
    "a^2 >= a^2 - (b-c)^2 = (a+b-c)(a-b+c), and similarly. Multiply, and take square roots.",
  ],
  ["a + b <= 1 + ab", "0 <= a, b <= 1", "f = (1 - a)(1 - b), which is nonnegative because each factor lies in [0, 1]."],
  [
    "sqrt(2a^2 + 2b^2) >= a + b",
    "",
    "If a + b < 0 there is nothing to prove. Otherwise square both sides to get 2a^2 + 2b^2 >= (a + b)^2.",
  ],
  ["x^4 - x + 1/2 > 0", "", "f = (x^2 - 1/2)^2 + (x - 1/2)^2. The squares cannot vanish simultaneously."],
  ["a^5 + b^5 >= a^3b^2 + a^2b^3", "a, b >= 0", "f = (a^2 - b^2)(a^3 - b^3). Both factors have the same sign."],
  ["x^4 - x + 1 > 0", "", "If x <= 1, write it as x^4 + (1 - x) > 0. If x > 1, write it as x(x^3 - 1) + 1 > 0."],
  ["8 <= (1+a)(1+b)(1+c)", "a, b, c > 0; abc = 1", "1 + a >= 2sqrt(a) etc. So the product is at least 8sqrt(abc) = 8."],
  ["a^3 + b^3 + c^3 >= 3abc", NONNEGATIVE, "This is AM-GM."],
  ["x^4 - x + 1/2 > 0", "", "f = (x^2 - 1/2)^2 + (x - 1/2)^2 > 0, as the two squares cannot vanish at the same time."],
  [
    "x^4 - x + 1 > 0",
    "",
    "We distinguish two cases.\n(i) x >= 1. Then f = x(x^3-1) + 1 > 0.\n(ii) x < 1. Then f = x^4 + (1-x) > 0.",
  ],
  ["x^4 - x + 1 > 0", "", "There are two cases:\n1) x >= 1: f = x(x^3-1) + 1 > 0.\n2) x < 1: f = x^4 + (1-x) > 0."],
  // Asides
  ["x + 1/x >= 2", "x > 0", "Let's compute the difference: x + 1/x - 2 = (x-1)^2/x ≥ 0. We're done!"],
  ["x + 1/x >= 2", "x > 0", "Because squares can't be negative, (x-1)^2 ≥ 0, or x^2 + 1 ≥ 2x. Divide by x."],
  ["x + 1/x >= 2", "x > 0", "Suppose not. Then x^2 + 1 < 2x, so (x-1)^2 < 0, a contradiction."],
  ["x^4 - x + 1 > 0", "", "1) x < 1: f = x^4 + (1-x) > 0.\n2) x ≥ 1: f = x(x^3-1) + 1 > 0."],
  ["x - x^2 <= 1/4", "", "f = (x - 1/2)^2 is nonnegative. The maximum is attained at x = 1/2."],
  [
    "a^2 + b^2 >= 2",
    "a + b = 2",
    "The tangent at x = 1 is y = 2x - 1. For every real x we have x^2 >= 2x - 1. Use this for x = a, b and add.",
  ],
  ["a^2 + b^2 >= 2", "a + b = 2", "Apply Cauchy-Schwarz to the vectors (1, 1) and (a, b): 2(a^2+b^2) >= (a+b)^2 = 4."],
  ["a^2 + b^2 >= 2", "a + b = 2", "There exists t such that a = 1 + t, b = 1 - t. Then LHS = 2 + 2t^2 >= 2."],
  // Chains
  ["x^2 + y^2 >= 2xy", "", "x^2 + y^2 = 2xy + (x-y)^2 >= 2xy"],
  ["x^2 + y^2 >= 2xy", "", "x^2 + y^2 = 2xy + (x-y)^2"],
  ["2xy <= x^2 + y^2", "", "2xy = x^2 + y^2 - (x-y)^2 <= x^2 + y^2."],
  ["x^2 + y^2 >= 2xy", "", "Since (x-y)^2 >= 0, we have x^2 - 2xy + y^2 >= 0, and so x^2 + y^2 >= 2xy."],
  ["x^2 + y^2 >= 2xy", "", r`$x^2+y^2 \ge 2xy \iff x^2 - 2xy + y^2 \ge 0 \iff (x-y)^2 \ge 0$, which is true.`],
  ["x^2 + y^2 >= 2xy", "", "The inequality is equivalent to (x-y)^2 >= 0, which is obvious. Equality holds iff x = y."],
  ["x^2 + y^2 >= 2xy", "", "LHS - RHS = (x-y)^2 >= 0. QED"],
  ["x^2 + y^2 >= 2xy", "", "The difference is (x-y)^2, which is nonnegative."],
  ["x^4 + 1 > x", "", "x^4 + 1 >= x^2 + 3/4 >= x + 1/2 > x"],
  ["a^3 + b^3 >= a^2b + ab^2", "a, b > 0", "a^3 + b^3 = (a+b)(a^2 - ab + b^2) >= (a+b)ab = a^2b + ab^2"],
  ["a^4 + b^4 >= a^3b + ab^3", "", "f = (a-b)^2(a^2+ab+b^2) >= 0"],
  ["a^4 + b^4 >= a^3b + ab^3", "", "We have f = (a-b)^2(a^2+ab+b^2), and a^2+ab+b^2 = (a+b/2)^2 + 3b^2/4 >= 0."],
  [
    "(a+b+c)^2 >= 3(ab+bc+ca)",
    "",
    "It suffices to show a^2+b^2+c^2 >= ab+bc+ca.\nBut a^2+b^2+c^2-ab-bc-ca = ((a-b)^2+(b-c)^2+(c-a)^2)/2 >= 0.",
  ],
  ["(a+b+c)^2 >= 3(ab+bc+ca)", "", "Expanding, this reduces to a^2+b^2+c^2 >= ab+bc+ca, which is well known."],
  ["1/a + 1/b >= 4/(a+b)", "a, b > 0", "Multiplying by ab(a+b) > 0, we need (a+b)^2 >= 4ab, i.e. (a-b)^2 >= 0."],
  [
    "sqrt(a) + sqrt(b) >= sqrt(a+b)",
    "a, b >= 0",
    "Squaring both sides, it is enough to prove that a + b + 2sqrt(ab) >= a + b, which is clear.",
  ],
  [
    "sqrt((a^2+b^2)/2) >= (a+b)/2",
    "",
    "(a^2+b^2)/2 - ((a+b)/2)^2 = (a-b)^2/4 >= 0. Taking square roots gives the claim.",
  ],
  [
    "a^4+b^4+c^4+d^4 >= 4abcd",
    "",
    r`\begin{align*}
a^4+b^4+c^4+d^4 &\ge 2a^2b^2 + 2c^2d^2 && \text{by AM-GM} \\
&= 2(ab-cd)^2 + 4abcd \\
&\ge 4abcd. && \text{(a square is nonnegative)}
\end{align*}`,
  ],
  ["x^2 + 1/x^2 >= 2", "", r`\[ x^2 + \frac1{x^2} \overset{\text{AM-GM}}{\ge} 2\sqrt{x^2 \cdot \frac{1}{x^2}} = 2. \]`],
  ["2ab/(a+b) <= sqrt(ab) <= (a+b)/2", "a, b > 0", "sqrt(ab)(sqrt(a) - sqrt(b))^2/(a+b)\n(sqrt(a) - sqrt(b))^2/2"],
  [
    "-1/2 <= x/(1+x^2) <= 1/2",
    "",
    "x/(1+x^2) + 1/2 = (x+1)^2/(2(1+x^2)) >= 0 and 1/2 - x/(1+x^2) = (x-1)^2/(2(1+x^2)) >= 0.",
  ],
  // Without loss of generality
  [
    SCHUR,
    NONNEGATIVE,
    "Without loss of generality, assume a >= b >= c. Then\nf = (a-b)(a(a-c) - b(b-c)) + c(a-c)(b-c) >= 0.",
  ],
  [
    SCHUR,
    NONNEGATIVE,
    "By symmetry we may assume that a ≤ b ≤ c. Then f = (c-b)^2(c+b-a) + a(c-a)(b-a), and both terms are nonnegative.",
  ],
  [SCHUR, NONNEGATIVE, "WLOG c = min(a,b,c).\nf = (a-b)^2(a+b-c) + c(a-c)(b-c)"],
  [
    SCHUR,
    NONNEGATIVE,
    "Since the inequality is symmetric in a, b, c, suppose c is the smallest. Then f = (a-b)^2(a+b-c) + c(a-c)(b-c) >= 0.",
  ],
  [
    "a/b + b/c + c/a >= 3",
    POSITIVE,
    r`W.l.o.g. $c = \min\{a,b,c\}$. Then $f = \frac{(a-b)^2}{ab} + \frac{(a-c)(b-c)}{ac} \ge 0$.`,
  ],
  [
    "a^2b + b^2c + c^2a + abc <= 4",
    "a, b, c >= 0; a + b + c = 3",
    "WLOG (b-a)(b-c) <= 0. Then a^2b + b^2c + c^2a + abc <= b(a+c)^2 = b(3-b)^2 <= 4.",
  ],
  [
    "a^2+b^2+c^2+2abc+1 >= 2(ab+bc+ca)",
    NONNEGATIVE,
    "WLOG (a-1)(b-1) >= 0. Then f = (a-b)^2 + (c-1)^2 + 2c(a-1)(b-1) >= 0.",
  ],
  ["x^4 - x^2|x| + 1 > 0", "", "WLOG x >= 0. Then f = (x^2 - x/2 - 1/4)^2 + (x - 1/2)^2/4 + 7/8 > 0."],
  [
    NESBITT,
    POSITIVE,
    "By homogeneity, assume a + b + c = 1.\na/(1-a) >= (9a-1)/4, since a/(1-a) - (9a-1)/4 = (3a-1)^2/(4(1-a)) >= 0.\nSimilarly for b and c. Summing gives LHS >= (9(a+b+c) - 3)/4 = 3/2.",
  ],
  ["a^3+b^3+c^3 >= (a+b+c)^3/9", NONNEGATIVE, r`WLOG a+b+c = 3. Then f = \sum_{cyc} (a-1)^2(a+2) >= 0.`],
  ["(a+b+c)^3 >= 27abc", POSITIVE, "Normalize so that abc = 1. By AM-GM, a + b + c >= 3, so (a+b+c)^3 >= 27."],
  ["x^3 + y^3 >= xy(x+y)", "x, y > 0", "WLOG y = 1. Then f = (x-1)^2(x+1) >= 0."],
  // Substitutions
  [
    "abc >= (a+b-c)(b+c-a)(c+a-b)",
    "a, b, c are the sides of a triangle",
    "Use Ravi's substitution a = y+z, b = z+x, c = x+y with x, y, z > 0.\nThe inequality becomes (x+y)(y+z)(z+x) >= 8xyz, which follows from AM-GM.",
  ],
  [
    "a^2+b^2+c^2 < 2(ab+bc+ca)",
    "a, b, c are the sides of a triangle",
    "Set a = y+z, b = z+x, c = x+y. Then f = 4(xy+yz+zx) > 0.",
  ],
  ["x^3 + 2 >= 3x", "x >= 1", "Write x = 1 + t with t >= 0. Then f = t^3 + 3t^2 >= 0."],
  [
    SCHUR,
    NONNEGATIVE,
    "WLOG a >= b >= c. Let b = c + u, a = c + u + v, where u, v >= 0.\nf = c(u^2+uv+v^2) + v^2(2u+v) >= 0",
  ],
  [
    NESBITT,
    POSITIVE,
    "Let x = b+c, y = c+a, z = a+b. Then 2f = (x/y + y/x - 2) + (y/z + z/y - 2) + (z/x + x/z - 2) >= 0.",
  ],
  [
    "(a-1+1/b)(b-1+1/c)(c-1+1/a) <= 1",
    "a, b, c > 0; abc = 1",
    "Substitute a = x/y, b = y/z, c = z/x for positive x, y, z. We must show (x-y+z)(y-z+x)(z-x+y) <= xyz, which is Schur's inequality.",
  ],
  ["a + b >= 2sqrt(ab)", "a, b >= 0", "Let a = x^2, b = y^2 with x, y >= 0. Then f = (x-y)^2."],
  [
    "a^3+b^3+c^3 >= 3abc",
    NONNEGATIVE,
    "Let p = a+b+c, q = ab+bc+ca, r = abc. Then f = p(p^2 - 3q) >= 0, since p^2 >= 3q.",
  ],
  [
    "0 <= xy+yz+zx-2xyz <= 7/27",
    "x, y, z >= 0; x+y+z = 1",
    "Let q = xy+yz+zx and r = xyz. By Schur, 9r >= 4q - 1. Also q <= 1/3 and q >= 9r. The result follows.",
  ],
  ["x^2 + 1/x^2 + x + 1/x >= 4", "x > 0", "f = (t-2)(t+3) >= 0, where t = x + 1/x."],
  // Cases
  [
    "|x| + |y| >= |x+y|",
    "",
    "Case 1: x + y >= 0. Then |x+y| = x + y <= |x| + |y|.\nCase 2: x + y < 0. Then |x+y| = -x - y <= |x| + |y|.",
  ],
  [
    "x^12 - x^9 + x^4 - x + 1 > 0",
    "",
    "If x <= 0, every term is nonnegative, so f > 0.\nIf 0 < x < 1, f = x^12 + x^4(1-x^5) + (1-x) > 0.\nIf x >= 1, f = x^9(x^3-1) + x(x^3-1) + 1 > 0.",
  ],
  ["x^2 + 1 > x", "", "If x >= 1, then f = x(x-1) + 1 > 0. Otherwise f = x^2 + (1-x) > 0."],
  ["x^2 + 1 > x", "", "f = x(x-1) + 1 > 0 for x >= 1, and f = x^2 + (1-x) > 0 for x < 1."],
  [
    "max(a, b) >= sqrt(ab)",
    "a, b > 0",
    "Suppose a >= b. Then max(a, b) = a = sqrt(a*a) >= sqrt(ab). The other case is symmetric.",
  ],
  [
    "x^2 + y^2 >= xy",
    "",
    "**Case (i):** xy >= 0. Then f = (x-y)^2 + xy >= 0.\n**Case (ii):** xy < 0. Then f = x^2 + y^2 - xy >= 0.",
  ],
  [
    "y >= x",
    "y^3 >= x^3",
    "Suppose for contradiction that x > y. Then x^3 - y^3 = (x-y)((x-y)^2 + 3(x+y)^2)/4 > 0, a contradiction.",
  ],
  // Lemmas
  ["a^2+b^2+c^2 >= ab+bc+ca", "", "a^2 + b^2 >= 2ab, and similarly, summing cyclically gives the result."],
  [
    "a^2+b^2+c^2 >= ab+bc+ca",
    "",
    "1. a^2+b^2 >= 2ab\n2. b^2+c^2 >= 2bc\n3. c^2+a^2 >= 2ca\nAdding (1), (2) and (3) proves the claim.",
  ],
  [
    "(a+b)(b+c)(c+a) >= 8abc",
    NONNEGATIVE,
    "By AM-GM, a+b >= 2sqrt(ab). Multiplying this with its two analogues completes the proof.",
  ],
  [
    "a^3+b^3+c^3 >= 3",
    "a, b, c >= 0; a+b+c = 3",
    "Lemma: x^3 >= 3x - 2 for all x >= 0.\nProof: x^3 - 3x + 2 = (x-1)^2(x+2) >= 0.\nHence a^3+b^3+c^3 >= 3(a+b+c) - 6 = 3.",
  ],
  [
    "1/(1+a^2) + 1/(1+b^2) + 1/(1+c^2) >= 3/2",
    "a, b, c > 0; a+b+c = 3",
    r`We claim that $\frac{1}{1+a^2} \ge 1 - \frac a2$. Indeed, this is equivalent to $a(a-1)^2 \ge 0$. Summing over $a, b, c$, we are done.`,
  ],
  [
    "a/(1+b^2) + b/(1+c^2) + c/(1+a^2) >= 3/2",
    "a, b, c > 0; a+b+c = 3",
    r`a/(1+b^2) = a - ab^2/(1+b^2) >= a - ab/2, and similarly. So LHS >= 3 - (ab+bc+ca)/2 >= 3/2, as ab+bc+ca <= (a+b+c)^2/3 = 3.`,
  ],
  [
    "a^2/b + b^2/c + c^2/a >= a+b+c",
    POSITIVE,
    "By AM–GM, a^2/b + b >= 2a. Adding the three cyclic versions finishes the proof.",
  ],
  [
    r`\sum_{cyc} a^3/(a^2+ab+b^2) \ge (a+b+c)/3`,
    POSITIVE,
    "It suffices to prove a^3/(a^2+ab+b^2) >= (2a-b)/3 and sum cyclically.\nThis is equivalent to (a+b)(a-b)^2 >= 0.",
  ],
  [
    r`\sum_{cyc} 1/(a^3+b^3+abc) \le 1/(abc)`,
    POSITIVE,
    r`Since a^3+b^3 >= ab(a+b), \sum_{cyc} 1/(a^3+b^3+abc) <= \sum_{cyc} 1/(ab(a+b+c)) = 1/(abc).`,
  ],
  // Citations
  ["a+b+c >= 3", "a, b, c > 0; abc = 1", r`By AM-GM, $a+b+c \ge 3\sqrt[3]{abc} = 3$.`],
  ["a^3+b^3+c^3 >= 3abc", NONNEGATIVE, "By AM-GM, a^3+b^3+c^3 >= 3abc."],
  [
    "(a+b+c)(1/a+1/b+1/c) >= 9",
    POSITIVE,
    r`(a+b+c)(1/a+1/b+1/c) >= 3\sqrt[3]{abc} \cdot 3\sqrt[3]{1/(abc)} = 9 by AM-GM.`,
  ],
  ["(a+b+c)(1/a+1/b+1/c) >= 9", POSITIVE, "By Cauchy–Schwarz, (a+b+c)(1/a+1/b+1/c) >= (1+1+1)^2 = 9."],
  ["x^2 + 2/x >= 3", "x > 0", "x^2 + 2/x = x^2 + 1/x + 1/x >= 3 (AM-GM)"],
  [
    NESBITT,
    POSITIVE,
    r`By Titu's lemma, \sum \frac{a}{b+c} = \sum \frac{a^2}{ab+ac} \ge \frac{(a+b+c)^2}{2(ab+bc+ca)} \ge \frac32.`,
  ],
  [
    "sqrt(a)+sqrt(b)+sqrt(c) <= 3",
    "a, b, c >= 0; a+b+c = 3",
    "By Cauchy-Schwarz, sqrt(a)+sqrt(b)+sqrt(c) <= sqrt(3(a+b+c)) = 3.",
  ],
  [
    "sqrt(4a+1)+sqrt(4b+1)+sqrt(4c+1) <= sqrt(21)",
    "a, b, c > 0; a+b+c = 1",
    "By C-S, LHS^2 <= 3(4a+1+4b+1+4c+1) = 21.",
  ],
  [
    r`\sum_{cyc} \frac{a}{\sqrt{a^2+8bc}} \ge 1`,
    POSITIVE,
    r`By Hölder's inequality,
\[ \left(\sum_{cyc} \frac{a}{\sqrt{a^2+8bc}}\right)^2 \left(\sum_{cyc} a(a^2+8bc)\right) \ge (a+b+c)^3. \]
So it suffices to show $(a+b+c)^3 \ge a^3+b^3+c^3+24abc$, which follows from AM-GM.`,
  ],
  [
    r`\sum_{cyc} \frac{1}{a^3(b+c)} \ge 3/2`,
    "a, b, c > 0; abc = 1",
    r`Put a = 1/x, b = 1/y, c = 1/z. By Cauchy-Schwarz and AM-GM,
LHS = \sum x^2/(y+z) >= (x+y+z)^2/(2(x+y+z)) = (x+y+z)/2 >= 3/2.`,
  ],
  ["(1+a^3)(1+b^3)(1+c^3) >= (1+abc)^3", NONNEGATIVE, "By Hölder, (1+a^3)(1+b^3)(1+c^3) >= (1+abc)^3."],
  ["(a^2+b^2+c^2)(x^2+y^2+z^2) >= 1", "ax+by+cz = 1", "LHS >= (ax+by+cz)^2 = 1 by Cauchy-Schwarz."],
  [
    "a^3+b^3+c^3+6abc >= (a+b+c)(ab+bc+ca)",
    NONNEGATIVE,
    "f = a^3+b^3+c^3+3abc - ab(a+b) - bc(b+c) - ca(c+a) >= 0 by Schur.",
  ],
  ["a^5+b^5+c^5 >= abc(ab+bc+ca)", NONNEGATIVE, "By Muirhead, a^5+b^5+c^5 >= abc(ab+bc+ca)."],
  [
    "a/(b+c)+b/(c+d)+c/(d+a)+d/(a+b) >= 2",
    "a, b, c, d > 0",
    "By Cauchy-Schwarz, LHS >= (a+b+c+d)^2/(a(b+c)+b(c+d)+c(d+a)+d(a+b)) >= 2.",
  ],
  [
    "(1+a)(1+b)(1+c) >= 8",
    "a, b, c > 0; abc = 1",
    "(1+a)(1+b)(1+c) >= 2sqrt(a) * 2sqrt(b) * 2sqrt(c) = 8sqrt(abc) = 8",
  ],
  [
    "sqrt(a^2+b^2) + sqrt(c^2+d^2) >= sqrt((a+c)^2+(b+d)^2)",
    "",
    "After squaring, it remains to show sqrt((a^2+b^2)(c^2+d^2)) >= ac+bd, which is Cauchy-Schwarz.",
  ],
  // What solvers print
  [
    "2x^4+2x^3y-x^2y^2+5y^4",
    "",
    r`\begin{pmatrix} x^2 \\ y^2 \\ xy \end{pmatrix}^T \begin{pmatrix} 2 & -3 & 1 \\ -3 & 5 & 0 \\ 1 & 0 & 5 \end{pmatrix} \begin{pmatrix} x^2 \\ y^2 \\ xy \end{pmatrix}`,
  ],
  ["x^2 - xy + y^2", "", r`z = (x, y)^T, \quad Q = \frac12 \begin{bmatrix} 2 & -1 \\ -1 & 2 \end{bmatrix}`],
  ["x^2 - xy + y^2", "", "Q = array([[ 1. , -0.5],\n       [-0.5,  1. ]])\nbasis = [x, y]"],
  ["x^2 - xy + y^2", "", "[[ 1.  -0.5]\n [-0.5  1. ]]\n[x, y]"],
  ["x^2 - xy + y^2", "", "Q = Matrix([[1, -1/2], [-1/2, 1]]); z = Matrix([x, y])"],
  ["x^4 - x^2y^2 + y^4", "", "Q = {{1, -1/2}, {-1/2, 1}}\nz = {x^2, y^2}"],
  [
    "x^4 - x^2y^2 + y^4",
    "",
    "2×2 Matrix{Rational{Int64}}:\n  1//1  -1//2\n -1//2   1//1\n2-element Vector{Monomial}:\n x²\n y²",
  ],
  [
    "1000x^2 - 1000xy + 1000y^2",
    "",
    "Q =\n   1.0e+03 *\n\n    1.0000   -0.5000\n   -0.5000    1.0000\n\nZ =\n\n x\n y\n",
  ],
]);

/** Each with the verdict, and what the first step that fails lacks. Most of these claims are false. */
export const FLAWED = submissions([
  [NESBITT, POSITIVE, "LHS >= (LHS + RHS)/2 >= RHS", "unjustified", "restated"],
  [NESBITT, POSITIVE, "LHS = b/(a+c) + a/(b+c) + c/(a+b) + 0 >= 3/2", "unjustified", "restated"],
  ["x^2 + y^2 >= 2xy", "", "We have (x+y)^2 >= 0, so we are done.", "unjustified", "conclusion"],
  ["x^2 + y^2 >= 2xy", "", "f = (x-y)^2 is not nonnegative", "structural"],
  ["x^2 + 1 >= 2x", "", "Case x >= 0: f = (x-1)^2 >= 0.", "unjustified", "case"],
  ["(x-1)^2 + y^2 >= 0", "", "WLOG x >= y. f = y^2 + (1-x)^2 >= 0.", "unjustified", "symmetry"],
  ["x^2 + y^2 >= 2xy", "", "x^2 + y^2 >= 2xy", "unjustified", "restated"],
  ["x^2 + y^2 >= 2xy", "", "Clearly LHS >= RHS.", "unjustified", "restated"],
  ["x^2 + y^2 >= 2xy", "", "f >= 0, which is well known.", "structural"],
  ["x^2 + y^2 >= 2xy", "", "x^2 >= 0. Hence 2x^2 + 2y^2 >= 4xy.", "unjustified", "restated"],
  [SCHUR, NONNEGATIVE, `By AM-GM, ${SCHUR}.`, "structural"],
  ["x^2 + y^2 >= 3xy", "", "By AM-GM, x^2 + y^2 >= 2xy >= 3xy.", "false_step"],
  ["a + b >= 2sqrt(ab)", "", "By AM-GM, a + b >= 2sqrt(ab).", "false_step"],
  ["x^2 + y^2 > 2xy", "", "x^2 + y^2 = 2xy + (x-y)^2 >= 2xy", "false_step"],
  [
    "a^2b + b^2c + c^2a >= ab^2 + bc^2 + ca^2",
    NONNEGATIVE,
    "WLOG a >= b >= c. f = (a-b)(b-c)(a-c) >= 0",
    "unjustified",
    "symmetry",
  ],
  [
    "a^2 + b^2 >= 2a + 2b - 2 + (a - b)^3",
    "a >= 0",
    "WLOG a <= b. f = (a-1)^2 + (b-1)^2 + (b-a)^3 >= 0",
    "unjustified",
    "symmetry",
  ],
  ["ab >= 0", "a >= 0", "WLOG b >= a. f = a(b-a) + a^2 >= 0", "unjustified", "symmetry"],
  ["a^2 + b^2 >= a + b", "a, b > 0", "WLOG a + b = 2. f = (a-1)^2 + (b-1)^2 >= 0", "unjustified", "homogeneity"],
  ["a^3 + b^3 >= 0", "", "WLOG a + b = 1. f = 1/4 + 3(a-b)^2/4 >= 0", "unjustified", "homogeneity"],
  [
    "a^2+b^2+c^2 < 2(ab+bc+ca)",
    POSITIVE,
    "Let a = y+z, b = z+x, c = x+y with x, y, z > 0. Then f = 4(xy+yz+zx) > 0.",
    "unjustified",
    "reach",
  ],
  ["x^3 + x >= 0", "", "Let x = t^2. Then f = t^6 + t^2 >= 0.", "unjustified", "reach"],
  [
    "a + b + c >= 3",
    POSITIVE,
    "Let a = x/y, b = y/z, c = z/x with x, y, z > 0. By AM-GM, x/y + y/z + z/x >= 3.",
    "unjustified",
    "reach",
  ],
  ["x^2 > 0", "", "Case x > 0: f = x^2 > 0. Case x < 0: f = x^2 > 0.", "unjustified", "case"],
  ["x^2 >= x", "", "If x >= 1, f = x(x-1) >= 0. If x <= 0, f = (-x)(1-x) >= 0.", "unjustified", "case"],
  ["a^3+b^3+c^3 >= 3", "a+b+c = 3", "x^3 >= 3x - 2 for x >= 0. Summing gives the claim.", "false_step"],
  ["x >= 1", "x > 0", "It suffices to show x^2 >= 0.", "unjustified", "implication"],
  ["x >= y", "x^2 >= y^2", "Squaring, it suffices to show x^2 >= y^2, which is given.", "unjustified", "implication"],
  ["x + 1 >= 0", "", "x + 1 >= 2sqrt(x) >= 0", "unjustified", "domain"],
  ["x^2 + 1 >= 2x", "", "f = (x-1)^2 >= 0 by magic.", "structural"],
  ["x^2 + 1 >= 2x", "", "It is not true that f = (x-1)^2 >= 0.", "structural"],
  ["x^2 - 3xy + y^2", "", "Q = [1 -1.5; -1.5 1]\nZ = [x; y]", "structural"],
]);
