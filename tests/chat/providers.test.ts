// Stand-ins for hosted providers, written from their documents and from reports of their errors. None is the real one.
import { describe, expect, test } from "vitest";
import { complete } from "../../src/chat/client";
import { testConnection } from "../../src/chat/connection-test";
import { addressOf, checkEndpoint } from "../../src/chat/endpoint";
import { summarizeEpisode } from "../../src/engine/jobs/runs";
import { forkPrefix } from "../../src/harness/fork";
import { TOOL_SCHEMAS } from "../../src/harness/tool-schemas";
import { httpTransport } from "../../src/server/http-transport";
import { eventsOf, playModel, stopOf } from "../harness/play";
import { connect } from "./connect";
import { callDelta, calls, DONE, delta, finish, says, terminal } from "./scripted-endpoint";

const [name, X] = ["expand_polynomial", '{"expression":"(x+1)**2"}'];
const RIGHT = terminal("(x + 1)**2");
const REQUEST = { model: "m", maxTokens: 50, messages: [{ role: "user", content: "Hi" }] };
const refusal = (message, fields = {}, status = 400) => ({ status, body: { error: { message, ...fields } } });
const earlier = ({ messages }) => messages.filter(({ role }) => role === "assistant");
const perfect = (body) => (earlier(body).length === 0 ? calls([name, X]) : says(RIGHT));
const outcomeOf = (episode) => summarizeEpisode(episode, "grade").outcome;

const WRONG_LIMIT = refusal(
  "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.",
);
const USE_RESPONSES = refusal(
  "Function tools with reasoning_effort are not supported for gpt-5.6 in /v1/chat/completions. To use function tools, use /v1/responses or set reasoning_effort to 'none'.",
);
const LIMIT_REACHED = refusal("Could not finish the message because max_tokens or model output limit was reached.");

describe("OpenAI", () => {
  test("the name of the token limit is learnt from one refusal, and recorded", async () => {
    const { episode, again, requests } = await playModel(({ body }) => (body.max_tokens ? WRONG_LIMIT : perfect(body)));
    expect([outcomeOf(episode), outcomeOf(await again())]).toEqual(["verified", "verified"]);
    expect(requests.filter(({ body }) => body.max_tokens)).toHaveLength(1);
    expect(episode.player.settings.sent.fields).toContain("max_completion_tokens");
  });

  const thought = { type: "reasoning", id: "rs_1", summary: [], encrypted_content: "gAAA" };
  const call = { type: "function_call", id: "fc_1", call_id: "call_1", name, arguments: X };
  const answer = { type: "message", content: [{ type: "output_text", text: RIGHT }] };
  const usage = { input_tokens: 9, output_tokens: 5 };
  const streamed = (output) => [
    { type: "response.created", response: { output: [] } },
    ...output.flatMap((item, output_index) => [
      { type: "response.output_item.added", output_index, item: { ...item, arguments: "", content: [] } },
      item === call
        ? { type: "response.function_call_arguments.delta", output_index, delta: X }
        : { type: "response.output_text.delta", output_index, delta: item === answer ? RIGHT : "" },
      { type: "response.output_item.done", output_index, item },
    ]),
    { type: "response.completed", response: { status: "completed", output, usage } },
  ];
  const whole = (output) => ({ body: { object: "response", status: "completed", error: null, output, usage } });

  test.each([
    ["streamed", streamed],
    ["whole", whole],
  ])("tools with reasoning go through the Responses API, %s", async (_, shape) => {
    const script = ({ url, body }) => {
      if (!url.endsWith("/responses")) return body.max_tokens ? WRONG_LIMIT : USE_RESPONSES;
      return shape(body.input.length === 1 ? [thought, call] : [answer]);
    };
    const { episode, bodies } = await playModel(script, { settings: { extraBody: { reasoning_effort: "high" } } });
    expect([outcomeOf(episode), episode.player.settings.sent.api]).toEqual(["verified", "/responses"]);
    expect(eventsOf(episode, "call")).toMatchObject([{ id: "call_1", name, arguments: X }]);
    expect(eventsOf(episode, "turn")[1].usage).toEqual({ inputTokens: 9, outputTokens: 5 });
    expect(bodies).toHaveLength(4);
    expect(bodies[3]).toMatchObject({ store: false, max_output_tokens: 100, reasoning: { effort: "high" } });
    expect(bodies[3].tools[0]).toMatchObject({ type: "function", name, strict: false });
    expect(bodies[3].input.slice(1)).toEqual([
      thought,
      { type: "function_call", call_id: "call_1", name, arguments: X },
      { type: "function_call_output", call_id: "call_1", output: expect.stringContaining("success") },
    ]);
  });

  test.each([
    [{ type: "response.incomplete", response: { incomplete_details: { reason: "max_output_tokens" } } }, "cut-off"],
    [{ type: "response.incomplete", response: { incomplete_details: { reason: "content_filter" } } }, "fault"],
    [{ type: "response.failed", response: { error: { code: "server_error", message: "Oops" } } }, "fault"],
    [{ type: "error", code: "server_error", message: "Oops" }, "fault"],
    [{ type: "response.in_progress" }, "fault"],
  ])("a response that ends in %j is a %s", async (last, reason) => {
    const frames = [{ type: "response.output_text.delta", delta: "So" }, last];
    const { episode } = await playModel(({ body }) => (body.input ? frames : USE_RESPONSES));
    expect([stopOf(episode), eventsOf(episode, "turn")[0].text]).toEqual([reason, "So"]);
  });

  test("a limit that ends inside reasoning cuts the model off, and passes the connection test", async () => {
    expect(stopOf((await playModel([LIMIT_REACHED])).episode)).toBe("cut-off");
    for (const tooLow of [LIMIT_REACHED, refusal("max_tokens must be greater than thinking.budget_tokens")]) {
      const { connection } = await connect(({ body }) => (body.max_tokens < 50 ? tooLow : says("Hi")));
      expect(await testConnection(connection, REQUEST, TOOL_SCHEMAS)).toMatchObject({ ok: true, tools: "unknown" });
    }
  });

  test("a refused temperature is shown, not dropped", async () => {
    const refused = refusal("Unsupported value: 'temperature' does not support 0 with this model.");
    const { episode, bodies } = await playModel(() => refused, { settings: { temperature: 0 } });
    expect([episode.events.at(-1).detail, bodies.length]).toEqual([expect.stringContaining("temperature"), 1]);
  });
});

