import { request as httpRequest } from "node:http";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { launch } from "../../src/server/launch";
import { OWNER_LIMITS } from "../../src/server/limits";
import { startEndpoint } from "../chat/scripted-endpoint";

export const KEY = "sk-test/0123456789abcdef";

export const CHAT = { model: "scripted", messages: [{ role: "user", content: "Hello" }], max_tokens: 16, stream: true };

export async function endpointWith(script, options = undefined) {
  const endpoint = await startEndpoint(script, options);
  onTestFinished(() => endpoint.close());
  return endpoint;
}

/** Calls a launched server as its own page would. Unlike `fetch`, `node:http` lets a test set any header. */
export function clientOf(url) {
  const { origin, hash } = new URL(url);
  const token = new URLSearchParams(hash.slice(1)).get("token");
  const open = (path, { body, method = body === undefined ? "GET" : "POST", headers = {}, signal } = {}) =>
    new Promise((resolve, reject) => {
      const given = { authorization: `Bearer ${token}`, "content-type": "application/json", ...headers };
      const sent = Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined));
      httpRequest(origin + path, { method, headers: sent, signal, agent: false }, resolve)
        .on("error", reject)
        .end(body === undefined ? undefined : JSON.stringify(body));
    });
  const call = async (path, options) => {
    const response = await open(path, options);
    return { status: response.statusCode, headers: response.headers, text: await text(response) };
  };
  const chat = (body = CHAT, options = {}) => call("/api/profiles/default/chat/completions", { body, ...options });
  return { origin, token, open, call, chat };
}

/** The proxy, in this process, in front of a scripted endpoint that it has a key for. */
export async function proxyTo(script, { limits = {}, key = KEY, ...config } = {}) {
  const endpoint = await endpointWith(script);
  const server = await launch({
    folder: "dist/app",
    address: "127.0.0.1",
    port: 0,
    audience: { role: "owner" },
    limits: { ...OWNER_LIMITS, ...limits },
    profiles: [{ name: "default", baseUrl: endpoint.baseUrl, key, suggests: { model: "scripted" } }],
    ...config,
  });
  onTestFinished(() => server.close());
  return { ...clientOf(server.url), endpoint, port: server.port };
}
