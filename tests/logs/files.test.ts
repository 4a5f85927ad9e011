import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { strToU8, zipSync } from "fflate";
import { expect, test } from "vitest";
import { PAPER_PROTOCOL } from "../../src/episode/protocol";
import { isLogName } from "../../src/logs/file-names";
import { MOST_RECORD_BYTES } from "../../src/logs/framing/piece";
import { episodeLine, headerLine } from "../../src/logs/run-file";
import { shortfallOf } from "../../src/runs/shortfall";
import { receiptTable } from "../../src/runs/tables/receipt";
import { answer, directPool, fileOf, fixture, jsonl, load, loadFiles, row } from "../runs/support";

const ROWS = [1, 2, 3].map((n) => ({ id: `é${n} "]}`, ...row(`x**2 + ${n}`, answer(`x**2 + ${n}`)) }));
const CLEAN = jsonl(...ROWS);
const LINES = CLEAN.trim().split("\n");

test.each([
  ["a byte-order mark, CRLF and blank lines", `\ufeff${CLEAN.replaceAll("\n", "\r\n\r\n")}`],
  ["CR alone", CLEAN.replaceAll("\n", "\r")],
  ["no line breaks", LINES.join("")],
  ["indented lines", CLEAN.replaceAll("\n", "\n  ")],
  ["a list on one line", JSON.stringify(ROWS)],
  ["a list with an item to a line", `\ufeff[${LINES.join(",\n")}]`],
  ["an indented list", JSON.stringify(ROWS, null, 2)],
  ["indented objects in a row", ROWS.map((each) => JSON.stringify(each, null, "\t")).join("\n")],
  ["gzip", gzipSync(CLEAN)],
  ["gzip files joined", Buffer.concat(LINES.map((line) => gzipSync(`${line}\n`)))],
])("%s reads as the clean file does, wherever the stream is cut", async (_, content) => {
  const clean = await load(CLEAN);
  for (const step of [1, 7, 2 ** 16]) {
    const { lines, receipt } = await load(content, { step });
    expect(lines).toEqual(clean.lines);
    expect(receipt).toMatchObject({ loaded: 3, skipped: 0, refusal: undefined });
  }
});

test("a line may be a Python dict", async () => {
  const { summaries } = await load(
    `{'polynomial': 'x**2', 'ok': True, 'messages': [{'role': 'assistant', 'content': "<<<{'success': True, 'SOSPolynomial': 'x**2'}>>>"}]}`,
  );
  expect(summaries).toMatchObject([{ outcome: "verified", fields: { ok: true } }]);
});

test("the receipt accounts for every line", async () => {
  const lines = [
    LINES[0].slice(0, 40),
    LINES[0],
    "",
    "Traceback",
    '{"step": 3}',
    "{oops}",
    LINES[1],
    LINES[2].slice(0, 50),
  ];
  const { receipt } = await load(lines.join("\n"));
  expect(receipt).toMatchObject({ loaded: 2, blank: 1, skipped: 5, refusal: undefined });
  expect(receipt.skippedLines.map(({ line, cause }) => `${line} ${cause.slice(0, 8)}`)).toEqual([
    "1 Cut shor",
    "4 Not JSON",
    "5 No conve",
    "6 Unreadab",
    "8 Cut shor",
  ]);
});

test.each([
  ["```json", JSON.stringify(ROWS, null, 2)],
  ["[INFO] it's starting", CLEAN],
])("%s above the data is skipped", async (above, data) => {
  expect((await load(`${above}\n${data}`)).receipt).toMatchObject({ episodes: 3, skippedLines: [{ line: 1 }] });
});

test("a torn list or gzip stream keeps what came before, and says so", async () => {
  const list = await load(JSON.stringify(ROWS, null, 2).slice(0, -60));
  expect(list.receipt).toMatchObject({ episodes: 2, skipped: 1 });
  const packed = gzipSync(fixture("trl.jsonl"));
  const { receipt } = await load(packed.subarray(0, packed.length - 300));
  expect(receipt.episodes).toBeGreaterThan(3);
  expect(receipt.refusal).toMatch(/cut short/);
});

