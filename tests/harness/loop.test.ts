import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { analyzeEpisode, summarizeEpisode } from "../../src/engine/jobs/runs";
import { budgetsByStep } from "../../src/episode/budgets";
import { forkPrefix } from "../../src/harness/fork";
import { personAgent } from "../../src/harness/players/person";
import { generateItem } from "../../src/tasks/registry";
import { calls, delta, finish, HANG, says, terminal } from "../chat/scripted-endpoint";
import { testClock } from "../chat/test-clock";
import { eventsOf, play, playModel, resultsOf, stopOf, workbench } from "./play";

const name = "expand_polynomial";
const [GOOD, FAILING, BAD] = ['{"expression": "(x+1)**2"}', '{"expression": "2x"}', '{"expr": "x"}'].map((text) => ({
  name,
  arguments: text,
}));
const [RIGHT, WRONG, GIVE_UP] = [terminal("(x + 1)**2"), terminal("(x - 1)**2"), terminal("", false)];
const reply = (text, ...emitted) => ({ text, calls: emitted });

/** Repeats its last reply for ever. */
function scripted(...replies) {
  let turn = 0;
  const move = async () => ({ kind: "reply", reply: replies[Math.min(turn++, replies.length - 1)] });
  return { player: { kind: "scripted", name: "script" }, move };
}

describe("budgets", () => {
  test("after the last call there is one more turn, to answer", async () => {
    const episode = await play(scripted(...Array(10).fill(reply("", GOOD)), reply(RIGHT)));
    expect(summarizeEpisode(episode, "audit")).toMatchObject({ outcome: "verified", calls: 10, repeatedCalls: 9 });
  });

  test.each([[reply("", GOOD)], [reply("Hmm.")]])("and only one", async (last) => {
    const episode = await play(scripted(...Array(10).fill(reply("", GOOD)), last));
    expect([stopOf(episode), eventsOf(episode, "turn").length, resultsOf(episode).length]).toEqual([
      "out-of-calls",
      11,
      10,
    ]);
  });

  test("each call of a turn is charged and answered, and none past the budget is run", async () => {
    const episode = await play(scripted(reply("", GOOD, BAD, GOOD, GOOD), reply(RIGHT)), { protocol: { calls: 3 } });
    expect(resultsOf(episode).map(({ status }) => status)).toEqual(["success", "error", "success", "error"]);
    expect(stopOf(episode)).toBe("answered");
  });

  test("three invalid calls in a row end the episode, and a valid one resets them even if it fails", async () => {
    const episode = await play(
      scripted(reply("", BAD), reply("", BAD, FAILING, BAD), reply("Hmm."), reply("", BAD, BAD, GOOD)),
    );
    expect([stopOf(episode), resultsOf(episode).length]).toEqual(["strikes", 6]);
  });

  test("turns with only text are capped", async () => {
    const episode = await play(scripted(reply("Hmm.")));
    expect([stopOf(episode), eventsOf(episode, "turn").length]).toEqual(["out-of-turns", 3]);
  });

  test("whatever a player does, the episode ends within them", async () => {
    const replies = fc.record({
      text: fc.constantFrom("", "", "", "Hmm.", WRONG, "<<<{>>>"),
      calls: fc.array(fc.constantFrom(GOOD, GOOD, FAILING, BAD), { maxLength: 4 }),
    });
    const protocols = fc.record({
      name: fc.constantFrom("paper", "feedback"),
      tools: fc.constantFrom("native", "none"),
    });
    await fc.assert(
      fc.asyncProperty(fc.array(replies, { minLength: 1 }), protocols, async (script, protocol) => {
        const clock = testClock();
        const episode = await play(scripted(...script), { protocol, clock });
        const used = budgetsByStep(episode, analyzeEpisode(episode, "grade")).at(-1);
        expect(used.attempts.used).toBeLessThanOrEqual(protocol.name === "paper" ? 1 : 3);
        expect(used.textTurns.used).toBeLessThanOrEqual(3);
        const run = resultsOf(episode).filter(({ status }) => status === "success");
        expect(run.length).toBeLessThanOrEqual(protocol.tools === "none" ? 0 : 10);
        expect(clock.pending()).toBe(0);
      }),
    );
  });
});

