import { type IncomingMessage, request as requestHttp } from "node:http";
import { request as requestHttps } from "node:https";
import { checkServerIdentity, type PeerCertificate } from "node:tls";
import { HttpsProxyAgent } from "https-proxy-agent";
import type { Transport } from "../chat/connection";
import { addressOf, keyHeaders } from "../chat/endpoint";

/** How long a response may stay open after its reply is complete. */
const LINGER_MS = 250;

/** One for each proxy, so that its tunnels are used again. */
const tunnels = new Map<string, HttpsProxyAgent<string>>();

/**
 * The network on Node. Its `fetch` costs far more CPU time, and gives up on a reply after 300 s of silence. This waits
 * until it is aborted, and follows no redirect. Requires a URL that passed `checkEndpoint`.
 */
export function httpTransport(baseUrl: string, key?: string, httpsProxy?: string): Transport {
  const request = baseUrl.startsWith("https:") ? requestHttps : requestHttp;
  const headers = { "content-type": "application/json", "user-agent": "squarely", ...keyHeaders(baseUrl, key) };
  const host = new URL(baseUrl).hostname.replace(/^\[|\]$/g, "");
  const tunnel = httpsProxy !== undefined && {
    agent: tunnelThrough(httpsProxy),
    // Through a tunnel, the certificate of an IP address would be checked against "localhost".
    checkServerIdentity: (_: string, certificate: PeerCertificate) => checkServerIdentity(host, certificate),
  };
  return (path, { body, signal }) =>
    new Promise((resolve, reject) => {
      const options = { method: body === undefined ? "GET" : "POST", headers, signal, ...tunnel };
      request(addressOf(baseUrl, path), options, (response) => {
        const {
          statusCode: status = 0,
          headers: { "retry-after": retryAfter = null },
        } = response;
        resolve({ status, retryAfter, chunks: textOf(response) });
      })
        // The proxy's refusal would otherwise pass for the endpoint's.
        .on("proxyConnect", ({ statusCode }: { statusCode: number }) => {
          if (statusCode !== 200) reject(new TunnelRefused(`the proxy in HTTPS_PROXY answered HTTP ${statusCode}`));
        })
        .on("error", reject)
        .end(body);
      // A request that still waits for its tunnel doesn't notice an abort.
      if (tunnel) signal?.addEventListener("abort", () => reject(signal.reason));
    });
}

export class TunnelRefused extends Error {}

function tunnelThrough(proxy: string): HttpsProxyAgent<string> {
  const agent = tunnels.get(proxy) ?? new HttpsProxyAgent(proxy, { keepAlive: true });
  tunnels.set(proxy, agent);
  return agent;
}

async function* textOf(response: IncomingMessage): AsyncGenerator<string> {
  try {
    yield* response.setEncoding("utf8").iterator({ destroyOnReturn: false });
  } finally {
    // The body's end usually follows [DONE] at once, and closing before it would cost a new connection for each turn.
    if (!response.resume().complete) setTimeout(() => response.complete || response.destroy(), LINGER_MS);
  }
}
