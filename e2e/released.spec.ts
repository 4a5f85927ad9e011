import { readFileSync } from "node:fs";
import { openRuns, region, view } from "./runs-logs";
import { expect, test } from "./support/test";

// What a release wrote, which every later one must open. The three episodes are scripted.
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
