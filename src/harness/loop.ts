import type { Retry } from "../chat/client";
import type { Clock } from "../chat/clock";
import type { Reply } from "../chat/messages";
import { newController, onAbort, type Signal } from "../chat/signal";
import type { Episode, EpisodeEvent, Player, StopEvent } from "../episode/episode";
import type { Protocol } from "../episode/protocol";
import type { Problem } from "../tasks/problem";
import type { Agent, Move } from "./agent";
import { Environment } from "./environment";
import { withoutEchoes } from "./fork";
import { Stopwatch } from "./stopwatch";
import type { Workbench } from "./workbench";

export interface Game {
  readonly id: string;
  readonly target: Problem;
  readonly metadata?: Episode["metadata"];
  readonly protocol: Protocol;
  readonly agent: Agent;
  readonly workbench: Workbench;
  readonly clock: Clock;
  /** Logged events to go on from; see `forkPrefix`. */
  readonly prefix?: readonly EpisodeEvent[];
  /** Who played the prefix. An episode that ends before the agent has moved is theirs. */
  readonly prefixPlayer?: Player;
  /** Stops the episode, which leaves it ungraded. */
  readonly signal?: Signal;
  /** Gets the episode so far, each time that it has grown. Any draft is then over. */
  readonly onProgress?: (episode: Episode) => void;
  /** Gets the whole reply so far, while one streams. */
  readonly onDraft?: (draft: Reply) => void;
  readonly onRetry?: (retry: Retry) => void;
}

/** Lets an agent play one episode of the environment to its stop event, on the clock. */
export async function playEpisode(game: Game): Promise<Episode> {
  const { id, target, protocol, agent, workbench, clock, prefix, prefixPlayer, onDraft } = game;
  const ending = newController();
  const { signal } = ending;
  const stopwatch = new Stopwatch(clock, protocol.episodeSeconds, () => ending.abort());
  let retryMilliseconds = 0;
  let hasMoved = false;
  let sent: Move["sent"];

  /** Whatever broke off because of an abort is put down to the abort's cause. */
  function explainStop(stop: StopEvent): StopEvent {
    if (game.signal?.aborted) return stop.reason === "fault" ? { kind: "stop", reason: "stopped" } : stop;
    return stop.reason === "stopped" ? { kind: "stop", reason: "time" } : stop;
  }

  function onRetry(retry: Retry): void {
    retryMilliseconds += retry.lostMilliseconds + retry.waitMilliseconds;
    game.onRetry?.(retry);
  }

  function credited(): Player | undefined {
    const last = environment.events.at(-1);
    const isDecided = last?.kind === "stop" && last.reason !== "stopped" && last.reason !== "fault";
    if (isDecided && !hasMoved && prefix !== undefined) return prefixPlayer;
    if (sent === undefined) return agent.player;
    const settings = { ...agent.player.settings, sent: { api: sent.api, fields: [...sent.fields] } };
    return { ...agent.player, settings };
  }

  function episode(): Episode {
    const waited = retryMilliseconds > 0 && { retrySeconds: Math.round(retryMilliseconds) / 1000 };
    return { id, ...environment.position, metadata: { ...game.metadata, ...waited }, player: credited() };
  }

  const onChange = (): void => game.onProgress?.(episode());
  const environment = new Environment({ target, protocol, workbench, stopwatch, signal, explainStop, onChange });
  const stopListening = onAbort(game.signal, () => ending.abort());
  try {
    await environment.reset(prefixPlayer?.name === agent.player.name ? prefix : withoutEchoes(prefix ?? []));
    while (!environment.isOver) {
      const move = await agent.move({ ...environment.position, signal, clock, stopwatch, onDraft, onRetry });
      hasMoved = true;
      sent = move.sent ?? sent;
      if (move.kind === "reply") await environment.step(move.reply);
      else environment.stop(move.reason, move.detail, move.partial);
    }
    return episode();
  } finally {
    stopListening();
    stopwatch.stop();
  }
}
