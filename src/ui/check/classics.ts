type Classic = readonly [title: string, method: string, claim: string, proof: string, given?: string];

const r = String.raw;
const POSITIVE = "a, b, c > 0";

/** One classical inequality for each way of proving one. */
export const CLASSICS: readonly Classic[] = [
  [
    "AM–GM for two numbers",
    "A square, with roots in it",
    r`\frac{a + b}{2} \ge \sqrt{ab}`,
    r`f = \frac{(\sqrt a - \sqrt b)^2}{2} \ge 0`,
    "a, b ≥ 0",
  ],
  [
    "Nesbitt’s inequality",
    "By Cauchy–Schwarz",
    "a/(b + c) + b/(c + a) + c/(a + b) ≥ 3/2",
    "By Cauchy-Schwarz,\nLHS = a^2/(ab + ac) + b^2/(bc + ba) + c^2/(ca + cb)\n    ≥ (a + b + c)^2/(2(ab + bc + ca))\n    ≥ 3/2",
    POSITIVE,
  ],
  [
    "Schur, by symmetry",
    "An order, without loss of generality",
    "a(a - b)(a - c) + b(b - c)(b - a) + c(c - a)(c - b) ≥ 0",
    "WLOG a ≥ b ≥ c.\nThen f = (a - b)^2 (a + b - c) + c(a - c)(b - c) ≥ 0.",
    "a, b, c ≥ 0",
  ],
  [
    "Padoa’s inequality",
    "Ravi’s substitution, for the sides of a triangle",
    "Let a, b, c be the sides of a triangle. Prove that abc ≥ (a + b - c)(b + c - a)(c + a - b).",
    "Put a = y + z, b = z + x, c = x + y with x, y, z > 0.\nThen f = x(y - z)^2 + y(z - x)^2 + z(x - y)^2 ≥ 0.",
  ],
  [
    "The tangent line",
    "One lemma, summed cyclically",
    "1/(a^2 + 1) + 1/(b^2 + 1) + 1/(c^2 + 1) ≥ 3/2",
    "We have 1/(a^2 + 1) ≥ 1 - a/2,\nsince 1/(a^2 + 1) - 1 + a/2 = a(a - 1)^2/(2(a^2 + 1)) ≥ 0.\nSimilarly for b and c. Summing gives the claim.",
    "a, b, c > 0; a + b + c = 3",
  ],
  [
    "Two cases",
    "They must cover every point",
    "x^4 - x + 1 > 0",
    "Case x ≥ 1: f = x(x^3 - 1) + 1 > 0.\nCase x < 1: f = x^4 + (1 - x) > 0.",
  ],
  [
    "A chain of three",
    "Each link is checked by itself",
    "a^8 + b^8 + c^8 ≥ a^2b^2c^2(ab + bc + ca)",
    "a^8 + b^8 + c^8 ≥ a^4b^4 + b^4c^4 + c^4a^4\n  ≥ a^2b^2c^2(a^2 + b^2 + c^2)\n  ≥ a^2b^2c^2(ab + bc + ca)",
  ],
  [
    "A product of three sums",
    "AM–GM on each factor",
    "(a + b)(b + c)(c + a) ≥ 8abc",
    "By AM-GM, a + b ≥ 2sqrt(ab), and similarly for the other two.\nMultiplying the three gives the claim.",
    POSITIVE,
  ],
  [
    "Minkowski in the plane",
    "It suffices to show the squared form",
    "sqrt(a^2 + b^2) + sqrt(c^2 + d^2) ≥ sqrt((a + c)^2 + (b + d)^2)",
    "Squaring both sides, it suffices to show\nsqrt(a^2 + b^2) sqrt(c^2 + d^2) ≥ ac + bd.\nThis holds since (a^2 + b^2)(c^2 + d^2) - (ac + bd)^2 = (ad - bc)^2 ≥ 0.",
  ],
  [
    "The harmonic mean",
    "A normalisation, by homogeneity",
    "1/a + 1/b + 1/c ≥ 9/(a + b + c)",
    "By homogeneity, assume a + b + c = 3.\nThen 1/a - (2 - a) = (a - 1)^2/a ≥ 0, and likewise for b and c.\nAdding these gives the claim.",
    POSITIVE,
  ],
  [
    "IMO 2000, problem 2",
    "Quotients for abc = 1",
    "(a - 1 + 1/b)(b - 1 + 1/c)(c - 1 + 1/a) ≤ 1",
    "Put a = x/y, b = y/z, c = z/x with x, y, z > 0.\nIt suffices to show (x - y + z)(y - z + x)(z - x + y) ≤ xyz,\nwhich is Schur's inequality.",
    "a, b, c > 0; abc = 1",
  ],
  [
    "IMO 2001, problem 2",
    "By Hölder’s inequality, in LaTeX",
    r`\sum_{cyc} \frac{a}{\sqrt{a^2 + 8bc}} \ge 1`,
    r`By Hölder's inequality,
\[ \left(\sum_{cyc} \frac{a}{\sqrt{a^2 + 8bc}}\right)^2 \left(\sum_{cyc} a(a^2 + 8bc)\right) \ge (a + b + c)^3. \]
So it suffices to show $(a + b + c)^3 \ge a^3 + b^3 + c^3 + 24abc$,
which holds by AM-GM.`,
    POSITIVE,
  ],
];
