import { isLiteralObject, literalText, readLiteral } from "../../chat/literal";
import type { Marks } from "../../episode/budgets";
import type { CallEvent, Episode, ObservationEvent } from "../../episode/episode";
import type { Flag } from "../../episode/flags";
import { isToolName, parseCall, RESULT_FIELDS, repeatKey, type ToolCall } from "../../harness/tool-schemas";
import { parseStrict } from "../../syntax/strict/read";
import { faultByOwnRules } from "./own-rules";

/** What a log says that a call returned. `isBare` marks a result that was the whole text, and so may be any remark. */
export type Observed =
  | { readonly kind: "error"; readonly message: string }
  | { readonly kind: "result"; readonly text: string; readonly isBare: boolean }
  | { readonly kind: "other" };

export interface CheckedCall {
  readonly step: number;
  readonly event: CallEvent;
  /** Set when it is a schema-valid call of one of the four tools. */
  readonly call?: ToolCall;
  readonly observation?: { readonly step: number; readonly observed: Observed };
}

export interface CallAudit {
  readonly calls: readonly CheckedCall[];
  readonly flags: readonly Flag[];
}

/** Everything about the calls that can be told without expanding anything. A call that carries an answer is exempt. */
export function auditCalls(
  episode: Episode,
  { answerSteps, followsPaper }: Omit<Marks, "flags">,
  isFinished: boolean,
): CallAudit {
  const { events, protocol } = episode;
  const flags: Flag[] = [];
  const results = new Map<number, number>();
  for (const [step, event] of events.entries()) {
    if (event.kind === "observation" && event.call !== null) results.set(event.call, step);
    else if (event.kind === "observation")
      flags.push({ kind: "stray-result", step, message: "No call asked for this." });
    else if (event.kind === "turn" && event.reasoning?.includes("</tool_call>")) {
      flags.push({
        kind: "call-in-reasoning",
        step,
        message: "A call inside reasoning is not counted, and may never have run.",
      });
    }
  }

  const calls: CheckedCall[] = [];
  const firstOfKind = new Map<string, number>();
  for (const [step, event] of events.entries()) {
    if (event.kind !== "call") continue;
    if (answerSteps.includes(step)) {
      calls.push({ step, event });
      continue;
    }
    const resultStep = results.get(step);
    const observation =
      resultStep === undefined
        ? undefined
        : { step: resultStep, observed: readObservation(events[resultStep] as ObservationEvent, event.name) };
    const result = resultStep === undefined ? undefined : (events[resultStep] as ObservationEvent);
    const hasFailed = observation?.observed.kind === "error";
    // A log that never declares its tools may have more than the paper's, and shows them by answering.
    const isHeldToPaper =
      protocol !== undefined || (followsPaper && (isToolName(event.name) || hasFailed || result === undefined));
    const parsed = isHeldToPaper || isToolName(event.name) ? parseCall(event.name, event.arguments) : undefined;
    const byPaper =
      parsed?.kind === "invalid" &&
      (isHeldToPaper || (episode.tools === undefined && (hasFailed || result === undefined)));
    const fault = byPaper
      ? parsed.message
      : isHeldToPaper
        ? undefined
        : faultByOwnRules(event, result, hasFailed, episode.tools);
    const checked = { step, event, observation, call: parsed?.kind === "valid" ? parsed.call : undefined };
    calls.push(checked);

    const failure = failureOf(checked);
    if (observation === undefined && isCutOff(events, step)) {
      flags.push({ kind: "truncated-call", step, message: "The reply was cut off here, so this call is not judged." });
    } else if (protocol === undefined && observation === undefined && endsInside(events, step)) {
      flags.push({ kind: "truncated-call", step, message: "The log ends inside this call, so it is not judged." });
    } else if (fault !== undefined) flags.push({ kind: "invalid-call", step, message: fault });
    else if (failure !== undefined) flags.push({ kind: "execution-error", step, message: failure });
    else if (observation === undefined && isFinished) {
      flags.push({ kind: "unanswered-call", step, message: "The log has no result for this call." });
    }
    const key = repeatKey(event.name, event.arguments);
    const first = firstOfKind.get(key);
    if (first === undefined) firstOfKind.set(key, calls.length);
    else flags.push({ kind: "repeated-call", step, message: `The same as call ${first}.` });
  }
  return { calls, flags };
}

/** Whether the call is the last thing in a reply that was cut off. */
function isCutOff(events: Episode["events"], step: number): boolean {
  if (events[step + 1]?.kind === "call") return false;
  let turn = step;
  while (events[turn]?.kind === "call") turn--;
  const reply = events[turn];
  return reply?.kind === "turn" && reply.cutOff === true;
}

function endsInside(events: Episode["events"], step: number): boolean {
  const { arguments: given } = events[step] as CallEvent;
  const reading = events.slice(step + 1).every(({ kind }) => kind === "stop") ? readLiteral(given) : undefined;
  return reading?.ok === false && reading.at >= given.length;
}

function failureOf({ call, observation }: CheckedCall): string | undefined {
  if (observation?.observed.kind === "error") return `The tool failed: ${observation.observed.message.slice(0, 300)}`;
  const reading = observation === undefined && call !== undefined ? parseStrict(call.expression) : undefined;
  return reading?.ok === false ? `The expression does not parse. ${reading.refusal.message}` : undefined;
}

const ERROR_TEXT = /^\s*(?:error|traceback|exception|failed|invalid|\w{1,40}(?:Error|Exception))\b/i;

function readObservation({ text, failed }: ObservationEvent, tool: string): Observed {
  const reading = /^\s*["'{]/.test(text) ? readLiteral(text) : undefined;
  const value = reading?.ok ? reading.value : undefined;
  // A result that was turned into JSON twice.
  if (typeof value === "string") return readObservation({ kind: "observation", call: null, text: value, failed }, tool);
  if (!isLiteralObject(value)) {
    if (failed || ERROR_TEXT.test(text)) return { kind: "error", message: text };
    return isToolName(tool) && reading === undefined ? { kind: "result", text, isBare: true } : { kind: "other" };
  }
  if (failed || value.status === "error" || value.error || value.success === false) {
    const message = value.message ?? value.error;
    return { kind: "error", message: typeof message === "string" ? message : text };
  }
  const result = isToolName(tool) ? (value[RESULT_FIELDS[tool]] ?? value.result) : undefined;
  if (result === undefined || typeof result === "object") return { kind: "other" };
  return { kind: "result", text: typeof result === "string" ? result : literalText(result), isBare: false };
}
