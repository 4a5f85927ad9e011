import type { CallEvent, EpisodeEvent, StopReason, TurnEvent } from "../episode/episode";
import type { Protocol } from "../episode/protocol";
import { answerOfTurn } from "../tasks/answer";
import { isSearch, type TaskName } from "../tasks/problem";
import type { Position } from "./agent";
import { ASK_FOR_ANSWER, askForMove, invalidCallMessage, NO_CALLS_LEFT } from "./prompts";
import { parseCall, type ToolCall } from "./tool-schemas";

/** What the harness does next. */
export type Step =
  | { readonly kind: "turn" }
  | { readonly kind: "run"; readonly index: number; readonly call: ToolCall }
  | { readonly kind: "refuse"; readonly index: number; readonly message: string }
  | { readonly kind: "say"; readonly text: string }
  | { readonly kind: "judge"; readonly reply: string; readonly attemptsLeft: number }
  | { readonly kind: "stop"; readonly reason: StopReason };

/** A direct task is one turn with no tools, whatever the protocol for SOS problems says. */
export function protocolFor(task: TaskName, protocol: Protocol): Protocol {
  if (isSearch(task)) return protocol;
  return { ...protocol, name: "paper", tools: "none", attempts: 1, textTurns: 1 };
}

export function callsLeft({ protocol, events }: Pick<Position, "protocol" | "events">): number {
  return protocol.tools === "none" ? 0 : Math.max(0, protocol.calls - events.filter(isCall).length);
}

export function attemptsUsed(events: readonly EpisodeEvent[]): number {
  return events.filter(isAnswer).length;
}

/** The rules, as a function of the events alone: an episode can go on from any prefix, whoever played it. */
export function nextStep({ protocol, events }: Position): Step {
  if (events.at(-1)?.kind === "message") return { kind: "turn" };
  const at = events.findLastIndex(({ kind }) => kind === "turn");
  const turn = events[at] as TurnEvent | undefined;
  if (turn !== undefined && isAnswer(turn)) {
    const attemptsLeft = protocol.name === "feedback" ? protocol.attempts - attemptsUsed(events) : 0;
    return attemptsLeft > 0 ? { kind: "judge", reply: turn.text, attemptsLeft } : stop("answered");
  }
  const calls = [...events.keys()].filter((index) => index > at && isCall(events[index]));
  // A call that the token limit cut short is no mistake of form, so it earns no strike.
  if (turn?.cutOff && (calls.length === 0 || !isValid(events[calls[calls.length - 1]]))) return stop("cut-off");

  const hadCallsLeft = callsLeft({ protocol, events: events.slice(0, Math.max(at, 0)) }) > 0;
  if (!hadCallsLeft && (calls.length > 0 || events.some(isCall))) return stop("out-of-calls");
  if (calls.length === 0) {
    const idle = events.filter((event, step) => event.kind === "turn" && !isAnswer(event) && !isCall(events[step + 1]));
    return idle.length >= protocol.textTurns ? stop("out-of-turns") : { kind: "say", text: askForMove(hadCallsLeft) };
  }

  const index = calls.find((each) => !events.some((event) => event.kind === "observation" && event.call === each));
  const settled = events.slice(0, index).filter(isCall).slice(0, protocol.calls);
  if (settled.length - 1 - settled.findLastIndex(isValid) >= protocol.strikes) return stop("strikes");
  if (index === undefined) {
    return callsLeft({ protocol, events }) > 0 ? { kind: "turn" } : { kind: "say", text: ASK_FOR_ANSWER };
  }
  if (settled.length === protocol.calls) return { kind: "refuse", index, message: NO_CALLS_LEFT };
  const call = events[index] as CallEvent;
  const parsed = parseCall(call.name, call.arguments);
  if (parsed.kind === "valid") return { kind: "run", index, call: parsed.call };
  return { kind: "refuse", index, message: invalidCallMessage(call, parsed) };
}

function stop(reason: StopReason): Step {
  return { kind: "stop", reason };
}

function isAnswer(event: EpisodeEvent): boolean {
  return event.kind === "turn" && answerOfTurn(event) !== undefined;
}

function isCall(event: EpisodeEvent | undefined): boolean {
  return event?.kind === "call";
}

function isValid(event: EpisodeEvent): boolean {
  return event.kind === "call" && parseCall(event.name, event.arguments).kind === "valid";
}
