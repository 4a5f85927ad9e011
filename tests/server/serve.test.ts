import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { expect, onTestFinished, test, vi } from "vitest";
import { startServer } from "../../e2e/support/server";
import { says } from "../chat/scripted-endpoint";
import { SQUARELY, squarely } from "../support/cli";
import { clientOf, endpointWith, KEY } from "./proxy-under-test";

async function serve(options, environment) {
  const server = await startServer(options, environment);
  onTestFinished(() => server.stop());
  return { ...server, ...clientOf(server.url) };
}

/** Linux answers on all of 127/8, so this stands in for an address on a network. */
const SECOND_ADDRESS = "127.0.0.2";
const onLinux = test.runIf(process.platform === "linux");

test("the key comes from the environment, and is in nothing that is printed", async () => {
  const endpoint = await endpointWith([{ status: 500, body: KEY }]);
  const server = await serve(["--base-url", endpoint.baseUrl], { OPENAI_API_KEY: KEY });
  expect(server.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/#token=[\w-]+$/);
  await server.chat();
  await server.stop();
  expect(endpoint.requests[0].headers.authorization).toBe(`Bearer ${KEY}`);
  expect(server.messages()).not.toContain(KEY);
});

test.each([
  [["verfy", "x**2", "--strict"], "Did you mean squarely verify?"],
  [["missing.jsonl"], 'no command, file or folder "missing.jsonl"'],
  [["--prot", "1"], "no option --prot"],
  [["--port", "65536"], "0 to 65535"],
  [["--lan", "0.0.0.0"], "own address"],
  [["--lan", "::"], "own address"],
  [["--lan", SECOND_ADDRESS, "--lan-budget", "5"], "--model"],
])("%j is refused", (options, message) => {
  expect(squarely(options)).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining(message) });
});

test("a port that was asked for and is taken is an error", async () => {
  const { port } = new URL((await endpointWith([])).baseUrl);
  expect(squarely(["--port", port])).toMatchObject({ status: 2, stderr: expect.stringContaining("is taken") });
});

onLinux("with no way to open a browser, it says so and serves on", async () => {
  const child = spawn(process.execPath, [SQUARELY, "--port", "0"], { env: { PATH: "/nonexistent" } });
  onTestFinished(() => child.kill());
  const [url] = await once(createInterface({ input: child.stdout }), "line");
  for await (const line of createInterface({ input: child.stderr })) if (line.startsWith("No browser")) break;
  expect((await clientOf(url).call("/api/profiles")).status).toBe(200);
});

onLinux("the link that a browser is started with is good for one use, and is not the token", async () => {
  const folder = mkdtempSync(join(tmpdir(), "squarely-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const [browser, seen] = [join(folder, "browser"), join(folder, "seen")];
  writeFileSync(browser, `#!/bin/sh\necho "$1" > ${seen}\n`, { mode: 0o755 });
  const env = { PATH: `${folder}:${process.env.PATH}`, BROWSER: browser };
  symlinkSync(browser, join(folder, "xdg-open"));
  const child = spawn(process.execPath, [SQUARELY, "--port", "0"], { env });
  onTestFinished(() => child.kill());
  const [url] = await once(createInterface({ input: child.stdout }), "line");
  const { call, token } = clientOf(url);
  const link = await vi.waitUntil(() => existsSync(seen) && readFileSync(seen, "utf8").trim(), { timeout: 30_000 });
  expect(link).not.toContain(token);
  const headers = { authorization: `Bearer ${/#code=(.+)/.exec(link)[1]}` };
  expect((await call("/api/profiles", { headers })).status).toBe(401);
  expect((await call("/api/launch", { method: "POST", headers: { authorization: "Bearer " } })).status).toBe(401);
  const uses = await Promise.all([1, 2].map(() => call("/api/launch", { method: "POST", headers })));
  expect(uses.map(({ text }) => JSON.parse(text).token).sort()).toEqual([token, undefined]);
});

onLinux("it binds 127.0.0.1 alone, so the same port is free on another address", async () => {
  const { port } = new URL((await serve()).origin);
  const other = createServer().listen(Number(port), SECOND_ADDRESS);
  await once(other, "listening");
  expect(other.address().port).toBe(Number(port));
  other.close();
});

onLinux.each([
  [[], 404],
  [["--lan-budget", "1"], 200],
])("with --lan %j, viewers have their own token and address", async (budget, status) => {
  const endpoint = await endpointWith(() => says("Hi"));
  const owner = await serve([
    "--lan",
    SECOND_ADDRESS,
    "--base-url",
    endpoint.baseUrl,
    "--model",
    "scripted",
    ...budget,
  ]);
  const viewer = clientOf(await vi.waitUntil(() => /http\S+token\S+/.exec(owner.messages())?.[0], { timeout: 30_000 }));
  expect(new URL(viewer.origin).hostname).toBe(SECOND_ADDRESS);
  expect((await viewer.chat()).status).toBe(status);
  expect((await viewer.chat(undefined, { headers: { authorization: `Bearer ${owner.token}` } })).status).toBe(401);
  expect((await owner.chat(undefined, { headers: { authorization: `Bearer ${viewer.token}` } })).status).toBe(401);
  expect((await viewer.call("/", { headers: { host: new URL(owner.origin).host } })).status).toBe(403);
  expect((await owner.chat()).status).toBe(200);
});
