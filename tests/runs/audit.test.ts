import { expect, test } from "vitest";
import { analyzeEpisode, findRemedy, searchLines, summarizeEpisode } from "../../src/engine/jobs/runs";
import { budgetsByStep } from "../../src/episode/budgets";
import { PAPER_PROTOCOL } from "../../src/episode/protocol";
import { episodeLine } from "../../src/logs/run-file";
import { TASK_NAMES } from "../../src/tasks/problem";
import { generateItem } from "../../src/tasks/registry";
import { answer, call, expand, importOne, row, says, user } from "./support";

const F = "x**4 + 2*x**3*y + x**2*y**2 + 2*x**2 - 4*x*y + 2*y**2";
const [A, B] = ["(x**2 + x*y)**2", "2*(x - y)**2"];
const RIGHT = `${A} + ${B}`;
const ERROR = { status: "error", message: "no" };
const distinctCalls = (count) => Array.from({ length: count }, (_, n) => expand(`x + ${n}`, `${n} + x`)).flat();
const invalidCalls = ["a", "b", "c"].flatMap((name) => call(name, {}, ERROR));

async function flagsOf(...messages) {
  return (await importOne(row(F, ...messages))).flags.map(({ kind, step }) => `${kind} ${step}`);
}

test.each([
  ["wrong-weights", answer(`${A} + 3*(x - y)**2`)],
  ["one-sign", answer(`${A} + 2*(x + y)**2`)],
  ["one-coefficient", answer(`${A} + 2*(x - 3*y)**2`)],
  ["missing-square", answer(A)],
  ["extra-square", answer(`${RIGHT} + y**4`)],
  ["far-off", answer("x**4 + y**6")],
  ["negative-weight", answer(`${A} - y**2`)],
  ["odd-power", answer(F)],
  ["irrational", answer("sqrt(2)*x**2")],
  ["syntax", answer("0.5*x**2")],
  ["too-large", answer("(x + y)**99998")],
  ["malformed-answer", says(`<<<{"success": true, "SOSPolynomial": ${RIGHT}}>>>`)],
  ["gave-up", answer("", { success: false })],
  ["said-not-sos", answer("", { success: false, is_sos: false })],
  ["answer-not-found", says("Hmm.")],
  ["answer-not-found", [says("I will end with <<<...>>>."), ...distinctCalls(1), says("Hmm.")]],
  ["cut-off", { ...says('<<<{"success": tr'), finish_reason: "length" }],
  ["no-answer", says("<think>Perhaps")],
  ["no-answer", distinctCalls(10)],
  ["no-answer", invalidCalls],
])("the kind of failure is %s (%#)", async (kind, messages) => {
  expect((await importOne(row(F, messages))).summary.kind).toBe(kind);
});

test("a logged stop reason is kept apart from the outcome", async () => {
  expect((await importOne({ ...row(F, says("Hm")), stop_reason: "time_limit" })).summary).toMatchObject({
    kind: "time",
  });
  const late = await importOne({ ...row(F, { ...answer(RIGHT), reasoning: "So." }), finish_reason: "length" });
  expect(late.summary).toMatchObject({ outcome: "verified", stop: "cut-off" });
});

test("invalid, failed and repeated calls", async () => {
  const calls = [
    call("expand_polynomial", '{"expression": "x"', ERROR),
    call("expand_polynomial", { expression: "(x" }, "{'error': 'no'}"),
    call("collect_terms", { expression: "x + y", variable: "x" }, "y + x"),
    call("collect_terms", '{"variable":"x","expression":"x+y"}', "y + x"),
  ];
  const { flags, summary } = await importOne(row(F, ...calls, answer(RIGHT)));
  expect(flags.map(({ kind, step }) => [kind, step])).toEqual([
    ["invalid-call", 2],
    ["execution-error", 5],
    ["repeated-call", 11],
  ]);
  expect(summary.trajectoryReward).toBeCloseTo(-0.2 - 0.01 * 5 + 1);
  expect(summary.paperTrajectoryReward).toBeCloseTo(0.05 * 3 + 0.05 * 2 - 0.2 - 0.01 * 5 + 1);
  expect(summary.reward).toBe(1);
});

test("a call that the token limit cut off is not invalid", async () => {
  const { summary } = await importOne(row(F, says('<tool_call>{"name": "expand_polynomial", "argu')));
  expect(summary).toMatchObject({ kind: "no-answer", calls: 1, flags: ["truncated-call"] });
});

