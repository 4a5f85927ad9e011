import { describe, expect, test } from "vitest";
import { summarizeEpisode } from "../../src/engine/jobs/runs";
import { forkPrefix } from "../../src/harness/fork";
import { builtInAgent } from "../../src/harness/players/built-in";
import { personAgent } from "../../src/harness/players/person";
import { TOOL_NAMES } from "../../src/harness/tool-schemas";
import { generateSos } from "../../src/tasks/sos-generator";
import { testClock } from "../chat/test-clock";
import { eventsOf, play, resultsOf, sos, workbench } from "./play";

const MOTZKIN = "x**4*y**2 + x**2*y**4 - 3*x**2*y**2 + 1";
const TWO_SQUARES = "x**4 + 2*x**3*y + x**2*y**2 + 2*x**2 - 4*x*y + 2*y**2";

const [greedy, solver] = ["greedy", "solver"].map((name) => builtInAgent(name, workbench));
const audit = (episode) => summarizeEpisode(episode, "audit");

describe("the greedy player", () => {
  test("solves most generated problems through all four tools, and gives up on the rest", async () => {
    const summaries = [];
    for (let i = 0; i < 60; i++) {
      summaries.push(audit(await play(greedy, { target: { task: "sos", problem: generateSos(3, i).problem } })));
    }
    const failed = summaries.filter(({ outcome }) => outcome !== "verified");
    expect(failed.length).toBeLessThan(10);
    for (const { kind } of failed) expect(kind).toBe("gave-up");
    expect(summaries.filter((s) => s.invalidCalls + s.executionErrors + s.repeatedCalls > 0 || s.calls > 10)).toEqual(
      [],
    );
    expect(new Set(summaries.flatMap(({ tools }) => tools))).toEqual(new Set(TOOL_NAMES));
  });

  test.each(["0", "5", "x**2 + y**4", "(x*y - 3)**4/7", "(x - y)**2*(x**2 + x + 1)", "10**400*(x**2 + x + 1)"])(
    "solves %s",
    async (f) => {
      expect(audit(await play(greedy, { target: sos(f) })).outcome).toBe("verified");
    },
  );

  test.each([MOTZKIN, "x**3", "-1", "x**2 - 1"])("gives up on %s", async (f) => {
    expect(audit(await play(greedy, { target: sos(f) })).kind).toBe("gave-up");
  });

  test("is helpless without the tools", async () => {
    expect(audit(await play(greedy, { protocol: { tools: "none" } }))).toMatchObject({ kind: "gave-up", calls: 0 });
  });

  test("believes its observations: a false one makes it wrong", async () => {
    const target = sos(TWO_SQUARES);
    const { events } = await play(greedy, { target });
    const step = events.findIndex(({ kind, text }) => kind === "observation" && text.includes("expanded"));
    const prefix = forkPrefix(events, step, { ...events[step], text: '{"status": "success", "expanded": "0"}' });
    expect(audit(await play(greedy, { target, prefix })).outcome).toBe("identity");
  });

  test("builds on a square that another player subtracted", async () => {
    const call = {
      name: "expand_polynomial",
      arguments: JSON.stringify({ expression: `${TWO_SQUARES} - (x - y)**2/2` }),
    };
    const prefix = [
      { kind: "turn", text: "" },
      { kind: "call", ...call },
    ];
    const episode = await play(greedy, { target: sos(TWO_SQUARES), prefix });
    expect(audit(episode).outcome).toBe("verified");
    expect(eventsOf(episode, "turn").at(-1).text).toContain('"(x - y)**2/2 + ');
  });

  test("pauses for an audience off the clock", async () => {
    const clock = testClock({ skipsWaits: 50_000 });
    const episode = await play(builtInAgent("greedy", workbench, 50_000), { clock });
    expect(episode.events.at(-1)).toMatchObject({ reason: "answered", at: 0 });
  });
});

describe("the solver-backed player", () => {
  test("checks its certificate with one call, then answers", async () => {
    const episode = await play(solver, { target: sos(TWO_SQUARES) });
    expect(resultsOf(episode)).toMatchObject([{ expanded: "0" }]);
    expect(audit(episode).outcome).toBe("verified");
  });

  test("answers without the tools too", async () => {
    expect(audit(await play(solver, { protocol: { tools: "none" } }))).toMatchObject({ outcome: "verified", calls: 0 });
  });

  test("names a point where the polynomial is negative", async () => {
    const episode = await play(solver, { target: sos("x**2 - 1") });
    expect(eventsOf(episode, "turn")[0].text).toMatch(/is -\S+ at x = /);
    expect(audit(episode).kind).toBe("said-not-sos");
  });
});

test("a person calls, and gives up", async () => {
  const moves = [
    { kind: "call", call: { name: "factorize_polynomial", arguments: '{"expression": "x**2 - 1"}' } },
    { kind: "give-up" },
  ];
  const episode = await play(personAgent(async () => moves.shift()));
  expect(audit(episode)).toMatchObject({ kind: "gave-up", calls: 1, invalidCalls: 0 });
  expect(episode.player.kind).toBe("person");
});
