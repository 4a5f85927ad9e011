import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { expect, test } from "vitest";
import { MOST_RECORD_BYTES, TOO_LONG } from "../../src/logs/framing/piece";
import { jsonLines, SQUARELY, squarely } from "../support/cli";

test("exits with 0 for yes, 1 for no and 2 for bad input", () => {
  expect(squarely(["verify", "-2x + x^2 + 1", "(x - 1)^2"])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("Verified"),
  });
  expect(squarely(["verify", "2x^2", "2x^2", "--strict"])).toMatchObject({
    status: 2,
    stdout: "",
    stderr: expect.stringContaining("*"),
  });
  expect(squarely(["verify"]).status).toBe(2);
  expect(squarely(["verify", "--batch", "no-such-file"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("no-such-file"),
  });
  const wrong = squarely(["verify", "2x^2 - 4xy + 2y^2", "(x - y)^2"]);
  expect(wrong.status).toBe(1);
  expect(wrong.stdout).toContain("f - yours = x**2 - 2*x*y + y**2");
  expect(wrong.stdout).toContain("  2(x - y)^2");
});

test("exports only what it has verified", () => {
  expect(squarely(["verify", "a^3", "a a^2", "--given", "a >= 0", "--export", "lean"]).stdout).toContain(
    "theorem certified",
  );
  expect(squarely(["verify", "a^3", "a a^2", "--export", "lean"])).toMatchObject({ status: 1, stdout: "" });
});

test("a batch answers every line in order, whatever is wrong with some", () => {
  const slow = new Array(2000).fill("(1 + x + y + z)**90").join(" - ");
  const lines = [
    '\ufeff{"id": 1, "polynomial": "x^2", "certificate": "x^2", "other": []}',
    "not JSON",
    "",
    '{"id": "b", "polynomial": 3}',
    JSON.stringify({ id: "slow", polynomial: slow, certificate: "0" }),
    '{"id": 12345678901234567890123, "polynomial": "x^2", "certificate": "2x^2"}',
  ];
  const { stdout, status } = squarely(["verify", "--batch", "-", "--timeout", "2"], lines.join("\r\n"));
  expect(status).toBe(0);
  expect(jsonLines(stdout)).toMatchObject([
    { id: 1, verdict: "accepted" },
    { id: null, error: expect.stringContaining("JSON") },
    { id: "b", error: expect.stringContaining("polynomial") },
    { id: "slow", error: expect.stringContaining("time") },
    { verdict: "identity", residual: "-x**2" },
  ]);
  expect(stdout).toContain('{"id":12345678901234567890123,');
});

test("a batch's line ends only at a line feed, and one that is no object is named by its number", () => {
  const row = (id, note) => JSON.stringify({ id, polynomial: "x^2", certificate: "x^2", note });
  const lines = [row(1, "a\u2028b\u2029c"), "", `[${row(2)}]`, row(3, "a".repeat(MOST_RECORD_BYTES)), row(4)];
  expect(jsonLines(squarely(["verify", "--batch", "-"], lines.join("\n")).stdout)).toEqual([
    { id: 1, verdict: "accepted" },
    { id: null, error: "Line 3: Not a JSON object. Give one on each line." },
    { id: null, error: `Line 4: ${TOO_LONG}` },
    { id: 4, verdict: "accepted" },
  ]);
});

test("a batch answers while its pipe stays open", async () => {
  const child = spawn(process.execPath, [SQUARELY, "verify", "--batch", "-"]);
  const answers = createInterface({ input: child.stdout });
  for (const id of [1, 2]) {
    child.stdin.write(`${JSON.stringify({ id, polynomial: "x^2", certificate: "x^2" })}\n`);
    expect(JSON.parse((await once(answers, "line"))[0])).toEqual({ id, verdict: "accepted" });
  }
  child.stdin.end();
  expect(await once(child, "exit")).toEqual([0, null]);
});

test.each(["serve", "verify", "tool", "solve", "report", "eval", "generate", "score"])(
  "%s --help has an example",
  (command) => {
    expect(squarely([command, "--help"])).toMatchObject({ status: 0, stdout: expect.stringMatching(/Examples?:\n/) });
  },
);
