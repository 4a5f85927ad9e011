import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { requestSchema } from "../../src/cli/env/requests";
import { EnvironmentService } from "../../src/cli/env/service";
import { QuickWorkbench } from "../../src/cli/eval/workbench";
import { summarizeEpisode } from "../../src/engine/jobs/runs";
import { PAPER_PROTOCOL } from "../../src/episode/protocol";
import { replyOfMessage } from "../../src/harness/conversation";
import { chatHistory } from "../../src/harness/players/history";
import { denialText } from "../../src/tasks/terminal-text";
import { terminal } from "../chat/scripted-endpoint";
import { jsonLines, SQUARELY } from "../support/cli";
import { play, sos, stopOf, workbench } from "./play";

const SQUARE = { polynomial: "x**2 + 2*x + 1" };
const RIGHT = { role: "assistant", content: terminal("(x + 1)**2") };
const says = (content) => ({ role: "assistant", content });
const callOf = (name, text, id = "c") => ({ id, type: "function", function: { name, arguments: text } });
const calling = (...calls) => ({ role: "assistant", content: null, tool_calls: calls });
const EXPAND = callOf("expand_polynomial", '{"expression": "(x + 7)**2"}');

function service(options) {
  const quick = Object.assign(new QuickWorkbench(undefined), { feedback: workbench.feedback });
  const recorded = [];
  const served = new EnvironmentService({
    workbench: quick,
    protocol: { ...PAPER_PROTOCOL, episodeSeconds: null },
    profile: "gated",
    player: { kind: "scripted", name: "test" },
    mostBytes: 1e8,
    onEpisode: (episode) => recorded.push(episode),
    ...options,
  });
  return { recorded, ask: async (request) => served.answer(requestSchema.parse(request)) };
}

const anyMessage = fc.oneof(
  {
    weight: 3,
    arbitrary: fc
      .array(
        fc.constantFrom(
          EXPAND,
          callOf("factorize_polynomial", { expression: "x**2 - 1" }, ""),
          callOf("collect_terms", '{"expression": "x +"}'),
          callOf("expand_polynomial", "{"),
          callOf("solve", "{}"),
        ),
        { minLength: 1, maxLength: 3 },
      )
      .map((calls) => calling(...calls)),
  },
  fc
    .constantFrom(
      RIGHT.content,
      terminal("(x - 1)**2"),
      terminal("x**2 + 2*x + 1"),
      `<think>${RIGHT.content}</think>Hm.`,
      `<tool_call>{"name": "expand_polynomial", "arguments": {"expression": ${JSON.stringify(RIGHT.content)}}}</tool_call>`,
      '<<<{"success": false}>>>',
      `<<<${denialText({ x: "0" })}>>>`,
      `<<<${denialText({ x: "5" })}>>>`,
      "<<<what>>>",
      "",
    )
    .map(says),
);

test("stepping, scoring, the loop and Runs agree on any episode", async () => {
  const anyRules = fc.record({
    protocol: fc.constantFrom("paper", "feedback"),
    tools: fc.constantFrom("native", "text", "none"),
    calls: fc.constantFrom(2, 10),
  });
  const polynomials = fc.constantFrom(SQUARE.polynomial, "x**2 - 1");
  const scripts = fc.array(anyMessage, { minLength: 16, maxLength: 16 });
  await fc.assert(
    fc.asyncProperty(polynomials, anyRules, scripts, async (polynomial, rules, script) => {
      const { ask, recorded } = service();
      const opening = { problem: { polynomial }, rules };
      const { episode, messages } = await ask({ op: "reset", ...opening });
      let step = { done: false };
      for (let turn = 0; !step.done; turn++) {
        step = await ask({ op: "step", episode, message: script[turn] });
        messages.push(script[turn], ...step.messages);
      }
      expect(step).toMatchObject(await ask({ op: "score", ...opening, messages: [...messages, RIGHT] }));

      let turn = 0;
      const move = async ({ protocol }) => ({ kind: "reply", reply: replyOfMessage(script[turn++], protocol) });
      const protocol = { name: rules.protocol, tools: rules.tools, calls: rules.calls };
      const played = await play({ player: recorded[0].player, move }, { target: sos(polynomial), protocol });
      expect(played.events.map(({ at: _, ...event }) => event)).toEqual(recorded[0].events);
      expect([step.outcome, step.stop]).toEqual([summarizeEpisode(played, "grade").outcome, stopOf(played)]);
      expect(step.reward > 0.1).toBe(step.outcome === "verified");
    }),
  );
});

