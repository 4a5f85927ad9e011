import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { batch, jsonLines, SQUARELY, squarely } from "../support/cli";

const problem = { expression: "(x + 1)**2" };
const RIGHT = "<<<x**2 + 2*x + 1>>>";
const SLOW = `<<<${new Array(2000).fill("(x + y + 1)**300").join(" - ")}>>>`;

test("one response: the exit status is the verdict", () => {
  const score = (...rest) => squarely(["score", "expansion", JSON.stringify(problem), ...rest]);
  expect(score(RIGHT)).toMatchObject({ status: 0, stdout: expect.stringContaining("Accepted") });
  const wrong = score("<<<(x + 1)**2>>>", "--json", "--profile", "paper");
  expect([wrong.status, JSON.parse(wrong.stdout)]).toMatchObject([
    1,
    { accepted: false, reward: 0.55, failed: "monomials" },
  ]);
  expect(squarely(["score", "expansion", "(x + 1)**2", RIGHT])).toMatchObject({ status: 2, stdout: "" });
});

test("a batch answers in order, and a bad row stops nothing", () => {
  const rows = [
    { task: "expansion", problem, response: "<<<x>>>", reference: "ignored" },
    { task: "sorting", problem, response: RIGHT },
    { task: "gcd", problem, response: RIGHT },
    { task: "expansion", problem: { expression: "1/x" }, response: RIGHT },
    { task: "expansion", problem },
    { task: "expansion", problem: JSON.stringify(problem), response: RIGHT },
  ];
  expect(
    batch(
      "score",
      rows.map((row, id) => ({ id, ...row })),
    ),
  ).toMatchObject([
    { id: 0, accepted: false, reward: 0.1, checks: { identity: false, monomials: true } },
    { id: 1, error: expect.stringContaining("task") },
    { id: 2, error: expect.stringContaining("problem.f") },
    { id: 3, error: expect.stringContaining("expression") },
    { id: 4, error: expect.stringContaining("response") },
    { id: 5, accepted: true, reward: 1 },
  ]);
});

test("on an open pipe, hostile responses get low rewards and the process goes on", async () => {
  const child = spawn(process.execPath, [SQUARELY, "score", "--batch", "-"]);
  const replies = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const ask = async (...responses) => {
    child.stdin.write(
      responses.map((response) => `${JSON.stringify({ task: "expansion", problem, response })}\n`).join(""),
    );
    const rewards = [];
    for (const _ of responses) rewards.push(JSON.parse((await replies.next()).value).reward);
    return rewards;
  };
  const huge = ["9**9**9**9", "(x + y + z)**9999", "(".repeat(100_000), "x + ".repeat(1_000_000)];
  for (const answer of huge) expect(await ask(`<<<${answer}>>>`)).toEqual([0]);
  expect(await ask(RIGHT, SLOW, "<<<x>>>")).toEqual([1, 0, 0.1]);
  expect(await ask(RIGHT)).toEqual([1]);
  child.stdin.end();
  expect(await once(child, "exit")).toEqual([0, null]);
});

test("a response that is given up on gets an error, never a reward", () => {
  const line = `${JSON.stringify({ id: 1, task: "expansion", problem, response: SLOW })}\n`;
  const { stdout } = squarely(["score", "--batch", "-", "--timeout", "0.001"], line.repeat(2));
  expect(jsonLines(stdout)).toEqual(new Array(2).fill({ id: 1, error: expect.any(String) }));
});

test.each(["SIGINT", "SIGKILL"])("%s leaves whole answers in order, and no status of success", async (signal) => {
  const child = spawn(process.execPath, [SQUARELY, "score", "--batch", "-"]);
  const ask = (id, response) => child.stdin.write(`${JSON.stringify({ id, task: "expansion", problem, response })}\n`);
  ask(1, RIGHT);
  const [first] = await once(child.stdout, "data");
  const rest = text(child.stdout);
  ask(2, SLOW);
  ask(3, RIGHT);
  child.kill(signal);
  expect(await once(child, "exit")).toEqual([null, signal]);
  expect(jsonLines(first + (await rest))).toMatchObject([{ id: 1, reward: 1 }]);
});

test("nothing inside reasoning earns a reward, however the reasoning was opened", () => {
  const rows = [
    { response: "<thinking><<<x**2>>>" },
    { response: "<<<x**2>>> but", prompt: "assistant\n<think>\n" },
    { response: "<<<x**2>>> but", finish_reason: "length" },
    { response: "<<<x**2>>> Wait, let me check the" },
    { response: "so</think><<<x**2>>> but", prompt: "assistant\n<think>\n", finish_reason: "length" },
  ].map((fields) => JSON.stringify({ task: "expansion", problem: { expression: "x*x" }, ...fields }));
  const { stdout } = squarely(["score", "--batch", "-"], rows.join("\n"));
  expect(stdout.match(/(?<="accepted":)\w+/g)).toEqual(["false", "false", "false", "false", "true"]);
});
