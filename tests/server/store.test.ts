import { spawnSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { buffer, text } from "node:stream/consumers";
import { setTimeout as wait } from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { startServer } from "../../e2e/support/server";
import { blockOfLine } from "../../src/runs/summary-blocks";
import { SummaryTable } from "../../src/runs/summary-table";
import { DiskStore } from "../../src/server/store/disk-store";
import { directPool, jsonl, load } from "../runs/support";
import { clientOf } from "./proxy-under-test";

const LOG = jsonl({ id: "a", prompt: "Write x^2 + 1 as a sum of squares.", response: "<<<x^2 + 1>>>" });
const {
  episodes: [episode],
  summaries: [summary],
} = await load(LOG);
const chunkOf = (id, padding = "") => ({
  lines: [JSON.stringify({ ...episode, id, metadata: { padding } })],
  summaries: [{ ...summary, id }],
  depth: "grade",
});
const RUN = { id: "run", name: "Run", origin: "live" };

function scratch() {
  const folder = mkdtempSync(join(tmpdir(), "squarely-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

function storeAt(url) {
  const { call } = clientOf(url);
  const post = (method, ...body) => call(`/api/runs/${method}`, { body });
  const ask = async (...given) => {
    const { status, text } = await post(...given);
    if (status !== 200) throw new Error(`${status} ${text}`);
    return JSON.parse(text);
  };
  const list = async () => JSON.parse((await call("/api/runs")).text);
  const ids = async (id) => {
    const table = new SummaryTable();
    const { text } = await post("logAfter", id, 0, (await list()).find((run) => run.id === id).layout);
    for (const line of text.split("\n").slice(0, -1)) table.take(JSON.parse(line.split("\t")[1]));
    return table.snapshot().summaries.map((each) => each.id);
  };
  return { call, post, ask, list, ids };
}

async function serve(data, ...options) {
  const server = await startServer(["--data", data, ...options]);
  onTestFinished(() => server.stop());
  return { ...server, ...storeAt(server.url) };
}

const onLinux = test.runIf(process.platform === "linux");

test("whatever two servers on one folder called saved is there after kill -9 at random moments", async () => {
  const data = scratch();
  const saved = new Map();
  const noted = [];
  const live = async (name) => {
    for (let round = 0; round < Number(process.env.KILL_ROUNDS ?? 2); round++) {
      const server = await serve(data);
      await server.ask("create", RUN, chunkOf("first"));
      let killed;
      for (let n = 0; ; n++) {
        const id = `${name}${round}-${n}`;
        try {
          const position = await server.ask("append", "run", chunkOf(id));
          expect(saved.has(position)).toBe(false);
          saved.set(position, id);
          killed ??= wait(300 * Math.random()).then(() => server.stop("SIGKILL"));
          await server.ask("annotate", "run", { anchor: { position }, imported: {}, note: id });
          noted.push({ position, note: id, tags: [] });
          await server.ask("replace", "run", { start: position }, chunkOf(id, "grown"));
        } catch (error) {
          if (!/ECONN|EPIPE/.test(error.code)) throw error;
          break;
        }
      }
      await killed;
    }
  };
  await Promise.all([live("a"), live("b")]);
  const after = await serve(data);
  const ids = await after.ids("run");
  for (const [position, id] of saved)
    expect([ids[position], JSON.parse(await after.ask("lineAt", "run", position)).id]).toEqual([id, id]);
  expect(await after.ask("notes", "run")).toEqual(expect.arrayContaining(noted));
  expect(await after.list()).toMatchObject([{ episodes: ids.length, outcomes: { verified: ids.length } }]);
}, 600_000);

test("a long log of summaries is packed, and the table goes on from there", async () => {
  const store = new DiskStore(scratch(), directPool);
  const longChunk = (id) => ({ ...chunkOf(id), summaries: [{ ...summary, id, key: id.repeat(2 ** 21) }] });
  await store.create(RUN);
  for (const id of "abc") await store.append("run", longChunk(id));
  const [{ layout }] = await store.list();
  const packed = async () => new Uint8Array(await buffer(await store.tableBytes("run", layout)));
  await vi.waitUntil(async () => (await packed()).length > 0, { timeout: 30_000 });
  await store.append("run", chunkOf("d"));
  const table = new SummaryTable(await packed());
  for (const line of (await text(await store.logAfter("run", table.revision, layout))).split("\n").slice(0, -1))
    table.take(blockOfLine(line));
  expect(table.snapshot().summaries.map(({ id }) => id)).toEqual([..."abcd"]);
});

// A limit on file size fails writes half way, as a full disk does.
onLinux("a write that finds no room is refused, costs nothing, and works once there is room", async () => {
  const server = await serve(scratch());
  const limit = (bytes) => expect(spawnSync("prlimit", [`--pid=${server.pid}`, `--fsize=${bytes}:`]).status).toBe(0);
  await server.ask("create", RUN, chunkOf("first"));
  await server.ask("annotate", "run", { anchor: { position: 0 }, imported: {}, note: "short" });
  limit(4000);
  const long = randomBytes(8000).toString("hex");
  const refused = [
    await server.post("append", "run", chunkOf("long", long)),
    await server.post("append", "run", { ...chunkOf("torn"), summaries: [{ ...summary, key: long }] }),
    await server.post("annotate", "run", { anchor: { position: 0 }, imported: {}, note: long }),
  ];
  expect(refused).toMatchObject(Array(3).fill({ status: 507, text: expect.stringContaining("disk is full") }));
  limit("unlimited");
  expect(await server.ask("append", "run", chunkOf("second"))).toBe(1);
  expect(await server.ids("run")).toEqual(["first", "second"]);
  expect(await server.ask("notes", "run")).toMatchObject([{ note: "short" }]);
});

onLinux("the store has the proxy's guards; a viewer reads the named logs alone, and writes nothing", async () => {
  const [data, logs] = [scratch(), join(scratch(), "logs")];
  mkdirSync(logs);
  for (const name of ["a.jsonl", ".env", "notes.md"]) writeFileSync(join(logs, name), LOG);
  symlinkSync(resolve("tests/fixtures/released/run-0.1.0.jsonl"), join(logs, "link.jsonl"));
  const owner = await serve(data, logs, "--lan", "127.0.0.2");
  expect(owner.url).toMatch(/&logs$/);
  const viewer = storeAt(await vi.waitUntil(() => /http\S+token\S+/.exec(owner.messages())?.[0], { timeout: 30_000 }));
  await owner.ask("create", RUN, chunkOf("private"));
  const named = await vi.waitUntil(async () => (await viewer.list()).find(({ state }) => state === "whole"), {
    timeout: 30_000,
  });
  expect(named).toMatchObject({
    episodes: 1,
    receipt: [{ file: "a.jsonl" }, { file: "link.jsonl" }, { file: "notes.md" }],
  });
  expect(await viewer.ids(named.id)).toEqual(["a"]);
  const seen = (await viewer.call("/api/runs/status")).text + JSON.stringify(await viewer.list());
  for (const secret of [data, logs, '"run":{', '"id":"run"']) expect(seen).not.toContain(secret);

  const statusOf = async (answer) => (await answer).status;
  for (const method of ["create", "update", "delete", "append", "replace", "reexamine", "annotate"])
    expect(await statusOf(viewer.post(method, named.id))).toBe(403);
  expect(await statusOf(viewer.post("lineAt", "run", 0))).toBe(404);
  expect(await statusOf(owner.post("delete", "../runs"))).toBe(400);
  expect(await statusOf(owner.post("constructor", "run"))).toBe(404);
  for (const [headers, status] of [
    [{ authorization: undefined }, 401],
    [{ origin: "null" }, 403],
    [{ "content-type": "text/plain" }, 415],
  ])
    expect(await statusOf(owner.call("/api/runs/delete", { body: ["run"], headers }))).toBe(status);
  expect(await owner.list()).toHaveLength(2);
});
