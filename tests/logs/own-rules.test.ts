import { expect, test } from "vitest";
import { answer, call, importOne, jsonl, load, says, user } from "../runs/support";

const ASK = "Write x^2 + 1 as a sum of squares.";
const DONE = "ANSWER: x^2 + 1";
const summaryOf = async (row) => (await importOne(row, "grade")).summary;
const python = (n) => call("python", { code: `print(${n})` }, String(n));

test("calls of a log's own tools are valid, and the paper's budgets are not its budgets", async () => {
  const calls = [...Array(12).keys()].flatMap(python);
  const own = call("expand_polynomial", { expr: "x" }, "x");
  expect(await summaryOf({ messages: [user(ASK), ...calls, ...own, says(DONE)] })).toMatchObject({
    outcome: "verified",
    calls: 13,
    flags: [],
  });
  expect(await summaryOf({ messages: [user(ASK), ...calls] })).toMatchObject({ kind: "no-answer", flags: [] });
  expect(
    (await summaryOf({ messages: [user(ASK), ...calls, answer("x**2 + 1")], tools: [{ name: "python" }] })).flags,
  ).toEqual([]);
});

test.each([
  [call("python", { code: "1/0" }, "ZeroDivisionError: division by zero"), undefined, "execution-error"],
  [call("pyton", {}, "Error: pyton is not a valid tool"), undefined, "invalid-call"],
  [call("pyton", {}, "Error"), ["python"], "invalid-call"],
  [call("python", '{"code" 1}', "Error: bad arguments"), ["python"], "invalid-call"],
  [call("python", "print(1)"), ["python"], "unanswered-call"],
])("%j with the tools %j is flagged %s", async (calls, tools, flag) => {
  expect((await summaryOf({ messages: [user(ASK), ...calls, says(DONE)], tools })).flags).toEqual([flag]);
});

test.each([
  [{ response: null }, "no-reply"],
  [{ response: "" }, "no-reply"],
  [{ response: null, output: DONE }, "no-reply"],
  [{ error: "503 Service Unavailable" }, "interrupted"],
  [{ response: "Let me", error: "APITimeoutError: Request timed out." }, "interrupted"],
  [{ response: "Let me", finish_reason: "error" }, "interrupted"],
  [{ response: "Let me", stop_reason: "timeout" }, "interrupted"],
  [{ response: "", status_code: 503 }, "interrupted"],
  [{ response: "Error: 503 Service Unavailable" }, "interrupted"],
  [{ response: "ERROR: Connection error." }, "interrupted"],
  [{ response: "", finish_reason: "length" }, "cut-off"],
  [{ response: "Let me", stop_reason: "max_turns" }, "out-of-turns"],
  [{ response: "Let me", stop_reason: "time_limit" }, "time"],
  [{ response: "<think>Let me" }, "no-answer"],
  [{ response: "I could not find one.", error: "no answer" }, "gave-up"],
  [{ response: DONE, error: "None", note: null, usage: { prompt_tokens: -1 } }, null],
])("a row with %j has the kind %s", async (fields, kind) => {
  expect((await summaryOf({ prompt: ASK, ...fields })).kind).toBe(kind);
});

test("hidden squares come from the problem, never from the answer", async () => {
  const squaresIn = async (fields) => (await summaryOf({ prompt: ASK, response: DONE, ...fields })).squares;
  const rows = [{ info: { num_squares: 3 } }, { parsed: { num_squares: 2 } }, { metadata: { result: { squares: 2 } } }];
  expect(await Promise.all(rows.map(squaresIn))).toEqual([3, undefined, undefined]);
});

test("one odd field of a run file never costs its episode", async () => {
  const events = [
    { kind: "turn", text: answer("x**2").content, usage: { inputTokens: -1, outputTokens: 2 }, reasoning: null },
  ];
  const episode = {
    id: 7,
    target: { task: "sos", problem: { polynomial: "x**2" } },
    events,
    metadata: null,
    note: null,
    tags: "a",
  };
  expect((await load(jsonl(episode))).summaries).toMatchObject([{ id: "7", outcome: "verified" }]);
});

test("a list of completions is rollouts, and a list beside it is dealt out", async () => {
  const { summaries } = await load(jsonl({ question: ASK, completions: [DONE, "#### x^2"], rewards: [1, 1] }));
  expect(summaries).toMatchObject([{ outcome: "verified", flags: [] }, { flags: ["rejected-answer", "false-claim"] }]);
});
