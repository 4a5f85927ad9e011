// By default this makes a slice of the paper's preset. FULL_PRESET=1 makes all of it: minutes, and 1 GB of disk.
import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { createReadStream, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { PAPER_TEST, PAPER_TRAINING } from "../../src/tasks/dataset-plan";
import { TASK_NAMES } from "../../src/tasks/problem";
import { generateItem } from "../../src/tasks/registry";
import { SQUARELY } from "../support/cli";
import { figure, quantile } from "./figures";

const SLICE = 1 / 25;
const RESPONSES_PER_TASK = 4000;

/** Loaded into the command line, and only its main thread, to report the whole process's peak memory in kB. */
const REPORT_MEMORY = `data:text/javascript,import { isMainThread } from "node:worker_threads";
  if (isMainThread) process.on("exit", () => console.log(process.resourceUsage().maxRSS))`;

export default async function benchmark() {
  const folder = mkdtempSync(join(tmpdir(), "squarely-"));
  try {
    await measurePreset(folder);
    await measureScoring();
  } finally {
    rmSync(folder, { recursive: true });
  }
}

async function makePreset(out, share, workers) {
  const sizes = ["--count", PAPER_TRAINING.count * share, "--test-count", PAPER_TEST.count * share].map(String);
  const command = [SQUARELY, "generate", "--preset", "paper", ...sizes, "--workers", `${workers}`, "--out", out];
  const started = performance.now();
  const child = spawn(process.execPath, ["--import", REPORT_MEMORY, ...command], {
    stdio: ["ignore", "pipe", share === 1 ? "inherit" : "ignore"],
  });
  const [[kilobytes], [status]] = await Promise.all([once(child.stdout, "data"), once(child, "exit")]);
  if (status !== 0) throw new Error(`generate exited with ${status}`);
  const seconds = (performance.now() - started) / 1000;
  const hash = createHash("sha256");
  for (const file of readdirSync(out).sort())
    for await (const chunk of createReadStream(join(out, file))) hash.update(chunk);
  return { seconds, megabytes: Number(kilobytes.toString()) / 1024, digest: hash.digest("hex") };
}

async function measurePreset(folder) {
  const [one, two] = [await makePreset(join(folder, "1"), SLICE, 1), await makePreset(join(folder, "2"), SLICE, 2)];
  if (one.digest !== two.digest) throw new Error("one worker and two wrote different bytes");
  figure("a 1/25 slice of the preset, 2 workers", two.seconds, "s", { detail: "the same bytes as with 1 worker" });
  figure("speed of 2 workers over 1", one.seconds / two.seconds, "×");
  if (process.env.FULL_PRESET === "1") {
    const full = await makePreset(join(folder, "full"), 1, 2);
    figure("the whole preset, 2 workers", full.seconds, "s", { atMost: 600, detail: "1,350,000 + 90,000 records" });
    figure("its peak memory", full.megabytes, "MB", { atMost: 1000 });
  } else {
    const detail = "not the preset itself: set FULL_PRESET=1";
    figure("the whole preset, extrapolated from the slice", two.seconds / SLICE, "s", { atMost: 600, detail });
    figure("peak memory of the slice", two.megabytes, "MB", { atMost: 1000, detail });
  }
}

/** Half are right. The others answer the task's next problem, so they are well formed and graded in full. */
function scoringRows() {
  const reasoning = `<think>${"Let me look at the terms again. ".repeat(30)}</think>`;
  const items = Array.from({ length: RESPONSES_PER_TASK + 1 }, (_, i) =>
    TASK_NAMES.map((task) => generateItem(task, 1, i)),
  );
  return items.slice(0, -1).flatMap((round, i) =>
    round.map(({ id, task, problem }, k) => {
      const response = `${reasoning}<<<${items[i + (i % 2)][k].reference}>>>`;
      return `${JSON.stringify({ id, task, problem, response })}\n`;
    }),
  );
}

async function measureScoring() {
  const rows = scoringRows();
  const child = spawn(process.execPath, [SQUARELY, "score", "--batch", "-"], { stdio: ["pipe", "pipe", "inherit"] });
  const replies = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const secondsFor = async (count, send) => {
    const started = performance.now();
    send();
    for (let i = 0; i < count; i++) {
      const { value } = await replies.next();
      if (JSON.parse(value).reward === undefined) throw new Error(`no reward in ${value}`);
    }
    return (performance.now() - started) / 1000;
  };

  const all = await secondsFor(rows.length, () => child.stdin.write(rows.join("")));
  figure("score: all nine tasks, start-up included", rows.length / all, "a second", { atLeast: 2000 });

  const batches = [];
  for (let i = 0; i < 50; i++) {
    batches.push(await secondsFor(64, () => child.stdin.write(rows.slice(64 * i, 64 * (i + 1)).join(""))));
  }
  figure("score: a trainer's batch of 64, median", 1000 * quantile(batches, 0.5), "ms");

  const response = `<<<${new Array(20_000).fill("(x + y + 1)**150").join(" - ")}>>>`;
  const hostile = `${JSON.stringify({ task: "expansion", problem: { expression: "x" }, response })}\n`;
  const stopped = await secondsFor(2, () => child.stdin.write(hostile + rows[0]));
  figure("score: a hostile response and the next", stopped, "s", { atMost: 6 });
  child.stdin.end();
  await once(child, "exit");
}
