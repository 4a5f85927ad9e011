import type { Reply } from "../chat/messages";
import type { Signal } from "../chat/signal";
import type { EpisodeEvent, StopEvent, StopReason } from "../episode/episode";
import type { Protocol } from "../episode/protocol";
import type { Problem } from "../tasks/problem";
import type { Position } from "./agent";
import { startingEvents } from "./fork";
import { openingMessage, rejection } from "./prompts";
import { nextStep, protocolFor, type Step } from "./rules";
import type { Stopwatch } from "./stopwatch";
import { type ToolResult, toolError } from "./tool-schemas";
import type { Work, Workbench, WorkLimits } from "./workbench";

export interface EnvironmentOptions {
  readonly target: Problem;
  readonly protocol: Protocol;
  readonly workbench: Workbench;
  /** Without one, the episode has no clock and its events no times. Each call still has its own limit. */
  readonly stopwatch?: Stopwatch;
  /** Ends whatever work is under way, and the episode with it. */
  readonly signal?: Signal;
  /** The stop event for a reason, where its cause is known better outside. */
  readonly explainStop?: (stop: StopEvent) => StopEvent;
  readonly onChange?: () => void;
}

/** Writing a prompt and judging an answer are our own work, and off the episode's clock. */
const OWN_SECONDS = 30;

/**
 * One episode under the rules. `reset` and `step` each return when the player is to move or the episode is over.
 * Everything that plays an episode does it through this class.
 */
export class Environment implements Position {
  readonly target: Problem;
  readonly protocol: Protocol;
  events: readonly EpisodeEvent[] = [];

  constructor(private readonly options: EnvironmentOptions) {
    this.target = options.target;
    this.protocol = protocolFor(options.target.task, options.protocol);
  }

  get isOver(): boolean {
    return this.events.at(-1)?.kind === "stop";
  }

  get position(): Position {
    return { target: this.target, protocol: this.protocol, events: this.events };
  }

  /** Starts from the opening message, or goes on from logged events; see `forkPrefix`. */
  async reset(prefix: readonly EpisodeEvent[] = []): Promise<void> {
    const { workbench } = this.options;
    const prompt = await this.work(OWN_SECONDS, (limits) => workbench.prompt(this.target, this.protocol, limits));
    if (prompt.kind !== "done") return this.stop("fault", prompt.message);
    this.events = startingEvents(prefix, openingMessage(prompt.value, this.protocol), this.protocol);
    this.record();
    await this.respond();
  }

  /** Requires that the episode is not over. */
  async step(reply: Reply): Promise<void> {
    this.recordReply(reply);
    await this.respond();
  }

  /** Ends the episode from outside the rules, keeping what had arrived of a reply. */
  stop(reason: StopReason, detail?: string, partial?: Reply): void {
    if (partial !== undefined && (partial.text !== "" || partial.reasoning || partial.calls.length > 0)) {
      this.recordReply({ ...partial, cutOff: true });
    }
    const event: StopEvent = { kind: "stop", reason, ...(detail !== undefined && { detail }) };
    this.record(this.options.explainStop?.(event) ?? event);
  }

  private async respond(): Promise<void> {
    while (!this.isOver) {
      const step = nextStep(this);
      // An answer that arrived in time stands, though the clock may have run out since.
      if (step.kind === "stop") this.stop(step.reason);
      else if (this.options.signal?.aborted || this.secondsLeft() <= 0)
        this.stop(step.kind === "judge" ? "answered" : "stopped");
      else if (step.kind === "turn") return;
      else if (step.kind === "say") this.record({ kind: "message", role: "user", text: step.text });
      else if (step.kind === "refuse") this.observe(step.index, toolError(step.message));
      else if (step.kind === "run") await this.runCall(step);
      else await this.judge(step);
    }
  }

  private async runCall({ index, call }: Step & { kind: "run" }): Promise<void> {
    const { callSeconds } = this.protocol;
    const seconds = Math.min(callSeconds, this.secondsLeft());
    const work = await this.work(seconds, (limits) => this.options.workbench.runTool(call, limits));
    this.options.stopwatch?.charge(work.milliseconds);
    if (work.kind === "done") this.observe(index, work.value);
    else if (work.kind === "unavailable") this.stop("fault", work.message);
    else if (work.kind === "timeout" && seconds < callSeconds) this.stop("time");
    else this.observe(index, toolError(work.message));
  }

  private async judge({ reply, attemptsLeft }: Step & { kind: "judge" }): Promise<void> {
    const work = await this.work(OWN_SECONDS, (limits) => this.options.workbench.feedback(this.target, reply, limits));
    if (work.kind === "unavailable") return this.stop("fault", work.message);
    const feedback = work.kind === "done" ? work.value : "It is too large to check.";
    if (feedback === null) return this.stop("answered");
    this.record({ kind: "message", role: "user", text: rejection(feedback, attemptsLeft) });
  }

  private work<T>(seconds: number, run: (limits: WorkLimits) => Promise<Work<T>>): Promise<Work<T>> {
    const { stopwatch, signal } = this.options;
    const start = (): Promise<Work<T>> => run({ seconds, signal });
    return stopwatch === undefined ? start() : stopwatch.offClock(start);
  }

  private secondsLeft(): number {
    return this.options.stopwatch?.secondsLeft() ?? Infinity;
  }

  private observe(call: number, result: ToolResult): void {
    this.record({ kind: "observation", call, text: JSON.stringify(result) });
  }

  private recordReply({ calls, ...turn }: Reply): void {
    this.record({ kind: "turn", ...turn }, ...calls.map((call): EpisodeEvent => ({ kind: "call", ...call })));
  }

  private record(...events: readonly EpisodeEvent[]): void {
    const { stopwatch, onChange } = this.options;
    const at = stopwatch && Math.round(stopwatch.milliseconds());
    this.events = [...this.events, ...(at === undefined ? events : events.map((event) => ({ ...event, at })))];
    onChange?.();
  }
}
