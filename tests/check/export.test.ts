import { expect, test } from "vitest";
import { exportProof } from "../../src/engine/jobs/check";

test("like squares are added up, and an unused equality has no multiple", () => {
  const submission = { polynomial: "5x^2", certificate: "x^2 + (-2x)^2", given: "x + y = 1" };
  expect(exportProof(submission, "latex")).toContain("expanding shows that\n\\begin{align*}\n  f &= 5 x^{2}.");
  expect(exportProof(submission, "sympy")).toContain("squares = [\n    (5, x, []),\n]");
  expect(exportProof(submission, "sympy")).not.toContain("ideal");
});

test("LaTeX rows break between summands", () => {
  const squares = [1, 2, 3, 4, 5].map((k) => `(x^3y + ${k}xy^3 - 2xy)^2`).join(" + ");
  const rows = exportProof({ polynomial: squares, certificate: squares }, "latex")
    .split("\n")
    .filter((row) => row.includes("("));
  expect(rows.length).toBeGreaterThan(1);
  for (const row of rows) expect(row).toMatch(/\)\^\{2\}(?: \\\\|\.)$/);
});

test("a wrong certificate is not exported", () => {
  expect(exportProof({ polynomial: "x^2", certificate: "2x^2" }, "lean")).toBeNull();
});