test("a line past the limit is skipped, and the next is read", async () => {
  const { receipt } = await load(
    Buffer.concat([Buffer.from('{"a": "'), Buffer.alloc(MOST_RECORD_BYTES, "a"), Buffer.from(`"}\n${CLEAN}`)]),
    { step: 2 ** 20 },
  );
  expect(receipt).toMatchObject({ episodes: 3, skippedLines: [{ line: 1, cause: expect.stringContaining("64 MB") }] });
});

test("a ChatML text file holds a conversation for each system turn", async () => {
  const conversation = (n) =>
    `<|im_start|>system\nSOS<|im_end|>\n<|im_start|>user\nx**2 + ${n}<|im_end|>\n<|im_start|>assistant\n<think>\n{"a": 1}\n</think>${answer(`x**2 + ${n}`).content}<|im_end|>\n`;
  const { summaries } = await load(conversation(1) + conversation(2));
  expect(summaries).toMatchObject([
    { id: "line 1", outcome: "verified" },
    { id: "line 9", key: "x**2 + 2" },
  ]);
});

test("in a Zip64 archive too, the last of two members with one name wins", async () => {
  expect((await load(fixture("requeued-zip64.eval"))).summaries).toMatchObject([{ id: "second" }]);
});

test("a deflated Inspect archive reads, with or without its header", async () => {
  const sample = { id: 1, epoch: 1, input: "", target: "", ...ROWS[0] };
  const archive = zipSync({
    "_journal/start.json": strToU8("{}"),
    "samples/1_epoch_1.json": strToU8(JSON.stringify(sample)),
  });
  expect((await load(Buffer.from(archive))).summaries).toMatchObject([{ outcome: "verified" }]);
});

test.each([
  ["", /no records/],
  ["id,reward\n1,0.5\n", /OpenAI messages.*Inspect.*Anthropic/],
  ['{"schema_version": "ATIF-v1.8"}', /OpenAI messages/],
  ["PAR1\0\0", /Parquet/],
  [Buffer.from(CLEAN, "utf16le"), /UTF-16/],
  [Buffer.from(zipSync({ "a.jsonl": strToU8(CLEAN) })), /Unpack/],
  [fixture("inspect.eval").subarray(0, 9000), /cut short/],
])("an unreadable file is refused with its cause (%#)", async (content, cause) => {
  const { receipt } = await load(content);
  expect(receipt).toMatchObject({ episodes: 0, refusal: expect.stringMatching(cause) });
});

test("several files make one run, in order, and a bad one spoils only itself", async () => {
  const many = jsonl(...Array.from({ length: 500 }, (_, id) => ({ ...ROWS[0], id })));
  const metadata = JSON.stringify({ env_id: "sos", model: "m", rollouts_per_example: 1 }, null, 2);
  const run = await loadFiles(
    [many, "PAR1", metadata, CLEAN].map((content, n) => fileOf(content, `log${n}`)),
    { depth: "grade" },
  );
  expect(run.summaries.map(({ id }) => id)).toEqual([...Array(500).keys(), ...ROWS.map(({ id }) => id)].map(String));
  expect(run.receipts.map(({ episodes, refusal }) => [episodes, Boolean(refusal)])).toEqual([
    [500, false],
    [0, true],
    [0, false],
    [3, false],
  ]);
  expect(run.header.player.name).toBe("m");
  expect(["a/0.jsonl.gz", "b.EVAL", ".env", "a/.x.json", "README.md"].map(isLogName)).toEqual([
    true,
    true,
    false,
    false,
    false,
  ]);
});

test("a record that crashes its worker is skipped alone", async () => {
  const crashes = (name, [, pieces]) => name === "readLogChunk" && pieces.some(({ line }) => line === 2);
  const run = (...job) => (crashes(...job) ? { kind: "crashed", message: "out of memory" } : directPool.run(...job));
  const { receipt, summaries } = await load(CLEAN, { pool: { size: 1, run } });
  expect(summaries).toMatchObject([{ outcome: "verified" }, { key: "x**2 + 3" }]);
  expect(receipt).toMatchObject({ loaded: 2, skippedLines: [{ line: 2, cause: expect.stringContaining("memory") }] });
});

