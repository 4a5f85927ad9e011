import { createServer } from "vite";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { says } from "../chat/scripted-endpoint";
import { clientOf, endpointWith, KEY, proxyTo } from "./proxy-under-test";

/** Vite with the project's own config, as `npm run dev` starts it. */
async function developmentServer(script) {
  const endpoint = await endpointWith(script);
  vi.stubEnv("OPENAI_BASE_URL", endpoint.baseUrl);
  vi.stubEnv("OPENAI_API_KEY", KEY);
  const vite = await createServer({
    logLevel: "silent",
    server: { port: 0, watch: null, preTransformRequests: false },
    optimizeDeps: { noDiscovery: true },
    cacheDir: "test-results/vite",
  });
  vi.unstubAllEnvs();
  onTestFinished(() => vite.close());
  await vite.listen();
  const printed = vi.spyOn(vite.config.logger, "info");
  vite.printUrls();
  const client = clientOf(/http\S+/.exec(printed.mock.calls[0][0])[0]);
  return { ...client, endpoint, port: vite.httpServer.address().port, vite };
}

describe.each([
  ["squarely serve", proxyTo],
  ["development", developmentServer],
])("%s", (_, start) => {
  test("answers only its exact Host, its own Origin and JSON, and sends no CORS header", async () => {
    const { call, chat, port, origin, endpoint } = await start(() => says("Hi"));
    for (const path of ["/", "/icon.svg", "/api/profiles"]) {
      for (const host of [`other.test:${port}`, `a.localhost:${port}`, "127.0.0.1", `127.0.0.1:${port + 1}`]) {
        expect((await call(path, { headers: { host } })).status, `${host}${path}`).toBe(403);
      }
      for (const other of ["null", "https://other.test", `http://localhost:${port + 1}`, `https://127.0.0.1:${port}`]) {
        const { status, headers } = await call(path, { headers: { origin: other } });
        expect([status, headers["access-control-allow-origin"]], `${other}${path}`).toEqual([403, undefined]);
      }
      expect((await call(path, { headers: { host: `localhost:${port}` } })).status).toBe(200);
    }
    const asking = { origin: `http://localhost:${port + 1}`, "access-control-request-method": "POST" };
    const preflight = await call("/api/profiles", { method: "OPTIONS", headers: asking });
    expect([preflight.status, preflight.headers["access-control-allow-origin"]]).toEqual([403, undefined]);
    for (const type of ["text/plain", "text/plain; application/json", undefined]) {
      expect((await chat(undefined, { headers: { "content-type": type } })).status).toBe(415);
    }
    expect(endpoint.requests).toEqual([]);

    const own = await chat(undefined, { headers: { origin } });
    expect(own.text).toContain('"content":"Hi"');
    expect(Object.keys(own.headers).filter((name) => name.startsWith("access-control"))).toEqual([]);
  });

  test("wants the launch token in a header, and puts it in no page", async () => {
    const { call, chat, token, endpoint } = await start(() => says("Hi"));
    for (const authorization of [undefined, "Bearer ", "Bearer null", `Bearer ${token.slice(0, -1)}`, token]) {
      expect((await chat(undefined, { headers: { authorization } })).status).toBe(401);
      expect((await call(`/api/runs?token=${token}`, { headers: { authorization } })).status).toBe(401);
    }
    expect(endpoint.requests).toEqual([]);
    const page = await call("/", { headers: { authorization: undefined } });
    expect(page.text).toContain('name="squarely-server"');
    expect(page.text).not.toContain(token);
    expect(page.text).not.toContain(KEY);
  });
});

test("development binds loopback, keeps the key out of the page's variables, and refuses --host", async () => {
  const { vite } = await developmentServer([]);
  expect(vite.httpServer.address().address).toBe("127.0.0.1");
  expect(JSON.stringify(vite.config.env)).not.toContain(KEY);
  await expect(createServer({ logLevel: "silent", server: { host: true, watch: null } })).rejects.toThrow("--lan");
});

test("each launch has a token of its own", async () => {
  const [first, second] = [await proxyTo([]), await proxyTo([])];
  expect(first.token).toMatch(/^[\w-]{32}$/);
  expect((await second.call("/api/profiles", { headers: { authorization: `Bearer ${first.token}` } })).status).toBe(
    401,
  );
});

test("the app comes compressed, under its policy, and a missing file is no page", async () => {
  const { call } = await proxyTo([]);
  const page = await call("/");
  const policy = /http-equiv="Content-Security-Policy" content="([^"]+)"/.exec(page.text)[1];
  expect(policy).toContain("script-src 'self';");
  expect(page.headers["content-security-policy"]).toBe(`${policy}; frame-ancestors 'none'`);
  const script = /src="\.(\/assets\/[^"]+\.js)"/.exec(page.text)[1];
  expect((await call(script, { headers: { "accept-encoding": "gzip" } })).headers["content-encoding"]).toBe("gzip");
  for (const path of ["/assets/missing.js", "/package.json", "/..%2f..%2fpackage.json"]) {
    expect((await call(path)).status).toBe(404);
  }
});