describe("the clock", () => {
  const slowTools = (clock, work) => ({
    ...workbench,
    async runTool(call, limits) {
      clock.advance(100_000);
      return work(await workbench.runTool(call), limits);
    },
  });

  /** Plays against frames that each wait for the client to have read the one before, and then for so many seconds. */
  function playPaced(steps) {
    const clock = testClock();
    let onDraft = () => {};
    const frames = steps.flatMap(([seconds, frame], i) => [
      async () => {
        if (i > 0)
          await new Promise((resolve) => {
            onDraft = resolve;
          });
        clock.advance(1000 * seconds);
      },
      frame,
    ]);
    return playModel([frames], { clock, onDraft: () => onDraft() });
  }
  const on = delta({ reasoning: "On " });

  test("ends a reply that is still streaming, and keeps what had come", async () => {
    const { episode } = await playPaced([0, 25, 25, 25, 0].map((seconds) => [seconds, on]));
    expect(episode.events.slice(1)).toMatchObject([
      { reasoning: "On On On", cutOff: true },
      { reason: "time", at: 60_000 },
    ]);
  });

  test("takes no answer that comes after its end", async () => {
    const late = { choices: [{ delta: { content: RIGHT }, finish_reason: "stop" }] };
    const { episode } = await playPaced([
      [0, on],
      [25, on],
      [25, on],
      [25, late],
    ]);
    expect(summarizeEpisode(episode, "grade")).toMatchObject({ stop: "time", outcome: "premature" });
  });

  test("leaves out the wait for the first token, though that outlasts the episode's time", async () => {
    const last = { choices: [{ delta: { content: RIGHT }, finish_reason: "stop" }] };
    const { episode } = await playPaced([
      [200, on],
      [7, last],
    ]);
    expect(episode.events.at(-1)).toMatchObject({ reason: "answered", at: 7000 });
  });

  test.each([
    ["before the first token", [[300, HANG]], "sent no token in 300 s"],
    [
      "in mid-reply",
      [
        [0, on],
        [30, HANG],
      ],
      "fell silent",
    ],
    [
      "just before the time is up",
      [
        [0, on],
        [29, on],
        [29, on],
        [30, HANG],
      ],
      "fell silent",
    ],
  ])("is not run out by silence %s, which is a fault", async (_, steps, detail) => {
    const { episode } = await playPaced(steps);
    expect(episode.events.at(-1)).toMatchObject({ reason: "fault", detail: expect.stringContaining(detail) });
  });

  test("counts a tool's work but not its wait for a worker", async () => {
    const clock = testClock();
    const slow = slowTools(clock, (work) => ({ ...work, milliseconds: 250 }));
    const episode = await play(scripted(reply("", GOOD, GOOD), reply(RIGHT)), { clock, workbench: slow });
    expect(episode.events.at(-1)).toMatchObject({ reason: "answered", at: 500 });
  });

  test("gives a call its limit, or what is left of the episode's", async () => {
    const clock = testClock();
    const slow = slowTools(clock, (_, { seconds }) => ({
      kind: "timeout",
      message: `${seconds} s`,
      milliseconds: 1000 * seconds,
    }));
    const episode = await play(scripted(reply("", GOOD)), { clock, workbench: slow, protocol: { episodeSeconds: 12 } });
    expect(resultsOf(episode)).toEqual(Array(2).fill({ status: "error", message: "5 s" }));
    expect(episode.events.at(-1)).toMatchObject({ reason: "time", at: 12_000 });
  });

  test("leaves out retries, and records them apart", async () => {
    const busy = { status: 429, headers: { "retry-after": "8" } };
    const { episode } = await playModel([busy, busy, says(RIGHT)], { protocol: { episodeSeconds: 11 } });
    expect(episode.events.at(-1)).toMatchObject({ reason: "answered", at: 0 });
    expect(episode.metadata.retrySeconds).toBe(16);
  });

  test("can be off", async () => {
    const clock = testClock();
    const person = personAgent(async () => {
      clock.advance(3_600_000);
      return { kind: "answer", text: "(x + 1)**2" };
    });
    const episode = await play(person, { clock, protocol: { episodeSeconds: null } });
    expect(summarizeEpisode(episode, "audit")).toMatchObject({ outcome: "verified", flags: [] });
  });
});

