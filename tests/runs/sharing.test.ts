import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parquetReadObjects } from "hyparquet";
import { expect, onTestFinished, test } from "vitest";
import { Scrubber } from "../../src/cli/bundle/scrub";
import { writeEpisodes } from "../../src/cli/report/parquet";
import { load } from "./support";

const scrubber = new Scrubber({ MY_API_KEY: "plain-words-here", HOME: "/home/someone", MAX_TOKENS: "10000000" });

test.each([
  ["Incorrect key sk-proj-abcdefghij0123456789.", "Incorrect key [removed]"],
  ["used plain-words-here", "used [removed]"],
  ["Authorization: Bearer abc.def-12345", "Authorization: Bearer [removed]"],
  ["https://me:pw@example.org/v1/chat?key=0123456789", "https://[removed]@example.org/v1/chat?key=[removed]"],
  ['File "/home/someone/work/train.py", line 3', 'File "…/train.py", line 3'],
  ["model=/scratch/lab/ckpt-7", "model=…/ckpt-7"],
  ["C:\\Users\\Some One\\runs\\a.jsonl", "…/a.jsonl"],
  ["at /n/lab/someone/ckpt", "at …/ckpt"],
  ['{"code": "a\\n/scratch/someone/a.py"}', '{"code": "a\\n…/a.py"}'],
  ["PATH=/opt/a1:/scratch/someone/lib", "PATH=…/a1:…/lib"],
  ["**/Users/Some One/My Runs/a.json**", "**…/a.json**"],
  ["\\\\files\\someone\\a.jsonl and c:\\users\\someone\\a.py", "…/a.jsonl and …/a.py"],
  ["Authorization: Basic c29tZW9uZTpwdw==", "Authorization: Basic [removed]"],
  ["--api-key 0123456789 AWS_SECRET_ACCESS_KEY=abcd/efgh+ijk", "--api-key [removed] AWS_SECRET_ACCESS_KEY=[removed]"],
  ["http://gpu-17.lab.org:8000/v1 refused", "http://[removed]/v1 refused"],
  ...[
    "10000000*x**2",
    "x**2 / 3 + (y /z/2)",
    "see https://arxiv.org/abs/2107.03374",
    "Key: (x+1)^2",
    "x \\\\left\\frac12",
  ].map((same) => [same, same]),
  ...["x**2/abc/3 + y /2/ z", "f:\\quad\\left(x\\right)^2", "P:\\quad\\left(x\\right)", "</think>", "and/or"].map(
    (same) => [same, same],
  ),
])("a bundle has %j as %j", (given, published) => {
  expect(scrubber.text(given)).toBe(published);
});

test("a bundle leaves out private fields at any depth, and keeps counts of tokens", () => {
  const line = JSON.stringify({ a: [{ api_key: "k", baseUrl: "u", max_tokens: 5, OPENAI_API_KEY: "k" }] });
  expect(scrubber.json(line)).toBe('{"a":[{"max_tokens":5}]}');
  const others = {
    openaiApiKey: "k",
    "x-api-key": "k",
    clientSecret: "k",
    wandb_key: "0123456789abcdef",
    eos_token: "</s>",
  };
  expect(scrubber.json(JSON.stringify(others))).toBe('{"eos_token":"</s>"}');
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
