import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";
import { afterEach, beforeEach, expect, test } from "vitest";
import { Scoreboard } from "../../src/cli/eval/scoreboard";
import { connect } from "../chat/connect";
import { calls, DROP, delta, HANG, says, terminal } from "../chat/scripted-endpoint";
import { jsonLines, SQUARELY, squarely } from "../support/cli";

const KEY = "sk-test-0123456789";

let folder;
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), "squarely-eval-"));
});
afterEach(() => rmSync(folder, { recursive: true }));

const read = (file = "run.jsonl") => readFileSync(join(folder, file), "utf8");
const episodes = (file) => jsonLines(read(file)).slice(1);
const write = (file, content) => writeFileSync(join(folder, file), content);

/** The endpoint lives in this process, so the command can't be run synchronously. */
function evaluate(line) {
  const parameters = [resolve(SQUARELY), "eval", "--out", "run.jsonl", "--json", ...line.split(" ")];
  const child = spawn(process.execPath, parameters, { cwd: folder, env: { OPENAI_API_KEY: KEY } });
  const ended = Promise.all([once(child, "close"), text(child.stdout), text(child.stderr)]);
  const result = ended.then(([[status], stdout, stderr]) => ({ status, stderr, totals: jsonLines(stdout)[0] }));
  return Object.assign(result, { child });
}

/** Problem k is k·x², and its right answer is itself. */
function squares(count, { baseUrl }) {
  const rows = Array.from({ length: count }, (_, i) =>
    JSON.stringify({ id: `p${i + 1}`, polynomial: `${i + 1}*x**2` }),
  );
  write("problems.jsonl", rows.join("\n"));
  return `--problems problems.jsonl --base-url ${baseUrl} --model scripted`;
}
const polynomialOf = ({ body }) => /Polynomial: (.*)/.exec(body.messages[0].content)[1];
const solves = (request) => says(terminal(polynomialOf(request)));

test("after kill -9, a resumed run has every episode once", async () => {
  let reachStall;
  const stalled = new Promise((resolve) => {
    reachStall = resolve;
  });
  let [isStalling, hung] = [true, 0];
  const endpoint = await connect((request) => {
    if (!isStalling) return solves(request);
    if (polynomialOf(request) === "2*x**2") return [delta({ content: "Let" }), DROP];
    if (Number.parseInt(polynomialOf(request), 10) <= 10) return solves(request);
    if (++hung === 3) reachStall();
    return [HANG];
  });
  const line = `${squares(20, endpoint)} --samples 2 --concurrency 3`;
  const first = evaluate(line);
  await stalled;
  expect(episodes()).toHaveLength(20);

  expect(await evaluate(line)).toMatchObject({ status: 2, stderr: expect.stringContaining("is writing") });
  first.child.kill("SIGKILL");
  await first;
  const survivors = read()
    .split("\n")
    .filter((row) => row.includes('"answered"'));
  appendFileSync(join(folder, "run.jsonl"), '{"id":"p11","target":{"ta');

  isStalling = false;
  const asked = endpoint.requests.length;
  expect(await evaluate(line)).toMatchObject({ status: 0, totals: { played: 40, resumed: 18, verified: 40 } });
  expect(endpoint.requests.length - asked).toBe(22);
  expect(read().split("\n").slice(1, 19)).toEqual(survivors);
  expect(new Set(episodes().map(({ id, metadata }) => `${id} ${metadata.sample}`)).size).toBe(40);
  expect(JSON.parse(squarely(["report", join(folder, "run.jsonl"), "--json"]).stdout)).toMatchObject({
    episodes: 40,
    outcomes: { verified: 40 },
  });
  expect(readdirSync(folder).sort()).toEqual(["problems.jsonl", "run.jsonl"]);
});

test("Ctrl-C keeps the finished episodes, says what is left, and leaves no claim behind", async () => {
  let isStalling = true;
  const endpoint = await connect((request) => {
    if (!isStalling || polynomialOf(request) !== "3*x**2") return solves(request);
    first.child.kill("SIGINT");
    return [delta({ content: "Let" }), HANG];
  });
  const line = `${squares(5, endpoint)} --concurrency 1`;
  const first = evaluate(line);
  expect(await first).toMatchObject({ status: 1, stderr: expect.stringContaining("3 left"), totals: { played: 2 } });
  expect(jsonLines(read())).toMatchObject([{ settings: { episodes: 5 } }, { id: "p1" }, { id: "p2" }]);
  expect(readdirSync(folder).sort()).toEqual(["problems.jsonl", "run.jsonl"]);
  isStalling = false;
  expect(await evaluate(line)).toMatchObject({ status: 0, totals: { played: 5, resumed: 2 } });
});

