import { isLiteralObject, type Literal, readLiteral, readLiteralAt, readObject } from "../../chat/literal";
import { saidIn, trailsOff } from "../../chat/reasoning";
import type { CallEvent, Episode, TurnEvent } from "../../episode/episode";
import { isToolName } from "../../harness/tool-schemas";
import type { Equated } from "../../logs/answer/chain";
import type { Conventions } from "../../logs/answer/conventions";
import { answerField, type Marked } from "../../logs/answer/marks";
import { type Claim, claimOf } from "../../logs/answer/payload";
import { givesUp, ownAnswersIn, withdraws } from "../../logs/answer/reply";
import { type AnswerPlace, isAnswerPlace } from "../../logs/places";
import { endOfExamples } from "../../logs/target/turns";
import { type Answer, findAnswer } from "../../tasks/answer";
import { type Terminal, terminalIn } from "../../tasks/terminal";

/** An answer that the player gave, with the rest of its turn. */
export interface GivenAnswer extends Equated {
  readonly step: number;
  readonly place: AnswerPlace;
  readonly payload: string;
  readonly prose: string;
  /** What the payload is as an answer to the SOS task. */
  readonly terminal: Terminal;
  /** What the same turn gives in other places. */
  readonly rivals?: readonly Pick<GivenAnswer, "place" | "terminal">[];
}

/** Braces tried, from the end of a turn, as the start of a bare object. */
const MOST_BRACES = 30;

/** A tool that only gives the player room to reason. */
const SCRATCHPAD = /think|scratch/i;

/** A tool that takes the answer. One that checks or gets an answer does not. */
const SUBMISSION =
  /^(?:\w+?[_.])??(?:submit(?:_?(?:final_?)?(?:answer|solution|certificate|decomposition|result))?|(?:final|give|provide|return|report)_?(?:answer|result))$|^(?:answer|finish)$/i;

export function isSubmission(name: string): boolean {
  return !isToolName(name) && SUBMISSION.test(name) && !/check|verify|get|show|reveal/i.test(name);
}

/** The last one is final. An episode that was played here, or a direct task's, has its answer in <<<…>>> alone. */
export function answersIn(episode: Episode, conventions: Conventions): GivenAnswer[] {
  const { events, protocol, target } = episode;
  if (protocol !== undefined || (target !== null && target.task !== "sos")) {
    return events.flatMap((event, step) => {
      const text = event.kind === "turn" ? saidIn(event) : "";
      const answer = findAnswer(text);
      return answer ? [{ step, ...inTurn(text, answer), place: "marks", terminal: terminalIn(answer.payload) }] : [];
    });
  }
  const start = target === null ? 0 : endOfExamples(events, target.problem.polynomial);
  const lastWork = events.findLastIndex(
    (event) => event.kind === "call" && !isSubmission(event.name) && !SCRATCHPAD.test(event.name),
  );
  const picked = isAnswerPlace(episode.answerPlace ?? "") ? (episode.answerPlace as AnswerPlace) : undefined;
  const isPaperOnly = picked === undefined && (conventions.asksTerminal || target === null);
  const variables = isPaperOnly ? [] : [...new Set(target?.problem.polynomial.match(/[A-Za-z]\w*/g))];
  const search: Search = { conventions, picked, variables };

  const answers: GivenAnswer[] = [];
  for (const [step, event] of events.entries()) {
    if (step < start) continue;
    if (event.kind === "call" && (picked ?? "call") === "call") {
      const answer = answerInCall(event, search, isPaperOnly);
      if (answer === undefined) continue;
      // The turn that makes the call may give an answer too, but the harness takes the call's.
      const spoken =
        answers.at(-1)?.step === events.findLastIndex(({ kind }, i) => kind === "turn" && i < step)
          ? answers.splice(-1)
          : [];
      answers.push({ step, ...answer, rivals: spoken });
    } else if (event.kind === "turn") {
      const text = saidIn(event);
      const terminal = picked === undefined ? terminalInText(text, step > lastWork, isPaperOnly) : undefined;
      // A player that goes on working was trying a candidate or quoting the format, unless it claimed the paper's way.
      const answer = terminal ?? (step > lastWork && !isPaperOnly ? answerInText(event, text, search) : undefined);
      const last = answers.at(-1);
      if (
        answer === undefined ||
        (event.reasoning === undefined && text === event.text && trailsOff(text.slice(answer.end)))
      ) {
        if (last?.terminal.kind === "object" && !isPaperOnly && withdraws(text))
          answers.push({ ...last, step, prose: text, terminal: { ...last.terminal, claimsSuccess: false } });
      } else if (
        last?.place === "call" &&
        !events.slice(last.step, step).some(({ kind }) => kind === "message") &&
        last.step > lastWork
      ) {
        // What it says after submitting is only a report.
        answers[answers.length - 1] = { ...last, rivals: [...(last.rivals ?? []), answer] };
      } else answers.push({ step, ...answer });
    }
  }
  const last = answers.at(-1);
  return last !== undefined && last.step < lastWork && last.place === "call" && givesUpAtEnd(episode) ? [] : answers;
}

