import { describe, expect, test } from "vitest";
import { answer, call, fixture, importOne, jsonl, load, row, says, terminal, user } from "../runs/support";

const F = "x**2 + 2*x + 1";
const PROMPT = `Write ${F} as a sum of squares.`;
const ARGUMENTS = { expression: F };
const CALL = JSON.stringify({ name: "factorize_polynomial", arguments: ARGUMENTS });
const RESULT = JSON.stringify({ status: "success", factorized: "(x + 1)**2" });
const ANSWER = answer("(x + 1)**2").content;
const im = (role, text, separator = "\n") => `<|im_start|>${role}${separator}${text}<|im_end|>\n`;
const CHATML = (separator) =>
  im("user", PROMPT, separator) +
  im("assistant", `<tool_call>${CALL}</tool_call>`, separator) +
  im("user", `<tool_response>${RESULT}</tool_response>`, separator) +
  im("assistant", ANSWER, separator);
const OPENAI = [user(PROMPT), ...call("factorize_polynomial", ARGUMENTS, RESULT), says(ANSWER)];
const ANTHROPIC = [
  user([{ type: "text", text: PROMPT }]),
  says([
    { type: "thinking", thinking: "<<<no>>>" },
    { type: "server_tool_use", id: "s", name: "web_search", input: {} },
    { type: "tool_use", id: "t", name: "factorize_polynomial", input: ARGUMENTS },
  ]),
  user([{ type: "tool_result", tool_use_id: "t", content: [{ type: "text", text: RESULT }] }]),
];
const ITEMS = [
  { type: "reasoning", summary: [{ type: "summary_text", text: "Factor." }] },
  { type: "function_call", id: "fc", call_id: "c", name: "factorize_polynomial", arguments: JSON.stringify(ARGUMENTS) },
  { type: "function_call_output", call_id: "c", output: RESULT },
  { type: "message", role: "assistant", content: [{ type: "output_text", text: ANSWER }] },
];
const share = (...turns) => ({ conversations: turns.map(([from, value]) => ({ from, value })) });
const withCall = (turn, result) => [user(PROMPT), { role: "assistant", ...turn }, result, says(ANSWER)];

test.each([
  ["openai", "messages", { messages: OPENAI }],
  ["openai", "a bare list", OPENAI],
  ["openai", "history", { history: OPENAI }],
  [
    "openai",
    "a request and its completion",
    { request: { messages: OPENAI.slice(0, -1) }, response: { choices: [{ message: says(ANSWER) }] } },
  ],
  [
    "openai",
    "the old function_call",
    { messages: withCall({ function_call: JSON.parse(CALL) }, { role: "function", content: RESULT }) },
  ],
  [
    "openai",
    "typed parts",
    {
      messages: withCall(
        { content: [{ type: "tool_call", value: CALL }] },
        { role: "tool", content: [{ type: "text", value: RESULT }] },
      ),
    },
  ],
  [
    "openai",
    "a Python literal in tags",
    {
      messages: withCall(
        { content: `<tool_call>${CALL.replaceAll('"', "'")}</tool_call>` },
        { role: "tool", content: RESULT },
      ),
    },
  ],
  [
    "completion",
    "calls as JSON strings",
    {
      prompt: [OPENAI[0]],
      completion: withCall({ tool_calls: [CALL] }, { role: "tool", content: RESULT, tool_calls: null }).slice(1),
    },
  ],
  [
    "completion",
    "decoded text",
    {
      prompt: `user\n${PROMPT}\nassistant\n`,
      completion: `<tool_call>${CALL}</tool_call>\nuser\n<tool_response>${RESULT}</tool_response>\nassistant\n${ANSWER}`,
    },
  ],
  [
    "completion",
    "ChatML text",
    {
      prompt: CHATML().split(/(?<=assistant\n)/)[0],
      completion: CHATML()
        .split(/(?<=assistant\n)/)
        .slice(1)
        .join(""),
    },
  ],
  ["chatml", "line breaks", { text: CHATML() }],
  ["chatml", "Phi-4's separator", { text: CHATML("<|im_sep|>") }],
  ["chatml", "a bare string", CHATML()],
  [
    "sharegpt",
    "function_call turns",
    share(["human", PROMPT], ["function_call", CALL], ["observation", RESULT], ["gpt", ANSWER]),
  ],
  [
    "sharegpt",
    "Hermes tags",
    share(
      ["system", `<tool_call>${CALL}</tool_call>`],
      ["human", PROMPT],
      ["gpt", `<tool_call>${CALL}</tool_call>`],
      ["tool", `<tool_response>{"name": "factorize_polynomial", "content": ${RESULT}}</tool_response>`],
      ["gpt", ANSWER],
    ),
  ],
  ["anthropic", "a request", { messages: [...ANTHROPIC, says(ANSWER)] }],
  [
    "anthropic",
    "a request and its response",
    { request: { messages: ANTHROPIC }, response: { type: "message", ...says([{ type: "text", text: ANSWER }]) } },
  ],
  ["responses", "a flat record", { input: PROMPT, output: ITEMS }],
  ["responses", "a bare list of items", [user(PROMPT), ...ITEMS]],
  [
    "responses",
    "a request and its response",
    {
      request: { input: [user(PROMPT), ...ITEMS.slice(0, 3)] },
      response: { object: "response", output: ITEMS.slice(3) },
    },
  ],
])("%s: %s", async (format, _, record) => {
  const { receipt, summaries } = await load(jsonl(record));
  expect(receipt).toMatchObject({ formats: [format], episodes: 1, skipped: 0 });
  expect(summaries[0]).toMatchObject({
    key: F,
    outcome: "verified",
    turns: 2,
    tools: ["factorize_polynomial"],
    flags: [],
  });
});

