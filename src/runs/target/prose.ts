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
const ATOM = /\\[A-Za-z]+|\d+\.\d+|\w+|[-+*/^(){}\p{No}\p{Script=Greek}−–·×√]/gu;

/** Markdown's bold, a list's bullet or number, and a blank line: each ends a formula. */
const LAYOUT =
  /(?<![\w)*] ?)\*\*(?=[\w(-])|(?<=\S)\*\*(?! ?[\d(])|^ *(?:[-*] (?=[A-Za-z]{2,}\b|[A-Za-z] [A-Za-z])|\d+[.)] )|\n\s*\n/gm;

const LABEL =
  /(?:^|\n)\W{0,6}(?:(?:target|input) )?(?:polynomial|target)[^\w\n]{0,4}[:=][^\w(-]{0,12}(?:\w(?:\([\w, ]*\))? ?= ?)?$/i;

interface Stretch {
  start: number;
  end: number;
}

/** The formula after a "Polynomial:" label if there is one, else the longest. It must be strict from end to end. */
export function targetInProse(prose: string): ProseTarget {
  const formulas = formulasIn(prose).filter(({ start, end }) => /[*^\p{No}]/u.test(prose.slice(start, end)));
  const textOf = ({ start, end }: Stretch): string => prose.slice(start, end);
  const labelled = formulas.filter(({ start }) => LABEL.test(prose.slice(Math.max(0, start - 80), start)));
  if (new Set(labelled.map(textOf)).size > 1) return { kind: "doubtful" };
  const [chosen] = labelled.length > 0 ? labelled : formulas.sort((a, b) => b.end - b.start - (a.end - a.start));
  if (chosen === undefined) return { kind: "none" };
  const polynomial = textOf(chosen);
  const isWhole = isStrictTarget(polynomial) && !isOneSide(prose, chosen);
  return isWhole ? { kind: "found", polynomial } : { kind: "doubtful" };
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
    !GREEK_NAMES.has(atom) &&
    !/[*^]/.test(text.charAt(start - 1)) &&
    !/[*^(]/.test(text.charAt(start + atom.length));

  const stretches: Stretch[] = [];
  let current: Stretch | undefined;
  for (const { 0: atom, index: start } of text.matchAll(ATOM)) {
    const gap = current === undefined ? "" : text.slice(current.end, start);
    // A line break ends a formula unless an operator carries it over.
    const carries = current !== undefined && /[-+*/^(]/.test(text[current.end - 1]);
    if (/\S/.test(gap) || (gap.includes("\n") && !carries && !/[-+*/)]/.test(atom))) current = undefined;
    if (isWord(atom, start)) current = undefined;
    else if (current === undefined) {
      current = { start, end: start + atom.length };
      stretches.push(current);
    } else current.end = start + atom.length;
  }
  return stretches.map((stretch) => trimmed(text, stretch));
}

const GREEK_NAMES = new Set([...GREEK.keys(), ...GREEK.values()]);

/** Drops what the sentence lent the formula: the bracket of an aside, a name as in "polynomial f x**2", "a" after it. */
function trimmed(text: string, { start, end }: Stretch): Stretch {
  const formula = text.slice(start, end);
  const surplus = formula.split("(").length - formula.split(")").length;
  const head = surplus > 0 && !/\s\($/.test(formula) ? /^\(\s*/ : surplus < 0 ? /^\)\s*/ : /^$/;
  const tail =
    surplus > 0 ? /\s\($/ : surplus < 0 && !formula.startsWith(")") ? /\)$/ : /(?<=[\w)]) (?:a|I|\([\d a-z]{0,3}\))$/;
  const inner = {
    start: start + (head.exec(formula)?.[0].length ?? 0),
    end: end - (tail.exec(formula)?.[0].length ?? 0),
  };
  return inner.start < inner.end ? inner : { start, end };
}

/** In L ≥ R the target is L − R, so one side alone is right only when the other is zero. */
function isOneSide(prose: string, { start, end }: Stretch): boolean {
  const before = prose.slice(Math.max(0, start - 12), start);
  const after = prose.slice(end, end + 12);
  if (/(?:[<>]=|[≤≥]| [<>])\s*$/.test(before)) return !/(?<![\w.])0\s*(?:<=?|≤)\s*$/.test(before);
  return /^\s*(?:[<>]=|[≤≥]|[<>] )/.test(after) && !/^\s*(?:>=?|≥)\s*0(?!\w|\.\d| ?[-+*/])/.test(after);
}
