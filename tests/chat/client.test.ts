import { describe, expect, test } from "vitest";
import { complete } from "../../src/chat/client";
import { testConnection } from "../../src/chat/connection-test";
import { checkEndpoint } from "../../src/chat/endpoint";
import { ReplyDecoder } from "../../src/chat/reply-decoder";
import { fetchTransport } from "../../src/engine/fetch-transport";
import { httpTransport } from "../../src/server/http-transport";
import { connect } from "./connect";
import { DONE, DROP, delta, finish, HANG, says } from "./scripted-endpoint";

const REQUEST = { model: "m", maxTokens: 50, messages: [{ role: "user", content: "Hi" }] };

async function ask(script, { request, options, ...fields } = {}) {
  const { connection, requests } = await connect(script, fields);
  const waits = [];
  const onRetry = (retry) => waits.push(retry.waitMilliseconds);
  return { ...(await complete(connection, { ...REQUEST, ...request }, { onRetry, ...options })), requests, waits };
}

test("few fields are sent", async () => {
  const { model, messages } = REQUEST;
  const streamed = await ask([says("a")]);
  expect(streamed.requests[0].body).toEqual({
    model,
    messages,
    max_tokens: 50,
    stream: true,
    stream_options: { include_usage: true },
  });
  const request = { stream: false, tokenLimitField: "max_completion_tokens", temperature: 0, topP: 0.9 };
  const whole = await ask([says("a")], { request });
  expect(whole.requests[0].body).toEqual({ model, messages, max_completion_tokens: 50, temperature: 0, top_p: 0.9 });
});

describe("a reply", () => {
  const usage = { prompt_tokens: 7, completion_tokens: 3 };
  const reply = { text: "b", reasoning: "a", calls: [], usage: { inputTokens: 7, outputTokens: 3 } };
  test.each([
    [
      "with usage on an empty chunk",
      [delta({ reasoning_content: "a" }), delta({ content: "b" }), finish(), { choices: [], usage }, DONE],
    ],
    ["with no [DONE]", [delta({ reasoning: "a" }), delta({ content: "b" }), finish("stop", usage)]],
    [
      "with both reasoning fields",
      [delta({ reasoning: "a", reasoning_content: "a", content: "b" }), finish("stop", usage)],
    ],
    [
      "with comments and a split tag",
      [
        Buffer.from(": PROCESSING\n\n"),
        delta({ content: "a</thi" }),
        delta({ content: "nk>b" }),
        finish("stop", usage),
      ],
    ],
    ["on a connection that stays open", [delta({ content: "<think>a</think>b" }), finish("stop", usage), DONE, HANG]],
    [
      "that is whole though a stream was asked for",
      { body: { choices: [{ message: { content: "b", reasoning: "a", tool_calls: null } }], usage } },
    ],
  ])("%s is read", async (_, answer) => {
    const completion = await ask([answer]);
    expect([completion.kind, completion.reply]).toMatchObject(["reply", reply]);
  });

  test("that never ends is given up", () => {
    const decoder = new ReplyDecoder(50);
    const comment = `:${"x".repeat(2 ** 20)}\n`;
    for (let i = 0; i < 100 && !decoder.isOver; i++) decoder.feed(comment);
    expect(decoder.finish().failure.message).toContain("longer than");
  });
});

describe.each([
  ["fetch", fetchTransport],
  ["node:http", httpTransport],
])("over %s", (_, network) => {
  test("a character split between packets survives", async () => {
    const bytes = Buffer.from(`data: ${JSON.stringify(delta({ content: "x²" }))}\r\n\r\n`);
    const cut = bytes.indexOf("²") + 1;
    const pause = new Promise((resolve) => setTimeout(resolve, 50));
    expect((await ask([[bytes.subarray(0, cut), pause, bytes.subarray(cut), finish()]], { network })).reply.text).toBe(
      "x²",
    );
  });

  test("a reply is shown as it grows, and an abort closes the request", async () => {
    const stop = new AbortController();
    const options = { signal: stop.signal, onProgress: ({ draft }) => draft().text === "ab" && stop.abort() };
    const { kind, reply, requests } = await ask([[delta({ content: "a" }), delta({ content: "b" }), HANG]], {
      options,
      network,
    });
    expect([kind, reply.text]).toEqual(["aborted", "ab"]);
    await requests[0].closed;
  });

  test("a redirect is refused", async () => {
    const elsewhere = await connect([says("a")]);
    const { failure } = await ask([{ status: 307, headers: { location: `${elsewhere.baseUrl}/chat/completions` } }], {
      network,
    });
    expect(failure.message).toContain("redirects");
    expect(elsewhere.requests).toEqual([]);
  });

  test("Retry-After arrives, a connection left open is closed, and a dropped one is a failure", async () => {
    const { kind, waits, requests } = await ask(
      [{ status: 429, headers: { "retry-after": "3" } }, [...says("a"), HANG]],
      { network },
    );
    expect([kind, waits]).toEqual(["reply", [3000]]);
    await requests[1].closed;
    expect(await ask([[delta({ content: "a" }), DROP]], { network })).toMatchObject({ failure: { kind: "broken" } });
  });
});