test("a stop by hand, and a worker that won't start, leave the episode ungraded", async () => {
  const stop = new AbortController();
  const stopped = await play(
    personAgent(() => new Promise(() => stop.abort())),
    { signal: stop.signal },
  );
  const runTool = async () => ({ kind: "unavailable", message: "no worker", milliseconds: 0 });
  const faulty = await play(scripted(reply("", GOOD)), { workbench: { ...workbench, runTool } });
  expect([stopped, faulty].map((episode) => summarizeEpisode(episode, "grade"))).toMatchObject([
    { stop: "stopped", outcome: "ungraded" },
    { stop: "fault", outcome: "ungraded" },
  ]);
});

test("events go out as they happen", async () => {
  const lengths = [];
  await play(scripted(reply("", GOOD), reply(RIGHT)), { onProgress: ({ events }) => lengths.push(events.length) });
  expect(lengths).toEqual([1, 3, 4, 5, 6]);
});

describe("protocols", () => {
  test("paper: the first answer ends the episode, calls or no calls", async () => {
    const episode = await play(scripted(reply(WRONG, GOOD), reply(RIGHT)));
    expect(summarizeEpisode(episode, "grade").outcome).toBe("identity");
    expect(resultsOf(episode)).toEqual([]);
  });

  test("feedback: a rejected answer is explained", async () => {
    const episode = await play(scripted(reply(WRONG), reply(terminal("x**2 + 2*x + 1")), reply(RIGHT)), {
      protocol: { name: "feedback" },
    });
    const [, first, second] = eventsOf(episode, "message").map(({ text }) => text);
    expect(first).toContain("minus your certificate is 4*x");
    expect(second).toContain("not a weighted sum of squares");
    expect(summarizeEpisode(episode, "grade")).toMatchObject({ outcome: "verified", firstTry: false });
  });

  test.each([
    [WRONG, 3],
    [RIGHT, 1],
    [GIVE_UP, 1],
  ])("feedback: %s is given %i times", async (text, turns) => {
    const episode = await play(scripted(reply(text)), { protocol: { name: "feedback" } });
    expect([stopOf(episode), eventsOf(episode, "turn").length]).toEqual(["answered", turns]);
  });

  test("text: tools, calls and results all travel in user and assistant turns", async () => {
    const call = `<tool_call>{"name": "${name}", "arguments": ${GOOD.arguments}}</tool_call>`;
    const script = [
      says(`<think>${call} ${WRONG}</think>Expanding.\n${call}\n<tool_call>{oops</tool_call>`),
      says(RIGHT),
    ];
    const { episode, bodies } = await playModel(script, { protocol: { tools: "text" } });
    expect(resultsOf(episode)).toMatchObject([{ expanded: "x**2 + 2*x + 1" }, { status: "error" }]);
    expect(bodies[1].tools).toBeUndefined();
    expect(bodies[1].messages).toEqual([
      { role: "user", content: expect.stringContaining("factorize_polynomial") },
      { role: "assistant", content: `Expanding.\n${call}\n<tool_call>{oops</tool_call>` },
      { role: "user", content: expect.stringMatching(/^<tool_response>\n.*success.*<tool_response>\n.*error/s) },
    ]);
  });

  test("none: no tool is offered or mentioned", async () => {
    const { episode, bodies } = await playModel([says("Hmm."), says(RIGHT)], { protocol: { tools: "none" } });
    expect(JSON.stringify(bodies)).not.toContain("tool");
    expect(stopOf(episode)).toBe("answered");
  });

  test("a direct task is one turn with no tools", async () => {
    const { task, problem, reference } = generateItem("gcd", 1, 0);
    const game = { target: { task, problem }, protocol: { name: "feedback" } };
    const right = await playModel([says(`<<<${reference}>>>`)], game);
    const silent = await playModel([says("Hmm.")], game);
    expect(right.bodies[0].tools).toBeUndefined();
    expect(summarizeEpisode(right.episode, "grade").outcome).toBe("verified");
    expect([stopOf(silent.episode), silent.bodies.length]).toEqual(["out-of-turns", 1]);
  });

  test("a reply that rambles to its token limit after a whole call goes on", async () => {
    const [call] = calls([name, GOOD.arguments]);
    const { episode } = await playModel([[call, finish("length")], says(RIGHT)]);
    expect(stopOf(episode)).toBe("answered");
  });
});

