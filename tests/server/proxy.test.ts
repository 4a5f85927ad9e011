import { once } from "node:events";
import { setTimeout } from "node:timers/promises";
import { describe, expect, test, vi } from "vitest";
import { wireRequest } from "../../src/chat/request";
import { TOOL_SCHEMAS } from "../../src/harness/tool-schemas";
import { callDelta, DONE, DROP, delta, HANG, says } from "../chat/scripted-endpoint";
import { CHAT, endpointWith, KEY, proxyTo } from "./proxy-under-test";

const COMPLETIONS = "/api/profiles/default/chat/completions";

describe("relaying", () => {
  test("a reply streams, and the endpoint's request ends when the client leaves", async () => {
    const { open, endpoint } = await proxyTo([[delta({ content: "x²" }), HANG]]);
    const response = await open(COMPLETIONS, { body: CHAT });
    expect(String(await once(response, "data"))).toContain("x²");
    response.destroy();
    await endpoint.requests[0].closed;
  });

  test("leaving before the endpoint has answered ends its request too", async () => {
    const { open, endpoint } = await proxyTo([[new Promise(() => {})]]);
    const leave = new AbortController();
    const opened = open(COMPLETIONS, { body: CHAT, signal: leave.signal });
    await vi.waitUntil(() => endpoint.requests.length === 1, { timeout: 30_000 });
    leave.abort();
    await expect(opened).rejects.toThrow();
    await endpoint.requests[0].closed;
  });

  test("an endpoint that dies in mid-reply leaves whole frames and an error", async () => {
    const { chat } = await proxyTo([[delta({ content: "So far" }), DROP]]);
    const frames = (await chat()).text.match(/^data: .*/gm).map((line) => JSON.parse(line.slice(6)));
    expect(frames).toMatchObject([delta({ content: "So far" }), { error: { type: "squarely_proxy" } }]);
  });

  test("a key that a whole reply holds in parts does not pass", async () => {
    const content = [KEY.slice(0, 10), KEY.slice(10)].map((text) => ({ type: "text", text }));
    const { chat } = await proxyTo([{ status: 200, body: { choices: [{ message: { content } }] } }]);
    const parts = JSON.parse((await chat()).text).choices[0].message.content;
    expect(parts.map(({ text }) => text).join("")).toBe("[key removed]");
  });

  test("only chat completions and the model list are relayed", async () => {
    const { call } = await proxyTo([]);
    expect(JSON.parse((await call("/api/profiles/default/models")).text)).toEqual({ data: [{ id: "scripted" }] });
    for (const path of ["default/embeddings", "default/completions", "default/models/x", "other/chat/completions"]) {
      const { status, text } = await call(`/api/profiles/${path}`, { body: CHAT });
      expect([status, JSON.parse(text).error.type]).toEqual([404, "squarely_proxy"]);
    }
  });

  test("all that the client sends gets through, and no other field or header does", async () => {
    const { chat, endpoint } = await proxyTo(() => says("Hi"));
    const call = { id: "a", type: "function", function: { name: "expand_polynomial", arguments: "{}" } };
    const messages = [
      { role: "assistant", content: "", tool_calls: [call] },
      { role: "tool", tool_call_id: "a", content: "0" },
    ];
    const sampling = { temperature: 0, topP: 0.5, seed: 1, tokenLimitField: "max_completion_tokens" };
    const sent = JSON.parse(wireRequest({ model: "m", maxTokens: 9, messages, tools: TOOL_SCHEMAS, ...sampling }).body);
    await chat({ ...sent, api_base: endpoint.baseUrl, n: 99 }, { headers: { cookie: "a=b", "x-api-key": "mine" } });
    const [{ body, headers }] = endpoint.requests;
    expect(body).toEqual(sent);
    expect([headers.authorization, headers.cookie, headers["x-api-key"]]).toEqual([
      `Bearer ${KEY}`,
      undefined,
      undefined,
    ]);

    const image = [{ type: "image_url", image_url: { url: endpoint.baseUrl } }];
    expect((await chat({ ...CHAT, messages: [{ role: "user", content: image }] })).status).toBe(400);
  });

  test.each([[[]], [["responses API"]]])("what a server wants back gets through, in the dialect %j", async (quirks) => {
    const { call, endpoint } = await proxyTo(() => says("Hi"));
    const echo = {
      reasoning_content: "a",
      reasoning_details: [{ type: "reasoning.encrypted", data: "b" }],
      extra_content: [{ google: { thought_signature: "c" } }],
      items: [{ type: "reasoning", id: "rs_1", summary: [], encrypted_content: "d" }],
    };
    const made = { id: "a", type: "function", function: { name: "expand_polynomial", arguments: "{}" } };
    const messages = [
      { role: "assistant", content: "Hm", tool_calls: [made], echo },
      { role: "tool", tool_call_id: "a", content: "0" },
    ];
    const { path, body } = wireRequest({ model: "m", maxTokens: 20, messages, tools: TOOL_SCHEMAS }, new Set(quirks));
    await call(`/api/profiles/default${path}`, { body: JSON.parse(body) });
    expect(endpoint.requests).toMatchObject([{ url: `/v1${path}` }]);
    expect(endpoint.requests[0].body).toEqual(JSON.parse(body));
  });

  test("extra fields are the profile's, whatever the page says", async () => {
    const { baseUrl, requests } = await endpointWith(() => says("Hi"));
    const { chat } = await proxyTo([], {
      profiles: [{ name: "default", baseUrl, suggests: { extraBody: { top_k: 5 } } }],
    });
    await chat({ ...CHAT, top_k: 1, api_base: baseUrl });
    expect(requests[0].body).toEqual({ ...CHAT, top_k: 5 });
  });

  test("what nests 100,000 deep is refused on the way up, and passed on the way down", async () => {
    const deep = "[".repeat(100_000) + "]".repeat(100_000);
    const frame = JSON.stringify(callDelta({ index: 0, name: "f", arguments: "§" })).replace('"§"', deep);
    const { chat, origin, token, endpoint } = await proxyTo([[frame, DONE]]);
    const tools = [{ type: "function", function: { name: "f", parameters: "§" } }];
    const body = JSON.stringify({ ...CHAT, tools }).replace('"§"', deep);
    const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };
    expect((await fetch(origin + COMPLETIONS, { method: "POST", headers, body })).status).toBe(400);
    const made = { id: "a", type: "function", function: { name: "f", arguments: deep } };
    expect((await chat({ ...CHAT, messages: [{ role: "assistant", tool_calls: [made] }] })).status).toBe(400);
    expect(endpoint.requests).toEqual([]);
    expect((await chat()).text).toBe(`data: ${frame}\n\ndata: [DONE]\n\n`);
  });

  test("of the endpoint's headers only Retry-After comes back, and its reply is never a page", async () => {
    const given = {
      "retry-after": "7",
      "set-cookie": "a=b",
      "access-control-allow-origin": "*",
      "content-type": "text/html",
    };
    const { chat } = await proxyTo([{ status: 429, headers: given, body: "<script></script>" }]);
    const { status, headers } = await chat();
    expect([status, headers["retry-after"], headers["content-type"]]).toEqual([429, "7", "application/json"]);
    expect([headers["set-cookie"], headers["access-control-allow-origin"]]).toEqual([undefined, undefined]);
    expect(headers["x-content-type-options"]).toBe("nosniff");
  });

  test("a redirect is refused, not followed", async () => {
    const elsewhere = await endpointWith([says("Hi")]);
    const { chat } = await proxyTo([{ status: 307, headers: { location: `${elsewhere.baseUrl}/chat/completions` } }]);
    const { status, headers } = await chat();
    expect([status, headers.location, elsewhere.requests]).toEqual([421, undefined, []]);
  });
});