test("observations are compared as polynomials, and what can't be read is not wrong", async () => {
  expect(await flagsOf(expand("(x + 1)**2/2", "1/2 + x + x**2/2"))).toEqual([]);
  expect(await flagsOf(expand("0.5*x", "0.5*x"))).toEqual(["unchecked 3"]);
  expect(await flagsOf(call("expand_polynomial", { expression: "x" }, "done"))).toEqual(["unchecked 3"]);
  expect(
    await flagsOf(call("factorize_polynomial", { expression: "x**3 - x" }, { factorized: "x*(x**2 - 1)" })),
  ).toEqual(["partly-factored 3"]);
  const { steps, flags } = await importOne(row(F, expand("(x + 1)**2", "x**2 + 1")));
  expect(flags).toMatchObject([{ kind: "wrong-observation", step: 3 }]);
  expect([steps[3].result.latex, flags[0].evidence.formula.text]).toEqual(["x^{2} + 1", "x**2 + 2*x + 1"]);
});

test("budget overruns, and budgets as of a step", async () => {
  expect(await flagsOf(distinctCalls(10), answer(RIGHT))).toEqual([]);
  expect(await flagsOf(distinctCalls(11), answer(RIGHT))).toEqual(["over-budget 32"]);
  const analysis = await importOne(row(F, invalidCalls, distinctCalls(1), answer(RIGHT)));
  expect(analysis.flags.at(-1)).toMatchObject({ kind: "over-budget", step: 10 });
  const used = budgetsByStep(analysis.episode, analysis).map(({ calls, strikes, attempts }) => [
    calls.used,
    strikes.used,
    attempts.used,
  ]);
  expect([used[0], used[8], used[11], used[13]]).toEqual([
    [0, 0, 0],
    [3, 3, 0],
    [4, 0, 0],
    [4, 0, 1],
  ]);
});

test.each([
  [{ reward: 1 }, A, true],
  [{ metadata: { success: true } }, A, true],
  [{ correct: false }, RIGHT, true],
  [{ reward: 0.39 }, A, false],
  [{ reward: 1.2, success: true }, RIGHT, false],
  [{ format_reward: 1, score: 40 }, A, false],
])("a logged %j is checked (%#)", async (fields, certificate, isFlagged) => {
  const { summary } = await importOne({ ...row(F, answer(certificate)), ...fields });
  expect(summary.flags.includes("false-claim")).toBe(isFlagged);
});

test.each([
  ["a call", expand(RIGHT, F), 2],
  ["a difference", expand(`${F} - (${RIGHT})`, "0"), 2],
  ["a reversed difference", expand(`${RIGHT} - (${F})`, "0"), 2],
  [
    "a chain of remainders",
    [...expand(`(${F}) - ${A}`, "2*x**2 - 4*x*y + 2*y**2"), ...expand(`2*x**2 - 4*x*y + 2*y**2 - ${B}`, "0")],
    5,
  ],
  ["reasoning", says(`<think>So f = ${RIGHT}.</think>`), 1],
  ["an earlier answer", [answer(RIGHT), user("Sure?")], 1],
])("had it and lost it, in %s", async (_, messages, step) => {
  expect(await flagsOf(messages, answer(A))).toContain(`lost-certificate ${step}`);
  expect(await flagsOf(messages, answer(RIGHT))).toEqual([]);
});

test("a valid certificate that is not claimed is premature, and flagged", async () => {
  const { summary } = await importOne(row(F, answer(RIGHT, { success: false })));
  expect(summary).toMatchObject({ outcome: "premature", flags: ["unclaimed-certificate"] });
});

test("the dead end is the first remainder that goes negative, and never a sub-expression", async () => {
  const f = "x**4 + 2*x**2 + 1";
  const steps = [
    expand("x**2 - 5**2", "x**2 - 25"),
    expand(`${f} - x**4`, "2*x**2 + 1"),
    expand("2*x**2 + 1 - 3*x**2", "1 - x**2"),
  ];
  const { flags, summary } = await importOne(row(f, ...steps, answer("(x**2 + 1)**2")));
  expect(flags).toMatchObject([{ step: 8, evidence: { formula: { text: "-x**2 + 1" } } }]);
  const [, top, bottom = 1] = /“x = (-?\d+)(?:\/(\d+))?”/.exec(flags[0].message);
  expect(Math.abs(top / bottom)).toBeGreaterThan(1);
  expect(summary).toMatchObject({ outcome: "verified", oneFactorization: true, flags: ["dead-end"] });
  expect((await importOne(row("x**2 - 9", expand("x**2 - 9 - x**2", "-9")))).summary.flags).not.toContain("dead-end");
});

