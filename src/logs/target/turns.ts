import { readObject, toJson } from "../../chat/literal";
import type { EpisodeEvent, Json } from "../../episode/episode";
import { leavesOf } from "../metadata";
import { targetAmong } from "./fields";
import { type ProseTarget, targetInProse, wordBefore } from "./prose";

/** The system message that stands for turns which a log left out. */
export const MISSING_TURNS = "[Earlier turns are missing: this record continues another response.]";

const FEEDBACK =
  /residual|remainder|differ|expands|expanded|result|observation|incorrect|wrong|error|reject|again|hint|not (?:equal|match)|\bgot\b/i;

interface UserTurn {
  readonly step: number;
  readonly text: string;
}

/** The target in what the user says before the player's first turn, or after the last worked example. */
export function targetInOpening(events: readonly EpisodeEvent[]): ProseTarget {
  const [first, ...later] = afterExamples(events, userTurns(events));
  const isOpeningLost = events.some((event) => event.kind === "message" && event.text === MISSING_TURNS);
  if (first === undefined || isOpeningLost) return { kind: "none" };
  const found = targetInTurn(first.text);
  if (found.kind !== "found") return found;
  return later.some((turn) => posesAnother(events, turn, first.text, found.written)) ? { kind: "doubtful" } : found;
}

/** The step at which `polynomial` is posed after worked examples, or 0 when there are none. */
export function endOfExamples(events: readonly EpisodeEvent[], polynomial: string): number {
  const turns = userTurns(events);
  const [first, ...later] = afterExamples(events, turns);
  if (first === undefined || turns.length === 1 || turns[0].text.includes(polynomial)) return 0;
  if (first !== turns[0]) return first.step;
  const example = targetInTurn(first.text);
  const posed = later.find(({ text }) => text.includes(polynomial));
  if (example.kind !== "found" || posed === undefined) return 0;
  return posesAnother(events, posed, first.text, example.written) ? posed.step : 0;
}

/** A worked example is a problem and one reply, after which another problem comes in the very same words. */
function afterExamples(events: readonly EpisodeEvent[], turns: readonly UserTurn[]): readonly UserTurn[] {
  const wording = ({ text }: UserTurn): string[] => {
    const found = targetInTurn(text);
    return found.kind === "found" ? [text.replace(found.written, "").trim(), found.written] : [];
  };
  let start = 0;
  for (; start + 1 < turns.length && events[turns[start + 1].step - 2]?.kind === "message"; start++) {
    const [[words, formula], [nextWords, next]] = [wording(turns[start]), wording(turns[start + 1])];
    // The first may have the instructions above it, and the last the words that ask for the answer below it.
    const isAlike =
      nextWords?.length > 8 && (words?.endsWith(nextWords) || (words?.length > 8 && nextWords.startsWith(words)));
    if (!isAlike || formula === next) break;
  }
  return turns.slice(start);
}

/** User messages with nothing between them are one turn. */
function userTurns(events: readonly EpisodeEvent[]): UserTurn[] {
  const turns: UserTurn[] = [];
  let isOpen = false;
  for (const [step, event] of events.entries()) {
    const isUsers = event.kind === "message" && event.role === "user";
    if (isUsers) {
      const begun = isOpen ? turns.pop() : undefined;
      turns.push(begun ? { step: begun.step, text: `${begun.text}\n\n${event.text}` } : { step, text: event.text });
    }
    isOpen = isUsers;
  }
  return turns;
}

function targetInTurn(text: string): ProseTarget {
  const inField = targetAmong(leavesOf(toJson(readObject(text) ?? {}) as Record<string, Json>));
  return inField?.found ?? targetInProse(text);
}

/** After a worked example, the real problem follows its answer or comes in the same words. Feedback comes in others. */
function posesAnother(
  events: readonly EpisodeEvent[],
  { step, text }: UserTurn,
  first: string,
  polynomial: string,
): boolean {
  // A word that the first turn has too, as in "Give the result", marks no feedback.
  const word = FEEDBACK.exec(text)?.[0];
  if ((word !== undefined && !first.includes(word)) || text.includes(polynomial)) return false;
  const other = targetInTurn(text);
  if (other.kind !== "found") return false;
  const before = events[step - 1];
  if (before.kind === "turn" && before.text.includes("SOSPolynomial") && !before.text.includes(other.written))
    return true;
  return wordBefore(text, text.indexOf(other.written)) === wordBefore(first, first.indexOf(polynomial));
}
