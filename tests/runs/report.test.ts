import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { squarely } from "../support/cli";
import { answer, expand, fixture, jsonl, row } from "./support";

const [WEAK, STRONG] = ["weak", "strong"].map((name) => `public/samples/scripted-${name}.jsonl.gz`);
const folder = mkdtempSync(join(tmpdir(), "report-"));
afterAll(() => rmSync(folder, { recursive: true }));

const json = (parameters, input) => JSON.parse(squarely(["report", ...parameters, "--json"], input).stdout);

test("the scripted samples give the counts that were planted, and compare", () => {
  const { runs, comparison } = json([WEAK, STRONG]);
  expect(runs).toMatchObject([
    {
      toolCalls: 666,
      invalidCalls: 38,
      executionErrors: 18,
      repeatedCalls: 31,
      wrongObservations: 5,
      outcomes: { verified: 91, premature: 25, structural: 41, identity: 43, ungraded: 0 },
    },
    {
      toolCalls: 704,
      invalidCalls: 28,
      executionErrors: 25,
      repeatedCalls: 21,
      wrongObservations: 8,
      outcomes: { verified: 144, premature: 13, structural: 24, identity: 19, ungraded: 0 },
    },
  ]);
  expect(comparison.problems).toBe(200);
  expect(comparison.fixedProblems.length - comparison.regressedProblems.length).toBe(144 - 91);
});

test("a folder is one run; tables are printed and written; a log's text can't drive the terminal", () => {
  mkdirSync(join(folder, "run"));
  writeFileSync(join(folder, "run", "0.jsonl"), fixture("trl.jsonl"));
  writeFileSync(join(folder, "run", "1.jsonl"), `${jsonl({ ...row("x**2", answer("x**2")), arm: "\x1b[2J" })}{"messa`);
  const { status, stdout, stderr } = squarely([
    "report",
    join(folder, "run"),
    "--by",
    "arm",
    "--out",
    join(folder, "out"),
  ]);
  expect(status).toBe(0);
  expect(stdout).toMatch(/9 episodes[\s\S]*Verified +5 +55\.56[\s\S]*\ufffd\[2J +1/);
  expect(stderr).toMatch(/^1\.jsonl:2: Cut short/);
  expect(readdirSync(join(folder, "out")).slice(0, 2)).toEqual(["1.01-outcomes.csv", "1.01-outcomes.tex"]);

  writeFileSync(join(folder, "out", "1.99-mine.csv"), "");
  const unfound = jsonl({ prompt: "Write x^2 + 1 as a sum of squares.", response: "It is x^2 + 1, I think." });
  const second = squarely(["report", "-", "--out", join(folder, "out")], unfound);
  expect(second.stdout).toMatch(/^.*\n=+\n\nNo answer was found in 1 of 1[\s\S]*Verified +0 +– /);
  expect(readdirSync(join(folder, "out")).filter((name) => /arm|mine/.test(name))).toEqual(["1.99-mine.csv"]);
});

test("bad input exits with 2 and names its cause", () => {
  const failures = [
    [squarely(["report", "-"], "a,b\n"), /Squarely reads: OpenAI/],
    [squarely(["report", join(folder, "absent")]), /no such file/],
    [squarely(["report", "-", "--target-field", "goal"], jsonl(row("x**2"))), /Try "polynomial"/],
  ];
  for (const [result, cause] of failures)
    expect(result).toMatchObject({ status: 2, stdout: "", stderr: expect.stringMatching(cause) });
});

test("an episode that would run for minutes costs only its own check", () => {
  const slow = Array(3000).fill("(1 + w + x + y + z)**44").join(" + ");
  const good = row("x**2", expand("x*x", "x**3"), answer("x**2"));
  const log = jsonl(good, row("x**2", expand(slow, "0"), answer("x**2")), row("x**2", answer(slow)), good);
  expect(json(["-", "--seconds", "1.5"], log)).toMatchObject({
    outcomes: { verified: 3, ungraded: 1 },
    wrongObservations: 2,
    kinds: [{ value: "unchecked", count: 1 }],
    flags: expect.arrayContaining([{ value: "unchecked", count: 2 }]),
  });
});

test("the rate comes with the range that unplayed and ungraded episodes leave open", () => {
  const [header, ...episodes] = readFileSync("tests/fixtures/released/run-0.1.0.jsonl", "utf8").trim().split("\n");
  const ungraded = JSON.stringify({ ...JSON.parse(episodes[0]), target: null });
  const log = [JSON.stringify({ ...JSON.parse(header), settings: { episodes: 10 } }), ...episodes, ungraded].join("\n");
  expect(squarely(["report", "-"], log).stdout).toContain(
    "With 7 ungraded or unplayed, the verified share of all 10 lies between 10.0% and 80.0%.",
  );
});
