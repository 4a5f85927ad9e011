import { pathToFileURL } from "node:url";
import { Worker } from "node:worker_threads";
import nodeEndpoint from "comlink/dist/esm/node-adapter.mjs";
import { afterEach, expect, test } from "vitest";
import { Pool } from "../../src/engine/pool";

/** The built worker, as the command line starts it. */
const workers = [];
const pools = [];

function poolOf(size) {
  const pool = new Pool((onDeath) => {
    const worker = new Worker(pathToFileURL("dist/node/worker.js"));
    workers.push(worker);
    worker.on("exit", () => onDeath("exited"));
    return { endpoint: nodeEndpoint(worker), terminate: () => worker.terminate() };
  }, size);
  pools.push(pool);
  return pool;
}

afterEach(() => {
  for (const pool of pools.splice(0)) pool.close();
  workers.length = 0;
});

/** Within every size limit, and minutes of work. */
const SLOW = [{ polynomial: new Array(2000).fill("(1 + x + y + z)**90").join(" - "), certificate: "0", strict: true }];
const QUICK = [{ polynomial: "x^2", certificate: "x^2" }];
const ACCEPTED = { kind: "done", value: { verdict: "accepted" } };
const NO_LIMIT = { seconds: Infinity };

test("a job past its limit is stopped, and the one queued behind it runs", async () => {
  const pool = poolOf(1);
  const results = await Promise.all([
    pool.run("verifySubmission", SLOW, { seconds: 0.05 }),
    pool.run("verifySubmission", QUICK, NO_LIMIT),
  ]);
  expect(results).toEqual([{ kind: "timeout", seconds: 0.05 }, ACCEPTED]);
});

test("a worker that dies in mid-job fails that job alone", async () => {
  const pool = poolOf(1);
  await pool.run("ping", [], NO_LIMIT);
  const results = Promise.all([
    pool.run("verifySubmission", SLOW, NO_LIMIT),
    pool.run("verifySubmission", QUICK, NO_LIMIT),
  ]);
  workers[0].terminate();
  expect(await results).toEqual([{ kind: "crashed", message: "exited" }, ACCEPTED]);
});

test("cancelling ends a running job and drops a queued one", async () => {
  const pool = poolOf(1);
  const [running, queued] = [new AbortController(), new AbortController()];
  const first = pool.run("verifySubmission", SLOW, { ...NO_LIMIT, signal: running.signal });
  const second = pool.run("verifySubmission", SLOW, { ...NO_LIMIT, signal: queued.signal });
  queued.abort();
  expect(await second).toEqual({ kind: "cancelled" });
  running.abort();
  expect(await first).toEqual({ kind: "cancelled" });
  expect(await pool.run("verifySubmission", QUICK, NO_LIMIT)).toEqual(ACCEPTED);
});

test("a stale job is dropped without costing a worker", async () => {
  const pool = poolOf(1);
  const stale = new AbortController();
  const results = Promise.all(
    [QUICK, SLOW].map((job) => pool.run("verifySubmission", job, { ...NO_LIMIT, stale: stale.signal })),
  );
  stale.abort();
  expect(await results).toEqual([ACCEPTED, { kind: "cancelled" }]);
  expect(workers).toHaveLength(1);
});

test("a job that throws is a result, and its worker goes on", async () => {
  const pool = poolOf(1);
  expect((await pool.run("verifySubmission", [null], NO_LIMIT)).kind).toBe("crashed");
  expect(await pool.run("verifySubmission", QUICK, NO_LIMIT)).toEqual(ACCEPTED);
  expect(workers).toHaveLength(1);
});
