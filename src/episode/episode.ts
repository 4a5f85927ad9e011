import type { Problem } from "../tasks/problem";
import type { Protocol } from "./protocol";

export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

/** Why play ended. It is a fact about the harness, kept apart from the outcome, which the verifier derives. */
export const STOP_REASONS = [
  "answered",
  "out-of-calls",
  "out-of-turns",
  "strikes",
  "time",
  // The player's reply hit its token or context limit.
  "cut-off",
  // The last two are not the player's doing, so they leave the episode ungraded.
  "stopped",
  "fault",
] as const;

export type StopReason = (typeof STOP_REASONS)[number];

export const STOP_WORDS: Record<StopReason, string> = {
  answered: "Answered",
  "out-of-calls": "Out of calls",
  "out-of-turns": "Out of turns",
  strikes: "Too many invalid calls",
  time: "Out of time",
  "cut-off": "Cut off",
  stopped: "Stopped by hand",
  fault: "Fault outside the player",
};

export interface MessageEvent {
  readonly kind: "message";
  readonly role: "system" | "user";
  readonly text: string;
}

/** One reply of the player. The calls that it emitted follow it directly. */
export interface TurnEvent {
  readonly kind: "turn";
  readonly text: string;
  readonly reasoning?: string;
  readonly cutOff?: boolean;
  readonly usage?: { readonly inputTokens: number; readonly outputTokens: number };
  /** What the server sent with the reply and wants back with it, such as signed reasoning. */
  readonly echo?: { readonly [field: string]: Json };
}

export interface CallEvent {
  readonly kind: "call";
  readonly id?: string;
  readonly name: string;
  /** As emitted, never repaired: it need not be JSON. */
  readonly arguments: string;
}

export interface ObservationEvent {
  readonly kind: "observation";
  /** The index in `events` of the call that this answers; null for a logged result with no call. */
  readonly call: number | null;
  readonly text: string;
  /** Set when a log marks the result as an error outside its text. */
  readonly failed?: boolean;
}

export interface StopEvent {
  readonly kind: "stop";
  readonly reason: StopReason;
  readonly detail?: string;
}

export type EpisodeEvent = (MessageEvent | TurnEvent | CallEvent | ObservationEvent | StopEvent) & {
  /** Milliseconds on the episode's clock, which leaves out queueing and retry waits. */
  readonly at?: number;
};

export interface Player {
  /** Only "model" is a language model; everything else is labelled as what it is. */
  readonly kind: "model" | "scripted" | "greedy" | "solver" | "person";
  readonly name: string;
  /** Server, sampling settings and the like. Never a key. */
  readonly settings?: { readonly [key: string]: Json };
}

/** As logged. `cost` is in the log's own currency. */
export interface Spending {
  readonly inputTokens?: number;
  readonly outputTokens?: number;
  readonly seconds?: number;
  readonly cost?: number;
}

/**
 * Facts only. Live play appends events, importers produce them, and everything else (outcome, budgets, flags) is
 * derived by a fold over a prefix. An imported episode may have no stop event.
 */
export interface Episode {
  /** As logged, so rollouts of one problem may share it. Within a run, an episode's position identifies it. */
  readonly id: string;
  /** Null when no target was found, which leaves the episode ungraded. */
  readonly target: Problem | null;
  /** Where an importer found the target, such as "metadata.polynomial". */
  readonly targetSource?: string;
  readonly events: readonly EpisodeEvent[];
  /** Strata such as `squares`, and every other logged field. Logged scores stay here as claims. */
  readonly metadata: { readonly [key: string]: Json };
  readonly player?: Player;
  /** Absent for imported logs, which are judged by their own rules. */
  readonly protocol?: Protocol;
  /** The names of the tools that an imported log declares. */
  readonly tools?: readonly string[];
  /** An imported log's totals. An episode that was played here has them in its events. */
  readonly spent?: Spending;
  /** The place where the user said that the answer is. Without one, it is detected. */
  readonly answerPlace?: string;
}
