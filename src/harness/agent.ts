import type { Retry } from "../chat/client";
import type { Clock } from "../chat/clock";
import type { Reply } from "../chat/messages";
import type { Signal } from "../chat/signal";
import type { EpisodeEvent, Player, StopReason } from "../episode/episode";
import type { Protocol } from "../episode/protocol";
import type { Problem } from "../tasks/problem";
import type { Stopwatch } from "./stopwatch";

/** All that a player may know. It is plain data, and holds nothing of a problem's hidden certificate. */
export interface Position {
  readonly target: Problem;
  readonly protocol: Protocol;
  readonly events: readonly EpisodeEvent[];
}

export interface TurnContext extends Position {
  /** Aborts when the user stops the episode or its time runs out. The move must then come at once. */
  readonly signal: Signal;
  readonly clock: Clock;
  readonly stopwatch: Stopwatch;
  readonly onDraft?: (draft: Reply) => void;
  readonly onRetry?: (retry: Retry) => void;
}

export type Move = {
  /** How a model was asked for it. */
  readonly sent?: { readonly api: string; readonly fields: readonly string[] };
} & (
  | { readonly kind: "reply"; readonly reply: Reply }
  /** The turn could not be finished. After an abort, "stopped" stands for whichever reason the loop had. */
  | { readonly kind: "stop"; readonly reason: StopReason; readonly detail?: string; readonly partial?: Reply }
);

/** Whoever makes the moves. It keeps nothing between turns, so it can take over any episode at any step. */
export interface Agent {
  readonly player: Player;
  move(context: TurnContext): Promise<Move>;
}
