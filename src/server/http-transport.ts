import { type IncomingMessage, request as requestHttp } from "node:http";
import { request as requestHttps } from "node:https";
import type { Transport } from "../chat/client";

/** How long a response may stay open after its reply is complete. */
const LINGER_MS = 250;

/**
 * The network on Node. Its `fetch` costs far more CPU time, and gives up on a reply after
 * 300 s of silence. This waits until it is aborted, and follows no redirect. Requires a URL that passed `checkEndpoint`.
 */
export function httpTransport(baseUrl: string, key: string | undefined): Transport {
  const request = baseUrl.startsWith("https:") ? requestHttps : requestHttp;
  const headers = {
    "content-type": "application/json",
    "user-agent": "squarely",
    ...(key !== undefined && { authorization: `Bearer ${key}` }),
  };
  return (path, { body, signal }) =>
    new Promise((resolve, reject) => {
      request(baseUrl + path, { method: body === undefined ? "GET" : "POST", headers, signal }, (response) => {
        const {
          statusCode: status = 0,
          headers: { "retry-after": retryAfter = null },
        } = response;
        resolve({ status, retryAfter, chunks: textOf(response) });
      })
        .on("error", reject)
        .end(body);
    });
}

async function* textOf(response: IncomingMessage): AsyncGenerator<string> {
  try {
    yield* response.setEncoding("utf8").iterator({ destroyOnReturn: false });
  } finally {
    // The body's end usually follows [DONE] at once, and closing before it would cost a new connection for each turn.
    if (!response.resume().complete) setTimeout(() => response.complete || response.destroy(), LINGER_MS);
  }
}
