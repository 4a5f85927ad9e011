import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parquetReadObjects } from "hyparquet";
import { expect, onTestFinished, test } from "vitest";
import { Scrubber } from "../../src/cli/bundle/scrub";
import { writeEpisodes } from "../../src/cli/report/parquet";
import { load } from "./support";

const scrubber = new Scrubber({ MY_API_KEY: "plain-words-here", HOME: "/home/someone" });

test.each([
  ["Incorrect key sk-proj-abcdefghij0123456789.", "Incorrect key [removed]"],
  ["used plain-words-here", "used [removed]"],
  ["Authorization: Bearer abc.def-12345", "Authorization: Bearer [removed]"],
  ["https://me:pw@example.org/v1/chat?key=0123456789", "https://[removed]@example.org/v1/chat?key=[removed]"],
  ['File "/home/someone/work/train.py", line 3', 'File "…/train.py", line 3'],
  ["model=/scratch/lab/ckpt-7", "model=…/ckpt-7"],
  ["C:\\Users\\Some One\\runs\\a.jsonl", "…/a.jsonl"],
  ...["x**2/abc/3 + y /2/ z", "f:\\quad\\left(x\\right)^2", "P:\\quad\\left(x\\right)", "</think>", "and/or"].map(
    (same) => [same, same],
  ),
])("a bundle has %j as %j", (given, published) => {
  expect(scrubber.text(given)).toBe(published);
});

test("a bundle leaves out private fields at any depth, and keeps counts of tokens", () => {
  const line = JSON.stringify({ a: [{ api_key: "k", baseUrl: "u", max_tokens: 5, OPENAI_API_KEY: "k" }] });
  expect(scrubber.json(line)).toBe('{"a":[{"max_tokens":5}]}');
});

test("the Parquet file has a row for each episode", async () => {
  const folder = mkdtempSync(join(tmpdir(), "squarely-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  await writeEpisodes(
    [{ name: "kept", ...(await load(readFileSync("tests/fixtures/released/run-0.1.0.jsonl"))) }],
    folder,
  );
  const rows = await parquetReadObjects({
    file: new Uint8Array(readFileSync(join(folder, "episodes.parquet"))).buffer,
  });
  expect(rows.map(({ run, position }) => `${run} ${position}`)).toEqual(["kept 0", "kept 1", "kept 2"]);
  expect(rows.filter(({ verified }) => verified)).toMatchObject([{ outcome: "verified", kind: null }]);
  expect(rows[0]).toMatchObject({ note: "dropped its first square", tags: '["forgetful"]' });
});
