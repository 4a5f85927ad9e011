import { parseStrict } from "../../syntax/strict/read";
import { anyOf } from "../any-of";
import { formulasIn, looksNonlinear, type Stretch } from "./formulas";

export type ProseTarget =
  | { readonly kind: "found"; readonly polynomial: string }
  /** What reads as strict is only a part of the formula, or there are several to choose from. */
  | { readonly kind: "doubtful" | "none" };

export function isStrictTarget(text: string): boolean {
  return looksNonlinear(text) && parseStrict(text).ok;
}

const LABEL =
  /(?:^|\n)\W{0,6}(?:(?:target|input) )?(?:polynomial|target)[^\w\n]{0,4}[:=][^\w(-]{0,12}(?:\w(?:\([\w, ]*\))? ?= ?)?$/i;

/** The formula after a "Polynomial:" label if there is one, else the longest that is no example. It must be whole and strict. */
export function targetInProse(prose: string): ProseTarget {
  const stretches = formulasIn(prose);
  const formulas = stretches.filter(({ text }) => /[*^\p{No}]/u.test(text));
  const isLabelled = ({ start }: Stretch): boolean => LABEL.test(prose.slice(Math.max(0, start - 80), start));
  const labelled = formulas.filter(isLabelled);
  // After "Polynomial: 5", the longest formula is only an example.
  const endsLine = ({ end }: Stretch): boolean => /^\.? *(?:\r?\n|$)/.test(prose.slice(end, end + 8));
  const isPlainTarget = (each: Stretch): boolean => /[-+\d]/.test(each.text) && endsLine(each) && isLabelled(each);
  if (labelled.length === 0 && stretches.some(isPlainTarget)) return { kind: "doubtful" };
  if (new Set(labelled.map(({ text }) => text)).size > 1) return { kind: "doubtful" };
  if (formulas.length === 0) return { kind: "none" };
  const chosen = labelled[0] ?? longestPosed(prose, formulas);
  if (chosen === undefined) return { kind: "doubtful" };
  const polynomial = chosen.text;
  // A dash and a space at the start may be a bullet or a minus.
  const isWhole = isStrictTarget(polynomial) && !polynomial.startsWith("- ") && !isOneSide(prose, chosen);
  const isPart = goesOn(prose, stretches, chosen) || isOperand(prose, chosen);
  return isWhole && !isPart ? { kind: "found", polynomial } : { kind: "doubtful" };
}

/** What introduces an example, up to the formula: a heading, words in the same sentence, or the answer's own marks. */
const EXAMPLE = anyOf(
  [
    /\bexamples?(?: \d+)?\W{0,2}[:.][^.?]{0,40}$/,
    /\b(?:e\.g\.?|for (?:example|instance))[^.?;)\n]{0,40}$/,
    /\b(?:like(?: this)?|such as|as in|the form|format)\W{0,8}$/,
    /(?:SOSPolynomial\W{1,8}|<<<\s?)$/,
  ],
  "i",
);

const EXAMPLE_END = /[.?;:)>\n]|\bnow\b/i;

/** c_1*p_1**2 + c_2*p_2**2 */
const TEMPLATE = /^(?:[a-z]_?[1-9ijk] ?\* ?\(?[a-z]_?[1-9ijk]\)? ?(?:\*\*|\^) ?2(?: ?\+ ?|$))+$/;

/** An example that outgrows the problem would verify a player that copies it. Past one, only a sole formula is sure. */
function longestPosed(prose: string, formulas: readonly Stretch[]): Stretch | undefined {
  const posed: Stretch[] = [];
  let [end, isExample] = [0, false];
  for (const formula of formulas) {
    const gap = prose.slice(Math.max(end, formula.start - 60), formula.start);
    isExample = (isExample && formula.start - end <= 60 && !EXAMPLE_END.test(gap)) || EXAMPLE.test(gap);
    if (!isExample && !TEMPLATE.test(formula.text)) posed.push(formula);
    end = formula.end;
  }
  const longest = formulas.reduce((a, b) => (b.text.length > a.text.length ? b : a));
  if (posed.includes(longest)) return longest;
  const rest = posed.filter(({ text }) => looksNonlinear(text));
  return new Set(rest.map(({ text }) => text)).size === 1 ? rest[0] : undefined;
}

/** Whether the problem is made of the formula and more: by words, by square brackets, or by its name, as in f - 1. */
function isOperand(prose: string, { start, end }: Stretch): boolean {
  const [before, after] = [prose.slice(Math.max(0, start - 24), start), prose.slice(end, end + 24)];
  if (/^ (?:minus|plus|times|squared|divided by)\b|^ ?(?:\.{3}|…) ?[-+]|^ ?\] ?[-+*/^]/.test(after)) return true;
  if (/\b(?:minus|plus|times) $|[-+*/] ?\[ ?$/.test(before)) return true;
  const name = /\b([A-Za-z])(?:\([\w, ]*\))? ?:?= ?$/.exec(before)?.[1];
  const asked = `\\b(?:[Ww]rite|[Ee]xpress|[Cc]ertify|Is|(?:[Ss]how|[Pp]rove) that) \\W?${name}(?:\\([\\w, ]*\\))? ?[-+*]`;
  return name !== undefined && new RegExp(asked).test(prose);
}

/** Marks that may lie inside a formula: a continued line, LaTeX's alignment, an odd dash or operator, an unseen one. */
const JOINT = /^[\s\\&\p{Pd}\p{Cf}⋅∗∙÷±＋]{1,40}$/u;

/** Whether the formula is a part of a longer one, which a mark outside the strict dialect has cut in two. */
function goesOn(prose: string, stretches: readonly Stretch[], chosen: Stretch): boolean {
  const areJoined = (left?: Stretch, right?: Stretch): boolean => {
    if (left === undefined || right === undefined) return false;
    const gap = prose.slice(left.end, right.start);
    const [before, after] = [left.text, right.text];
    if (!JOINT.test(gap) || !/[-+*^]/.test(before) || /^[aAI]$|^\W*$|^[({]$/.test(after)) return false;
    // Across a line break only a sign joins, and across a blank line only the sign of a term.
    if (!gap.includes("\n")) return /\S/.test(gap) && !/^\s*\\$/.test(gap);
    return /^[-+]/.test(after) && (/\S/.test(gap) || looksNonlinear(after));
  };
  const at = stretches.indexOf(chosen);
  const isIndexed = /^\[\w{1,8}\]/.test(prose.slice(chosen.end, chosen.end + 10));
  return isIndexed || areJoined(stretches[at - 1], chosen) || areJoined(chosen, stretches[at + 1]);
}

/** In L ≥ R the target is L − R, so one side alone is right only when the other is zero. */
function isOneSide(prose: string, { start, end }: Stretch): boolean {
  const plain = (text: string): string => text.replace(/\\geq?|>=/g, "≥").replace(/\\leq?|<=/g, "≤");
  const before = plain(prose.slice(Math.max(0, start - 12), start));
  const after = plain(prose.slice(end, end + 12));
  if (/(?:[≤≥]| [<>])\s*$/.test(before)) return !/(?<![\w.])0\s*[<≤]\s*$/.test(before);
  return /^\s*(?:[≤≥]|[<>] )/.test(after) && !/^\s*[>≥]\s*0(?!\w|\.\d| ?[-+*/])/.test(after);
}
