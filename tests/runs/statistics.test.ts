import { expect, test } from "vitest";
import { facetCounts, select } from "../../src/runs/filter";
import { compareBy, compareRuns } from "../../src/runs/statistics/compare";
import { mcnemar, wilson } from "../../src/runs/statistics/inference";
import { overviewOf } from "../../src/runs/statistics/overview";
import { crossTable, strataBy } from "../../src/runs/statistics/strata";
import { toCsv } from "../../src/runs/tables/csv";
import { toLatex } from "../../src/runs/tables/latex";
import { cellText, columnsOf } from "../../src/runs/tables/table";
import { taskTables } from "../../src/runs/tables/tasks";

function summary(outcome, fields = {}) {
  const counts = { calls: 0, invalidCalls: 0, executionErrors: 0, repeatedCalls: 0, wrongObservations: 0 };
  return { outcome, task: "sos", key: "k", kind: null, flags: [], tools: [], fields: {}, ...counts, ...fields };
}

test.each([
  [763, "7.13", "8.17"],
  [5182, "50.84", "52.80"],
  [4473, "43.76", "45.71"],
  [7896, "78.15", "79.75"],
])("the paper's table A6: %i of 10,000", (count, ...interval) => {
  const { low, high } = wilson(count / 10_000, 10_000);
  expect([low, high].map((bound) => cellText(bound, "percent"))).toEqual(interval);
});

test("Wilson at the edges", () => {
  expect([wilson(0, 5).low, wilson(1, 5).high]).toEqual([0, 1]);
});

test("McNemar agrees with the binomial tail in exact integers", () => {
  for (const [b, c] of [
    [0, 0],
    [0, 5],
    [3, 3],
    [14, 2],
    [81, 28],
    [1500, 1620],
  ]) {
    const n = BigInt(b + c);
    let tail = 0n;
    for (let i = 0n, term = 1n; i <= Math.min(b, c); term = (term * (n - i)) / ++i) tail += term;
    const exact = Math.min(1, Number((2n * tail * 10n ** 30n) >> n) / 1e30);
    expect(mcnemar(b, c) / exact).toBeCloseTo(1, 9);
  }
});

test("the paper's tables 5 to 7 follow from its task figures", () => {
  const figures = {
    ordering: [7634, 9128, 9761],
    collection: [5871, 8436, 9684],
    expansion: [6623, 8852, 9873],
    horner: [3387, 7214, 8947],
    symmetric: [1452, 6371, 8219],
    division: [4116, 7983, 9328],
    gcd: [1379, 6847, 9153],
    factorization: [3144, 7629, 9712],
    sos: [763, 5182, 7896],
  };
  const runs = ["Base", "SFT", "Full"].map((name, run) => ({
    name,
    summaries: Object.entries(figures).flatMap(([task, counts]) =>
      Array(10_000).fill(summary("identity", { task })).fill(summary("verified", { task }), 0, counts[run]),
    ),
  }));
  const lines = (tables) =>
    tables.flatMap(({ rows, columns }) =>
      rows.map((row) => row.map((cell, i) => cellText(cell, columns[i].format)).join(" ")),
    );
  expect(lines(taskTables(runs)).slice(8)).toEqual([
    "Eight-task macro 42.01 78.08 93.35",
    "Weighted SOS 7.63 51.82 78.96",
    "Nine-task system macro 38.19 75.16 91.75",
    "Local operations 58.18 85.11 97.58 +12.46",
    "Structural algebra 25.84 71.04 89.12 +18.08",
    "Weighted SOS 7.63 51.82 78.96 +27.14",
  ]);
  expect(taskTables([{ name: "B+T", summaries: [summary("verified")] }])[1].rows).toEqual([
    ["Weighted SOS", 1],
    ["Nine-task system macro", null],
  ]);
});

const RUN = [
  summary("verified", { degree: 2, squares: 1, calls: 1, tools: ["a"], flags: ["repeated-call"] }),
  summary("verified", { degree: 10, squares: 1, calls: 3, tools: ["a", "a", "b"] }),
  summary("identity", { degree: 10, squares: 2, calls: 2, flags: ["repeated-call", "dead-end"], fields: { seed: 7 } }),
  summary("ungraded", { degree: 10, calls: 9 }),
];

