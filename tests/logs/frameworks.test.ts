// The frameworks themselves wrote these logs of scripted episodes: see make_logs.py beside them.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { fileOf, loadFiles } from "../runs/support";

const run = (...names) =>
  loadFiles(
    names.map((name) => fileOf(readFileSync(`tests/fixtures/logs/${name}`), name)),
    { depth: "grade" },
  );

test.each([
  ["inspect-failed.eval", "inspect", 1, 1],
  ["inspect-chunked.eval", "inspect", 1, 1],
  ["agents-trace.jsonl.gz", "agents", 1, 1],
  ["agents-items.jsonl.gz", "responses", 1, 0],
  ["langchain.jsonl.gz", "langchain", 1, 0],
  ["smolagents-code.jsonl.gz", "smolagents", 1, 1],
  ["smolagents-calls.jsonl.gz", "smolagents", 1, 1],
  ["lm-eval-text.jsonl.gz", "lm-eval", 2, 0],
  ["lm-eval-turns.jsonl.gz", "lm-eval", 2, 0],
  ["otlp.jsonl.gz", "otel", 2, 1],
  ["messages.parquet", "openai", 1, 0],
])("%s reads as it was played", async (name, format, rollouts, errors) => {
  const { summaries, receipt } = await run(name);
  const played = ["verified", "identity", "premature", "premature", "ungraded"].slice(0, 4 + errors);
  const expected = played.flatMap((outcome, n) => Array(rollouts).fill(`x**2 + 2*x + ${n + 2} ${outcome} 0`));
  expect(summaries.map(({ key, outcome, invalidCalls }) => `${key} ${outcome} ${invalidCalls}`).sort()).toEqual(
    expected,
  );
  expect(receipt).toMatchObject({ formats: [format], skipped: 0, episodes: expected.length });
});

test("an Inspect retry is not counted twice, whichever log comes first", async () => {
  const names = ["inspect-failed.eval", "inspect-retry.eval"];
  for (const { summaries, receipts } of [await run(...names), await run(...names.toReversed())]) {
    expect(summaries.map(({ id, outcome }) => `${id} ${outcome}`).sort()).toEqual([
      "1 verified",
      "2 identity",
      "3 premature",
      "4 premature",
      "5 verified",
    ]);
    expect(receipts.map(({ loaded, repeated }) => loaded + repeated)).toEqual([5, 5]);
  }
});

test("tokens add up over an episode's requests, and a table's step is read", async () => {
  for (const name of [
    "inspect-failed.eval",
    "agents-trace.jsonl.gz",
    "langchain.jsonl.gz",
    "smolagents-calls.jsonl.gz",
    "otlp.jsonl.gz",
  ]) {
    expect((await run(name)).summaries[0]).toMatchObject({ inputTokens: 40, outputTokens: 20 });
  }
  expect((await run("messages.parquet")).summaries.map(({ trainingStep }) => trainingStep)).toEqual([10, 0, 10, 0]);
});