test("cancelling ends the import and closes the file", async () => {
  const controller = new AbortController();
  let isClosed = false;
  async function* bytes() {
    try {
      for (let n = 0; ; n++) {
        if (n === 200) controller.abort();
        yield Buffer.from(CLEAN);
      }
    } finally {
      isClosed = true;
    }
  }
  const loading = loadFiles([{ name: "", size: 0, bytes }], { signal: controller.signal, depth: "grade" });
  await expect(loading).rejects.toMatchObject({ name: "AbortError" });
  expect(isClosed).toBe(true);
});

test("a run file exports and imports without loss", async () => {
  const header = { name: "a run", protocol: PAPER_PROTOCOL, prompt: "p", settings: { seed: 1 } };
  const { episodes } = await load(fixture("anthropic.jsonl"));
  const lines = episodes.map((episode) => episodeLine({ ...episode, note: "odd\n", tags: ["a"], later: 1e21 }));
  const again = await load(`${[headerLine(header), ...lines].join("\n")}\n`);
  expect(again).toMatchObject({ header, lines });
  expect(again.summaries[0]).toMatchObject({ note: "odd\n", tags: ["a"] });
});

test("a newer run file is refused whole, and a damaged line is named", async () => {
  const { lines } = await load(CLEAN);
  const newer = await load([headerLine({ name: "" }).replace(":1", ":2"), ...Array(300).fill(lines[0])].join("\n"));
  expect(newer.lines).toEqual([]);
  expect(newer.receipt.refusal).toMatch(/version 2.*Update/);
  const quoted = await load(`${headerLine({ name: "" }).replace(":1", ':"1"')}\n${lines[0]}`);
  expect(quoted.receipt).toMatchObject({ episodes: 1, skippedLines: [{ line: 1 }] });
  const { receipt } = await load(lines[0].replace('"kind":"turn"', '"kind":"tern"'));
  expect(receipt.skippedLines[0].cause).toMatch(/events\.1\.kind/);
});

test("a changed byte in a gzip file or an archive is caught by its checksum", async () => {
  const changed = (packed) =>
    Buffer.from(Buffer.from(packed).toString("latin1").replace("x**2 + 1", "x**2 + 7"), "latin1");
  const damaged = changed(gzipSync(CLEAN, { level: 0 }));
  for (const content of [damaged, Buffer.concat([damaged, gzipSync(CLEAN)])]) {
    expect((await load(content)).receipt.refusal).toMatch(/checksum/);
  }
  const archive = changed(zipSync({ "samples/1_epoch_1.json": strToU8(LINES[0]) }, { level: 0 }));
  expect((await load(archive)).receipt).toMatchObject({
    episodes: 0,
    skippedLines: [{ cause: "The archive member is damaged." }],
  });
});

test("a header is no episode in the receipt", async () => {
  const { receipts } = await load(readFileSync("tests/fixtures/released/run-0.1.0.jsonl"));
  const { columns, rows } = receiptTable(receipts);
  expect(
    columns
      .slice(2)
      .map(({ label }, i) => `${label} ${rows[0][i + 2]}`)
      .join(),
  ).toBe("Episodes 3,Records 4,Read 4,Repeated 0,Blank 0,Skipped 0");
});

test("a batch that stopped short says so, even among whole shards", async () => {
  const shard = (planned) => `${headerLine({ name: "", settings: { episodes: planned } })}\n${LINES.join("\n")}\n`;
  expect(shortfallOf((await load(shard(3) + shard(3))).receipts)).toBeUndefined();
  expect(shortfallOf((await loadFiles([fileOf(shard(3)), fileOf(shard(5))])).receipts)).toBe(
    "Unfinished: 6 of 8 episodes",
  );
});

test("an archive whose size is past the limit is refused unread", async () => {
  const { receipt } = await loadFiles([{ ...fileOf(fixture("inspect.eval")), size: 2 ** 30 + 1 }]);
  expect(receipt).toMatchObject({ episodes: 0, refusal: expect.stringContaining("1 GB") });
});