test("ungraded episodes are counted, and in no denominator", () => {
  const overview = overviewOf(RUN);
  expect(overview).toMatchObject({ episodes: 4, graded: 3, toolCalls: 15, meanCalls: { verified: 2, failed: 2 } });
  expect(overview.successByBudget.map(({ calls, success }) => [calls, success.count, success.total])).toEqual([
    [1, 1, 3],
    [2, 1, 3],
    [3, 2, 3],
  ]);
  expect(overview.toolUse).toMatchObject([
    { tool: "a", calls: 3, episodes: 2 },
    { tool: "b", calls: 1 },
  ]);
  expect(strataBy(RUN, "degree")).toMatchObject([
    { value: "2" },
    { value: "10", episodes: 3, success: { rate: 0.5 }, meanCalls: 2.5 },
  ]);
  expect(
    crossTable(RUN, "degree", "squares").cells.map(({ row, column, success }) => [row, column, success.rate]),
  ).toEqual([
    ["2", "1", 1],
    ["10", "1", 1],
    ["10", "2", 0],
  ]);
});

test("filters join facets with and, values with or, and a facet's counts ignore its own choice", () => {
  expect([...select(RUN, { degree: ["10"], outcome: ["verified", "identity"] })]).toEqual([1, 2]);
  expect([...select(RUN, { "field:seed": ["7"], flag: ["dead-end"], kind: [] })]).toEqual([2]);
  const counts = facetCounts(RUN, { degree: ["2"] }, ["degree", "flag"]);
  expect(counts.get("degree").map(({ count }) => count)).toEqual([1, 3]);
  expect(counts.get("flag")).toEqual([
    { value: "repeated-call", count: 1 },
    { value: "dead-end", count: 0 },
  ]);
});

test("runs join on the problem", () => {
  const run = (text) =>
    text
      .split(" ")
      .map(([key, mark]) =>
        summary({ "+": "verified", "-": "identity", "?": "ungraded" }[mark], { key, degree: key < "c" ? 2 : 4 }),
      );
  const [a, b] = [run("a+ b- c+ d? d- d+ e+ g-"), run("d+ c- b+ a+ f+ g?")];
  const comparison = compareRuns(a, b);
  expect(comparison).toMatchObject({
    both: 1,
    fixed: 2,
    regressed: 1,
    neither: 0,
    onlyA: 2,
    onlyB: 1,
    withRollouts: 1,
    difference: 0.125,
    meanOverRollouts: { a: 0.625, b: 0.75 },
  });
  expect(comparison.pairs.fixed[1]).toMatchObject({ key: "d", a: 4, b: 0 });
  expect(compareBy(a, b, comparison, "degree")).toMatchObject([
    { value: "2", difference: 0.5 },
    { value: "4", difference: -0.25 },
  ]);
});

test("text stays text in CSV and LaTeX", () => {
  const texts = [
    "=1+1",
    "-x**2\n+1",
    "@a",
    "1/2",
    "007",
    "1e5",
    "12345678901234567890",
    "4",
    'a,"b"',
    "Jan 5",
    "TRUE",
    "a;=1+1",
    "mayor 5",
  ];
  const columns = columnsOf({ Name: "text", Δ: "points" });
  expect(toCsv({ title: "", columns, rows: texts.map((text) => [text, -0.125]) }).split(",-12.5\r\n")).toEqual([
    `\ufeffName,Δ\r\n"'=1+1"`,
    `"'-x**2\n+1"`,
    `"'@a"`,
    `"'1/2"`,
    `"'007"`,
    `"'1e5"`,
    `"'12345678901234567890"`,
    "4",
    '"a,""b"""',
    `"'Jan 5"`,
    `"'TRUE"`,
    "a;'=1+1",
    "mayor 5",
    "",
  ]);
  const latex = toLatex({ title: "5%", columns, rows: [["[\\input{a_b} & x^2", null]] });
  expect(latex).toContain(String.raw`{[}\textbackslash{}input\{a\_b\} \& x\textasciicircum{}2 & -- \\`);
  expect(latex).toContain(String.raw`\caption{5\%.}`);
});

test("in LaTeX, Greek is spelled out, a problem is mathematics, and a list can break across pages", () => {
  const columns = columnsOf({ Arm: "text", Problem: "problem" });
  const rows = [
    ["α ≥ 1", "3*x**2*y - 1"],
    ["", "$\\input"],
  ];
  const latex = toLatex({ title: "List", columns, rows });
  expect(latex).toContain(String.raw`$\alpha$ $\geq$ 1 & $3\,x^{2}\,y - 1$ \\`);
  expect(latex).toContain(String.raw`& \$\textbackslash{}input \\`);
  expect(latex).toContain(String.raw`\begin{longtable}`);
});
