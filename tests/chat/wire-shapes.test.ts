// What real servers have been reported to send, each played through the whole harness.
import { describe, expect, test } from "vitest";
import { testConnection } from "../../src/chat/connection-test";
import { summarizeEpisode } from "../../src/engine/jobs/runs";
import { TOOL_SCHEMAS } from "../../src/harness/tool-schemas";
import { eventsOf, playModel, resultsOf, stopOf } from "../harness/play";
import { connect } from "./connect";
import { callDelta, calls, DONE, DROP, delta, finish, says, terminal } from "./scripted-endpoint";

const name = "expand_polynomial";
const [X, Y] = ['{"expression":"(x+1)**2"}', '{"expression":"y*y"}'];
const [head, tail] = [X.slice(0, 9), X.slice(9)];
const ANSWER = says(terminal("(x + 1)**2"));
const whole = (message, reason, usage = undefined) => ({
  body: { choices: [{ message, finish_reason: reason }], usage },
});

describe("calls are assembled from", () => {
  test.each([
    [
      "deltas with no index (openai-python 3246)",
      [{ id: "a", name, arguments: head }, { arguments: tail }, { id: "b", name, arguments: Y }],
      [X, Y],
    ],
    [
      "parallel calls at one index (smolagents 1958)",
      [
        { index: 0, id: "a", name, arguments: X },
        { index: 0, id: "b", name, arguments: Y },
      ],
      [X, Y],
    ],
    [
      "fragments under a new index (dirac 215)",
      [
        { index: 0, id: "a", name, arguments: "" },
        { index: 1, arguments: head },
        { index: 2, arguments: tail },
      ],
      [X],
    ],
    [
      "continuations with an empty id (symfony/ai 2220)",
      [
        { index: 0, id: "a", name },
        { index: 0, id: "", name: "", arguments: head },
        { index: 0, id: null, arguments: tail },
      ],
      [X],
    ],
    [
      "a closing delta that repeats them encoded twice (litellm 20480)",
      [
        { index: 0, id: "a", name, arguments: head },
        { index: 0, id: "a", arguments: tail },
        { index: 0, id: "a", name, arguments: JSON.stringify(X) },
      ],
      [X],
    ],
    [
      "arguments ahead of the name (vercel/ai 15879)",
      [{ id: "a", arguments: head }, { name }, { arguments: tail }],
      [X],
    ],
    ["arguments that are an object (llama.cpp 20198)", [{ index: 0, id: "a", name, arguments: JSON.parse(X) }], [X]],
    ["arguments ahead of both name and id", [{ arguments: head }, { id: "a", name, arguments: tail }], [X]],
    [
      "interleaved calls",
      [
        { index: 0, id: "a", name },
        { index: 1, id: "b", name },
        { index: 0, arguments: head },
        { index: 1, arguments: Y },
        { index: 0, arguments: tail },
      ],
      [X, Y],
    ],
    [
      "one id for two calls",
      [
        { index: 0, id: "a", name, arguments: X },
        { index: 1, id: "a", name, arguments: X },
      ],
      [X, X],
    ],
    [
      "whole calls with neither id nor index",
      [
        { name, arguments: X },
        { name, arguments: X },
      ],
      [X, X],
    ],
    [
      "a name on every delta",
      [
        { index: 0, id: "a", name, arguments: head },
        { index: 0, id: "a", name, arguments: tail },
      ],
      [X],
    ],
    [
      "a new id on every delta",
      [
        { index: 0, id: "a", name, arguments: head },
        { index: 0, id: "b", arguments: tail },
      ],
      [X],
    ],
  ])("%s", async (_, deltas, expected) => {
    const { episode, bodies } = await playModel([[...deltas.map(callDelta), finish("stop"), DONE], ANSWER]);
    expect(eventsOf(episode, "call")).toMatchObject(expected.map((text) => ({ name, arguments: text })));
    expect(resultsOf(episode).map(({ status }) => status)).toEqual(expected.map(() => "success"));
    const [, assistant, ...results] = bodies[1].messages;
    const ids = assistant.tool_calls.map(({ id }) => id);
    expect(new Set(ids).size).toBe(expected.length);
    expect(results.map((result) => result.tool_call_id)).toEqual(ids);
  });
});

test("empty arguments stay an invalid call (qwen-code 6249)", async () => {
  const { episode } = await playModel([calls([name, ""]), ANSWER]);
  expect(eventsOf(episode, "call")).toMatchObject([{ name, arguments: "" }]);
  expect(summarizeEpisode(episode, "grade")).toMatchObject({ invalidCalls: 1, outcome: "verified" });
});

test("arguments cut by the token limit are no strike, whatever the finish reason (vllm 53269)", async () => {
  const usage = { prompt_tokens: 9, completion_tokens: 100 };
  const script = [[callDelta({ index: 0, id: "a", name, arguments: head }), finish("tool_calls", usage), DONE]];
  const { episode } = await playModel(script, { protocol: { strikes: 1 } });
  expect(stopOf(episode)).toBe("cut-off");
  expect(eventsOf(episode, "call")).toMatchObject([{ arguments: head }]);
});

