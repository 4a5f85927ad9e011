import { closeSync, existsSync, mkdtempSync, openSync, readFileSync, rmSync, statSync, writeSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { openRuns, sampleLines, view } from "../../e2e/runs-logs";
import { chromiumOptions } from "../../e2e/support/chromium";
import { startServer } from "../../e2e/support/server";
import { figure, quantile, skipped } from "./figures";

const [PATIENCE_MS, PAUSE_MS, CLICKS] = [900_000, 400, 30];

/** The two scripted samples over and over, each episode under an id of its own. */
function writeLog(path, count, padding = "") {
  const lines = [...sampleLines("scripted-weak"), ...sampleLines("scripted-strong")];
  const file = openSync(path, "w");
  for (let i = 0; i < count; i++) {
    const line = lines[i % lines.length]
      .replace(/"id": "\w+"/, `"id": "e${i}"`)
      .replace("First see", `${padding}First see`);
    writeSync(file, `${line}\n`);
  }
  closeSync(file);
  return path;
}

async function processesOf(context) {
  const session = await context.browser().newBrowserCDPSession();
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  await session.detach();
  return processInfo;
}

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

/**
 * Milliseconds from a real click, with any wait for a busy page, to the end of the frame that shows its effect: a
 * change in the text at `selector`.
 */
async function latency(page, button, selector) {
  await button.hover();
  await page.waitForTimeout(PAUSE_MS);
  // The audit's first results add facet values, which moves the buttons below them.
  await button.hover();
  await page.evaluate((watched) => {
    const before = document.querySelector(watched)?.textContent;
    window.timing = new Promise((resolve) => addEventListener("click", resolve, { once: true })).then(
      async ({ timeStamp }) => {
        for (let now = before; now === before || !now; now = document.querySelector(watched)?.textContent) {
          if (performance.now() - timeStamp > 10_000) throw new Error("The click had no effect.");
          await new Promise(requestAnimationFrame);
        }
        await new Promise((resolve) => setTimeout(resolve));
        return performance.now() - timeStamp;
      },
    );
  }, selector);
  await page.mouse.down();
  await page.mouse.up();
  return page.evaluate("window.timing");
}

async function interactions(page) {
  const measure = async (name, buttons, selector) => {
    const times = [];
    for (let click = 0; click < CLICKS; click++) {
      const button = page.getByRole("button", { name: buttons[click % buttons.length] }).first();
      times.push(await latency(page, button, selector));
    }
    figure(name, quantile(times, 0.5), "ms", {
      atMost: 100,
      detail: `median; 90th percentile ${Math.round(quantile(times, 0.9))}, slowest ${Math.round(Math.max(...times))}`,
    });
  };
  await view(page, "Episodes").click();
  await measure(
    "a filter at 100,000",
    [/^Wrong expansion \d/, /^6 \d/, /^Invalid call \d/],
    "[aria-label=Episodes] [role=status]",
  );
  await page.keyboard.press("ArrowRight");
  await measure("a step at 100,000", ["Next step", "Previous step"], "[aria-label=Episode] [role=status]");
  await measure(
    "the next episode at 100,000",
    ["Next episode"],
    ":not([inert]) > article[aria-busy=false] [aria-label=Target]",
  );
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
      await interactions(page);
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
