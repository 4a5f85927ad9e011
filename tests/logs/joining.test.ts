import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { isLogName, missingShards } from "../../src/logs/file-names";
import { piecesOf } from "../../src/logs/framing/frame";
import { fileOf, jsonl, load, loadFiles, says, user } from "../runs/support";

const ask = (n) => `Write x^2 + ${n} as a sum of squares.`;
const reply = (n) => `ANSWER: x^2 + ${n}`;
const rows = Array.from({ length: 12 }, (_, i) => ({
  id: `e${i}`,
  messages: [
    user(ask(i + 1)),
    { ...says("{ [ it's é"), tool_calls: [{ id: "c", name: "python", arguments: "{}" }] },
    says(reply(i + 1)),
  ],
}));
const outcomes = ({ summaries }) => summaries.map(({ outcome }) => outcome);

test.each([
  [
    "an indented list",
    (row) => `  ${JSON.stringify(row, null, 2).replaceAll("\n", "\n  ")}`,
    (items) => `[\n${items.join(",\n")}\n]\n`,
  ],
  ["a list with a record to a line", JSON.stringify, (items) => `[\n${items.join(",\n")}\n]`],
  ["a list on one line", JSON.stringify, (items) => `[${items.join(", ")}]`],
  ["indented records", (row) => JSON.stringify(row, null, 4), (items) => items.join("\n")],
  [
    "records that are not indented",
    (row) => JSON.stringify(row, null, 1).replace(/^ +/gm, ""),
    (items) => items.join("\n"),
  ],
  ["lines, with the next straight after", JSON.stringify, (items) => items.join("\n").replace(/(?<!}]})\n/, "")],
])("in %s, a torn record costs only itself, wherever it is torn", async (_, write, join) => {
  const items = rows.map((row) => write(row));
  for (const torn of [0, 5]) {
    for (let cut = 3; cut < items[torn].length - 1; cut += 11) {
      const { summaries, receipt } = await load(join(items.with(torn, items[torn].slice(0, cut))), {
        depth: "grade",
        step: 500,
      });
      const ids = summaries.map(({ id }) => id);
      expect([torn, cut, ids, receipt.skipped > 0]).toEqual([
        torn,
        cut,
        rows.toSpliced(torn, 1).map(({ id }) => id),
        true,
      ]);
    }
  }
});

test("UTF-16 with its mark opens, and bytes that are no text say so", async () => {
  const little = Buffer.from(`\ufeff${jsonl(...rows)}`, "utf16le");
  for (const bytes of [little, Buffer.from(little).swap16()])
    expect(outcomes(await load(bytes, { step: 33 }))).toEqual(rows.map(() => "verified"));
  const latin = Buffer.from(jsonl(rows[0]), "latin1");
  expect((await load(latin)).receipt.skippedLines).toMatchObject([
    { line: 1, cause: expect.stringMatching(/not valid UTF-8/) },
  ]);
  const pieces = [];
  for await (const some of piecesOf(fileOf(latin).bytes())) pieces.push(...some);
  expect(pieces).toMatchObject([{ cause: expect.stringMatching(/not valid UTF-8/) }]);
});

test("CSV reads as spreadsheets save it, and a bad row costs only itself", async () => {
  const text = `My run\r\n;Question;Model Output;reward\r\n0;${ask(1)};"So ""é"";\r\n${reply(1)}";1.0\r\n;;;\r\n1;${ask(2)};a;b;0\r\n2;${ask(3)};;\r\n3;${ask(4)};"torn`;
  for (const step of [5, 1000]) {
    const run = await load(text, { step });
    expect(run.summaries).toMatchObject([
      { id: "line 3", outcome: "verified", fields: { reward: 1 } },
      { kind: "no-reply" },
    ]);
    expect(run.receipt).toMatchObject({ blank: 1, skippedLines: [{ line: 6 }, { line: 8 }] });
  }
  expect(outcomes(await load(text.replaceAll("\r\n", "\r")))).toEqual(["verified", "ungraded"]);
  expect((await load(Buffer.from(text, "latin1"))).receipt.skippedLines[0]).toMatchObject({
    line: 3,
    cause: expect.stringMatching(/UTF-8/),
  });
});

