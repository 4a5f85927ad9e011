import { type Literal, readLiteral, readLiteralAt } from "../../chat/literal";
import { CHATML_START } from "../formats/chatml";

/** A value of a piece, or why some of its text is none. `at` is its offset. */
export type Found = { readonly at: number } & ({ readonly value: Literal } | { readonly cause: string });

/** How a record opens: its brackets and its first key. */
const OPENING = /(?:\[\s*)?\{\s*["'][^"'\n]{1,60}["']\s*:/g;

/** Each try may read to the end of the text. */
const MOST_TRIES = 2000;

/**
 * Nearly always one. Files that were joined without a line break leave two on a line, and a torn record takes in those
 * after it. These open as it does, and `isRecord` tells them from its own inner objects.
 */
export function valuesIn(text: string, isRecord: (value: Literal) => boolean): Found[] {
  if (text === "") return [];
  if (!/^["'[{]/.test(text))
    return [text.includes(CHATML_START) ? { at: 0, value: text } : { at: 0, cause: "Not JSON." }];
  const whole = readLiteral(text);
  if (whole.ok) return [{ at: 0, value: whole.value }];

  const found: Found[] = [];
  let [at, tries] = [0, 0];
  while (at < text.length) {
    const reading = readLiteralAt(text, at);
    if (reading.ok) {
      found.push({ at, value: reading.value });
      at = afterSeparators(text, reading.end);
      continue;
    }
    const torn = at;
    const opening = firstOpening(text, torn);
    for (at = torn; opening !== undefined && tries++ < MOST_TRIES; ) {
      at = text.indexOf(opening, at + 1);
      const next = at < 0 ? undefined : readLiteralAt(text, at);
      if (next === undefined || (next.ok && isRecord(next.value))) break;
    }
    const isLast = at <= torn || tries > MOST_TRIES;
    const cause =
      reading.at >= text.length || !isLast
        ? "Cut short: it ends in the middle of a value."
        : `Unreadable at character ${reading.at - torn + 1}: ${reading.message}.`;
    found.push({ at: torn, cause });
    if (isLast) break;
  }
  return found;
}

function firstOpening(text: string, from: number): string | undefined {
  OPENING.lastIndex = from;
  return OPENING.exec(text)?.[0];
}

/** Past a comma, and past the brackets that close a list whose count was lost. */
function afterSeparators(text: string, from: number): number {
  let at = from;
  while (at < text.length && /[\s,\]}]/.test(text[at])) at++;
  return at;
}