test("Azure gets its api-version and its header, and other paths outside the deployment", async () => {
  const key = "0123456789abcdef";
  const { baseUrl: own, requests, connection } = await connect([says("Hi")]);
  const root = own.replace("/v1", "/openai");
  const { baseUrl } = checkEndpoint(`${root}/deployments/d/chat/completions?api-version=2025-04-01-preview`, {});
  await complete({ ...connection, transport: httpTransport(baseUrl, key) }, REQUEST);
  expect(requests).toMatchObject([
    { url: "/openai/deployments/d/chat/completions?api-version=2025-04-01-preview", headers: { "api-key": key } },
  ]);
  expect(addressOf(baseUrl, "/responses")).toBe(`${root}/responses?api-version=2025-04-01-preview`);
  expect(checkEndpoint(`${root}?api-version=1&api-key=${key}`, {}).ok).toBe(false);
});

describe("reasoning within a tool loop", () => {
  const signature = { google: { thought_signature: "c2ln" } };
  const deepSeek = ({ body }) =>
    earlier(body).some((turn) => turn.reasoning_content === undefined)
      ? refusal("The `reasoning_content` in the thinking mode must be passed back to the API.")
      : [delta({ reasoning_content: "Let me " }), delta({ reasoning_content: "see.\n" }), ...perfect(body)];
  const gemini = ({ body }) => {
    if (earlier(body).some((turn) => !turn.tool_calls[0].extra_content)) {
      return { status: 400, body: [{ error: { message: "Function call is missing a thought_signature." } }] };
    }
    const signed = { id: "a", function: { name, arguments: X }, extra_content: signature };
    return earlier(body).length === 0 ? [delta({ tool_calls: [signed] }), finish(), DONE] : says(RIGHT);
  };

  test("goes back to DeepSeek and Gemini exactly as it came", async () => {
    expect((await playModel(deepSeek)).bodies).toMatchObject([
      {},
      { messages: [{}, { reasoning_content: "Let me see.\n" }, {}] },
    ]);
    expect((await playModel(gemini)).bodies[1].messages[1].tool_calls[0].extra_content).toEqual(signature);
  });

  test.each([deepSeek, gemini])("is never another model's, whose turns are taken all the same (%#)", async (script) => {
    const { episode, again, requests } = await playModel(script);
    const fork = { prefix: forkPrefix(episode.events, 3), prefixPlayer: { kind: "model", name: "another" } };
    expect(outcomeOf(await again(fork))).toBe("verified");
    expect(JSON.stringify(requests.slice(2).map(({ body }) => body))).not.toMatch(/Let me see|c2ln/);
  });

  const part = (fields) => delta({ reasoning: fields.text, reasoning_details: [{ index: 0, ...fields }] });

  test("goes back to OpenRouter as whole blocks", async () => {
    const parts = [
      part({ type: "reasoning.text", text: "So ", signature: null }),
      part({ type: "reasoning.text", text: "it is" }),
      part({ type: "reasoning.text", signature: "s" }),
      part({ type: "reasoning.encrypted", data: "e" }),
    ];
    const { bodies } = await playModel(({ body }) => [...parts, ...perfect(body)]);
    expect(bodies[1].messages[1].reasoning_details).toEqual([
      { index: 0, type: "reasoning.text", text: "So it is", signature: "s" },
      { index: 0, type: "reasoning.encrypted", data: "e" },
    ]);
  });

  test("is not kept when its blocks spell the key", async () => {
    const pieces = ["sk-or-", "01234", "56789"];
    const parts = pieces.map((text, index) => part({ type: "reasoning.text", text, index }));
    const { episode } = await playModel(({ body }) => [...parts, ...perfect(body)], { key: pieces.join("") });
    expect(eventsOf(episode, "turn")[0].reasoning).toBe("[key removed]");
    expect(JSON.stringify(episode)).not.toMatch(/sk-or|01234/);
  });

  test.each([
    ["reasoning", refusal("'messages.1' : property 'reasoning' is unsupported, did you mean 'role'?")],
    ["reasoning", refusal("Invalid request.")],
    [
      "reasoning_content",
      {
        status: 422,
        body: { detail: [{ type: "extra_forbidden", loc: ["body", "messages", 1, "reasoning_content"] }] },
      },
    ],
  ])("is left out once %s is refused", async (field, refused) => {
    const script = ({ body }) =>
      earlier(body).some((turn) => field in turn) ? refused : [delta({ [field]: "Hm." }), ...perfect(body)];
    const { episode, again, requests } = await playModel(script);
    expect([outcomeOf(episode), outcomeOf(await again()), requests.length]).toEqual(["verified", "verified", 5]);
    expect(episode.player.settings.sent.fields).not.toContain(field);
  });
});

