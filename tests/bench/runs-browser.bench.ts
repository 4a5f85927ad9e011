import { existsSync, mkdtempSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { openRuns, view } from "../../e2e/runs-logs";
import { chromiumOptions } from "../../e2e/support/chromium";
import { startServer } from "../../e2e/support/server";
import { figure, skipped } from "./figures";
import { interactions, processesOf, writeLog } from "./runs-measures";

const PATIENCE_MS = 900_000;

async function processorSeconds(page) {
  return (await processesOf(page.context())).reduce((total, { cpuTime }) => total + cpuTime, 0);
}

/** Samples the memory of all of Chromium's processes, with shared pages counted once. Only Linux tells that. */
function watchMemory(context) {
  let peak = 0;
  const sample = async () => {
    const paths = (await processesOf(context)).map(({ id }) => `/proc/${id}/smaps_rollup`).filter(existsSync);
    const kilobytes = paths.map((path) => Number(/^Pss:\s+(\d+)/m.exec(readFileSync(path, "utf8"))?.[1] ?? 0));
    peak = Math.max(peak, kilobytes.reduce((a, b) => a + b, 0) / 1024);
  };
  const timer = setInterval(sample, 1000);
  return async (name) => {
    clearInterval(timer);
    await sample();
    if (peak === 0) skipped(name, "needs /proc");
    else figure(name, peak, "MB", { atMost: 1024, detail: "all of Chromium" });
  };
}

/** Seconds from picking the file to the first graded episodes on screen, and to the run being stored whole. */
async function importLog(page, path) {
  await openRuns(page);
  const picker = await page.getByLabel("Log files").elementHandle();
  const times = page.evaluate(
    () =>
      new Promise((resolve) => {
        let start;
        let first;
        addEventListener("change", () => (start = performance.now()), { capture: true, once: true });
        const watch = new MutationObserver(() => {
          const seconds = (performance.now() - start) / 1000;
          if (document.querySelector("section[aria-label=Verified]")) first ??= seconds;
          if (first === undefined || document.querySelector("progress")) return;
          watch.disconnect();
          resolve({ first, whole: seconds });
        });
        watch.observe(document.body, { childList: true, subtree: true });
      }),
  );
  const before = await processorSeconds(page);
  await picker.setInputFiles(path);
  return { ...(await times), cpu: `${((await processorSeconds(page)) - before).toFixed(1)} s of CPU` };
}

export default async function runsInBrowser() {
  const folder = mkdtempSync(join(tmpdir(), "squarely-bench-"));
  const server = await startServer();
  // A profile on disk, as a user has: a private window would hold the database in memory.
  const inBrowser = async (use) => {
    const context = await chromium.launchPersistentContext(mkdtempSync(join(folder, "profile-")), {
      ...chromiumOptions(),
      baseURL: server.origin,
      viewport: { width: 1280, height: 800 },
    });
    context.setDefaultTimeout(PATIENCE_MS);
    try {
      return await use(context.pages()[0], context);
    } finally {
      await context.close();
    }
  };
  const log = join(folder, "log.jsonl");
  try {
    const small = await inBrowser(async (page) => {
      const { first, whole, cpu } = await importLog(page, writeLog(log, 10_000));
      figure("first episodes on screen", first, "s", { atMost: 1 });
      figure("10,000 imported, graded and stored", whole, "s", { atMost: 5, detail: cpu });
      const start = performance.now();
      await page.getByText(/^(Finding dead ends|Audited)/).waitFor();
      figure("their audit, in the background", (performance.now() - start) / 1000, "s");
      return whole;
    });
    await inBrowser(async (page, context) => {
      writeLog(log, 100_000);
      const reportMemory = watchMemory(context);
      const { whole, cpu } = await importLog(page, log);
      await view(page, "Episodes 100,000").waitFor();
      figure("100,000, against 10,000", whole / small, "×", { atMost: 12, detail: `${whole.toFixed(1)} s, ${cpu}` });
      // The audit is running meanwhile, as it would be.
      await interactions(page, "100,000", 0.5);
      await reportMemory("peak memory at 100,000");
      const start = performance.now();
      await page.reload();
      await view(page, "Episodes 100,000").waitFor();
      figure("reopening 100,000 after a reload", (performance.now() - start) / 1000, "s");
    });
    await inBrowser(async (page, context) => {
      writeLog(log, 10_000, "Let me think. ".repeat(3800));
      const reportMemory = watchMemory(context);
      const { whole } = await importLog(page, log);
      await view(page, "Episodes 10,000").waitFor();
      figure("a large file opens", statSync(log).size / 2 ** 20, "MiB", {
        atLeast: 512,
        detail: `in ${whole.toFixed(1)} s`,
      });
      await reportMemory("peak memory for that file");
    });
  } finally {
    await server.stop();
    rmSync(folder, { recursive: true });
  }
}
