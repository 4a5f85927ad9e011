import { expect, test } from "vitest";
import { PAPER_PROTOCOL } from "../../src/episode/protocol";
import { playModelEpisode } from "../../src/harness/players/fair-play";
import { connect } from "../chat/connect";
import { delta, finish, terminal } from "../chat/scripted-endpoint";
import { testClock } from "../chat/test-clock";
import { playModel, sos, stopOf, workbench } from "./play";

const CALL = '<tool_call>{"name": "expand_polynomial", "arguments": {"expression": "(x + 1)**2"}}</tool_call>';

const reply = (content, prompt_tokens, reason = "stop", completion_tokens = 5) => [
  delta({ content }),
  finish(reason),
  { choices: [], usage: { prompt_tokens, completion_tokens } },
];

const tokensIn = (...parts) => 2 * Math.ceil(JSON.stringify(parts).length / 7) + 1;

async function playTwice(script, protocol = PAPER_PROTOCOL) {
  const clock = testClock();
  const { connection, requests } = await connect(script, { clock });
  const notices = new Set();
  const model = { connection, settings: { model: "scripted", maxTokens: 100 }, server: "test" };
  const game = { id: "test", target: sos("x**2 + 2*x + 1"), protocol, workbench, clock, model };
  const play = () => playModelEpisode({ ...game, onNotice: (message) => notices.add(message) });
  const episodes = (await Promise.all([play(), play()])).map(({ episode }) => episode);
  return { episodes, requests, notices: [...notices] };
}

test("a model whose template drops the tools plays with them in text", async () => {
  const { episodes, notices } = await playTwice(({ body: { messages } }) => {
    const mayCall = messages.length === 1 && messages[0].content.includes("<tools>");
    return reply(mayCall ? CALL : terminal(messages.length > 1 ? "(x + 1)**2" : "x**2"), tokensIn(messages));
  });
  for (const { protocol, events } of episodes) {
    expect(protocol.tools).toBe("text");
    expect(events.map(({ kind }) => kind)).toEqual(["message", "turn", "call", "observation", "turn", "stop"]);
  }
  expect(notices).toEqual([expect.stringContaining("drops the tools")]);
});

test.each([
  ["sees the tools and does without", ({ messages, tools }) => tokensIn(messages, tools), 3],
  ["is served with one count for every prompt", () => 777, 4],
])("a model that %s stays native, after one test", async (_, count, asked) => {
  const { episodes, requests } = await playTwice(({ body }) => reply(terminal("(x + 1)**2"), count(body)));
  expect(episodes.map((episode) => [episode.protocol.tools, stopOf(episode)])).toEqual(
    Array(2).fill(["native", "answered"]),
  );
  expect(requests.length).toBe(asked);
});

test("a context that fills in a later reply is a fault, and the token limit is the model's own", async () => {
  const ending = async (outputTokens) => {
    const script = ({ body: { messages } }) =>
      messages.length === 1 ? reply(CALL, 901) : reply("Now I", 2048 - outputTokens, "length", outputTokens);
    return (await playTwice(script, { ...PAPER_PROTOCOL, tools: "text" })).episodes[0].events.at(-1);
  };
  expect(await ending(41)).toMatchObject({ reason: "fault", detail: expect.stringContaining("2048") });
  expect(await ending(100)).toMatchObject({ reason: "cut-off" });
});

test.each([
  [{ prompt_tokens: 3300, completion_tokens: 33 }, "fault"],
  [{ prompt_tokens: 901, completion_tokens: 256 }, "fault"],
  [{ prompt_tokens: 3300, completion_tokens: 995 }, "cut-off"],
  [{ prompt_tokens: 3300, completion_tokens: 33, total_tokens: 4300 }, "cut-off"],
])("a reply that ends at %j, under a limit of 1000, is a %s", async (usage, reason) => {
  const game = { settings: { maxTokens: 1000 }, protocol: { tools: "none" } };
  const { episode } = await playModel([[delta({ content: "Now I" }), finish("length", usage)]], game);
  expect(stopOf(episode)).toBe(reason);
});

test("a model for which the server refuses tools plays with them in text", async () => {
  const refusal = { status: 400, body: { error: { message: "library/phi4:latest does not support tools" } } };
  const { episodes } = await playTwice(({ body }) => (body.tools ? refusal : reply(terminal("(x + 1)**2"), 901)));
  expect(episodes.map((episode) => [episode.protocol.tools, stopOf(episode)])).toEqual(
    Array(2).fill(["text", "answered"]),
  );
});