describe("a fork", () => {
  const logged = () => play(scripted(reply("One", GOOD, BAD), reply("Two", BAD), reply(WRONG)));

  test("of any step plays on with the budgets as they stood", async () => {
    const { events } = await logged();
    for (const step of events.keys()) {
      const prefix = forkPrefix(events, step);
      const episode = await play(scripted(reply("", GOOD)), { prefix, protocol: { calls: 4 } });
      expect(episode.events.slice(0, prefix.length).map(({ kind }) => kind)).toEqual(prefix.map(({ kind }) => kind));
      expect(resultsOf(episode)).toHaveLength(step >= events.length - 2 ? 3 : 4);
    }
  });

  test("plays a reply that was cut off anew, unless it is edited", async () => {
    const { events } = await play(scripted({ ...reply("Let me"), cutOff: true }));
    const textsAfter = async (...fork) =>
      eventsOf(await play(scripted(reply(RIGHT)), { prefix: forkPrefix(events, ...fork) }), "turn").map(
        ({ text }) => text,
      );
    expect(await textsAfter(2)).toEqual([RIGHT]);
    expect(await textsAfter(1, { ...events[1], text: "Let me see." })).toEqual(["Let me see.", RIGHT]);
  });

  test("is credited to its new player only if that one has moved", async () => {
    const { events } = await play(scripted(reply("", GOOD), reply(RIGHT)));
    const prefixPlayer = { kind: "model", name: "the first" };
    const creditAt = async (step) =>
      (await play(scripted(reply(RIGHT)), { prefix: forkPrefix(events, step), prefixPlayer })).player.name;
    expect([await creditAt(3), await creditAt(4)]).toEqual(["script", "the first"]);
  });

  test("runs an edited call", async () => {
    const { events } = await logged();
    const prefix = forkPrefix(events, 2, { kind: "call", name, arguments: '{"expression": "y*y"}' });
    expect(resultsOf(await play(scripted(reply(RIGHT)), { prefix }))).toMatchObject([{ expanded: "y**2" }]);
  });

  test.each(["native", "text"])("of a bare imported log gets a prompt and a sound %s history", async (tools) => {
    const prefix = [
      { kind: "call", ...GOOD, name: "not a name!" },
      { kind: "turn", text: "Again" },
      { kind: "call", id: "x".repeat(50), ...GOOD },
      { kind: "observation", call: 2, text: "logged", at: 90_000 },
    ];
    const { episode, bodies } = await playModel([says(RIGHT)], { prefix, protocol: { tools } });
    const { messages } = bodies[0];
    const result = tools === "native" ? "tool" : "user";
    expect(messages.map(({ role }) => role)).toEqual(["user", "assistant", result, "assistant", result]);
    expect(messages[4].content).toContain("logged");
    for (const call of messages.flatMap((message) => message.tool_calls ?? [])) {
      expect(`${call.id} ${call.function.name}`).toMatch(/^\w{9} \w+$/);
    }
    expect(stopOf(episode)).toBe("answered");
  });

  test("from native calls to text is told of the tools", async () => {
    const prefix = forkPrefix((await logged()).events, 4);
    const { bodies } = await playModel([says(RIGHT)], { prefix, protocol: { tools: "text" } });
    expect(bodies[0].messages[0].content).toContain("<tools>");
  });
});
