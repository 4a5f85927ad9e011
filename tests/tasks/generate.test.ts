import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { polynomialText } from "../../src/syntax/print/text";
import { readStrict } from "../../src/syntax/strict/read";
import { datasetLines } from "../../src/tasks/dataset";
import { TASK_NAMES } from "../../src/tasks/problem";
import { generateItem, grade, promptFor } from "../../src/tasks/registry";
import { jsonLines, SQUARELY, squarely } from "../support/cli";

const folder = mkdtempSync(join(tmpdir(), "squarely-"));
afterAll(() => rmSync(folder, { recursive: true }));

const records = (dataset, count) => jsonLines(datasetLines({ seed: 5, ...dataset }, 0, count).join(""));
const generate = (options) => squarely(["generate", ...options.split(" ")]);

function preset(name, options) {
  const out = join(folder, name);
  expect(squarely(["generate", "--preset", "paper", "--out", out, ...options.split(" ")]).status).toBe(0);
  return Object.fromEntries(readdirSync(out).map((file) => [file, readFileSync(join(out, file), "utf8")]));
}

const polynomialOf = (text) => polynomialText(readStrict(text).value);

test("the preset splits off 5%, and writes the same bytes with any number of workers", () => {
  const [one, three] = [1, 3].map((workers) =>
    preset(`by-${workers}`, `--count 240 --test-count 20 --workers ${workers}`),
  );
  expect(three).toEqual(one);
  const ids = ["sft-train", "sft-validation", "test"].map((name) =>
    jsonLines(one[`${name}.jsonl`]).map(({ id }) => id),
  );
  expect(ids.map(({ length }) => length)).toEqual([9 * 228, 9 * 12, 9 * 20]);
  expect(new Set(ids.flat()).size).toBe(9 * 260);
  expect(jsonLines(one["test.jsonl"])[10]).toEqual(generateItem("collection", 2025, 1));
});

test("the preset's three splits share no problem, however its terms are ordered", () => {
  const files = preset("leak", "--task ordering,symmetric --format problems --count 3000 --test-count 1500");
  const keyOf = ({ task, problem }) => `${task} ${polynomialOf(problem.polynomial)}`;
  const tested = new Set(jsonLines(files["test.jsonl"]).map(keyOf));
  const training = jsonLines(files["problems-train.jsonl"] + files["problems-validation.jsonl"]);
  expect(training).toHaveLength(6000);
  expect(training.filter((item) => tested.has(keyOf(item)))).toEqual([]);
  const validated = new Set(jsonLines(files["problems-validation.jsonl"]).map(keyOf));
  expect(jsonLines(files["problems-train.jsonl"]).filter((item) => validated.has(keyOf(item)))).toEqual([]);
  expect(training.filter(({ id }) => id.endsWith("-redrawn")).length).toBeGreaterThan(50);
});

test.each([
  ["SIGINT", ["data.jsonl"]],
  ["SIGKILL", ["data.jsonl", "data.jsonl.partial"]],
])("%s in mid-file leaves the earlier file whole, and the next run tidies up", async (signal, left) => {
  const place = mkdtempSync(join(folder, signal));
  const out = join(place, "data.jsonl");
  writeFileSync(out, "earlier");
  const options = ["generate", "--task", "ordering", "--workers", "1", "--out", out, "--count"];
  const child = spawn(process.execPath, [SQUARELY, ...options, "100000000"]);
  const size = () => statSync(`${out}.partial`, { throwIfNoEntry: false })?.size ?? 0;
  await expect
    .poll(size, { timeout: 30_000 })
    .toBeGreaterThan(0)
    .finally(() => child.kill(signal));
  expect(await once(child, "exit")).toEqual([null, signal]);
  expect([readdirSync(place), readFileSync(out, "utf8")]).toEqual([left, "earlier"]);
  squarely([...options, "3"]);
  expect([readdirSync(place), jsonLines(readFileSync(out, "utf8")).length]).toEqual([["data.jsonl"], 3]);
});

test("training formats keep clear of the test set by default, even with its own seed", () => {
  const rows = jsonLines(generate("--task ordering --format grpo --seed 2025 --count 30").stdout);
  expect(rows).toHaveLength(30);
  for (const [index, { problem }] of rows.entries()) {
    const tested = generateItem("ordering", 2025, index).problem.polynomial;
    expect(polynomialOf(JSON.parse(problem).polynomial)).not.toBe(polynomialOf(tested));
  }
});

test("SFT and GRPO records pose the same problems, and every last reply is accepted", () => {
  const [problems, sft, grpo] = ["problems", "sft", "grpo"].map((format) => records({ tasks: TASK_NAMES, format }, 20));
  for (const [i, item] of problems.entries()) {
    const prompt = [{ role: "user", content: promptFor(item) }];
    expect(grpo[i]).toEqual({ id: item.id, task: item.task, prompt, problem: JSON.stringify(item.problem) });
    expect(sft[i].problem).toBe(grpo[i].problem);
    expect(grade(item, sft[i].messages.at(-1).content).accepted).toBe(true);
  }
});

test("SOS traces take turns, retry and err, and count their attempts", () => {
  const seen = new Set();
  for (const { messages } of records({ tasks: ["sos"], format: "sft" }, 300)) {
    const turns = messages.map(({ content }, i) => ({ role: i % 2 === 0 ? "user" : "assistant", content }));
    expect(messages).toEqual(turns);
    const text = messages
      .slice(1)
      .map(({ content }) => content)
      .join("\n");
    const attempts = text.match(/<python>expand.*\n<result>(?!SyntaxError)/g).length;
    expect(text).toContain(`"attempts_used": ${attempts},`);
    expect(messages.at(-2).content).toBe("<result>0</result>");
    for (const feature of [attempts, ...(text.match(/SyntaxError|collect|factor\b/g) ?? [])]) seen.add(feature);
  }
  expect(seen).toEqual(new Set([1, 2, 3, "SyntaxError", "collect", "factor"]));
});

test.each(["--task sorting", "--count 0", "--seed 1.5", "--preset paper"])("%s is bad usage", (options) => {
  expect(generate(options)).toMatchObject({ status: 2, stdout: "" });
});