test("a run records its settings and no key, and another run never replaces it", async () => {
  const endpoint = await connect(({ headers }) => says(`${headers.authorization} ${terminal("x**2")}`));
  const line = `${squares(1, endpoint)} --temperature 0.5 --sampling-seed 7 --samples 2 --tools text`;
  await evaluate(line);
  const stored = read();
  expect(endpoint.requests[0].headers.authorization).toBe(`Bearer ${KEY}`);
  expect(endpoint.requests.map(({ body }) => body.seed).sort()).toEqual([7, 8]);
  expect(stored).not.toContain(KEY);
  expect(jsonLines(stored)[0]).toMatchObject({
    player: { name: "scripted", settings: { temperature: 0.5, server: endpoint.baseUrl } },
    protocol: { tools: "text", calls: 10, episodeSeconds: 60 },
    prompt: episodes()[0].events[0].text,
  });

  expect(await evaluate(`${line} --model other`)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('player.name is "scripted"'),
  });
  write("problems.jsonl", '{"id": "p1", "polynomial": "y**2"}');
  expect(await evaluate(line)).toMatchObject({ status: 2, stderr: expect.stringContaining("different run") });
  expect(await evaluate(`${line} --out problems.jsonl`)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("no run file"),
  });
  expect([read(), read("problems.jsonl")]).toEqual([stored, '{"id": "p1", "polynomial": "y**2"}']);
});

test.each([
  [{ status: 401, body: { error: `Wrong key ${KEY}` } }, "refused the key"],
  [{ status: 404, body: { error: "no such model" } }, "no such model"],
  [{ status: 400, body: { error: "no tool parser" } }, "no tool parser"],
])("an endpoint that is plainly wrong stops the run, and leaves no file (%#)", async (answer, message) => {
  const endpoint = await connect(() => answer);
  const { status, stderr } = await evaluate(squares(200, endpoint));
  expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
  expect(stderr).not.toContain(KEY);
  expect(endpoint.requests.length).toBeLessThan(40);
  expect(readdirSync(folder)).toEqual(["problems.jsonl"]);
});

test("so does one that can't be reached", async () => {
  const server = createServer((socket) => socket.once("data", () => socket.destroy())).listen(0, "127.0.0.1");
  await once(server, "listening");
  const { status, stderr } = await evaluate(
    `${squares(200, { baseUrl: `http://127.0.0.1:${server.address().port}/v1` })} --retries 0`,
  );
  server.close();
  expect([status, stderr]).toEqual([2, expect.stringContaining("can't be reached")]);
});

test("an endpoint that goes down in mid-run stops it, with the rest left to resume", async () => {
  const endpoint = await connect((request) => (endpoint.requests.length <= 5 ? solves(request) : { status: 503 }));
  const { status, totals, stderr } = await evaluate(`${squares(200, endpoint)} --retries 0 --concurrency 1`);
  expect([status, stderr]).toEqual([1, expect.stringContaining("Stopped early")]);
  expect(totals).toMatchObject({ played: 5, verified: 5, faults: 11, missing: 195, low: 0.025, high: 1 });
});

test("an empty account stops a run at once", async () => {
  const empty = {
    status: 429,
    body: { error: { message: "You exceeded your current quota.", code: "insufficient_quota" } },
  };
  const endpoint = await connect((request) => (endpoint.requests.length <= 2 ? solves(request) : empty));
  const { status, totals, stderr } = await evaluate(`${squares(50, endpoint)} --concurrency 1`);
  expect([status, totals.played, endpoint.requests.length]).toEqual([1, 2, 3]);
  expect(stderr).toContain("exceeded your current quota");
});

test("a rate says how many episodes it lacks, and the range that they leave open", () => {
  const board = new Scoreboard(24);
  for (let i = 0; i < 8; i++) board.count({ outcome: "verified", firstTry: true });
  board.count(undefined);
  expect(board.result()).toMatch(/Verified 8 \(100.00%\).* 16 missing.* between 33.33% and 100.00%/);
});

