import { execFile } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { calls, says, startEndpoint, terminal } from "../chat/scripted-endpoint";
import { SQUARELY } from "../support/cli";
import { figure } from "./figures";

const [SHORT, LONG] = [2_500, 10_000];

const REPORT_USAGE = `data:text/javascript,process.on("exit", () => console.log(JSON.stringify(process.resourceUsage())))`;

/** An episode is two streamed requests, one real tool call and a graded answer. */
function instantModel({ body: { messages } }) {
  const expression = /Polynomial: (.*)/.exec(messages[0].content)[1];
  return messages.length === 1 ? calls(["expand_polynomial", { expression }]) : says(terminal("(x + y)**2 + 3*z**2"));
}

export default async function benchmark() {
  const endpoint = await startEndpoint(instantModel, { keepRequests: false });
  const folder = mkdtempSync(join(tmpdir(), "squarely-bench-"));

  async function evaluate(count) {
    const run = ["--count", `${count}`, "--out", join(folder, `${count}.jsonl`), "--json"];
    const command = ["--import", REPORT_USAGE, SQUARELY, "eval", "--base-url", endpoint.baseUrl, "--model", "instant"];
    const start = performance.now();
    const { stdout } = await promisify(execFile)(process.execPath, [...command, ...run], { env: {} });
    const lines = stdout.trim().split("\n");
    const [{ played }, usage] = [lines[0], lines.at(-1)].map((line) => JSON.parse(line));
    const cpuSeconds = (usage.userCPUTime + usage.systemCPUTime) / 1e6;
    return { played, seconds: (performance.now() - start) / 1000, cpuSeconds, megabytes: usage.maxRSS / 1024 };
  }

  try {
    const [short, long] = [await evaluate(SHORT), await evaluate(LONG)];
    figure("eval against an instant endpoint", long.played / long.seconds, "episodes/s", {
      atLeast: 500,
      detail: `${((1000 * long.cpuSeconds) / long.played).toFixed(1)} ms of CPU each`,
    });
    figure(`peak memory, ${LONG} episodes over ${SHORT}`, long.megabytes / short.megabytes, "×", {
      atMost: 1.25,
      detail: `${Math.round(long.megabytes)} MB and ${Math.round(short.megabytes)} MB`,
    });
    figure("resuming a finished run", LONG / (await evaluate(LONG)).seconds, "episodes/s");
  } finally {
    await endpoint.close();
    rmSync(folder, { recursive: true });
  }
}