test("a quirk that doesn't help is not kept", async () => {
  const { connection } = await connect(() => WRONG_LIMIT);
  expect((await complete(connection, REQUEST)).kind).toBe("failed");
  expect([...connection.dialect]).toEqual([]);
});

test.each(
  [
    refusal("The model produced output that does not match the expected peg-gemma4 format", {}, 500),
    refusal("XML syntax error on line 8: element <function> closed by </parameter>", {}, 500),
    refusal("expected element type <function> but have <parameter>", {}, 500),
    refusal("Failed to call a function.", { code: "tool_use_failed", failed_generation: X }),
    [[delta({ content: "So" }), { error: { code: "tool_use_failed", message: "No.", status_code: 400 } }]].flat(),
    [finish("function_call_filter: MALFORMED_FUNCTION_CALL"), DONE],
  ].map((answer) => [answer]),
)("a call that the server rejects is the model's (%#)", async (answer) => {
  const { episode, bodies } = await playModel(() => answer);
  expect([stopOf(episode), outcomeOf(episode), bodies.length]).toEqual(["strikes", "premature", 3]);
});

test("Ollama, which drops an error in mid-stream, is asked for whole replies from then on", async () => {
  const dropped = [delta({ reasoning: "Hm." }), { ...delta({ content: "" }), system_fingerprint: "fp_ollama" }];
  const { episode, bodies } = await playModel(({ body }) =>
    body.stream ? dropped : refusal("XML syntax error on line 2: unexpected EOF", {}, 500),
  );
  expect([stopOf(episode), bodies.length]).toEqual(["strikes", 4]);
});

test("vLLM is asked for what room its context has", async () => {
  const tooLong = refusal(
    "'max_tokens' or 'max_completion_tokens' is too large: 100. This model's maximum context length is 950 tokens and your request has 900 input tokens.",
  );
  const { episode } = await playModel(({ body }) => (body.max_tokens > 50 ? tooLong : perfect(body)));
  expect(outcomeOf(episode)).toBe("verified");
});

test.each([
  [{ prompt_tokens: 1000, completion_tokens: 24 }, "fault"],
  [{ prompt_tokens: 924, completion_tokens: 100 }, "cut-off"],
])("a first reply that ends with the context at %j is a %s", async (usage, reason) => {
  const script = ({ body }) => [
    delta({ content: "So" }),
    finish("length", body.max_tokens === 100 ? usage : undefined),
  ];
  expect(stopOf((await playModel(script)).episode)).toBe(reason);
});