test.each([
  ["native", calling(EXPAND)],
  ["text", says('<tool_call>{"name": "expand_polynomial", "arguments": {"expression": "(x + 7)**2"}}</tool_call>')],
])("with %s tools, a trainer is told what a served model is", async (tools, message) => {
  const { ask, recorded } = service();
  const { episode, messages } = await ask({ op: "reset", problem: SQUARE, rules: { tools, calls: 1 } });
  messages.push(...(await ask({ op: "step", episode, message })).messages);
  expect(await ask({ op: "end", episode })).toMatchObject({ done: true, outcome: "premature", reward: -1 });
  expect(messages).toEqual(chatHistory(recorded[0].events, tools).filter(({ role }) => role !== "assistant"));
});

test("a transcript earns nothing for an answer that is not the player's own", async () => {
  const { ask } = service();
  const rewardOf = async (messages, more) => (await ask({ op: "score", problem: SQUARE, messages, ...more })).reward;
  const { messages: opening } = await ask({ op: "reset", problem: SQUARE });
  expect(await rewardOf([...opening, RIGHT])).toBe(1);
  expect(await rewardOf([{ role: "user", content: "An example." }, RIGHT, ...opening, says("Hm.")])).toBe(-1);
  const inParts = { role: "user", content: [{ type: "text", text: opening[0].content }] };
  expect(await rewardOf([{ role: "user", content: "An example." }, says(terminal("x**2")), inParts, RIGHT])).toBe(1);
  expect(await rewardOf([calling(EXPAND), { role: "tool", content: RIGHT.content }, { ...RIGHT, role: "user" }])).toBe(
    -1,
  );
  expect(await rewardOf([{ role: "assistant", content: null, reasoning_content: RIGHT.content }])).toBe(-1);
  await expect(rewardOf([{ from: "gpt", value: RIGHT.content }])).rejects.toThrow("role");
  expect(await rewardOf([RIGHT], { prompt: "assistant\n<think>\n" })).toBe(-1);
  expect(await rewardOf([RIGHT], { finish_reason: "length" })).toBe(-1);
  const musing = says(`${RIGHT.content} Wait, let me check the`);
  expect(await rewardOf([musing])).toBe(-1);
  expect(await rewardOf([musing], { finish_reason: "stop" })).toBe(1);
  expect(await rewardOf([says(terminal("x**2")), RIGHT])).toBe(0.1);
});

test("abandoned episodes make room, oldest first, and one in use stays", async () => {
  const { ask, recorded } = service({ mostBytes: 30_000 });
  const start = async () => (await ask({ op: "reset", problem: SQUARE })).episode;
  const [abandoned, used] = [await start(), await start()];
  await ask({ op: "step", episode: abandoned, message: calling(EXPAND) });
  for (let i = 0; i < 40; i++) {
    await start();
    if (i % 5 === 0) await ask({ op: "step", episode: used, message: calling(EXPAND) });
  }
  await expect(ask({ op: "step", episode: abandoned, message: RIGHT })).rejects.toThrow("abandoned");
  expect(await ask({ op: "step", episode: used, message: RIGHT })).toMatchObject({ reward: 1 });
  expect(recorded.map(stopOf)).toEqual(["stopped", "answered"]);
});

test("on the pipe, a slow call holds up only its own episode, a bad line nothing, and the run file grows", async () => {
  const folder = mkdtempSync(join(tmpdir(), "squarely-env-"));
  const out = join(folder, "run.jsonl");
  const child = spawn(process.execPath, [SQUARELY, "env", "--out", out]);
  onTestFinished(() => {
    child.kill();
    rmSync(folder, { recursive: true });
  });
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const send = (...requests) => child.stdin.write(requests.map((each) => `${JSON.stringify(each)}\n`).join(""));
  const next = async () => JSON.parse((await lines.next()).value);

  send(...[1, 2].map((id) => ({ id, op: "reset", problem: SQUARE, metadata: { step: id } })), "nonsense");
  const first = [await next(), await next(), await next()];
  expect(first.find(({ id }) => id === null).error).toContain("Line 3");
  const [slow, quick] = [1, 2].map((wanted) => first.find(({ id }) => id === wanted).episode);
  const heavy = calling(callOf("expand_polynomial", '{"expression": "(x + y + z + 1)**30 - 1"}'));
  send(
    { id: "heavy", op: "step", episode: slow, message: heavy },
    { id: "after", op: "step", episode: slow, message: RIGHT },
    { id: "quick", op: "step", episode: quick, message: RIGHT },
  );
  expect([await next(), await next(), await next()].map(({ id }) => id)).toEqual(["quick", "heavy", "after"]);
  expect(jsonLines(readFileSync(out, "utf8")).map(({ metadata }) => metadata?.step)).toEqual([undefined, 2, 1]);
  child.stdin.end();
  expect(await once(child, "exit")).toEqual([0, null]);
});