describe("retries", () => {
  const busy = (status, retryAfter) => ({ status, headers: retryAfter && { "retry-after": retryAfter } });

  test("honour Retry-After as a date or in seconds, up to a cap, and otherwise back off", async () => {
    const script = [
      busy(503, "Thu, 01 Jan 2026 00:00:09 GMT"),
      busy(429, "7"),
      busy(429, "86400"),
      busy(408),
      busy(502, "soon"),
      says("a"),
    ];
    expect(await ask(script)).toMatchObject({ kind: "reply", waits: [9000, 7000, 120_000, 4000, 8000] });
  });

  test("cover an error under status 200 that comes before any text", async () => {
    const script = [
      { body: { error: { code: 429, message: "slow down" } } },
      [delta({ role: "assistant" })],
      says("a"),
    ];
    expect(await ask(script)).toMatchObject({ kind: "reply", waits: [500, 1000] });
  });

  test("end", async () => {
    expect(await ask(() => busy(500), { retries: 2 })).toMatchObject({ failure: { kind: "busy" }, waits: [500, 1000] });
  });

  test.each([400, 401, 404, 422])("are not spent on status %i", async (status) => {
    expect(await ask([{ status }])).toMatchObject({ failure: { kind: "refused", status }, waits: [] });
  });
});

test("a web page is no reply", async () => {
  expect((await ask([{ body: "<!doctype html>" }])).failure).toMatchObject({ kind: "refused" });
});

test("the connection test lists models unasked to chat, and says when the model does not answer", async () => {
  const { connection, requests } = await connect([{ status: 404, body: { error: { message: "no such model" } } }]);
  expect(await testConnection(connection, { model: "" }, [])).toMatchObject({ ok: true, models: ["scripted"] });
  expect(requests).toEqual([]);
  const report = await testConnection(connection, { model: "typo", maxTokens: 50 }, []);
  expect(report).toMatchObject({ ok: false, models: ["scripted"], message: expect.stringContaining("no such model") });
});

describe("a key", () => {
  const key = "sk-test/0123456789";

  test.each([
    { status: 401, body: { error: { message: "Incorrect key sk-test***6789" } } },
    { body: { error: { code: 401, message: "Incorrect key sk-test***6789" } } },
    { status: 403, body: { error: { message: "Key 'sk-t…6789' is barred" } } },
    { status: 400, body: `${"-".repeat(575)}${key}` },
    { status: 400, body: { error: `Bearer ${encodeURIComponent(key)}` } },
    [delta({ content: key.slice(0, 5) }), delta({ content: key.slice(5) }), { error: key }],
  ])("is in nothing that comes back (%#)", async (answer) => {
    const { reply, failure } = await ask([answer], { key });
    expect(JSON.stringify({ reply, failure })).not.toContain("sk-");
  });

  test("that is only a placeholder leaves the mathematics alone", async () => {
    expect((await ask([says("x**2")], { key: "x" })).reply.text).toBe("x**2");
    expect((await ask([{ status: 400, body: "max_tokens" }], { key: "x" })).failure.message).toContain("max_tokens");
  });

  test.each([
    ["https://api.example.test/v1/", true],
    ["http://localhost:8000/v1", true],
    ["http://[::1]:8000/v1", true],
    ["http://gpu.example.test/v1", false],
    ["http://127.0.0.1.example.test/v1", false],
    ["https://user:secret@api.example.test/v1", false],
    ["https://api.example.test/v1?key=secret", false],
    ["localhost:8000/v1", false],
  ])("may go to %s: %s", (url, ok) => {
    const check = checkEndpoint(url, { hasKey: true });
    expect(check.ok).toBe(ok);
    expect(JSON.stringify(check)).not.toContain("secret");
  });

  test("may go over plain HTTP by opt-in", () => {
    const check = checkEndpoint(" http://gpu.example.test/v1/chat/completions", { hasKey: true, allowHttpKey: true });
    expect(check).toEqual({ ok: true, baseUrl: "http://gpu.example.test/v1" });
  });
});
