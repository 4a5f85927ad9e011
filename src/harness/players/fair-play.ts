import type { Connection } from "../../chat/connection";
import { Crowding, Pace } from "../../chat/crowding";
import type { Failure } from "../../chat/failure";
import { newController } from "../../chat/signal";
import type { Episode } from "../../episode/episode";
import type { Agent } from "../agent";
import { type Game, playEpisode } from "../loop";
import { chatRequest, type ModelOptions, modelAgent, patienceUnder } from "./model";

export interface ModelGame extends Omit<Game, "agent"> {
  readonly model: Pick<ModelOptions, "connection" | "settings" | "server">;
  /** Told why the episode starts again, or is played by other rules than were asked for. */
  readonly onNotice?: (message: string) => void;
  /** For a caller that watches the moves. */
  readonly wrap?: (agent: Agent) => Agent;
}

export interface Played {
  readonly episode: Episode;
  /** Why the episode ended in a fault, if the endpoint was the cause. */
  readonly failure?: Failure;
}

const IN_TEXT =
  "The server refuses or drops the tools for this model, so they are described in the prompt and called in text.";
const SLOWED = "The server slows down with each reply that it writes at once, so fewer now run together.";

const crowdings = new WeakMap<Connection, Crowding>();

/** Plays a model's episode, and plays it again if a habit of the server that we can avoid spoilt it. */
export async function playModelEpisode(game: ModelGame): Promise<Played> {
  const { model, onNotice, wrap = (agent) => agent, signal = newController().signal } = game;
  const { connection, settings } = model;
  const isInText = game.protocol.tools === "native" && (await connection.template.dropsTools);
  if (isInText) onNotice?.(IN_TEXT);
  const protocol = isInText ? ({ ...game.protocol, tools: "text" } as const) : game.protocol;

  const pace = new Pace();
  let failure: Failure | undefined;
  const agent = modelAgent({
    ...model,
    onProgress: (progress) => pace.add(progress),
    onFault(found) {
      failure = found;
    },
  });
  const episode = await playEpisode({ ...game, protocol, agent: wrap(agent) });
  if (signal.aborted) return { episode, failure };
  if (failure?.kind === "dropped-tools") return playModelEpisode(game);

  const { events } = episode;
  const stop = events.at(-1);
  if (stop?.kind !== "stop" || stop.reason !== "time") return { episode, failure };
  const crowding = crowdings.get(connection) ?? new Crowding(connection);
  crowdings.set(connection, crowding);
  const lastAsked = events.slice(
    0,
    events.findLastIndex(({ kind }) => kind === "turn"),
  );
  const request = chatRequest(settings, { protocol: episode.protocol ?? protocol, events: lastAsked });
  const wasSlowed = await crowding.wasSlowed(pace, request, patienceUnder(protocol), signal);
  if (wasSlowed) onNotice?.(SLOWED);
  // Stopped in mid-measurement, the timeout is nobody's: playing again ends at once, ungraded.
  return wasSlowed || signal.aborted ? playModelEpisode(game) : { episode };
}
