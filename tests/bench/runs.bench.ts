// `squarely report` on logs made by repeating the bundled scripted sample. Nothing is cached between episodes.
import { spawnSync } from "node:child_process";
import { appendFileSync, mkdtempSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { SQUARELY } from "../support/cli";
import { figure } from "./figures";

/** Has the command line say how much memory and processor time it used, workers included. */
const METER = `data:text/javascript,import { isMainThread } from "node:worker_threads";
  if (isMainThread) process.on("exit", () => console.error(JSON.stringify(process.resourceUsage())));`;

function writeLog(path, episodes, padding = 0) {
  const sample = gunzipSync(readFileSync("public/samples/scripted-weak.jsonl.gz")).toString();
  const block = sample.replaceAll("Time to answer.", "Time to answer. ".repeat(1 + padding / 16));
  const size = sample.trim().split("\n").length;
  for (let written = 0; written < episodes; written += size) appendFileSync(path, block);
  return { path, episodes };
}

function report({ path, episodes }, depth) {
  const start = performance.now();
  const command = ["--import", METER, SQUARELY, "report", path, "--json", "--depth", depth];
  const { stdout, stderr } = spawnSync(process.execPath, command, { encoding: "utf8" });
  const seconds = (performance.now() - start) / 1000;
  if (JSON.parse(stdout).graded !== episodes) throw new Error(`${path} was not graded whole: ${stderr}`);
  const { maxRSS, userCPUTime, systemCPUTime } = JSON.parse(stderr);
  const detail = `${((userCPUTime + systemCPUTime) / 1e6).toFixed(1)} s of processor time`;
  return { seconds, megabytes: maxRSS / 1024, detail };
}

export default async function runs() {
  const folder = mkdtempSync(join(tmpdir(), "runs-bench-"));
  try {
    const small = writeLog(join(folder, "small.jsonl"), 10_000);
    const graded = report(small, "grade");
    figure("10,000 episodes read and graded", graded.seconds, "s", { atMost: 5, detail: graded.detail });
    for (const [depth, name] of [
      ["audit", "and audited (the default)"],
      ["search", "and searched for dead ends"],
    ]) {
      const { seconds, detail } = report(small, depth);
      figure(`  ${name}`, seconds, "s", { detail });
    }

    const large = report(writeLog(join(folder, "large.jsonl"), 100_000), "grade");
    figure("100,000 episodes, over the time of 10,000", large.seconds / graded.seconds, "×", {
      atMost: 12,
      detail: large.detail,
    });
    figure("  peak memory", large.megabytes, "MB", { atMost: 1024 });

    const long = writeLog(join(folder, "long.jsonl"), 10_000, 64_000);
    const huge = report(long, "grade");
    figure(`a file of ${Math.round(statSync(long.path).size / 2 ** 20)} MB`, huge.seconds, "s", {
      detail: huge.detail,
    });
    figure("  peak memory", huge.megabytes, "MB", { atMost: 1024 });
  } finally {
    rmSync(folder, { recursive: true });
  }
}
