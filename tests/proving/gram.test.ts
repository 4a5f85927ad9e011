import { expect, test } from "vitest";
import { reportOn } from "../../src/explain/report";

const table = (rows) => String.raw`\begin{pmatrix} ${rows.join(" \\\\ ")} \end{pmatrix}`;
const form = (n) => [["a & b"], [`${n} & -${n}`, `-${n} & ${n}`], ["a", "b"]].map(table).join(" ");

test.each([
  [String.raw`\frac12 ${form(2)}`, "accepted"],
  ["Q = [2 -2; -2 2]/2, z = [a; b]", "accepted"],
  [`5 ${form(1)}`, "identity"],
  [`-${form(1)}`, "structural"],
  [`${form(1)} + 7`, "structural"],
])("the arithmetic around a Gram matrix counts: %s", (certificate, verdict) => {
  expect(reportOn({ polynomial: "a^2 + b^2 >= 2ab", certificate }).verdict).toBe(verdict);
});
