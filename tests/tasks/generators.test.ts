import { expect, test } from "vitest";
import * as P from "../../src/algebra/polynomial";
import { readStrict } from "../../src/syntax/strict/read";
import { TASK_NAMES } from "../../src/tasks/problem";
import { generateItem, grade, promptFor } from "../../src/tasks/registry";
import { generateSos } from "../../src/tasks/sos-generator";

const SEEDS = Math.max(2000, Number(process.env.RUNS ?? 0));

/** Table A2. */
const DEGREES = {
  ordering: [0, 10],
  collection: [0, 10],
  expansion: [0, 55],
  factorization: [2, 6],
  horner: [0, 20],
  symmetric: [0, 5],
  division: [1, 6, 1, 3],
  gcd: [2, 10, 2, 10],
  sos: [2, 6],
};

test.each(TASK_NAMES)(
  "%s: every problem is within table A2, and its reference earns 1",
  { timeout: 600_000 },
  (task) => {
    const faults = [];
    for (let seed = 0; seed < SEEDS; seed++) {
      const item = generateItem(task, seed, seed % 7);
      const { accepted, terms, rewards } = grade(item, `<<<${item.reference}>>>`);
      if (!accepted || rewards.paper !== 1 || rewards.gated !== 1 || terms.some(({ value }) => value !== 1))
        faults.push(item);

      const { polynomial, expression, f, g } = item.problem;
      [polynomial ?? expression ?? f, g].forEach((text, i) => {
        if (text === undefined) return;
        const p = readStrict(text).value;
        const [least, most] = DEGREES[task].slice(2 * i);
        if (P.degree(p) < least || P.degree(p) > most || p.variables.length > item.strata.variables) faults.push(item);
      });
    }
    expect(faults).toEqual([]);
  },
);

const sample = (task) => Array.from({ length: 200 }, (_, index) => generateItem(task, 1, index));

test("about half of the gcd problems have a common factor", () => {
  const share = sample("gcd").filter(({ strata }) => strata.gcdDegree > 0).length / 200;
  expect(share).toBeGreaterThan(0.45);
  expect(share).toBeLessThan(0.7);
});

test("no expansion problem is its own answer", () => {
  expect(sample("expansion").filter((item) => grade(item, `<<<${item.problem.expression}>>>`).accepted)).toEqual([]);
});

test.each(["ordering", "collection", "horner"])("few %s problems are their own answer", (task) => {
  const copies = sample(task).filter((item) => grade(item, `<<<${item.problem.polynomial}>>>`).accepted);
  expect(copies.length).toBeGreaterThan(0);
  expect(copies.length / 200).toBeLessThan(0.15);
});

test("an SOS problem has the stratum that was asked for", () => {
  for (let index = 0; index < 50; index++) {
    const { strata, hidden, target, problem } = generateSos(1, index, { squares: 4, degree: 6, variables: 2 });
    expect(strata).toEqual({ squares: 4, degree: 6, variables: 2 });
    expect([hidden.length, P.degree(target), problem.variables.toSorted()]).toEqual([4, 6, ["x", "y"]]);
  }
  expect(() => generateSos(1, 0, { degree: 3 })).toThrow("degree must be one of 2, 4, 6");
});

test.each(TASK_NAMES)("%s: the prompt holds every field of the problem", (task) => {
  const item = generateItem(task, 3, 0);
  for (const text of Object.values(item.problem).flat()) expect(promptFor(item)).toContain(text);
  const withTools = promptFor(item, { calls: 7, attempts: 2 });
  expect(withTools.includes("7 tool calls")).toBe(task === "sos");
});
