import { appendFileSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import { findLog } from "../../src/cli/find-log";
import { headerLine } from "../../src/logs/run-file";
import { SummaryTable } from "../../src/runs/summary-table";
import { DiskStore } from "../../src/server/store/disk-store";
import { Follower } from "../../src/server/store/follower";
import { directPool, jsonl } from "../runs/support";

const row = (n) =>
  jsonl({ id: `e${n}`, prompt: `Write x^2 + ${n + 1} as a sum of squares.`, response: `<<<x^2 + ${n + 1}>>>` });
const rows = (...numbers) => numbers.map(row).join("");

function setUp() {
  const folder = mkdtempSync(join(tmpdir(), "squarely-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const logs = join(folder, "logs");
  mkdirSync(logs);
  const store = new DiskStore(join(folder, "data"), directPool);
  const followerOf = (path) =>
    new Follower({ name: "logs", path, files: async () => (await findLog(path)).files }, store, directPool);
  const follower = followerOf(logs);
  const look = async (through = follower) => {
    await through.catchUp();
    const { id, layout } = (await store.list()).find((run) => run.id === through.status.run);
    const table = new SummaryTable();
    for (const line of (await text(await store.logAfter(id, 0, layout))).split("\n").slice(0, -1))
      table.take(JSON.parse(line.split("\t")[1]));
    const stored = await store.notes(id);
    table.annotate(stored);
    const { summaries } = table.snapshot();
    const run = (await store.list()).find((each) => each.id === id);
    return { run, table, ids: summaries.map((s) => s.id + (s.note ? `: ${s.note}` : "")).join(" ") };
  };
  return { folder, logs, store, follower, followerOf, look, path: (name) => join(logs, name) };
}

test("appended episodes and new files are added, and a half-written line is waited for", async () => {
  const { follower, look, path } = setUp();
  writeFileSync(path("b.jsonl"), row(0).slice(0, 20));
  await follower.catchUp();
  expect(follower.status).toMatchObject({ trouble: expect.stringContaining("no episode yet") });
  appendFileSync(path("b.jsonl"), row(0).slice(20) + row(1).slice(0, 30));
  const { run, ids } = await look();
  expect([ids, run.receipt]).toMatchObject(["e0", [{ skipped: 0, remark: expect.stringContaining("half written") }]]);
  appendFileSync(path("b.jsonl"), row(1).slice(30, -1));
  expect((await look()).ids).toBe("e0 e1");
  appendFileSync(path("b.jsonl"), `\nnonsense\n${row(2)}`);
  writeFileSync(path("a.jsonl"), row(3));
  const later = await look();
  expect([later.ids, later.run.layout]).toEqual(["e0 e1 e3 e2", run.layout]);
  expect(later.run.receipt[0]).toMatchObject({ loaded: 3, blank: 0, skippedLines: [{ line: 3 }] });
  expect(later.run.receipt[0].remark).toBeUndefined();
});

test("notes stay with their episodes when a log is cut, replaced, compressed or moved", async () => {
  const { folder, logs, store, followerOf, look, path } = setUp();
  writeFileSync(path("a.jsonl"), rows(0, 1, 1, 2));
  const { run, table } = await look();
  await store.annotate(run.id, { anchor: table.anchorAt(2), imported: {}, note: "odd" });
  writeFileSync(path("a.jsonl"), "");
  expect((await look()).ids).toBe("");
  writeFileSync(path("a.jsonl"), rows(1, 5, 6, 1));
  expect((await look()).ids).toBe("e1 e5 e6 e1: odd");
  writeFileSync(path("a.jsonl"), rows(7, 1, 1, 8, 9));
  expect((await look()).ids).toBe("e7 e1 e1: odd e8 e9");
  rmSync(path("a.jsonl"));
  writeFileSync(path("a.jsonl.gz"), gzipSync(rows(1, 1)));
  expect((await look()).ids).toBe("e1 e1: odd");
  renameSync(logs, join(folder, "moved"));
  expect(await look(followerOf(join(folder, "moved")))).toMatchObject({ ids: "e1 e1: odd", run: { id: run.id } });
});

test("a conversation that is spread over appended records stays one episode, and a copied shard counts once", async () => {
  const { look, path } = setUp();
  writeFileSync(
    path("a.jsonl"),
    jsonl({ conversation_id: "c", role: "user", content: "Write x^2 + 1 as a sum of squares." }),
  );
  await look();
  appendFileSync(path("a.jsonl"), jsonl({ conversation_id: "c", role: "assistant", content: "<<<x^2 + 1>>>" }));
  expect((await look()).run).toMatchObject({ episodes: 1, outcomes: { verified: 1 } });

  const other = setUp();
  writeFileSync(other.path("a.jsonl"), rows(0, 1));
  await other.look();
  writeFileSync(other.path("b.jsonl"), rows(0, 1));
  expect((await other.look()).ids).toBe("e0 e1");
});

test("an index that is deleted is made again from the episodes, and the log is never written", async () => {
  const { store, look, path } = setUp();
  writeFileSync(path("a.jsonl"), rows(0, 1));
  const { run, table } = await look();
  await store.annotate(run.id, { anchor: table.anchorAt(1), imported: {}, note: "kept" });
  rmSync(join(store.root, "runs", run.id, run.layout, "index"), { recursive: true });
  expect((await Readable.from(store.search(run.id, "x^2 + 2")).toArray()).flat()).toEqual([1]);
  expect((await look()).ids).toBe("e0 e1: kept");
  expect(readFileSync(path("a.jsonl"), "utf8")).toBe(rows(0, 1));
});

test("a run file that another run replaces gives its header and name, unless the user has named the run", async () => {
  const { store, look, path } = setUp();
  const write = (name, n) =>
    writeFileSync(path("a.jsonl"), `${headerLine({ name, player: { kind: "model", name } })}\n${row(n)}`);
  write("first", 0);
  const { run } = await look();
  write("second", 1);
  expect((await look()).run).toMatchObject({ name: "second", header: { player: { name: "second" } } });
  await store.update(run.id, { name: "mine" });
  writeFileSync(path("a.jsonl"), row(2));
  const { name, header } = (await look()).run;
  expect([name, header]).toEqual(["mine", undefined]);
});
