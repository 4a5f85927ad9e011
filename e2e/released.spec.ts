import { cpSync, readFileSync } from "node:fs";
import { openRuns, region, view } from "./runs-logs";
import { startServer } from "./support/server";
import { expect, test } from "./support/test";

// What a release wrote, which every later one must open. The three episodes of each are scripted.
const FOLDER = "tests/fixtures/released";
const fixture = (name) => JSON.parse(readFileSync(`${FOLDER}/${name}`, "utf8"));

async function expectKeptRun(page) {
  await expect(region(page, "Verdict")).toContainText("Wrong expansion");
  await expect(page.getByLabel("Note", { exact: true })).toHaveValue("dropped its first square");
  await expect(page.getByRole("button", { name: "Remove the tag forgetful" })).toBeVisible();
  await view(page, "Overview").click();
  await expect(region(page, "Verified")).toContainText("1 of 3");
  await expect(region(page, "Wrong expansion")).toContainText("2 of 3");
}

test("0.1.0: the stored database opens whole, at a link to one step", async ({ context, page, server }) => {
  await context.setStorageState({
    cookies: [],
    origins: [{ ...fixture("database-0.1.0.json"), origin: server.origin }],
  });
  await page.goto(`/${fixture("links-0.1.0.json").runs}`);
  await expect(page.locator("[aria-current=step]")).toContainText("Rejected answer");
  await expect(page.getByText("2 of 3", { exact: true })).toBeVisible();
  await expectKeptRun(page);
});

test("0.1.0: the run file imports with its notes", async ({ page }) => {
  await openRuns(page);
  await page.getByLabel("Log files").setInputFiles(`${FOLDER}/run-0.1.0.jsonl`);
  await view(page, "Episodes 3").click();
  await expectKeptRun(page);
});

test("0.1.0: the link to Check brings back its polynomial and certificate", async ({ page }) => {
  await page.goto(`/${fixture("links-0.1.0.json").check}`);
  await expect(region(page, "Verdict")).toContainText(/Wrong expansion.*1600/s);
});

/** At the link's episode, which is the second of two that are alike. */
async function expectKeptRunOf020(page) {
  await expect(page.locator("[aria-current=step]")).toContainText("Rejected answer");
  await expect(page.getByLabel("Note", { exact: true })).toHaveValue("lacks the constant");
  await expect(page.getByRole("button", { name: "Remove the tag forgetful" })).toBeVisible();
  await page.getByLabel("Search the episodes").fill("right");
  await expect(region(page, "Episodes").getByRole("status").first()).toHaveText("1 of 3");
  await view(page, "Overview").click();
  await expect(region(page, "Wrong expansion")).toContainText("2 of 3");
  await expect(page.getByText("input tokens 60 · output tokens 30")).toBeVisible();
}

test("0.2.0: the data folder opens whole, at a link to a marked episode", async ({ page }, info) => {
  cpSync(`${FOLDER}/data-0.2.0`, info.outputPath("data"), { recursive: true });
  const server = await startServer(["--data", info.outputPath("data")]);
  try {
    await page.goto(server.url);
    await page.goto(`${server.origin}/${fixture("links-0.2.0.json").runs}`);
    await expectKeptRunOf020(page);
    await page.goto("about:blank");
  } finally {
    await server.stop();
  }
});

test("0.2.0: the stored database opens whole, at the same link", async ({ context, page, server }) => {
  await context.setStorageState({
    cookies: [],
    origins: [{ ...fixture("database-0.2.0.json"), origin: server.origin }],
  });
  await page.goto(`/${fixture("links-0.2.0.json").runs}`);
  await expectKeptRunOf020(page);
});

test("0.2.0: the run file is the run that the link waits for", async ({ page }) => {
  await page.goto(`/${fixture("links-0.2.0.json").runs}`);
  await page.getByLabel("The linked log").setInputFiles(`${FOLDER}/run-0.2.0.jsonl`);
  await expectKeptRunOf020(page);
});