test("a server that shares its speed among replies doesn't run out the model's clock", async () => {
  let writing = 0;
  const token = [() => setTimeout(10 * writing ** 2), delta({ content: "So " })];
  const endpoint = await connect((request) => {
    writing++;
    request.closed.then(() => writing--);
    return [...Array(10).fill(token).flat(), ...solves(request)];
  });
  const { totals, stderr } = await evaluate(`${squares(4, endpoint)} --episode-seconds 0.8`);
  expect([totals.verified, stderr]).toEqual([4, expect.stringContaining("fewer now run together")]);
  expect(episodes()).toHaveLength(4);
});

test("problems that always fault don't keep a resumed run from the rest", async () => {
  let isUp = false;
  const endpoint = await connect((request) => {
    const k = Number.parseInt(polynomialOf(request), 10);
    const faults = k <= 24 ? k % 2 === 1 : !isUp;
    return faults ? [delta({ content: "Let" }), DROP] : solves(request);
  });
  const line = `${squares(26, endpoint)} --concurrency 1`;
  expect((await evaluate(line)).totals).toMatchObject({ played: 12, faults: 14 });
  isUp = true;
  expect((await evaluate(line)).totals).toMatchObject({ played: 14, faults: 12 });
});

test("a key in the base URL's path stays out of the run file", async () => {
  const endpoint = await connect(solves);
  const baseUrl = endpoint.baseUrl.replace("/v1", `/${KEY}/v1`);
  expect((await evaluate(squares(1, { baseUrl }))).totals.verified).toBe(1);
  expect(read()).not.toContain(KEY);
});

test("shards share out generated problems of every task", async () => {
  const { baseUrl } = await connect(() => says("<<<0>>>"));
  const shard = (i) =>
    evaluate(`--task all --count 1 --base-url ${baseUrl} --model scripted --shard ${i}/2 --out ${i}.jsonl`);
  expect(await Promise.all([1, 2].map(shard))).toMatchObject([
    { status: 0, totals: { planned: 5 } },
    { status: 0, totals: { planned: 4 } },
  ]);
  const generated = jsonLines(squarely(["generate", "--count", "1", "--seed", "2025"]).stdout);
  const played = [...episodes("1.jsonl"), ...episodes("2.jsonl")].sort(
    (a, b) => a.metadata.problemIndex - b.metadata.problemIndex,
  );
  expect(played.map(({ id, target }) => ({ id, ...target }))).toEqual(
    generated.map(({ id, task, problem }) => ({ id, task, problem })),
  );
});

test("the pool ends a call at its limit, and the episode goes on", async () => {
  const heavy = { expression: "(x + y + z + 1)**30 - 1" };
  const endpoint = await connect([calls(["factorize_polynomial", heavy]), says(terminal("x**2"))]);
  expect((await evaluate(`${squares(1, endpoint)} --call-seconds 0.001`)).totals.verified).toBe(1);
  expect(episodes()[0].events[3].text).toContain("time limit");
});

test("the greedy player needs no endpoint, and reads problems as people write them", async () => {
  const generated = squarely(["generate", "--task", "sos", "--count", "1"]).stdout;
  write(
    "problems.jsonl",
    `\ufeff{"id": 7, "polynomial": "x² + 2xy + y²", "source": "book"}\r\n\r\n{'polynomial': 'x^2 + 1'}\r\n${generated}`,
  );
  expect(await evaluate("--player greedy --problems problems.jsonl --concurrency 1")).toMatchObject({ status: 0 });
  expect(episodes()).toMatchObject([
    {
      id: "7",
      target: { problem: { polynomial: "x**2 + 2*x*y + y**2" } },
      metadata: { source: "book" },
      player: { kind: "greedy" },
    },
    { id: "problem-2" },
    { metadata: JSON.parse(generated).strata },
  ]);
  expect(read()).not.toContain("reference");
});

test("a bad problem is named by its line before anything is played", async () => {
  write("problems.jsonl", '{"polynomial": "x**2"}\n{"polynomial": "x^2 + xy + y^2"}\n');
  const { status, stderr } = await evaluate("--player greedy --problems problems.jsonl");
  expect([status, stderr]).toEqual([2, expect.stringMatching(/line 2: "xy" may be one variable or a product/)]);
  expect(readdirSync(folder)).toEqual(["problems.jsonl"]);
});
