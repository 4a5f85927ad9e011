import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { constants, setPriority } from "node:os";
import { setTimeout } from "node:timers/promises";

const { SQUARELY_TEST_MODEL, SQUARELY_TEST_GGUF, SQUARELY_TEST_BASE_URL } = process.env;

export const MODEL = SQUARELY_TEST_MODEL ?? "HuggingFaceTB/SmolLM2-135M-Instruct";

/**
 * Starts `transformers serve`, or `llama-server` when SQUARELY_TEST_GGUF names the model's file, on one thread.
 * SQUARELY_TEST_BASE_URL names a server that is already running instead.
 */
export async function startModelServer() {
  if (SQUARELY_TEST_BASE_URL) return { baseUrl: SQUARELY_TEST_BASE_URL, stop: () => {} };
  const port = await freePort();
  const [program, ...options] = SQUARELY_TEST_GGUF
    ? ["llama-server", "--model", SQUARELY_TEST_GGUF, "--alias", MODEL, "--threads", "1"]
    : ["transformers", "serve", MODEL, "--device", "cpu", "--dtype", "float32"];
  const child = spawn(program, [...options, "--host", "127.0.0.1", "--port", String(port)], {
    env: { ...process.env, OMP_NUM_THREADS: "1" },
    stdio: ["ignore", "ignore", "pipe"],
    // In a group of its own, so that its worker processes end with it.
    detached: true,
  });
  await once(child, "spawn").catch(() => {
    throw new Error(`${program} is not on PATH. docs/live.md says how to install it.`);
  });
  setPriority(child.pid, constants.priority.PRIORITY_LOW);
  // A server that is asked to stop first finishes its reply, which can take minutes.
  const stop = () => {
    process.off("exit", stop);
    if (child.exitCode === null && child.signalCode === null) process.kill(-child.pid, "SIGKILL");
  };
  process.on("exit", stop);
  let messages = "";
  child.stderr.on("data", (chunk) => {
    messages = (messages + chunk).slice(-4000);
  });

  const origin = `http://127.0.0.1:${port}`;
  while (!(await fetch(`${origin}/health`).catch(() => undefined))?.ok) {
    if (child.exitCode !== null || child.signalCode !== null) throw new Error(`${program} exited:\n${messages}`);
    await setTimeout(500);
  }
  return { baseUrl: `${origin}/v1`, stop };
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}
