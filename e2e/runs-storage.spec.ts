import { randomBytes } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { answered, audited, drop, exported, manyEpisodes, openRuns, pick, region, view } from "./runs-logs";
import { expect, test } from "./support/test";

const allRuns = (page) => page.getByRole("link", { name: "All runs" }).click();

/** Makes the next file that is read stall before its last line, so that an import is surely caught half way. */
function stallNextFile(page) {
  return page.evaluate(() => {
    File.prototype.stream = function () {
      delete File.prototype.stream;
      const most = this.slice(0, -10).stream();
      return most.pipeThrough(new TransformStream(), { preventClose: true });
    };
  });
}

test("gzip, a folder and pasted text import, and the receipt accounts for every line", async ({ page }, info) => {
  const [right, wrong] = manyEpisodes(2);
  await openRuns(page);
  await pick(page, "torn.jsonl.gz", gzipSync(`\ufeff${right}\r\n\r\n${wrong}\r\n${wrong.slice(0, 50)}`));
  await expect(page.getByText("1 line skipped")).toBeVisible();
  await page.getByRole("button", { name: "Receipt" }).click();
  await expect(region(page, "Lines by file").getByRole("cell")).toHaveText([
    "OpenAI messages",
    "2",
    "4",
    "2",
    "0",
    "1",
    "1",
  ]);
  await expect(region(page, "Skipped in torn.jsonl.gz").getByRole("cell").first()).toHaveText("4");
  await page.keyboard.press("Escape");

  const folder = info.outputPath("shards");
  mkdirSync(folder, { recursive: true });
  const files = { "10.jsonl": wrong, "2.jsonl": right, ".env": "KEY=1" };
  for (const [name, text] of Object.entries(files)) writeFileSync(`${folder}/${name}`, text);
  await allRuns(page);
  await page.getByLabel("Log folder").setInputFiles(folder);
  await expect(page.getByRole("heading", { name: "shards" })).toBeVisible();
  await view(page, "Episodes 2").click();
  await expect(region(page, "Episodes").getByRole("link")).toHaveText([/^e0/, /^e1/]);

  // Only the browser itself can put a folder in a drop.
  mkdirSync(`${folder}/rerun/deeper`, { recursive: true });
  for (const name of ["a.jsonl", "deeper/b.jsonl", "notes.md"])
    writeFileSync(`${folder}/rerun/${name}`, wrong.replace("e1", name));
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [`${folder}/rerun`], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"])
    await session.send("Input.dispatchDragEvent", { type, x: 300, y: 300, data });
  await expect(page.getByRole("heading", { name: "rerun" })).toBeVisible();
  await expect(region(page, "Wrong expansion")).toContainText("2 of 2");

  await allRuns(page);
  await page.getByRole("button", { name: "Paste" }).click();
  await expect(page.getByRole("dialog").getByRole("textbox")).toBeFocused();
  await page.keyboard.insertText(right);
  await page.getByRole("button", { name: "Import" }).click();
  await expect(region(page, "Verified")).toContainText("1 of 1");

  await allRuns(page);
  await pick(page, "cut.jsonl.gz", gzipSync(manyEpisodes(300).join("\n")).subarray(0, -200));
  await expect(page.getByText("cut.jsonl.gz was not read to its end")).toBeVisible();

  await allRuns(page);
  await pick(page, "table.csv", ["a,b", "1,2"]);
  await expect(page.getByRole("dialog")).toContainText(/Could not import table\.csv.*Anthropic Messages/s);
  await page.keyboard.press("Escape");
  await expect(region(page, "Your runs").getByRole("listitem")).toHaveCount(5);
});

test("another field can be picked as the target, and the choice undone", async ({ page }) => {
  await openRuns(page);
  await pick(page, "two.jsonl", [answered("a", "x**2 + 1", "x**2 + 2", { metadata: { shifted: "x**2 + 2" } })]);
  await expect(region(page, "Wrong expansion")).toContainText("1 of 1");
  await page.getByRole("button", { name: "Target" }).click();
  await expect(page.getByRole("dialog")).toContainText("Found in metadata.polynomial for 1 episode");
  await page.getByLabel("Take it from").selectOption("metadata.shifted");
  await page.getByRole("button", { name: "Grade again" }).click();
  await expect(region(page, "Verified")).toContainText("1 of 1");
  await view(page, "Episodes").click();
  await expect(region(page, "Target")).toContainText("found in metadata.shifted");

  await page.getByRole("button", { name: "Target", exact: true }).click();
  await page.getByLabel("Take it from").selectOption("Wherever it is detected");
  await page.getByRole("button", { name: "Grade again" }).click();
  await expect(region(page, "Target")).toContainText("found in metadata.polynomial");
});