test("the mathematics in a message is typeset, and a log's own words are not", async () => {
  const sentences = async (...messages) => (await importOne(row(F, ...messages), "audit")).flags.map((f) => f.sentence);
  expect(await sentences(expand("x*x", "x**2 + y**3/2"), answer(RIGHT))).toEqual([
    ["The logged result minus the true one is ", { latex: expect.stringMatching(/frac.*y\^/) }, "."],
  ]);
  const failed = call("expand_polynomial", { expression: "x" }, { status: "error", message: "“\\href{a}{b}” “oops”" });
  expect((await sentences(failed, answer(RIGHT)))[0].join("")).toBe("The tool failed: “\\href{a}{b}” “oops”");
});

test("a remedy keeps the squares that were right", async () => {
  const originsFor = async (certificate) =>
    findRemedy((await importOne(row(F, answer(certificate)))).episode, 30).squares.map(({ origin }) => origin);
  expect(await originsFor(`${A} + 3*(y - x)**2`)).toEqual(["kept", "reweighted"]);
  expect(await originsFor(`${A} - 7*y**2`)).toEqual(["kept", "new"]);
  expect(findRemedy((await importOne(row("x**2 - 1", says("")))).episode, 30).reason[0]).toBe("There is none: ");
});

function played(target, ...events) {
  return { id: "", target, metadata: {}, protocol: PAPER_PROTOCOL, events };
}
const turn = (text) => ({ kind: "turn", text });
const stop = (reason) => ({ kind: "stop", reason });
const SOS = { task: "sos", problem: { polynomial: F } };

test("live play: unfinished, interrupted and verified at the second try", () => {
  const [wrong, right] = [A, RIGHT].map((certificate) => turn(answer(certificate).content));
  const waiting = played(SOS, turn(""), { kind: "call", name: "expand_polynomial", arguments: '{"expression": "x"}' });
  expect(analyzeEpisode(waiting, "search")).toMatchObject({
    summary: { kind: "unfinished" },
    flags: [],
    steps: [null, { expression: { latex: "x" } }],
  });
  expect(summarizeEpisode(played(SOS, wrong, stop("fault")), "audit")).toMatchObject({ kind: "interrupted" });
  expect(summarizeEpisode(played(SOS, wrong, right, stop("answered")), "audit")).toMatchObject({
    outcome: "verified",
    firstTry: false,
    flags: ["rejected-answer"],
  });
});

test("a direct task is graded, with the check that failed", () => {
  const summaryOf = (target, text) => summarizeEpisode(played(target, turn(text), stop("answered")), "audit");
  for (const name of TASK_NAMES) {
    const { task, problem, reference } = generateItem(name, 1, 0);
    expect(summaryOf({ task, problem }, `<<<${reference}>>>`)).toMatchObject({
      task,
      outcome: "verified",
      firstTry: true,
    });
  }
  const target = { task: "expansion", problem: { expression: "(x + 1)**2" } };
  expect(summaryOf(target, "<<<x**2 + 1>>>")).toMatchObject({ outcome: "identity", failedCheck: "identity" });
  expect(summaryOf(target, "<<<(x + 1)**2>>>")).toMatchObject({ outcome: "structural", kind: "failed-check" });
  expect(summaryOf(target, "No.")).toMatchObject({ outcome: "premature", failedCheck: "wrapper", reward: -1 });
});

test("search reads the episode's text, not its JSON", () => {
  const lines = ['Say "Hi"\nthere', "x**2 + 1"].map((text) => episodeLine(played(null, turn(text))));
  expect(['"hi" there', "x^2+1", "kind", "(", ""].map((text) => searchLines(lines, text))).toEqual([
    [0],
    [1],
    [],
    [],
    [0, 1],
  ]);
});

test("a problem that is copied out earns the gated reward, with the paper's beside it", () => {
  const target = { task: "collection", problem: { polynomial: "x*y + x*z", variable: "x" } };
  expect(summarizeEpisode(played(target, turn("<<<x*y + x*z>>>"), stop("answered")), "audit")).toMatchObject({
    reward: 0.1,
    paperReward: 1,
  });
});
