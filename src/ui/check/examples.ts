import { CLASSICS } from "./classics";
import type { Draft } from "./link";

export interface Example {
  readonly group: "Right" | "Wrong" | "Beyond plain squares" | "Classical proofs";
  readonly title: string;
  readonly detail: string;
  readonly draft: Draft;
}

function example(
  group: Example["group"],
  title: string,
  detail: string,
  polynomial: string,
  certificate: string,
  given = "",
): Example {
  return { group, title, detail, draft: { polynomial, certificate, given, strict: false } };
}

const QUARTIC = "x^4 + 2x^3y + x^2y^2 + 2x^2 - 4xy + 2y^2";

export const EXAMPLES: readonly Example[] = [
  example(
    "Right",
    "Two squares",
    "A quartic whose squares take some regrouping to see",
    QUARTIC,
    "(x^2 + xy)^2 + 2(x - y)^2",
  ),
  example(
    "Right",
    "An inequality in LaTeX",
    "With a cyclic sum",
    "a^2 + b^2 + c^2 \\ge ab + bc + ca",
    "\\frac{1}{2} \\sum_{cyc} (a - b)^2",
  ),
  example(
    "Right",
    "AM–GM, step by step",
    "A derivation, checked link by link",
    "a^4 + b^4 + c^4 + d^4 - 4abcd",
    "f = (a^4 + b^4) + (c^4 + d^4) - 4abcd\n  = (a^2 - b^2)^2 + (c^2 - d^2)^2 + 2(a^2b^2 - 2abcd + c^2d^2)\n  = (a^2 - b^2)^2 + (c^2 - d^2)^2 + 2(ab - cd)^2",
  ),
  example("Wrong", "A wrong weight", "The right squares, in the wrong amounts", QUARTIC, "(x^2 + xy)^2 + (x - y)^2"),
  example(
    "Wrong",
    "One wrong sign",
    "Cauchy–Schwarz in three dimensions",
    "(a² + b² + c²)(x² + y² + z²) ≥ (ax + by + cz)²",
    "(ay − bx)² + (bz + cy)² + (cx − az)²",
  ),
  example("Wrong", "A subtracted square", "A true identity that proves nothing", "x^4 + 4", "(x^2 + 2)^2 - (2x)^2"),
  example(
    "Wrong",
    "A slip in a derivation",
    "The first wrong link is marked",
    "2x^4 + 2x^3y - x^2y^2 + 5y^4",
    "f = (4x^4 + 4x^3y - 2x^2y^2 + 10y^4)/2\n  = ((2x^2 + xy - 3y^2)^2 + 9x^2y^2 - 6xy^3 + y^4)/2\n  = (2x^2 + xy - 3y^2)^2/2 + (3xy - y^2)^2/2",
  ),
  example("Wrong", "A false claim", "No certificate can exist", "x^4 - 4x^3 - 2x^2 + 12x + 3", "(x^2 - 2x - 3)^2"),
  example(
    "Beyond plain squares",
    "Motzkin’s polynomial",
    "Nonnegative, but no sum of squares: it takes a denominator",
    "x^4 y^2 + x^2 y^4 - 3 x^2 y^2 + 1",
    "\\frac{x^2 y^2 (x^2 + y^2 + 1)(x^2 + y^2 - 2)^2 + (x^2 - y^2)^2}{(x^2 + y^2)^2}",
  ),
  example(
    "Beyond plain squares",
    "Schur’s inequality",
    "For nonnegative numbers only",
    "\\sum_{cyc} a(a - b)(a - c) \\ge 0",
    "\\frac{\\sum_{cyc} (a - b)^2 (a + b - c)^2 + 2\\sum_{cyc} ab(a - b)^2}{2(a + b + c)}",
    "a, b, c ≥ 0",
  ),
  example(
    "Beyond plain squares",
    "Under an equality",
    "Three numbers that sum to one",
    "a^2 + b^2 + c^2 ≥ 1/3",
    "(a - 1/3)^2 + (b - 1/3)^2 + (c - 1/3)^2",
    "a + b + c = 1",
  ),
  example("Beyond plain squares", "One to find", "Try Hint, or Find one for me", "x^4 + y^4 + z^4 - 4xyz + 1", ""),
  ...CLASSICS.map((classic) => example("Classical proofs", ...classic)),
];