test("notes reach a second tab, survive a reload and travel in an export; deleting asks first", async ({
  page,
  context,
}) => {
  await openRuns(page);
  await pick(page, "noted.jsonl", manyEpisodes(4));
  await view(page, "Episodes 4").click();
  await page.getByRole("link", { name: /e1/ }).click();
  const other = await context.newPage();
  await other.goto(page.url());
  await page.getByLabel("Note", { exact: true }).pressSequentially("just off, kf");
  await other.getByLabel("Add a tag").fill("constant");
  await other.keyboard.press("Enter");
  await expect(other.getByLabel("Note", { exact: true })).toHaveValue("just off, kf");
  await expect(page.getByRole("button", { name: "Remove the tag constant" })).toBeVisible();

  await page.reload();
  await expect(page.getByLabel("Note", { exact: true })).toHaveValue("just off, kf");
  await page.getByRole("group", { name: "Tag" }).getByRole("button", { name: "constant 1" }).click();
  const file = await exported(page, region(page, "Episodes"), "1 episode as a run file");

  await page.getByRole("button", { name: "Delete noted" }).click();
  await page.getByRole("button", { name: "Keep it" }).click();
  await expect(view(page, "Episodes 4")).toBeVisible();
  await page.getByRole("button", { name: "Delete noted" }).click();
  await page.getByRole("button", { name: "Delete", exact: true }).click();
  await expect(other.getByText("This run is not here")).toBeVisible();

  await pick(page, "again.jsonl", [file]);
  await expect(page.getByRole("heading", { name: "noted (selection)" })).toBeVisible();
  await view(page, "Episodes 1").click();
  await expect(page.getByLabel("Note", { exact: true })).toHaveValue("just off, kf");
  await expect(page.getByRole("button", { name: "Remove the tag constant" })).toBeVisible();
});

test("a reload in mid-import leaves a run marked incomplete, which the same file completes", async ({ page }) => {
  test.slow();
  const lines = manyEpisodes(2000);
  await openRuns(page);
  await stallNextFile(page);
  await drop(page, "long.jsonl", lines);
  await expect(page.getByText("Importing", { exact: true })).toBeVisible();
  await view(page, "Episodes").click();
  await page.getByLabel("Note", { exact: true }).fill("written meanwhile");
  await expect(page.getByLabel("Has a note or tags")).toBeVisible();

  await page.reload();
  await expect(page.getByText("This run is incomplete")).toBeVisible();
  await drop(page, "long.jsonl", lines);
  await expect(region(page, "Verified")).toContainText("1,000 of 2,000");
  await expect(page.getByText(/^(Incomplete|Importing)$/)).toBeHidden();

  // The audit has barely begun, and goes on from what is stored.
  await page.reload();
  await audited(page);
  await expect(region(page, "Wrong expansion")).not.toContainText("Not audited yet");
  await view(page, "Episodes 2,000").click();
  await expect(page.getByLabel("Note", { exact: true })).toHaveValue("written meanwhile");
});

test("a cancelled import is marked incomplete, in every tab", async ({ page, context }) => {
  await openRuns(page);
  const other = await context.newPage();
  await openRuns(other);
  await stallNextFile(page);
  await drop(page, "long.jsonl", manyEpisodes(2000));
  await expect(region(other, "Your runs")).toContainText(/Importing|Incomplete/);
  await region(page, "Import in progress").getByRole("button", { name: "Cancel" }).click();
  await expect(page.getByText(/This run is incomplete.*cancelled/)).toBeVisible();
  await expect(region(other, "Your runs")).toContainText("Incomplete");
});

test("a full quota is explained, and costs no stored run", async ({ page, context, server }) => {
  const session = await context.newCDPSession(page);
  await session.send("Storage.overrideQuotaForOrigin", { origin: server.origin, quotaSize: 6_000_000 });
  await openRuns(page);
  await pick(page, "earlier.jsonl", manyEpisodes(4));
  await allRuns(page);
  // Random text, since the browser compresses what it stores.
  await pick(
    page,
    "huge.jsonl",
    manyEpisodes(1000, () => randomBytes(6000).toString("hex")),
  );
  await expect(page.getByRole("dialog")).toContainText("storage is full");
  await page.reload();
  await expect(page.getByText("This run is incomplete")).toBeVisible();
  await allRuns(page);
  await page.getByRole("link", { name: "earlier" }).click();
  await expect(region(page, "Verified")).toContainText("2 of 4");
});
