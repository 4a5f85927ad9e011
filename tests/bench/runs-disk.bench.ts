// A million episodes under `squarely LOG`. It takes ten minutes and 5 GB of disk, so it runs only when named.
import { appendFileSync, existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { region, sampleLines, view } from "../../e2e/runs-logs";
import { chromiumOptions } from "../../e2e/support/chromium";
import { startServer } from "../../e2e/support/server";
import { figure } from "./figures";
import { interactions, processesOf, writeLog } from "./runs-measures";

const EPISODES = 1_000_000;

async function timed(work) {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

/** By default, the most memory that a process has held. Only Linux tells that. */
function megabytes(pid, field = "VmHWM") {
  return Number(new RegExp(`${field}:\\s+(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1] ?? 0) / 1024;
}

/** Serves a log, and opens the launch link in a new browser. */
async function served(log, data, use) {
  const browser = await chromium.launch(chromiumOptions());
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  page.setDefaultTimeout(3_600_000);
  const server = await startServer([log, "--data", data]);
  try {
    return await use(page, server);
  } finally {
    await browser.close();
    await server.stop();
  }
}

function importing(log, data, episodes) {
  return served(log, data, async (page, server) => {
    const first = await timed(() => page.goto(server.url).then(() => region(page, "Verified").waitFor()));
    figure(`the first of ${episodes.toLocaleString("en-US")} on screen`, first, "s", {
      atMost: 1,
      detail: "from the launch link",
    });
    const rest = await timed(() => page.getByText("Following", { exact: true }).waitFor());
    figure("  all read, graded and stored", first + rest, "s");
    figure("  the server's peak memory", megabytes(server.pid), "MB", { atMost: 1024 });
    return first + rest;
  });
}

/** Samples what the largest page process holds of its own, workers included and Chromium's shared code left out. */
function watchTab(page) {
  let peak = 0;
  const timer = setInterval(async () => {
    const tabs = (await processesOf(page.context()).catch(() => [])).filter(
      ({ id, type }) => type === "renderer" && existsSync(`/proc/${id}`),
    );
    peak = Math.max(peak, ...tabs.map(({ id }) => megabytes(id, "RssAnon")));
  }, 500).unref();
  return () => {
    clearInterval(timer);
    return peak;
  };
}

async function reading(page, server, log) {
  const tabPeak = watchTab(page);
  const rows = region(page, "Episodes").getByRole("link").first();
  figure(
    "reopening, to the overview",
    await timed(() => page.goto(server.url).then(() => region(page, "Verified").waitFor())),
    "s",
    { atMost: 2 },
  );
  await view(page, "Episodes").click();
  figure("reopening, to the episodes", await timed(() => page.reload().then(() => rows.waitFor())), "s", { atMost: 2 });
  await interactions(page, "1,000,000", 0.95);

  await view(page, "Episodes").click();
  const status = region(page, "Episodes").getByRole("status");
  for (const query of ["e765432", "expand", "12*x^4", "e765432 x"]) {
    const seconds = await timed(async () => {
      await page.evaluate(
        (hash) => location.replace(hash),
        `${new URL(page.url()).hash.split("&q=")[0]}&q=${encodeURIComponent(query)}`,
      );
      await status.getByText("Searching…").waitFor();
      await status.getByText("Searching…").waitFor({ state: "detached" });
    });
    figure(`searching for "${query}"`, seconds, "s", { atMost: 1, detail: await status.textContent() });
  }

  await view(page, "Episodes").click();
  const count = await view(page, "Episodes").textContent();
  appendFileSync(log, `${sampleLines("scripted-weak")[0]}\n`);
  figure(
    "an appended episode shows",
    await timed(() => view(page, "Episodes").filter({ hasNotText: count }).waitFor()),
    "s",
    { atMost: 2 },
  );
  figure("the tab's peak memory", tabPeak(), "MB", { atMost: 500 });
  figure("the server's peak memory", megabytes(server.pid), "MB", { atMost: 1024 });
}

/** BENCH_FOLDER keeps the imported run between runs of the benchmark. */
export default async function runsOnDisk() {
  const folder = process.env.BENCH_FOLDER ?? mkdtempSync(join(tmpdir(), "squarely-bench-"));
  const [log, data] = [join(folder, "log.jsonl"), join(folder, "data")];
  try {
    if (!existsSync(data)) {
      const tenth = await importing(writeLog(join(folder, "tenth.jsonl"), EPISODES / 10), data, EPISODES / 10);
      const whole = await importing(writeLog(log, EPISODES), data, EPISODES);
      figure("ten times the episodes", whole / tenth, "×", { atMost: 11 });
    }
    await served(log, data, (page, server) => reading(page, server, log));
  } finally {
    if (process.env.BENCH_FOLDER === undefined) rmSync(folder, { recursive: true });
  }
}
