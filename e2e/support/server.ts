import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

/** Starts the built `squarely serve` on a free port. `url` is the launch URL, the first line that it prints. */
export async function startServer(options = [], env = {}) {
  // Never the data folder of whoever runs the tests. A later --data wins.
  const data = mkdtempSync(join(tmpdir(), "squarely-data-"));
  const child = spawn(
    process.execPath,
    ["dist/node/squarely.js", "serve", "--port", "0", "--no-open", "--data", data, ...options],
    {
      env: { ...process.env, OPENAI_BASE_URL: undefined, OPENAI_API_KEY: undefined, ...env },
    },
  );
  let messages = "";
  child.stderr.on("data", (chunk) => {
    messages += chunk;
  });
  const exited = once(child, "exit");
  const [url] = await Promise.race([
    once(createInterface({ input: child.stdout }), "line"),
    exited.then(() => Promise.reject(new Error(`squarely serve exited: ${messages}`))),
  ]);
  return {
    url,
    pid: child.pid,
    origin: new URL(url).origin,
    messages: () => messages,
    async stop(signal = "SIGTERM") {
      child.kill(signal);
      await exited;
      rmSync(data, { recursive: true, force: true });
    },
  };
}
