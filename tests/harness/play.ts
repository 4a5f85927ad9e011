import { playFeedback, playPrompt, playThought, playTool } from "../../src/engine/jobs/live";
import { PAPER_PROTOCOL } from "../../src/episode/protocol";
import { playEpisode } from "../../src/harness/loop";
import { modelAgent } from "../../src/harness/players/model";
import { connect } from "../chat/connect";
import { testClock } from "../chat/test-clock";

export const sos = (polynomial) => ({ task: "sos", problem: { polynomial } });

const instant = (work) => ({ ...work, milliseconds: 0 });

/** The real jobs, on this thread and taking no time. */
export const workbench = {
  prompt: async (target, protocol) => playPrompt(target, protocol),
  runTool: async (call) => instant(playTool(call)),
  feedback: async (target, reply) => instant(playFeedback(target, reply)),
  think: async (player, position) => instant(playThought(player, position, Infinity)),
};

export function play(agent, { protocol, ...game } = {}) {
  const rules = { ...PAPER_PROTOCOL, ...protocol };
  return playEpisode({
    id: "test",
    target: sos("x**2 + 2*x + 1"),
    protocol: rules,
    agent,
    workbench,
    clock: testClock(),
    ...game,
  });
}

/** Plays a model's episode against a scripted endpoint on loopback. */
export async function playModel(script, { settings, key, ...game } = {}) {
  const clock = game.clock ?? testClock({ skipsWaits: 10_000 });
  const { connection, requests } = await connect(script, { clock, key });
  const agent = modelAgent({
    connection,
    settings: { model: "scripted", maxTokens: 100, ...settings },
    server: "test",
  });
  const episode = await play(agent, { ...game, clock });
  const again = (next) => play(agent, { ...game, clock, ...next });
  return { episode, bodies: requests.map(({ body }) => body), requests, again };
}

export const eventsOf = (episode, kind) => episode.events.filter((event) => event.kind === kind);

export const stopOf = (episode) => episode.events.at(-1).reason;

export const resultsOf = (episode) => eventsOf(episode, "observation").map(({ text }) => JSON.parse(text));