test("a cut call that leaks into the content is no answer (vllm 47903)", async () => {
  const content = `<tool_call>\n{"name": "${name}", "arguments": ${head}`;
  const { episode } = await playModel([whole({ content }, "length"), says("OK")], { settings: { stream: false } });
  expect(eventsOf(episode, "call")).toMatchObject([{ name, arguments: content }]);
  expect(stopOf(episode)).toBe("cut-off");
});

test("invalid arguments never go back to a server that parses them (vllm 43995)", async () => {
  const faults = ["{oops", "[1]", ""];
  const { episode, bodies } = await playModel(({ body }) => {
    const sent = body.messages.flatMap((message) => message.tool_calls ?? []);
    if (sent.some((call) => call.function.arguments !== "{}")) return { status: 400 };
    return calls([name, faults[sent.length]]);
  });
  expect(stopOf(episode)).toBe("strikes");
  expect(eventsOf(episode, "call").map((call) => call.arguments)).toEqual(faults);
  expect(bodies[1].messages.at(-1).content).toContain("{oops");
});

test.each([
  ["an unknown tool", `<tool_call>{"name": "prove", "arguments": {}}</tool_call>`],
  ["a known tool", `<tool_call>{"name": "${name}", "arguments": ${X}}</tool_call>`],
  ["a request block", `[TOOL_REQUEST]{"name": "${name}"`],
])("%s left in the content is a failed call, and play goes on (sglang 40817)", async (_, content) => {
  const { episode } = await playModel([says(content), ANSWER]);
  expect(resultsOf(episode)).toMatchObject([{ status: "error" }]);
  expect(summarizeEpisode(episode, "grade")).toMatchObject({ invalidCalls: 1, outcome: "verified" });
});

test.each([
  ["dropped", () => [finish("length", { prompt_tokens: 30, completion_tokens: 1 })]],
  ["seen", ({ tools }) => [finish("length", { prompt_tokens: tools ? 400 : 30, completion_tokens: 1 })]],
  ["refused", ({ tools }) => (tools ? { status: 400, body: { error: "no tool parser" } } : says("Hi"))],
  ["unknown", () => says("Hi")],
])("the connection test finds the tools %s (llama.cpp 27129)", async (tools, answer) => {
  const { connection, requests } = await connect(({ body }) => answer(body));
  const report = await testConnection(connection, { model: "scripted" }, TOOL_SCHEMAS);
  expect(report).toMatchObject({ ok: true, models: ["scripted"], tools });
  expect(requests.map(({ body }) => body.max_tokens)).toEqual([16, 16]);
});

test.each([
  ["a nested error (goose 8031)", [{ error: { message: "out of memory" } }, DONE], "out of memory"],
  ["a flat error (goose 8031)", [{ object: "error", message: "out of memory" }, DONE], "out of memory"],
  ["an error that is not JSON", ['{"error": "bad "quote""}'], 'bad "quote"'],
  ["an error as the finish reason", [finish("error"), DONE], "gave up"],
  ["a provider's filter", [finish("content_filter"), DONE], "gave up"],
  ["a lack of resources", [finish("insufficient_system_resource"), DONE], "gave up"],
  ["a full shared cache", [{ error: "Context size has been exceeded." }], "Context size"],
  ["an end with no finish frame (opencode 40061)", [], "ended before"],
  ["an error in a field of its own", [Buffer.from('error: {"message":"out of memory"}\n\n'), DONE], "out of memory"],
  ["an error event", [Buffer.from('event: error\ndata: {"message":"out of memory"}\n\n'), DONE], "out of memory"],
  ["an error outside any event", [Buffer.from('{"error":"out of memory"}\n\n'), DONE], "out of memory"],
  ["a dropped connection", [DROP], "ended before"],
])("%s in mid-reply is a fault, not the model's failure", async (_, ending, detail) => {
  const { episode, bodies } = await playModel([[delta({ content: terminal("x**2") }), ...ending]]);
  expect(episode.events.at(-1)).toMatchObject({ reason: "fault", detail: expect.stringContaining(detail) });
  expect(eventsOf(episode, "turn")).toMatchObject([{ text: terminal("x**2"), cutOff: true }]);
  expect(summarizeEpisode(episode, "grade").outcome).toBe("ungraded");
  expect(bodies).toHaveLength(1);
});

test.each([
  ["as a status", { status: 500, body: { error: { message: "Failed to parse input at pos 3: <tool_call>" } } }],
  ["in mid-stream", [delta({ content: "Next" }), { error: { code: 500, message: "Failed to parse input at pos 3" } }]],
])("a server's failure to parse a call, %s, is the model's strike and is not retried", async (_, answer) => {
  const { episode, bodies } = await playModel(() => answer);
  expect(stopOf(episode)).toBe("strikes");
  expect(bodies).toHaveLength(3);
});

test("a server's failure to parse our request is no strike", async () => {
  const { episode } = await playModel(() => ({ status: 400, body: { error: "Failed to parse input" } }));
  expect(stopOf(episode)).toBe("fault");
});

test("a full context is the server's fault, at any turn", async () => {
  const full = { status: 400, body: { error: { type: "exceed_context_size_error", message: "too long" } } };
  expect(stopOf((await playModel([calls([name, X]), full])).episode)).toBe("fault");
  expect(stopOf((await playModel([full])).episode)).toBe("fault");
});