describe("the key", () => {
  test("is in no reply, however the endpoint echoes it", async () => {
    const halves = [Buffer.from(`data: ${KEY.slice(0, 9)}`), setTimeout(100), Buffer.from(`${KEY.slice(9)}\n\n`)];
    const script = [
      halves,
      says(`Your key is ${KEY}`),
      {
        status: 400,
        headers: { "retry-after": KEY },
        body: `Bad: ${KEY.replace("/", "\\/")} ${encodeURIComponent(KEY)}`,
      },
      { status: 401, body: { error: { message: `Incorrect key: sk-test***${KEY.slice(-6)}` } } },
      [...KEY].map((letter, i) => delta({ [i % 2 ? "reasoning" : "reasoning_content"]: letter })),
    ];
    const barred = { status: 403, body: { error: { message: `No access in this region for ***${KEY.slice(-6)}` } } };
    const { chat, call } = await proxyTo([...script, barred]);
    for (const _ of script) expect(JSON.stringify(await chat())).toMatch(/^(?!.*(sk-test|abcdef)).*key/);
    expect((await chat()).text).toContain("No access in this region for [key removed]");
    const { text } = await call("/api/profiles");
    expect(JSON.parse(text).profiles).toMatchObject([{ name: "default", hasKey: true }]);
    expect(text).not.toContain("sk-test");
  });

  test("is left in a reply when it is only a stand-in", async () => {
    const { chat } = await proxyTo([says("x**2")], { key: "x" });
    expect((await chat()).text).toContain('"content":"x**2"');
  });

  test("never follows a URL from the form, which can't touch a configured profile", async () => {
    const elsewhere = await endpointWith(() => says("Hi"));
    const { call, chat, endpoint } = await proxyTo(() => says("Hi"));
    for (const { baseUrl, requests } of [elsewhere, endpoint]) {
      const { name, hasKey } = JSON.parse((await call("/api/profiles", { body: { baseUrl } })).text);
      await call(`/api/profiles/${name}/chat/completions`, { body: CHAT });
      expect([hasKey, requests[0].headers.authorization]).toEqual([false, undefined]);
      expect((await call(`/api/profiles/${name}`, { method: "DELETE" })).status).toBe(204);
    }
    const { baseUrl } = elsewhere;
    const refused = [
      { baseUrl, name: "default" },
      { baseUrl, apiKeyEnv: "OPENAI_API_KEY" },
      { baseUrl: baseUrl.replace("//", "//a:b@") },
    ];
    for (const body of refused) expect((await call("/api/profiles", { body })).status).toBe(400);
    expect((await call("/api/profiles/default", { method: "DELETE" })).status).toBe(403);
    await chat();
    expect(endpoint.requests[1].headers.authorization).toBe(`Bearer ${KEY}`);
  });
});

