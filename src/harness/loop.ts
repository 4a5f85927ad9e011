import type { Retry } from "../chat/client";
import type { Clock } from "../chat/clock";
import type { Reply } from "../chat/messages";
import { newController, onAbort, type Signal } from "../chat/signal";
import type { Episode, EpisodeEvent, Player, StopEvent, StopReason } from "../episode/episode";
import type { Protocol } from "../episode/protocol";
import type { Problem } from "../tasks/problem";
import type { Agent, Move, Position } from "./agent";
import { startingEvents, withoutEchoes } from "./fork";
import { openingMessage, rejection } from "./prompts";
import { nextStep, protocolFor, type Step } from "./rules";
import { Stopwatch } from "./stopwatch";
import { type ToolResult, toolError } from "./tool-schemas";
import type { Workbench, WorkLimits } from "./workbench";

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

/** Writing a prompt and judging an answer are our own work, and off the episode's clock. */
const OWN_SECONDS = 30;

/** Plays one episode to its stop event. */
export function playEpisode(game: Game): Promise<Episode> {
  return new EpisodeLoop(game).play();
}

class EpisodeLoop {
  private events: readonly EpisodeEvent[] = [];
  private readonly protocol: Protocol;
  private readonly ending = newController();
  private readonly stopwatch: Stopwatch;
  private retryMilliseconds = 0;
  private hasMoved = false;
  private sent: Move["sent"];

  constructor(private readonly game: Game) {
    this.protocol = protocolFor(game.target.task, game.protocol);
    this.stopwatch = new Stopwatch(game.clock, this.protocol.episodeSeconds, () => this.ending.abort());
  }

  async play(): Promise<Episode> {
    const stopListening = onAbort(this.game.signal, () => this.ending.abort());
    try {
      await this.open();
      while (this.events.at(-1)?.kind !== "stop") await this.take(nextStep(this.position()));
      return this.episode();
    } finally {
      stopListening();
      this.stopwatch.stop();
    }
  }

  private async open(): Promise<void> {
    const { workbench, target, prefix = [], prefixPlayer, agent } = this.game;
    const prompt = await this.stopwatch.offClock(() =>
      workbench.prompt(target, this.protocol, this.limits(OWN_SECONDS)),
    );
    if (prompt.kind !== "done") return this.stop("fault", prompt.message);
    this.events = startingEvents(
      prefixPlayer?.name === agent.player.name ? prefix : withoutEchoes(prefix),
      openingMessage(prompt.value, this.protocol),
      this.protocol,
    );
    this.record();
  }

  private async take(step: Step): Promise<void> {
    // An answer that arrived in time stands, though the clock may have run out since.
    if (step.kind === "stop") return this.stop(step.reason);
    if (this.isInterrupted()) return this.stop(step.kind === "judge" ? "answered" : "stopped");
    switch (step.kind) {
      case "turn":
        return this.takeTurn();
      case "say":
        return this.record({ kind: "message", role: "user", text: step.text });
      case "refuse":
        return this.observe(step.index, toolError(step.message));
      case "run":
        return this.runCall(step);
      case "judge":
        return this.judge(step);
    }
  }

  private async takeTurn(): Promise<void> {
    const { agent, clock, onDraft, onRetry } = this.game;
    const move = await agent.move({
      ...this.position(),
      signal: this.ending.signal,
      clock,
      stopwatch: this.stopwatch,
      onDraft,
      onRetry: (retry) => {
        this.retryMilliseconds += retry.lostMilliseconds + retry.waitMilliseconds;
        onRetry?.(retry);
      },
    });
    this.hasMoved = true;
    this.sent = move.sent ?? this.sent;
    if (move.kind === "reply") return this.recordReply(move.reply);
    const { partial } = move;
    if (partial !== undefined && (partial.text !== "" || partial.reasoning || partial.calls.length > 0)) {
      this.recordReply({ ...partial, cutOff: true });
    }
    this.stop(move.reason, move.detail);
  }

  private async runCall({ index, call }: Step & { kind: "run" }): Promise<void> {
    const { callSeconds } = this.protocol;
    const limits = this.limits(Math.min(callSeconds, this.stopwatch.secondsLeft()));
    const work = await this.stopwatch.offClock(() => this.game.workbench.runTool(call, limits));
    this.stopwatch.charge(work.milliseconds);
    if (work.kind === "done") this.observe(index, work.value);
    else if (work.kind === "unavailable") this.stop("fault", work.message);
    else if (work.kind === "timeout" && limits.seconds < callSeconds) this.stop("time");
    else this.observe(index, toolError(work.message));
  }

  private async judge({ reply, attemptsLeft }: Step & { kind: "judge" }): Promise<void> {
    const { workbench, target } = this.game;
    const work = await this.stopwatch.offClock(() => workbench.feedback(target, reply, this.limits(OWN_SECONDS)));
    if (work.kind === "unavailable") return this.stop("fault", work.message);
    const feedback = work.kind === "done" ? work.value : "It is too large to check.";
    if (feedback === null) return this.stop("answered");
    this.record({ kind: "message", role: "user", text: rejection(feedback, attemptsLeft) });
  }

  private isInterrupted(): boolean {
    return this.ending.signal.aborted || this.stopwatch.secondsLeft() <= 0;
  }

  /** Whatever broke off because of an abort is put down to the abort's cause. */
  private stop(reason: StopReason, detail?: string): void {
    let event: StopEvent = { kind: "stop", reason, ...(detail !== undefined && { detail }) };
    if (this.game.signal?.aborted && reason === "fault") event = { kind: "stop", reason: "stopped" };
    if (!this.game.signal?.aborted && reason === "stopped") event = { kind: "stop", reason: "time" };
    this.record(event);
  }

  private observe(call: number, result: ToolResult): void {
    this.record({ kind: "observation", call, text: JSON.stringify(result) });
  }

  private recordReply({ calls, ...turn }: Reply): void {
    this.record({ kind: "turn", ...turn }, ...calls.map((call): EpisodeEvent => ({ kind: "call", ...call })));
  }

  private record(...events: readonly EpisodeEvent[]): void {
    const at = Math.round(this.stopwatch.milliseconds());
    this.events = [...this.events, ...events.map((event) => ({ ...event, at }))];
    this.game.onProgress?.(this.episode());
  }

  private limits(seconds: number): WorkLimits {
    return { seconds, signal: this.ending.signal };
  }

  private position(): Position {
    return { target: this.game.target, protocol: this.protocol, events: this.events };
  }

  private episode(): Episode {
    const { id, metadata = {} } = this.game;
    const waited = this.retryMilliseconds > 0 && { retrySeconds: Math.round(this.retryMilliseconds) / 1000 };
    return { id, ...this.position(), metadata: { ...metadata, ...waited }, player: this.credited() };
  }

  private credited(): Player | undefined {
    const { agent, prefix, prefixPlayer } = this.game;
    const last = this.events.at(-1);
    const isDecided = last?.kind === "stop" && last.reason !== "stopped" && last.reason !== "fault";
    if (isDecided && !this.hasMoved && prefix !== undefined) return prefixPlayer;
    if (this.sent === undefined) return agent.player;
    const sent = { api: this.sent.api, fields: [...this.sent.fields] };
    return { ...agent.player, settings: { ...agent.player.settings, sent } };
  }
}
