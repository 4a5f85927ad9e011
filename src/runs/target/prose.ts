import { GREEK } from "../../syntax/names";
import { parseStrict } from "../../syntax/strict";

export type ProseTarget =
  | { readonly kind: "found"; readonly polynomial: string }
  /** What reads as strict is only a part of the formula, or there are several to choose from. */
  | { readonly kind: "doubtful" | "none" };

/** A nonconstant sum of squares has degree two or more, so its text has a name, and a power or a product. */
export function looksNonlinear(text: string): boolean {
  return /[\w)]\s*(?:\*|\^)\*?\s*[\w(]/.test(text) && /[A-Za-z]/.test(text);
}

export function isStrictTarget(text: string): boolean {
  return looksNonlinear(text) && parseStrict(text).ok;
}

/** Prose longer than this is not searched. */
const MOST_CHARACTERS = 1_000_000;

/** What can belong to a formula in any notation, so that `2x^2 + 0.5y²` is seen whole and never read in part. */
const ATOM = /\\[A-Za-z]+|\d+(?:\.\d+|(?:,\d{3})+)|\w+|[-+*/^(){}\p{No}\p{Script=Greek}−–·×√]/gu;

/** Marks that end a formula, though they may look like a part of one. */
const LAYOUT = new RegExp(
  [
    // Markdown's bold, opening and closing. A power has an operand before it and an exponent after.
    /(?<![\w)\]}*]|(?:\b[A-Za-z]|[\d)]) )\*\*(?=[\w(-])/,
    /(?<=:)\*\*|(?<=\S)\*\*(?![\w(-]| [\d(])/,
    // A list's bullet or number.
    /^ {0,8}(?:\* |- (?=[A-Za-z]{2,}\b|[A-Za-z] [A-Za-z])|\d{1,3}[.)] )/,
    /\\[gl]eq?\b/,
    /\n[ \t\r]{0,80}\n/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "gm",
);

const LABEL =
  /(?:^|\n)\W{0,6}(?:(?:target|input) )?(?:polynomial|target)[^\w\n]{0,4}[:=][^\w(-]{0,12}(?:\w(?:\([\w, ]*\))? ?= ?)?$/i;

interface Stretch {
  start: number;
  end: number;
}

/** The formula after a "Polynomial:" label if there is one, else the longest. It must be strict from end to end. */
export function targetInProse(prose: string): ProseTarget {
  const textOf = ({ start, end }: Stretch): string => prose.slice(start, end);
  const stretches = formulasIn(prose);
  const formulas = stretches.filter((stretch) => /[*^\p{No}]/u.test(textOf(stretch)));
  const isLabelled = ({ start }: Stretch): boolean => LABEL.test(prose.slice(Math.max(0, start - 80), start));
  const labelled = formulas.filter(isLabelled);
  // After "Polynomial: 5", the longest formula is only an example.
  const endsLine = ({ end }: Stretch): boolean => /^\.? *(?:\r?\n|$)/.test(prose.slice(end, end + 8));
  const isPlainTarget = (each: Stretch): boolean => /[-+\d]/.test(textOf(each)) && endsLine(each) && isLabelled(each);
  if (labelled.length === 0 && stretches.some(isPlainTarget)) return { kind: "doubtful" };
  if (new Set(labelled.map(textOf)).size > 1) return { kind: "doubtful" };
  const [chosen] = labelled.length > 0 ? labelled : formulas.sort((a, b) => b.end - b.start - (a.end - a.start));
  if (chosen === undefined) return { kind: "none" };
  const polynomial = textOf(chosen);
  // A dash and a space at the start may be a bullet or a minus.
  const isWhole = isStrictTarget(polynomial) && !polynomial.startsWith("- ") && !isOneSide(prose, chosen);
  return isWhole && !goesOn(prose, stretches, chosen) ? { kind: "found", polynomial } : { kind: "doubtful" };
}

/** Marks that may lie inside a formula: a continued line, LaTeX's alignment, an odd dash or operator, an unseen one. */
const JOINT = /^[\s\\&\p{Pd}\p{Cf}⋅∗∙÷±＋]{1,40}$/u;

/** Whether the formula is a part of a longer one, which a mark outside the strict dialect has cut in two. */
function goesOn(prose: string, stretches: readonly Stretch[], chosen: Stretch): boolean {
  const areJoined = (left?: Stretch, right?: Stretch): boolean => {
    if (left === undefined || right === undefined) return false;
    const gap = prose.slice(left.end, right.start);
    const [before, after] = [prose.slice(left.start, left.end), prose.slice(right.start, right.end)];
    if (!JOINT.test(gap) || !/[-+*^]/.test(before) || /^[aAI]$|^\W*$|^[({]$/.test(after)) return false;
    // Across a line break only a sign joins, and across a blank line only the sign of a term.
    if (!gap.includes("\n")) return /\S/.test(gap) && !/^\s*\\$/.test(gap);
    return /^[-+]/.test(after) && (/\S/.test(gap) || looksNonlinear(after));
  };
  const at = stretches.indexOf(chosen);
  const isIndexed = /^\[\w{1,8}\]/.test(prose.slice(chosen.end, chosen.end + 10));
  return isIndexed || areJoined(stretches[at - 1], chosen) || areJoined(chosen, stretches[at + 1]);
}

/** The strict expressions of a text, for finding a certificate that was written out along the way. */
export function expressionsIn(prose: string): string[] {
  return formulasIn(prose)
    .map(({ start, end }) => prose.slice(start, end))
    .filter(looksNonlinear);
}

function formulasIn(prose: string): Stretch[] {
  if (prose.length > MOST_CHARACTERS) return [];
  const text = prose.replace(LAYOUT, (mark) => "\0".repeat(mark.length));
  const powered = new Set(text.match(/\b[A-Za-z]\w{1,30}(?= ?(?:\*\*|\^) ?\d)/g));
  const isWord = (atom: string, start: number): boolean =>
    /^[A-Za-z]{2,}$/.test(atom) &&
    !powered.has(atom) &&
    !GREEK.has(atom) &&
    !/[*^]/.test(text.charAt(start - 1)) &&
    !/[*^(]/.test(text.charAt(start + atom.length));

  const stretches: Stretch[] = [];
  let current: Stretch | undefined;
  for (const { 0: atom, index: start } of text.matchAll(ATOM)) {
    const gap = current === undefined ? "" : text.slice(current.end, start);
    if (current !== undefined && (/\S/.test(gap) || (gap.includes("\n") && !carriesOver(text, current, atom)))) {
      current = undefined;
    }
    if (isWord(atom, start)) current = undefined;
    else if (current === undefined) {
      current = { start, end: start + atom.length };
      stretches.push(current);
    } else current.end = start + atom.length;
  }
  return stretches.map((stretch) => trimmed(text, stretch));
}

/** An operator carries a formula over a line break, but "Variables: x" is no formula for a next line's minus to go on. */
function carriesOver(text: string, { start, end }: Stretch, next: string): boolean {
  const tail = text.slice(Math.max(start, end - 200), end);
  return /[-+*/^(]$/.test(tail) || (/[-+*/)]/.test(next) && /[-+*/^]/.test(tail));
}

/** What a sentence lends a formula: its name before it, or "a" or the start of an aside after it. */
const LENT_BEFORE = /^[fpP] (?=[\w(])/;
const LENT_AFTER = /(?<=[\w)]) (?:a|I|\([\w ]{0,5}\)?)$/;

function trimmed(text: string, { start, end }: Stretch): Stretch {
  start += LENT_BEFORE.exec(text.slice(start, end))?.[0].length ?? 0;
  end -= LENT_AFTER.exec(text.slice(start, end))?.[0].length ?? 0;
  // A formula inside an aside may touch one of the aside's brackets.
  const formula = text.slice(start, end);
  const unclosed = formula.split("(").length - formula.split(")").length;
  if (unclosed === 1 && formula.startsWith("(")) start++;
  if (unclosed === -1 && formula.endsWith(")")) end--;
  else if (unclosed === -1) start += /^\w?\)\s+/.exec(formula)?.[0].length ?? 0;
  return { start, end };
}

/** In L ≥ R the target is L − R, so one side alone is right only when the other is zero. */
function isOneSide(prose: string, { start, end }: Stretch): boolean {
  const plain = (text: string): string => text.replace(/\\geq?|>=/g, "≥").replace(/\\leq?|<=/g, "≤");
  const before = plain(prose.slice(Math.max(0, start - 12), start));
  const after = plain(prose.slice(end, end + 12));
  if (/(?:[≤≥]| [<>])\s*$/.test(before)) return !/(?<![\w.])0\s*[<≤]\s*$/.test(before);
  return /^\s*(?:[≤≥]|[<>] )/.test(after) && !/^\s*[>≥]\s*0(?!\w|\.\d| ?[-+*/])/.test(after);
}