/** Whether the last turn says that the player found nothing. */
export function givesUpAtEnd({ events }: Episode): boolean {
  const turn = events.findLast((event) => event.kind === "turn");
  return turn !== undefined && givesUp(saidIn(turn));
}

interface Search {
  readonly conventions: Conventions;
  readonly picked: AnswerPlace | undefined;
  readonly variables: readonly string[];
}

type Found = Omit<GivenAnswer, "step">;

function inTurn(
  text: string,
  { payload, start, end }: Answer,
): Pick<GivenAnswer, "payload" | "prose"> & { end: number } {
  const before = text.slice(0, start).replace(/(?:```\w{0,10}|\$\$?|\\[[(])\s{0,4}$/, "");
  const after = text.slice(end).replace(/^\s*(?:```|\.?\s*(?:\$\$?|\\[\])])\.?)/, "");
  return { payload, prose: `${before.trim()}\n${after.trim()}`.trim(), end };
}

/** The paper's terminal object, in its marks, or bare after the last call. If it was asked for, marks can hold nothing else. */
function terminalInText(text: string, isAfterWork: boolean, isAsked: boolean): (Found & { end: number }) | undefined {
  const wrapped = findAnswer(text);
  const answer = wrapped ?? (isAfterWork ? bareObject(text) : undefined);
  if (answer === undefined || !(isAsked || /SOSPolynomial|is_sos|["']success["']/.test(answer.payload)))
    return undefined;
  const terminal = terminalIn(answer.payload);
  const isPapers = isAsked || wrapped !== undefined || answer.payload.includes("SOSPolynomial");
  if (!isPapers || (terminal.kind !== "object" && !isAfterWork)) return undefined;
  const { payload, prose, end } = inTurn(text, answer);
  return { payload, prose, end, place: wrapped ? "marks" : "json", terminal };
}

/** The last one in a place that the prompt asks for, or else the last of all. */
function answerInText(turn: TurnEvent, text: string, search: Search): (Found & { end: number }) | undefined {
  const found = ownAnswersIn(text, search.conventions, search.picked).filter(({ isOpen }) => !(isOpen && turn.cutOff));
  const lasts = [...new Map(found.map((each) => [each.place, each])).values()].sort((a, b) => a.end - b.end);
  const read = lasts.map((marked): Marked & Claim => ({ ...marked, ...claimIn(marked.payload, search) }));
  // "The answer is below" says nothing beside an answer that is there.
  const claims = read.filter(
    ({ terminal, payload }) => terminal.kind !== "object" || terminal.certificate !== "" || givesUp(payload),
  );
  const candidates =
    claims.length > 0 ? claims : read.filter(({ place }) => place !== "label" || search.conventions.places.has(place));
  const chosen = candidates.findLast(({ place }) => search.conventions.places.has(place)) ?? candidates.at(-1);
  if (chosen === undefined) return undefined;
  const { terminal, formula, beside } = chosen;
  return {
    ...inTurn(text, chosen),
    formula,
    beside,
    place: chosen.place,
    terminal:
      terminal.kind === "object" && withdraws(text.slice(chosen.end))
        ? { ...terminal, claimsSuccess: false }
        : terminal,
    rivals: candidates.filter((each) => each !== chosen),
  };
}

function claimIn(payload: string, { conventions, variables }: Search): Claim {
  if (payload.includes("SOSPolynomial")) return { terminal: terminalIn(payload.trim()) };
  return claimOf(payload, variables, conventions.asksStrict);
}

function answerInCall({ name, arguments: given }: CallEvent, search: Search, isPaperOnly: boolean): Found | undefined {
  if (isToolName(name) || SCRATCHPAD.test(name)) return undefined;
  const fields = readObject(given);
  const texts = Object.values(fields ?? {}).filter((value) => typeof value === "string");
  const object = bareObject(given) ?? texts.map(bareObject).find(Boolean);
  if (object?.payload.includes("SOSPolynomial") || (object && isPaperOnly)) {
    return { place: "call", payload: object.payload, prose: "", terminal: terminalIn(object.payload) };
  }
  // Arguments that are cut short were never submitted.
  if (!isSubmission(name) || isPaperOnly || (fields === undefined && given.trimStart().startsWith("{")))
    return undefined;
  const reading = readLiteral(given);
  const bare = reading.ok && typeof reading.value === "string" ? reading.value : given;
  const text =
    fields === undefined
      ? bare
      : (answerField(fields, search.conventions) ?? (texts.length === 1 ? texts[0] : undefined));
  if (text === undefined) return undefined;
  const { payload = text, beside } =
    ownAnswersIn(text, search.conventions).findLast(({ place }) => place !== "last-line") ?? {};
  return { place: "call", payload, prose: "", beside, ...claimIn(payload, search) };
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
