import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { httpTransport } from "../../src/server/http-transport";
import { httpsProxyFor } from "../../src/server/https-proxy";
import { KEY } from "./proxy-under-test";

// Choosing a proxy makes no connection, so these hosts are never looked up.
test.each([
  ["https://llm.lab.test/v1", "", true],
  ["http://llm.lab.test/v1", "", false],
  ["https://llm.lab.test/v1", "*", false],
  ["https://llm.lab.test/v1", "other.test, LAB.test", false],
  ["https://llm.lab.test/v1", ".lab.test", false],
  ["https://llm.lab.test/v1", "ab.test,,", true],
  ["https://llm.lab.test:8443/v1", "lab.test:8443", false],
  ["https://llm.lab.test/v1", "lab.test:8443", true],
  ["https://127.0.0.9/v1", "127.0.0.0/8", false],
  ["https://[::1]/v1", "127.0.0.0/8,::1", false],
])("%s with NO_PROXY=%s is proxied: %s", (url, exempt, isProxied) => {
  const proxy = httpsProxyFor(url, { HTTPS_PROXY: "127.0.0.1:3128", NO_PROXY: exempt });
  expect(proxy).toBe(isProxied ? "http://127.0.0.1:3128" : undefined);
});

test("a proxy is asked for a tunnel, never sees the key, and is named when it refuses", async () => {
  const heard = [];
  let admits = true;
  const proxy = createServer().on("connect", ({ url, rawHeaders }, socket) => {
    heard.push(url, rawHeaders.join());
    if (!admits) return socket.end("HTTP/1.1 403 Forbidden\r\n\r\n");
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    socket.once("data", (bytes) => socket.end(() => heard.push(bytes)));
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => proxy.close());
  const own = `127.0.0.1:${proxy.address().port}`;
  const ask = () => httpTransport(`https://${own}/v1`, KEY, `http://${own}`)("/chat/completions", { body: "{}" });

  await expect(ask()).rejects.toThrow(/TLS/);
  const TLS_HANDSHAKE = 0x16;
  expect([heard[0], heard[2][0]]).toEqual([own, TLS_HANDSHAKE]);
  admits = false;
  await expect(ask()).rejects.toThrow("HTTPS_PROXY answered HTTP 403");
  expect(heard.join()).not.toContain(KEY);
});
