import { readObject, toJson } from "../../chat/literal";
import type { EpisodeEvent, Json } from "../../episode/episode";
import { leavesOf } from "../metadata";
import { targetAmong } from "./fields";
import { type ProseTarget, targetInProse } from "./prose";

/** The system message that stands for turns which a log left out. */
export const MISSING_TURNS = "[Earlier turns are missing: this record continues another response.]";

const FEEDBACK =
  /residual|remainder|differ|expands|expanded|result|observation|incorrect|wrong|error|reject|again|hint|not (?:equal|match)|\bgot\b/i;

interface UserTurn {
  readonly step: number;
  readonly text: string;
}

/** The target in what the user says before the player's first turn. */
export function targetInOpening(events: readonly EpisodeEvent[]): ProseTarget {
  const [first, ...later] = userTurns(events);
  const isOpeningLost = events.some((event) => event.kind === "message" && event.text === MISSING_TURNS);
  if (first === undefined || isOpeningLost) return { kind: "none" };
  const found = targetInTurn(first.text);
  if (found.kind !== "found") return found;
  return later.some((turn) => posesAnother(events, turn, first.text, found.polynomial)) ? { kind: "doubtful" } : found;
}

/** The step at which `polynomial` is posed after worked examples, or 0 when there are none. */
export function endOfExamples(events: readonly EpisodeEvent[], polynomial: string): number {
  const [first, ...later] = userTurns(events);
  if (later.length === 0 || first.text.includes(polynomial)) return 0;
  const example = targetInTurn(first.text);
  const posed = later.find(({ text }) => text.includes(polynomial));
  if (example.kind !== "found" || posed === undefined) return 0;
  return posesAnother(events, posed, first.text, example.polynomial) ? posed.step : 0;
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
  return inField ? { kind: "found", polynomial: String(inField.value) } : targetInProse(text);
}

/** After a worked example, the real problem follows its answer or comes in the same words. Feedback comes in others. */
function posesAnother(
  events: readonly EpisodeEvent[],
  { step, text }: UserTurn,
  first: string,
  polynomial: string,
): boolean {
  if (FEEDBACK.test(text) || text.includes(polynomial)) return false;
  const other = targetInTurn(text);
  if (other.kind !== "found") return false;
  const before = events[step - 1];
  if (before.kind === "turn" && before.text.includes("SOSPolynomial") && !before.text.includes(other.polynomial))
    return true;
  return wordBefore(text, other.polynomial) === wordBefore(first, polynomial);
}

function wordBefore(turn: string, formula: string): string {
  return (turn.slice(0, turn.indexOf(formula)).match(/[A-Za-z]{2,}/g) ?? []).at(-1)?.toLowerCase() ?? "";
}
