import { GREEK } from "../syntax/names";
import { anyOf } from "./any-of";

interface Extent {
  start: number;
  end: number;
}

/** A formula, and where it lies in the prose. */
export interface Stretch extends Readonly<Extent> {
  readonly text: string;
}

/** A nonconstant sum of squares has degree two or more, so its text has a name, and a power or a product. */
export function looksNonlinear(text: string): boolean {
  return /[\w)\]}]\s*(?:(?:\*|\^)\*?\s*[\w({]|[²³⁴⁶⁸])/.test(text) && /[A-Za-z]/.test(text);
}

/** Prose longer than this is not searched. */
const MOST_CHARACTERS = 1_000_000;

/** What can belong to a formula in any notation, so that `2x^2 + 0.5y²` is seen whole and never read in part. */
const ATOM = /\\[A-Za-z]+|\d+(?:\.\d+|(?:,\d{3})+)|\w+|[-+*/^(){}\p{No}\p{Script=Greek}−–·×√]/gu;

/** Marks that end a formula, though they may look like a part of one. */
const LAYOUT = anyOf(
  [
    // Markdown's bold, opening and closing. A power has an operand before it and an exponent after.
    /(?<![\w)\]}*]|(?:\b[A-Za-z]|[\d)]) )\*\*(?=[\w(-])/,
    /(?<=:)\*\*|(?<=\S)\*\*(?![\w(-]| [\d(])/,
    // A list's bullet or number.
    /^ {0,8}(?:\* |- (?=[A-Za-z]{2,}\b|[A-Za-z] [A-Za-z])|\d{1,3}[.)] )/,
    /\\[gl]eq?\b|(?<!\\)\\[[\]()]/,
    /\n[ \t\r]{0,80}\n/,
  ],
  "gm",
);

const SHORT_WORDS =
  /^(?:a[mnst]|b[ey]|do|i[fnst]|no|o[fnr]|so|to|up|we|and|are|can|for|has|let|not|now|say|the|use|was|you)$/;

/** The strict expressions of a text, for finding a certificate that was written out along the way. */
export function expressionsIn(prose: string): string[] {
  return formulasIn(prose)
    .map(({ text }) => text)
    .filter(looksNonlinear);
}

export function formulasIn(prose: string): Stretch[] {
  if (prose.length > MOST_CHARACTERS) return [];
  const text = prose.replace(LAYOUT, (mark) => "\0".repeat(mark.length)).replace(/(?<!\\)\\[,;:! ](?!\s*\n)/g, "  ");
  // xy is a product where x and y are variables.
  const letters = (text.match(/(?<![A-Za-z\\])[a-z]{1,3}(?= ?(?:\*|\^|\p{No}))|(?<=[\d*])[a-z]{1,3}\b/gu) ?? [])
    .filter((atom) => !SHORT_WORDS.test(atom))
    .join("");
  const isProduct = (atom: string, start: number): boolean =>
    atom.length <= 4 &&
    !SHORT_WORDS.test(atom) &&
    ([...atom].every((letter) => letters.includes(letter)) ||
      (/^(?:[u-z]+|[a-d]+)$/.test(atom) &&
        (/ [-+] (?:\d+ )?$/.test(text.slice(Math.max(0, start - 12), start)) ||
          /^ [-+] /.test(text.slice(start + atom.length, start + atom.length + 3)))));
  const powered = new Set(text.match(/\b[A-Za-z]\w{1,30}(?= ?(?:\*\*|\^) ?\d)/g));
  const isWord = (atom: string, start: number): boolean =>
    /^[A-Za-z]{2,}$/.test(atom) &&
    !powered.has(atom) &&
    !isProduct(atom, start) &&
    !GREEK.has(atom) &&
    !/[*^]/.test(text.charAt(start - 1)) &&
    !/[*^(]/.test(text.charAt(start + atom.length));

  const extents: Extent[] = [];
  let current: Extent | undefined;
  for (const { 0: atom, index: start } of text.matchAll(ATOM)) {
    const gap = current === undefined ? "" : text.slice(current.end, start);
    if (current !== undefined && (/\S/.test(gap) || (gap.includes("\n") && !carriesOver(text, current, atom)))) {
      current = undefined;
    }
    if (isWord(atom, start)) current = undefined;
    else if (current === undefined) {
      current = { start, end: start + atom.length };
      extents.push(current);
    } else current.end = start + atom.length;
  }
  return extents.map((extent) => trimmed(prose, extent));
}

/** An operator carries a formula over a line break, but "Variables: x" is no formula for a next line's minus to go on. */
function carriesOver(text: string, { start, end }: Extent, next: string): boolean {
  const tail = text.slice(Math.max(start, end - 200), end);
  return /[-+*/^(]$/.test(tail) || (/[-+*/)]/.test(next) && /[-+*/^]/.test(tail));
}

/** What a sentence lends a formula: its name before it, or "a" or the start of an aside after it. */
const LENT_BEFORE = /^[fpP] (?=[\w(])/;
const LENT_AFTER = /(?<=[\w)]) (?:a|I|\([\w ]{0,5}\)?)$/;

function trimmed(text: string, { start, end }: Extent): Stretch {
  start += LENT_BEFORE.exec(text.slice(start, end))?.[0].length ?? 0;
  end -= LENT_AFTER.exec(text.slice(start, end))?.[0].length ?? 0;
  // A formula inside an aside may touch one of the aside's brackets.
  const formula = text.slice(start, end);
  const unclosed = formula.split("(").length - formula.split(")").length;
  if (unclosed === 1 && formula.startsWith("(")) start++;
  if (unclosed === -1 && formula.endsWith(")")) end--;
  else if (unclosed === -1) start += /^\w?\)\s+/.exec(formula)?.[0].length ?? 0;
  return { start, end, text: text.slice(start, end) };
}