describe("a limit of the account", () => {
  const ask = async (answer) => {
    const { connection, requests } = await connect(() => answer);
    const start = connection.clock.now();
    const { failure } = await complete(connection, REQUEST);
    return { ...failure, minutes: Math.floor((connection.clock.now() - start) / 60_000), requests: requests.length };
  };

  test.each([
    refusal("You exceeded your current quota.", { code: "insufficient_quota" }, 429),
    refusal("Insufficient Balance", {}, 402),
    refusal("Rate limit exceeded: free-models-per-day", {}, 429),
  ])("that no wait will lift is not waited for (%#)", async (answer) => {
    expect(await ask(answer)).toMatchObject({ kind: "out-of-quota", requests: 1 });
  });

  test("for a minute is waited for, though Gemini calls it a quota", async () => {
    const answer = refusal(
      "You exceeded your current quota. Please retry in 20s.",
      { status: "RESOURCE_EXHAUSTED" },
      429,
    );
    expect(await ask(answer)).toMatchObject({ kind: "rate-limited", minutes: 10 });
  });

  test("or any other error comes with the upstream's own words", async () => {
    const { message } = await ask(refusal("Provider returned error", { metadata: { raw: "No such region" } }));
    expect(message).toContain("No such region");
    expect((await ask(refusal("Failed to parse JSON from upstream", {}, 502))).kind).toBe("busy");
    expect((await ask({ status: 401 })).message).toContain("--key-env");
  });
});

describe("a prompt", () => {
  const tokensIn = (messages) => Math.ceil(JSON.stringify(messages).length / 4);
  const counting = (count) => async () => {
    const script = ({ body }) => [
      ...perfect(body).slice(0, -1),
      { choices: [], usage: { prompt_tokens: count(body.messages), completion_tokens: 5 } },
    ];
    return (await playModel(script)).episode.events.at(-1);
  };

  test.each([
    ["at once", counting(() => 128)],
    ["by a little", counting((messages) => Math.min(512, 400 + tokensIn(messages)))],
    ["in its second turn", counting(() => 777)],
    ["by whole messages", counting((messages) => tokensIn(messages.length > 1 ? messages.slice(1) : messages))],
  ])("that is cut %s is a fault that names the setting", async (_, ending) => {
    expect(await ending()).toMatchObject({ reason: "fault", detail: expect.stringContaining("OLLAMA_CONTEXT_LENGTH") });
  });

  const isPadded = ([{ content }]) => content.startsWith("and and");
  test.each([
    ["is counted", counting(tokensIn)],
    ["is not counted", counting(() => -1)],
    ["happens to have 512 tokens", counting((messages) => 412 + 100 * messages.length + 32 * isPadded(messages))],
    ["is counted less its cached part", counting((messages) => tokensIn(messages.slice(isPadded(messages) ? 0 : -1)))],
  ])("that %s is played", async (_, ending) => {
    expect((await ending()).reason).toBe("answered");
  });
});

describe("a reply", () => {
  test("that ends in [DONE] alone is whole, unless it is empty", async () => {
    expect(outcomeOf((await playModel([[delta({ content: RIGHT }), DONE]])).episode)).toBe("verified");
    expect(stopOf((await playModel(() => [DONE])).episode)).toBe("fault");
  });

  test("whose hidden reasoning is counted, and not limited, is whole", async () => {
    const frames = [delta({ content: RIGHT }), finish("stop", { prompt_tokens: 9, completion_tokens: 900 })];
    expect(outcomeOf((await playModel([frames])).episode)).toBe("verified");
  });

  test.each([
    delta({ content: "x + ".repeat(100) }),
    delta({ reasoning_details: [{ type: "reasoning.text", text: "x + ".repeat(100) }] }),
    callDelta({ name, arguments: X }),
  ])("that ignores its token limit is cut there (%#)", async (frame) => {
    const { episode } = await playModel(() => Array(2000).fill(frame));
    expect(eventsOf(episode, "turn")[0].cutOff).toBe(true);
    expect(JSON.stringify(episode).length).toBeLessThan(15_000);
  });

  const deep = `${'{"a":'.repeat(100_000)}1${"}".repeat(100_000)}`;
  test.each([
    ["a string", "native", callDelta({ index: 0, name, arguments: deep })],
    ["an object", "native", JSON.stringify(callDelta({ index: 0, name, arguments: "§" })).replace('"§"', deep)],
    ["text", "text", delta({ content: `<tool_call>{"name": "${name}", "arguments": ${deep}}</tool_call>` })],
  ])("with arguments nested 100,000 deep, as %s, holds an invalid call", async (_, tools, frame) => {
    const { episode } = await playModel([[frame, finish(), DONE], says(RIGHT)], { protocol: { tools } });
    expect(summarizeEpisode(episode, "grade")).toMatchObject({ invalidCalls: 1, outcome: "verified" });
  });

  test("that is cut off in reasoning which the template opened holds no answer and no call", async () => {
    const content = `Perhaps ${RIGHT} or <tool_call>{"name": "${name}", "arguments": ${X}}</tool_call> but`;
    const script = ({ body }) => (body.tools ? [delta({ content }), finish("length")] : says("Easy.</think>OK"));
    const { episode } = await playModel(script);
    expect([stopOf(episode), outcomeOf(episode), eventsOf(episode, "call")]).toEqual(["cut-off", "premature", []]);
  });
});
