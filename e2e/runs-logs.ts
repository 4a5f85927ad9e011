import { readdirSync, readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { expect } from "./support/test";

/** The lines of a bundled sample. */
export function sampleLines(name) {
  return gunzipSync(readFileSync(`public/samples/${name}.jsonl.gz`))
    .toString()
    .trimEnd()
    .split("\n");
}

/** A scripted episode of one turn, as a line of OpenAI messages. */
export function answered(id, polynomial, certificate, { prose = "", metadata = {} } = {}) {
  const answer = { success: true, is_sos: true, attempts_used: 1, SOSPolynomial: certificate, reason: "scripted" };
  return JSON.stringify({
    id,
    messages: [
      { role: "user", content: "Write the polynomial as a weighted sum of squares." },
      { role: "assistant", content: `${prose}<<<${JSON.stringify(answer)}>>>` },
    ],
    metadata: { polynomial, ...metadata },
  });
}

/** Every other one is verified. */
export function manyEpisodes(count, prose = () => "") {
  return Array.from({ length: count }, (_, i) =>
    answered(`e${i}`, `x**2 + ${i + 1}`, `x**2 + ${i + 1 + (i % 2)}`, { prose: prose() }),
  );
}

/** Opens the list as it is once the samples are deleted, so that grading them is no part of what a test does. */
export async function openRuns(page) {
  const samples = readdirSync("public/samples").map((file) => file.replace(".jsonl.gz", ""));
  await page.addInitScript((ids) => {
    if (location.origin !== "null") localStorage.setItem("squarely.deleted-samples.v1", ids);
  }, samples.join(" "));
  await page.goto("/#/runs");
  await expect(page.getByRole("button", { name: "Restore the samples" })).toBeVisible();
}

export function pick(page, name, lines) {
  const buffer = Buffer.isBuffer(lines) ? lines : Buffer.from(lines.join("\n"));
  return page.getByLabel("Log files").setInputFiles({ name, mimeType: "application/octet-stream", buffer });
}

/** The file has the same time whenever it is dropped, as one on a disk does. */
export async function drop(page, name, lines) {
  const dataTransfer = await page.evaluateHandle(
    ([fileName, text]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], fileName, { lastModified: 1 }));
      return transfer;
    },
    [name, lines.join("\n")],
  );
  await page.dispatchEvent("main", "drop", { dataTransfer });
}

export function view(page, name) {
  return page.getByRole("navigation", { name: "Views of the run" }).getByRole("link", { name });
}

export function audited(page) {
  return expect(page.getByText("Audited", { exact: true })).toBeVisible({ timeout: 60_000 });
}

/** Chooses an item of the Export menu within `scope`, and returns the text of the file. */
export async function exported(page, scope, item) {
  await scope.getByRole("button", { name: "Export", exact: true }).click();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("menuitem", { name: item }).click(),
  ]);
  return readFileSync(await download.path(), "utf8");
}

export function region(page, name) {
  return page.getByRole("region", { name, exact: true });
}
