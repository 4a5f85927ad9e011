import { expect, test } from "vitest";
import { exportProof } from "../../src/engine/jobs/check";

test("LaTeX states the claim as it was typed, and then each step", () => {
  const submission = { polynomial: "x^4 + 1 > x", certificate: "x^4 + 1 >= x^2 + 3/4 >= x + 1/2 > x" };
  const latex = exportProof(submission, "latex");
  expect(latex).toContain("x^{4} + 1 &> x.");
  expect(latex).toMatch(/&\\ge x\^\{2\} \+ .*\n *&\\ge x \+ .*\n *&> x\./);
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
