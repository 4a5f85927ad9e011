import { expect, test } from "vitest";
import { readStrict } from "../../src/syntax/strict/read";
import { datasetLines } from "../../src/tasks/dataset";
import { equivalenceKey } from "../../src/tasks/equivalence";
import { TASK_NAMES } from "../../src/tasks/problem";
import { generateItem, grade, promptFor } from "../../src/tasks/registry";
import { denialText } from "../../src/tasks/terminal-text";

const drawn = (level) => Array.from({ length: 90 }, (_, index) => generateItem("sos", 5, index, { level }));
const accepts = (item, payload) => grade(item, `<<<${payload}>>>`).accepted;
const keyOf = (...texts) => equivalenceKey(texts.map((text) => readStrict(text).value));

test.each(["hard", "mixed"])("%s problems keep to their strata and size, and each reference is accepted", (level) => {
  for (const item of drawn(level)) {
    const f = readStrict(item.problem.polynomial).value;
    expect(f.variables.length).toBe(item.strata.variables);
    expect(Math.max(...f.terms.map(({ exponents }) => exponents.reduce((a, b) => a + b)))).toBe(item.strata.degree);
    expect(f.terms.length).toBeLessThanOrEqual(36);
    expect(accepts(item, item.reference)).toBe(true);
  }
});

test("a third of mixed is negative, at no first guess, and the prompt does not say which", () => {
  const items = drawn("mixed");
  const negative = items.filter(({ strata }) => strata.negative === 1);
  expect(negative.length).toBeGreaterThan(20);
  expect(negative.length).toBeLessThan(40);
  for (const item of negative) {
    const everywhere = (value) => denialText(Object.fromEntries(item.problem.variables.map((name) => [name, value])));
    expect(["0", "1", "-1"].some((value) => accepts(item, everywhere(value)))).toBe(false);
  }
  const wordings = new Set(items.map((item) => promptFor(item).replace(/Polynomial: .*\n.*/, "")));
  expect([...wordings]).toEqual([expect.stringContaining('"point"')]);
});

test("problems are equivalent up to constant factors and names, and no further", () => {
  expect(keyOf("x**2 - 3*x*y**3 + 1")).toBe(keyOf("-z**2/2 + 3*z*a**3/2 - 1/2"));
  expect(keyOf("x**2 - y**2 + x*y")).toBe(keyOf("x**2 - y**2 - x*y"));
  expect(keyOf("x + 2*y", "y")).toBe(keyOf("3*x", "4*x + 2*y"));
  expect(keyOf("x + 2*y", "y")).not.toBe(keyOf("x + 2*y", "x"));
  expect(keyOf("x**2 + 2")).not.toBe(keyOf("2*x**2 + 1"));
});

test.each(TASK_NAMES)("no training problem of %s is equivalent to a test problem", (task) => {
  const heldOut = { seed: 2025, count: 150 };
  const keys = (dataset) =>
    datasetLines({ tasks: [task], format: "problems", ...dataset }, 0, 150).map((line) => {
      const { polynomial, expression, f, g } = JSON.parse(line).problem;
      return keyOf(...[polynomial, expression, f, g].filter(Boolean));
    });
  const tested = new Set(keys(heldOut));
  for (const seed of [42, 2025]) expect(keys({ seed, heldOut }).filter((key) => tested.has(key))).toEqual([]);
});