test("one scripted log gives the same summaries in four formats", async () => {
  const [first, ...rest] = await Promise.all(
    ["trl", "chatml", "anthropic", "responses"].map((name) => load(fixture(`${name}.jsonl`))),
  );
  expect(first.summaries.filter(({ outcome }) => outcome === "verified")).toHaveLength(4);
  // A digest is of the text, and formats spell a call's arguments differently.
  const graded = ({ summaries }) => summaries.map(({ digest: _digest, ...summary }) => summary);
  for (const each of rest) expect(graded(each)).toEqual(graded(first));
});

describe.each(["inspect.eval", "inspect.json.gz"])("%s, written by inspect-ai", (name) => {
  test("every sample is graded, and the scorer is not believed", async () => {
    const { summaries, receipt } = await load(fixture(name));
    expect(receipt).toMatchObject({ formats: ["inspect"], episodes: 5, skipped: 0 });
    expect(summaries.toSorted((a, b) => a.id - b.id)).toMatchObject([
      { outcome: "verified", calls: 1, flags: [], squares: 1, player: "mockllm/model" },
      { kind: "one-sign", flags: ["execution-error", "invalid-call", "rejected-answer", "false-claim"] },
      { outcome: "verified", degree: 26, repeatedCalls: 1 },
      { outcome: "premature", kind: "cut-off" },
      { outcome: "premature", kind: "out-of-turns" },
    ]);
  });
});

test("an Inspect sample's attachments resolve, and its error is not the player's", async () => {
  const sample = { id: 1, epoch: 1, input: "", target: "", attachments: { k: PROMPT }, error: { message: "503" } };
  const { summary, episode } = await importOne({ ...sample, messages: [user("attachment://k")] });
  expect(summary).toMatchObject({ key: F, outcome: "ungraded", kind: "interrupted" });
  expect(episode.events.at(-1).detail).toContain("503");
});

test("results pair by id, then name, then order, and strays are kept", async () => {
  const calls = [
    ["a", "f"],
    [undefined, "g"],
    [undefined, "h"],
  ].map(([id, name]) => ({ id, function: { name, arguments: "{" } }));
  const results = [{ name: "h" }, { tool_call_id: "a" }, {}, {}].map((result) => ({
    role: "tool",
    content: "",
    ...result,
  }));
  const { episode } = await importOne({ messages: [{ role: "assistant", tool_calls: calls }, ...results] });
  expect(episode.events.slice(4).map((event) => event.call)).toEqual([3, 1, 2, null]);
  expect(episode.events[1].arguments).toBe("{");
});

test("big integers keep every digit", async () => {
  const big = "123456789012345678901234567890";
  const { episodes } = await load(
    `{"id": ${big}, "seed": ${big}, "loss": NaN, "messages": [{"role": "assistant", "tool_calls": [{"name": "f", "arguments": {"n": ${big}}}]}]}`,
  );
  expect(episodes[0]).toMatchObject({ id: big, metadata: { seed: big, loss: "NaN" } });
  expect(episodes[0].events[1].arguments).toBe(`{"n": ${big}}`);
});

test.each([
  ["bare", says(`Done: ${JSON.stringify(terminal("(x+1)**2"))}`)],
  ["fenced", says(`\`\`\`json\n${JSON.stringify(terminal("(x+1)**2"), null, 2)}\n\`\`\``)],
  ["as a call's arguments", call("submit", terminal("(x+1)**2"))],
  ["inside a call's argument", call("submit", { answer: ANSWER }, "ok")],
])("a terminal object may be %s", async (_, ending) => {
  expect((await importOne(row(F, ending))).summary).toMatchObject({ outcome: "verified", flags: [] });
});

