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
    // A page that has failed would be waited for for an hour.
    const failure = new Promise((_, reject) =>
      page.on("pageerror", reject).on("crash", () => reject(new Error("The tab crashed."))),
    );
    return await Promise.race([use(page, server), failure]);
  } finally {
    await browser.close();
    await server.stop();
  }
}

const overviewShown = (page) => region(page, "Verified").waitFor();
const allRead = (page) => page.getByText("Following", { exact: true }).waitFor();

function importing(log, data, episodes) {
  return served(log, data, async (page, server) => {
    const seconds = await timed(() => page.goto(server.url).then(() => allRead(page)));
    figure(`${episodes.toLocaleString("en-US")} read, graded and stored`, seconds, "s");
    figure("  the server's peak memory", megabytes(server.pid), "MB", { atMost: 1024 });
    return seconds;
  });
}

/** Samples what the largest page process holds of its own, workers included and Chromium's shared code left out. */
async function watchTab(page) {
  const tabs = (await processesOf(page.context())).filter(({ type }) => type === "renderer");
  let peak = 0;
  const timer = setInterval(() => {
    for (const { id } of tabs) if (existsSync(`/proc/${id}`)) peak = Math.max(peak, megabytes(id, "RssAnon"));
  }, 200).unref();
  return () => {
    clearInterval(timer);
    return peak;
  };
}

/** Seconds from a change of the query to the first match in the list, and to the end of the search. */
function searching(page, query) {
  return page.evaluate(async (text) => {
    const status = document.querySelector("[aria-label=Episodes] [role=status]");
    const start = performance.now();
    location.replace(`${location.hash.split("&")[0]}&view=episodes&q=${encodeURIComponent(text)}`);
    while (!status.textContent.startsWith("Searching")) await new Promise(requestAnimationFrame);
    let first;
    while (status.textContent.startsWith("Searching")) {
      if (/\d/.test(status.textContent)) first ??= performance.now();
      await new Promise(requestAnimationFrame);
    }
    const end = performance.now();
    return { first: ((first ?? end) - start) / 1000, whole: (end - start) / 1000, found: status.textContent };
  }, query);
}

async function reading(page, server, log) {
  const overview = await timed(() => page.goto(server.url).then(() => overviewShown(page)));
  figure("reopening, to the overview", overview, "s", { atMost: 2, detail: "from the launch link" });
  await allRead(page);
  const tabPeak = await watchTab(page);
  await view(page, "Episodes").click();
  const rows = region(page, "Episodes").getByRole("link").first();
  figure("reopening, to the episodes", await timed(() => page.reload().then(() => rows.waitFor())), "s", { atMost: 2 });
  await interactions(page, "1,000,000", 0.95);
  if (!(await page.getByText(/^(Regrading|Auditing|Finding dead ends) \d/).isVisible()))
    throw new Error("The audit was not under way. Delete the folder's data, and run this again.");

  for (const query of ["e765432", "expand", "12*x^4", "e765432 x", "337*x^2*y^4 + 100*y^6", "time to answer"]) {
    const { first, whole, found } = await searching(page, query);
    figure(`searching for "${query}"`, whole, "s", {
      atMost: 1,
      detail: `${found}; the first in ${first.toFixed(2)} s`,
    });
  }

  await view(page, "Overview").click();
  await overviewShown(page);
  await view(page, "Episodes").click();
  const count = await view(page, "Episodes").textContent();
  appendFileSync(log, `${sampleLines("scripted-weak")[0]}\n`);
  const delay = await timed(() => view(page, "Episodes").filter({ hasNotText: count }).waitFor());
  figure("an appended episode shows", delay, "s", { atMost: 2 });
  figure("the tab's peak memory", tabPeak(), "MB", { atMost: 500 });
  figure("the server's peak memory", megabytes(server.pid), "MB", { atMost: 1024 });
}

/** BENCH_FOLDER keeps the log and, in `data`, the imported run. Delete that to time the import again. */
export default async function runsOnDisk() {
  const scratch = mkdtempSync(join(tmpdir(), "squarely-bench-"));
  const [log, data] = ["log.jsonl", "data"].map((name) => join(process.env.BENCH_FOLDER ?? scratch, name));
  try {
    if (!existsSync(log)) writeLog(log, EPISODES);
    await served(log, join(scratch, "first"), async (page, server) => {
      const first = await timed(() => page.goto(server.url).then(() => overviewShown(page)));
      figure("the first of 1,000,000 on screen", first, "s", { atMost: 1, detail: "from the launch link" });
    });
    if (!existsSync(data)) {
      const tenthLog = writeLog(join(scratch, "tenth.jsonl"), EPISODES / 10);
      const tenth = await importing(tenthLog, join(scratch, "tenth"), EPISODES / 10);
      figure("ten times the episodes", (await importing(log, data, EPISODES)) / tenth, "×", { atMost: 11 });
    }
    await served(log, data, (page, server) => reading(page, server, log));
  } finally {
    rmSync(scratch, { recursive: true });
  }
}
