import fc from "fast-check";
import { expect, test } from "vitest";
import * as Q from "../../src/algebra/rational";
import { check } from "../../src/explain/check";
import { Refuted } from "../../src/kernel/claim";

const r = String.raw;

test.each([
  ["a first step that is a multiple of f", "x^2", "f = 2x^2 = x^2 + x^2"],
  ["the same after a bare =", "x^2", "= 2x^2 = x^2 + x^2"],
  ["the same in one box", "x^2 = 2x^2 = x^2 + x^2", ""],
  ["the same in the lower box", "", "x^2 = 2x^2 = x^2 + x^2"],
  ["a variable E taken for a power of ten", "f(E) = E^2+4E+1", "E^2+4E+1"],
  ["a subscripted variable taken for a label", "x_1 = x_1^2", "x_1^2"],
  ["a Greek variable taken for a label", r`\alpha = \alpha^2`, "α²"],
  ["a certificate that lengthens the cycle", r`f(a,b) = \sum_{cyc} a^2`, "f(a,b,c) = a^2 + b^2 + c^2"],
  ["columns taken for a factor", r`\begin{alignat}{2} x^2 \ge 2x^2 \end{alignat}`, "0"],
  ["squares that fall short, with their sign", "x^2 + y^2", "x^2 ≥ 0"],
  ["an identity about something smaller", "x^2 + 2x + 2", "x^2 + 2x + 1 = (x + 1)^2 ≥ 0"],
  ["alternatives", "x", "x", "x ≥ 0 or y ≥ 0"],
  ["alternatives in LaTeX", "xy", "xy", r`x \ge 0 \text{ or } y \ge 0`],
  ["a negation", "x", "x", r`\text{not } x \ge 0`],
  ["a negated word", "x", "x", "x non-positive"],
  ["assumptions parted by a space", "a - b", "(a - b)", "a ≥ 1 b ≥ 1"],
  ["assumptions parted by a quad", "a - b", "(a - b)", r`a \ge 1 \quad b \ge 1`],
  ["a decimal comma", "x - 1", "(x - 1)", "x + 0,5y ≥ 1"],
  ["a list that runs into an equality", "b - 1", "0", "0 ≤ a, b, a + b = 1"],
  ["a list between two assumptions", "b - 1", "0", "0 ≤ a, b, c = 1"],
])("%s is not accepted", (_, polynomial, certificate, given) => {
  expect(check({ polynomial, certificate, given }).kind).not.toBe("accepted");
});

test("whatever certifies itself is nonnegative on a grid of feasible points", () => {
  const { expression } = fc.letrec((tie) => ({
    expression: fc.oneof(
      { maxDepth: 4 },
      fc.constantFrom("x", "y", "1", "2", "(x - y)", "(1 - x)", "(xy - 1)", "x^2", "√2"),
      fc
        .tuple(tie("expression"), fc.constantFrom("+", "-", "*", "*", "/"), tie("expression"))
        .map((parts) => `(${parts.join(" ")})`),
      fc.tuple(tie("expression"), fc.constantFrom(2, 2, 3)).map(([base, k]) => `(${base})^${k}`),
    ),
  }));
  const givens = fc.subarray(["x ≥ 0", "y ≤ 0", "x ≤ 1", "x ≥ y", "xy ≥ 0", "x^3 ≥ 0", "xy = 1", "x = y", "xy = 0"], {
    maxLength: 3,
  });
  const grid = [-2, -1, 0, 1, 2].flatMap((n) => [Q.of(n), Q.of(n, 4)]);
  let accepted = 0;
  fc.assert(
    fc.property(expression, fc.option(expression), givens, (f, m, given) => {
      const certificate = m === null ? f : `(${m})(${f})/(${m})`;
      const { kind, claim } = check({ polynomial: f, certificate, given: given.join("; ") });
      if (kind !== "accepted") return;
      accepted++;
      for (const x of grid)
        for (const y of grid) expect(Refuted.of(claim, new Map(Object.entries({ x, y })))).toBeUndefined();
    }),
    { numRuns: 200 },
  );
  expect(accepted).toBeGreaterThan(10);
});