describe("limits", () => {
  test("on the size of a request and the tokens that it asks for", async () => {
    const { chat, endpoint } = await proxyTo(() => says("Hi"), { limits: { requestBytes: 500, outputTokens: 16 } });
    const long = { ...CHAT, messages: [{ role: "user", content: "x".repeat(500) }] };
    expect((await chat(long)).status).toBe(413);
    expect((await chat(long, { headers: { "transfer-encoding": "chunked" } })).status).toBe(413);
    for (const asked of [
      { max_tokens: 17 },
      { max_completion_tokens: 17 },
      { max_tokens: -1 },
      { max_tokens: undefined },
    ]) {
      expect((await chat({ ...CHAT, ...asked })).status).toBe(400);
    }
    expect(endpoint.requests).toEqual([]);
    expect((await chat(CHAT, { headers: { "transfer-encoding": "chunked" } })).status).toBe(200);
  });

  test("on requests at once, whose places come free however they end", async () => {
    const script = [[HANG], { status: 500 }, { status: 401 }, [DROP], says("Hi")];
    const { open, chat, endpoint } = await proxyTo(script, { limits: { concurrency: 1 } });
    const first = await open(COMPLETIONS, { body: CHAT });
    expect(await chat()).toMatchObject({ status: 429, headers: { "retry-after": "1" } });
    first.destroy();
    await endpoint.requests[0].closed;
    for (const status of [500, 403, 200, 200]) expect((await chat()).status).toBe(status);
  });

  test("on the time and the size of a reply", async () => {
    const slow = await proxyTo(() => [HANG], { limits: { seconds: 0.2 } });
    expect((await slow.chat()).text).toContain("limit of 0.2 s");
    const long = await proxyTo([[delta({ content: "x".repeat(2000) }), HANG]], { limits: { replyCharacters: 1000 } });
    expect((await long.chat()).text).toContain("limit of 1000 characters");
    await long.endpoint.requests[0].closed;
  });
});

test("viewers see no URL, change nothing, play one model and share a budget", async () => {
  const { call, chat, endpoint } = await proxyTo(() => says("Hi"), { audience: { role: "viewer", replies: 2 } });
  expect(JSON.parse((await call("/api/profiles")).text)).toMatchObject({
    role: "viewer",
    profiles: [{ baseUrl: null }],
  });
  expect((await call("/api/profiles", { body: { baseUrl: endpoint.baseUrl } })).status).toBe(403);
  expect((await chat({ ...CHAT, model: "dearer" })).status).toBe(403);
  const replies = await Promise.all([chat(), chat(), chat(), chat()]);
  expect(replies.map(({ status }) => status).sort()).toEqual([200, 200, 402, 402]);
  expect(endpoint.requests).toHaveLength(2);
});