test("an answer under an unknown role is not counted as a failure", async () => {
  const { summary, episode } = await importOne(row(F, { role: "prover", content: ANSWER }));
  expect([summary.outcome, episode.events.at(-1).detail]).toEqual(["ungraded", expect.stringContaining("prover")]);
});

test("another task's tools are not judged by the paper's", async () => {
  const { summary } = await importOne({ messages: [user("Solve x**2 - 4"), ...call("python", { code: "" }, "2")] });
  expect(summary).toMatchObject({ kind: "no-target", calls: 1, flags: [] });
});

test.each([
  ["messages", { response: ANSWER }],
  ["messages", { response: says(ANSWER) }],
  ["messages", { completion: [says(ANSWER)] }],
  ["messages", { system: "Be exact.", output: ANSWER }],
  ["messages", { system: "Be exact.", response: { choices: [{ message: says(ANSWER) }] } }],
  ["input", { output: ANSWER }],
])("a reply beside the %s is read from %j", async (name, reply) => {
  const { summary } = await importOne({ [name]: [user(`Certify ${F} as a sum of squares.`)], ...reply });
  expect(summary.outcome).toBe("verified");
});

test("a field that repeats the messages, or may hold a reference answer, adds no turn", async () => {
  const played = call("expand_polynomial", { expression: "x" }, "x");
  expect((await importOne({ ...row(F, played), response: played })).summary.calls).toBe(1);
  expect((await importOne({ ...row(F, played), output: ANSWER })).summary.outcome).toBe("premature");
  expect((await importOne({ ...row(F, played), response: ANSWER })).summary.outcome).toBe("verified");
});

test("tool_calls may be one call, or text", async () => {
  const one = { name: "f", arguments: "{}" };
  const turns = [one, JSON.stringify([one, one]), "[]", "None", ""].map((tool_calls) => ({ ...says(""), tool_calls }));
  expect((await importOne(row(F, turns))).summary.calls).toBe(3);
});

test.each([
  [
    ["a", "b"],
    ["b", "a"],
    [3, 1],
  ],
  [["a", "b"], ["a"], [1]],
  [
    [null, null],
    [null, null],
    [1, 3],
  ],
  [[null, null], [null], [3]],
  [["a", "a"], ["a"], [3]],
])("calls %j in turns of their own pair with results %j", async (calls, results, paired) => {
  const messages = [
    ...calls.map((id) => ({ role: "assistant", tool_calls: [{ id, name: "f", arguments: "{}" }] })),
    ...results.map((tool_call_id) => ({ role: "tool", tool_call_id, content: "1" })),
  ];
  expect((await importOne({ messages })).episode.events.slice(4).map((event) => event.call)).toEqual(paired);
});

const ASKED = user(`Certify ${F} as a sum of squares.`);

test.each([
  { prompt: [ASKED], completion: says(ANSWER) },
  { prompt: ASKED.content, completion: [ANSWER] },
  { prompt: JSON.stringify([ASKED]), completion: JSON.stringify([says(ANSWER)]) },
  { messages: JSON.stringify([ASKED, says(ANSWER)]) },
  { messages: [ASKED], choices: [{ message: says(ANSWER) }] },
  { messages: [ASKED, says({ type: "text", text: ANSWER })] },
  {
    conversation: [
      { from: "human", value: ASKED.content },
      { from: "gpt", value: ANSWER },
    ],
  },
])("the answer is found in %j", async (record) => {
  expect((await importOne(record)).summary.outcome).toBe("verified");
});

test.each([says(`<thinking>${ANSWER}</thinking>`), { ...says(ANSWER), channel: "analysis" }])(
  "%j is reasoning, and no answer",
  async (message) => {
    expect((await importOne(row(F, message))).summary).toMatchObject({
      outcome: "premature",
      flags: ["lost-certificate"],
    });
  },
);

test("results inside a reply are paired and audited", async () => {
  const step = (result) =>
    `<tool_call>{"name": "expand_polynomial", "arguments": {"expression": "${result}*x"}}</tool_call>\n<tool_response>2*x</tool_response>`;
  const { summary, episode } = await importOne(row(F, says(step(2) + step(3) + JSON.stringify(terminal("(x+1)**2")))));
  expect(summary).toMatchObject({ outcome: "verified", calls: 2, flags: ["wrong-observation"] });
  expect(episode.events.filter(({ kind }) => kind === "observation").map((event) => event.call)).toEqual([2, 5]);
});

test("one response of a chained conversation is not held against the player", async () => {
  const output = [{ type: "function_call", call_id: "c", name: "expand_polynomial", arguments: '{"expression": "x"}' }];
  const [request, response] = [{ input: PROMPT }, { id: "resp_1", object: "response", output }];
  expect((await importOne({ request, response })).summary.kind).toBe("interrupted");
  expect((await importOne({ responses_create_params: request, response })).summary.outcome).toBe("premature");
});
