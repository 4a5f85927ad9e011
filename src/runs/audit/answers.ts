import { isLiteralObject, type Literal, readLiteralAt, readObject } from "../../chat/literal";
import { saidIn } from "../../chat/reasoning";
import type { CallEvent, Episode } from "../../episode/episode";
import { isToolName } from "../../harness/tool-schemas";
import { endOfExamples } from "../../logs/target/turns";
import { type Answer, findAnswer } from "../../tasks/answer";
import { type Terminal, terminalIn } from "../../tasks/terminal";

/** An answer that the player gave, with the rest of its turn. */
export interface GivenAnswer {
  readonly step: number;
  readonly payload: string;
  readonly prose: string;
  /** What the payload is as an answer to the SOS task. */
  readonly terminal: Terminal;
}

/** Braces tried, from the end of a turn, as the start of a bare object. */
const MOST_BRACES = 30;

/** A tool that only gives the player room to reason. */
const SCRATCHPAD = /think|scratch/i;

/** The last one is final. A log from another harness may also give its object bare, fenced or as a call's arguments. */
export function answersIn({ events, protocol, target }: Episode): GivenAnswer[] {
  const isImported = protocol === undefined && (target === null || target.task === "sos");
  const lastCall = events.findLastIndex((event) => event.kind === "call" && isToolName(event.name));
  const start = isImported && target?.task === "sos" ? endOfExamples(events, target.problem.polynomial) : 0;
  return events.flatMap((event, step) => {
    if (step < start) return [];
    let found: Pick<GivenAnswer, "payload" | "prose"> | undefined;
    if (event.kind === "turn") found = answerInText(saidIn(event), isImported && step > lastCall);
    else if (event.kind === "call" && isImported) found = answerInCall(event);
    if (found === undefined) return [];
    const terminal = terminalIn(found.payload);
    // A player that goes on working after "<<<…>>>" was quoting the format, not answering.
    return isImported && terminal.kind !== "object" && step < lastCall ? [] : [{ step, ...found, terminal }];
  });
}

function answerInText(text: string, mayBeBare: boolean): Pick<GivenAnswer, "payload" | "prose"> | undefined {
  const answer = findAnswer(text) ?? (mayBeBare ? bareObject(text) : undefined);
  if (answer === undefined) return undefined;
  const before = text.slice(0, answer.start).replace(/```\w{0,10}\s{0,4}$/, "");
  const after = text.slice(answer.end).replace(/^\s*```/, "");
  return { payload: answer.payload, prose: `${before.trim()}\n${after.trim()}`.trim() };
}

function answerInCall({ name, arguments: given }: CallEvent): Pick<GivenAnswer, "payload" | "prose"> | undefined {
  if (isToolName(name) || SCRATCHPAD.test(name)) return undefined;
  const inFields = Object.values(readObject(given) ?? {}).filter((value) => typeof value === "string");
  const answer = bareObject(given) ?? inFields.map(bareObject).find(Boolean);
  return answer && { payload: answer.payload, prose: "" };
}

function bareObject(text: string): Answer | undefined {
  let start = Math.max(text.lastIndexOf("SOSPolynomial"), text.lastIndexOf("is_sos"));
  for (let tried = 0; start > 0 && tried < MOST_BRACES; tried++) {
    start = text.lastIndexOf("{", start - 1);
    if (start < 0) break;
    const reading = readLiteralAt(text, start);
    if (reading.ok && isTerminalObject(reading.value)) {
      return { payload: text.slice(start, reading.end), start, end: reading.end };
    }
  }
  return undefined;
}

function isTerminalObject(value: Literal): boolean {
  return isLiteralObject(value) && ("SOSPolynomial" in value || "is_sos" in value);
}
