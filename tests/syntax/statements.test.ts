import { expect, test } from "vitest";
import { readClaim } from "../../src/proving/claim";
import { comparisonText } from "../../src/syntax/print/tree-text";

const r = String.raw;

/** "goals | assumptions", or the message of the refusal. */
function read(polynomial, given = "") {
  const claim = readClaim({ polynomial, given });
  if (!claim.ok) return claim.refusal.message;
  const { goals, assumptions } = claim.value.statement;
  return [goals, assumptions].map((each) => each.map(comparisonText).join("; ")).join(" | ");
}

test.each([
  [r`x \in \mathbb{R}_+`, "x >= 0"],
  [r`x \in \mathbb{R}_{++}`, "x > 0"],
  [r`x \in \mathbb{R}_+^*`, "x > 0"],
  [r`x \in \mathbb{R}^*`, "x != 0"],
  ["x real; a, b >= 0, not both zero", "a >= 0; b >= 0; a**2 + b**2 > 0"],
  ["x is real, a > 1 and positive", "a > 1; a > 0"],
  ["x is a real number and y a positive number", "y > 0"],
  ["x, y real with x > y, both positive", "x > y; x > 0; y > 0"],
  ["x, y real with y greater than 1 and less than 2", "y > 1; y < 2"],
  ["let a >= b be positive reals", "a >= b; a > 0; b > 0"],
  ["a positive, at most 1", "a > 0; a <= 1"],
  ["a + b = 1 for positive a, b", "a + b = 1; a > 0; b > 0"],
])("given %s", (given, meaning) => expect(read("x", given)).toBe(`x >= 0 | ${meaning}`));

test.each([
  ["positive a, b and x ≥ -1", /which of these variables/],
  ["positive a, b and x, y real", /which of these variables/],
  ["positive a, b, x = a - b", /which of these variables/],
  ["real x and y > 0", /which of these variables/],
  ["a, b, c real, two positive", /unclear what/],
  ["x real; a + b > 0 and nonzero", /unclear what/],
  ["x, y, z real with x, y > 0 and with sum 2", /unclear what/],
  ["x > 0 if y > 0", /can't depend/],
  ["ax^2 + bx + c >= 0 for all x", /for all/],
])("given %s, nothing more is assumed than was meant", (given, cause) => expect(read("x", given)).toMatch(cause));

test.each([
  ["Prove that x = y^2", "x = y**2 | "],
  ["Problem 3. Let x > 0. Prove x^3 > 0", "x**3 > 0 | x > 0"],
  ["Show that x^2 + 1 is always positive", "x**2 + 1 > 0 | "],
  ["Let a, b > 0 with product 1. Prove a + b >= 2", "a + b >= 2 | a > 0; b > 0; a*b = 1"],
  ["For reals a and b whose sum is 2, prove ab <= 1", "a*b <= 1 | a + b = 2"],
  ["Let x, y be reals with x > 0 and with sum 2. Prove y < 2", "y < 2 | x > 0; x + y = 2"],
  [r`\forall x \ge 1 \quad x^3 \ge 1`, "x**3 >= 1 | x >= 1"],
  ["Assuming x > 0, x^3 > 0", "x**3 > 0 | x > 0"],
  ["nthroot(x, 3)", "root(x, 3) >= 0 | "],
  ["Prove that ab > 0 for all a > 0 and for all b > 0", "a*b > 0 | a > 0; b > 0"],
  ["a + b >= 2 (ab = 1)", "a + b >= 2 | a*b = 1"],
])("%s", (polynomial, meaning) => expect(read(polynomial)).toBe(meaning));

test.each([
  ["For all positive a and x > -1, prove x > 0", /which of these variables/],
  ["Prove that x >= x^3 for x >= 0 and for x <= 0", /two cases/],
  ["Prove that x^3 >= 0. If x > 0, x^5 > 0", /one claim/],
  ["Suppose x > 0 if y > 0. Prove that x > 0", /can't depend/],
  ["Suppose that for all x, ax^2 + bx + c >= 0. Prove that b^2 <= 4ac", /for all/],
  ["Prove that b^2 <= 4ac if ax^2 + bx + c >= 0 for all x", /for all/],
  ["a^2 + b^2 <= 2ab (a = b)", /equality/],
  ["Prove that x >= x^2 for x >= 0 and x^3 <= 0 for x <= 0", /one claim/],
  ["Prove that a > 0 if a > 1, and b > 2 if b > 1", /one claim/],
  ["If x > 0, x - 1 > 0 and x + 2 > 0", /where the assumptions end/],
  ["x^2 >= y\n-y >= 0", /one claim/],
  ["Let a b c be positive. Prove a > 0", /list or a product/],
  ["Theorem 2 x^2 >= 1", /heading/],
  ["(a) x^2 >= 0", /number of an equation/],
  ["x^2 >= y (2.1)", /number of an equation/],
  ["x^2 >= y [12]", /number of an equation/],
  ["[x] >= x", /whole or fractional/],
  [r`\{x\} >= x`, /whole or fractional/],
  ["x[-1]^2", /index/],
  ["x^-1/2", /exponent could be/],
  ["a + b >= √2ab", /how far this root/],
  ["tg x", /function/],
])("%s is not guessed at", (polynomial, cause) => expect(read(polynomial)).toMatch(cause));
