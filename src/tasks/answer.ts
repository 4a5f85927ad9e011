import { readLiteralAt } from "../chat/literal";
import { saidIn, splitReasoning, trailsOff } from "../chat/reasoning";

const OPEN = "<<<";
const CLOSE = ">>>";

/** An object may quote the marks in a string. Only so many are read ahead for that, which keeps the scan linear. */
const MOST_OBJECTS_READ = 20;

/** Offsets of an answer with its marks. */
export interface Answer {
  readonly payload: string;
  readonly start: number;
  readonly end: number;
}

export function wrapAnswer(payload: string): string {
  return OPEN + payload + CLOSE;
}

/** What the last complete <<<…>>> outside reasoning holds, trimmed. */
export function lastAnswer(response: string): string | undefined {
  return response.includes(OPEN) ? findAnswer(splitReasoning(response).text)?.payload : undefined;
}

/** The same for a turn, which may have been cut off in its reasoning. */
export function answerOfTurn(turn: Parameters<typeof saidIn>[0]): string | undefined {
  return turn.text.includes(OPEN) ? findAnswer(saidIn(turn))?.payload : undefined;
}

/** By its finish reason. A reward function is seldom told that, and then the reply's own end has to show it. */
export function wasCutOff(response: string, finishReason: unknown): boolean {
  if (typeof finishReason === "string") return finishReason === "length";
  const end = response.lastIndexOf(CLOSE);
  return end >= 0 && trailsOff(response.slice(end));
}

/** The last complete <<<…>>> of a text that holds no reasoning. */
export function findAnswer(text: string): Answer | undefined {
  let answer: Answer | undefined;
  let objects = 0;
  for (let open = text.indexOf(OPEN); open >= 0; open = text.indexOf(OPEN, answer.end)) {
    let close = text.indexOf(CLOSE, open);
    if (close < 0) break;
    const hasMoreMarks = text.includes(CLOSE, close + 1) || text.includes(OPEN, open + 1);
    const quoting =
      hasMoreMarks && objects++ < MOST_OBJECTS_READ ? closeAfterObject(text, open + OPEN.length) : undefined;
    if (quoting === undefined) open = text.lastIndexOf(OPEN, close);
    else close = quoting;
    answer = { payload: text.slice(open + OPEN.length, close).trim(), start: open, end: close + CLOSE.length };
  }
  return answer;
}

function closeAfterObject(text: string, start: number): number | undefined {
  const reading = readLiteralAt(text, start);
  if (!reading.ok) return undefined;
  const close = text.indexOf(CLOSE, reading.end);
  return close >= 0 && text.slice(reading.end, close).trim() === "" ? close : undefined;
}