test("a table with a row for each message makes conversations", async () => {
  const messages = [1, 2].flatMap((n) =>
    [says(reply(1)), user(ask(n))].map((message, i) => ({ ...message, conversation_id: n, turn: 1 - i })),
  );
  for (const log of [jsonl(...messages), JSON.stringify(messages)])
    expect(outcomes(await load(log))).toEqual(["verified", "identity"]);
});

test("Responses records chain by their ids, in any order", async () => {
  const usage = { input_tokens: 5, output_tokens: 1 };
  const record = (id, previous_response_id, input, output) => ({
    request: { input, previous_response_id },
    response: { id, object: "response", output, usage },
  });
  const result = [{ type: "function_call_output", call_id: "c", output: "1" }];
  const { summaries, receipt } = await load(
    jsonl(
      record("resp_2", "resp_1", result, [says(reply(1))]),
      record("resp_1", null, ask(1), [{ type: "function_call", call_id: "c", name: "python", arguments: "{}" }]),
      record("resp_3", "resp_1", result, [says(reply(2))]),
      record("resp_4", "resp_0", result, [says(reply(2))]),
    ),
  );
  expect(summaries).toMatchObject([
    { outcome: "verified", calls: 1, inputTokens: 10, flags: [] },
    { outcome: "identity" },
    { outcome: "ungraded" },
  ]);
  expect(receipt).toMatchObject({ loaded: 4, episodes: 3 });
});

test("a batch job's files join on custom_id, and never across jobs", async () => {
  const request = (custom_id, n) => ({ custom_id, method: "POST", body: { messages: [user(ask(n))] } });
  const result = (custom_id, n) => ({
    custom_id,
    response: { status_code: 200, body: { choices: [{ message: says(reply(n)) }] } },
    error: null,
  });
  const failure = (custom_id) => ({ custom_id, response: { status_code: 503, body: { error: { message: "busy" } } } });
  const run = (files) => loadFiles(Object.entries(files).map(([name, lines]) => fileOf(jsonl(...lines), name)));
  const job = await run({
    "errors.jsonl": [failure("b"), failure("c")],
    "in.jsonl": [..."abcd"].map((id, i) => request(id, i + 1)),
    "out.jsonl": [result("b", 2), result("a", 2)],
  });
  expect(
    Object.fromEntries(job.summaries.map(({ id, outcome, kind }) => [id, outcome === "ungraded" ? kind : outcome])),
  ).toEqual({ a: "identity", b: "verified", c: "interrupted", d: "no-reply" });
  const two = (x, y) => ({
    [`${x}in`]: [request("a", 1)],
    [`${x}out`]: [result("a", 2)],
    [`${y}in`]: [request("a", 2)],
    [`${y}out`]: [result("a", 1)],
  });
  expect(outcomes(await run(two("1/", "2/")))).toEqual(["identity", "identity"]);
  expect(outcomes(await run(two("1", "2")))).toEqual(["ungraded", "ungraded"]);
});

test("the receipt names every file, and a shard that is missing or given twice", async () => {
  const shard = (n) => jsonl(rows[n]);
  const { summaries, receipts } = await loadFiles([
    fileOf(shard(0), "part-0.jsonl"),
    fileOf(gzipSync(shard(0)), "part-0.jsonl.gz"),
    fileOf(shard(2), "part-2.jsonl"),
    fileOf(shard(3), "part-2.jsonl.1"),
    fileOf(shard(2), "saved"),
    { ...fileOf("", "plot.png"), passedOver: "Not opened." },
  ]);
  expect(summaries.map(({ id }) => id)).toEqual(["e0", "e2", "e3"]);
  expect(receipts.map(({ file, refusal, remark }) => `${file} ${refusal ?? remark ?? ""}`.slice(0, 48))).toEqual([
    "part-0.jsonl ",
    "part-0.jsonl.gz Left out: it is part-0.jsonl aga",
    "part-2.jsonl ",
    "part-2.jsonl.1 Named like part-2.jsonl, but not ",
    "saved Left out: it is part-2.jsonl again.",
    "plot.png Not opened.",
    "part-1.jsonl This shard is missing.",
  ]);
  expect(["a/part-2.jsonl.1", "run.log", "v1.5/results", "model.safetensors", "notes.md"].map(isLogName)).toEqual([
    true,
    true,
    true,
    false,
    false,
  ]);
  expect(missingShards(["t-00000-of-00003.parquet", "t-00001-of-00003.parquet", "10.jsonl", "20.jsonl"])).toEqual([
    "t-00002-of-00003.parquet",
  ]);
});
