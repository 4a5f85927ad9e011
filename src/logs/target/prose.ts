import { strictSpelling } from "../../syntax/print/tree-text";
import { parseStrict } from "../../syntax/strict/read";
import { readTypedTarget } from "../../syntax/typed/formula";
import { conventionsOf } from "../answer/conventions";
import { markedIn } from "../answer/marks";
import { anyOf } from "../any-of";
import { formulasIn, looksNonlinear, type Stretch } from "../formulas";

export type ProseTarget =
  /** `polynomial` is in strict syntax, and `written` is as the prose has it. */
  | { readonly kind: "found"; readonly polynomial: string; readonly written: string }
  /** What can be read is only a part of the formula, or there are several to choose from. */
  | { readonly kind: "doubtful" | "none" };

/** An expanded polynomial as programs print it. It is strict, and knowing that is far cheaper than parsing it. */
const PRINTED = /^-?(?:(?:[1-9]\d*|[a-z](?:\*\*[1-9]\d?)?)(?:\*(?=[a-z])| [-+] (?=\w)|$))+$/;

/** A text that is one nonlinear polynomial, in strict syntax or as people type, as a target. */
export function targetWritten(written: string): ProseTarget {
  if (!looksNonlinear(written)) return { kind: "none" };
  if (written.length < 2000 && PRINTED.test(written)) return { kind: "found", polynomial: written, written };
  // Strict syntax takes xy for one variable, and beside x and y nobody means that.
  const names = new Set(/[A-Za-z]{2}/.test(written) ? written.match(/[A-Za-z]\w*/g) : []);
  const hasProduct = [...names].some(
    (name) => /^[A-Za-z]{2,}$/.test(name) && [...name].some((letter) => names.has(letter)),
  );
  const isStrict = parseStrict(written).ok;
  if (isStrict && !hasProduct) return { kind: "found", polynomial: written, written };
  // Prose would be read word by word as products, and an inequality as the difference of its sides.
  const isFormula =
    isStrict ||
    !/(?<![\\A-Za-z])(?!Rational)[A-Za-z]{5}|[<>≤≥]|\\[gl]e/.test(written.replace(/(?:≥|>=|\\geq?) ?0[\s$.]*$/, ""));
  const tree = isFormula ? readTypedTarget(written) : undefined;
  const polynomial = tree?.ok ? strictSpelling(tree.value) : undefined;
  if (polynomial !== undefined) return { kind: "found", polynomial, written };
  return isStrict ? { kind: "found", polynomial: written, written } : { kind: "doubtful" };
}

/** Where a prompt numbers or labels its questions, those before the last are worked examples. */
const QUESTION = /^\W{0,4}(?:Question|Problem|Q)(?: \d+)?\W{0,2}[:.]/gm;

/** A prompt less its worked examples, and with its sample answers blanked. */
function withoutWorkedExamples(prompt: string): string {
  const samples = markedIn(prompt, conventionsOf(prompt)).filter(({ payload }) => looksNonlinear(payload));
  const questions = [...prompt.matchAll(QUESTION)].map(({ index }) => index);
  const [previous, last] = questions.slice(-2);
  if (last !== undefined && /\n\W{0,4}(?:Answer|Solution|A)\W{0,2}:\s*\S/.test(prompt.slice(previous, last)))
    return prompt.slice(last);
  if (samples.length === 0) return prompt;
  // A sample answer that only shows the format has no other problem after it.
  const rest = prompt.slice(samples[samples.length - 1].end);
  const posed = formulasIn(rest).filter(({ text }) => looksNonlinear(text) && /\S ?[-+]/.test(text));
  const isLike = ({ start }: Stretch): boolean =>
    formulasIn(prompt.slice(0, samples[0].start)).some(
      (each) => looksNonlinear(each.text) && wordBefore(prompt, each.start) === wordBefore(rest, start),
    );
  if (posed.some(isLike)) return rest;
  // The words of an instruction, such as "answer: the squares of …", may run on into the problem.
  return samples
    .filter(({ place, payload }) => place !== "label" || !/(?<!\\)\b[A-Za-z]{4}/.test(payload))
    .reduce((text, { start, end }) => `${text.slice(0, start)}${".".padEnd(end - start)}${text.slice(end)}`, prompt);
}

export function wordBefore(text: string, at: number): string {
  return (text.slice(Math.max(0, at - 200), at).match(/[A-Za-z]{2,}/g) ?? []).at(-1)?.toLowerCase() ?? "";
}

const LABEL =
  /(?:^|\n)\W{0,6}(?:(?:target|input) )?(?:polynomial|target)[^\w\n]{0,4}[:=][^\w(-]{0,12}(?:\w(?:\([\w, ]*\))? ?= ?)?$/i;

/** The formula after a "Polynomial:" label if there is one, else the longest that is no example. It must be whole. */
export function targetInProse(prompt: string): ProseTarget {
  const prose = withoutWorkedExamples(prompt);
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
  // A dash and a space at the start may be a bullet or a minus, except within the marks of mathematics.
  const isBullet =
    chosen.text.startsWith("- ") &&
    !/(?:[$=]|\\[[(])\s*$/.test(prose.slice(Math.max(0, chosen.start - 6), chosen.start));
  // Two that are introduced in the same words are two problems.
  const lead = ({ start }: Stretch): string => prose.slice(Math.max(0, start - 12), start);
  const isRival = (each: Stretch): boolean =>
    each.text !== chosen.text && /[A-Za-z]{4}/.test(lead(each)) && lead(each) === lead(chosen);
  const isPart = isOneSide(prose, chosen) || goesOn(prose, stretches, chosen) || isOperand(prose, chosen);
  const found = targetWritten(chosen.text);
  return found.kind === "found" && !isBullet && !isPart && !formulas.some(isRival) ? found : { kind: "doubtful" };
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

/** c_1*p_1**2 + c_2*p_2**2, in any notation. */
const TEMPLATE =
  /^(?:\+ ?)?(?:\\sum|[a-z]_?\{?([1-9ijk])\}?(?: ?\*| \\cdot)? ?\(?(?![xyz])[a-z]_?\{?\1\}?(?:\(x\))?\)? ?(?:\*\*|\^) ?\{?2\}?(?: ?\+|$))/;

const ASKING = /\b(?:write|rewrite|express|certify|decompose|represent|prove|show|find)\b|sums? of squares/i;

/** The start of the sentence in which an offset lies. A colon carries a sentence over to the lines below. */
function sentenceStart(prose: string, at: number): number {
  const from = Math.max(0, at - 300);
  const last = [...prose.slice(from, at).matchAll(/[.?!]\s|(?<![:\s$[])\s*\n/g)].at(-1);
  return from + (last?.index ?? 0);
}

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
  // Of several sums, the problem is in the sentence that asks for something, however short it is.
  const sums = posed.filter(({ text }) => looksNonlinear(text) && /\S ?[-+]/.test(text.replace(/\([^()]*\)/g, "")));
  const asked = sums.filter(({ start }) => ASKING.test(prose.slice(sentenceStart(prose, start), start)));
  if (asked.length === 1 && sums.length > 1 && !/\bf\b/.test(asked[0].text)) return asked[0];
  const longest = formulas.reduce((a, b) => (b.text.length > a.text.length ? b : a));
  if (posed.includes(longest)) return longest;
  const rest = posed.filter(({ text }) => looksNonlinear(text));
  return new Set(rest.map(({ text }) => text)).size === 1 ? rest[0] : undefined;
}

/** Whether the problem is made of the formula and more: by words, by square brackets, or by its name, as in f - 1. */
function isOperand(prose: string, { start, end }: Stretch): boolean {
  const [before, after] = [prose.slice(Math.max(0, start - 24), start), prose.slice(end, end + 24)];
  if (/^ (?:minus|plus|times|squared|divided by)\b|^ ?(?:\.{3}|…) ?[-+]|^ ?\] ?[-+*/^]/.test(after)) return true;
  if (
    /\b(?:minus|plus|times|twice|(?:square|cube|root|negative|derivative|half) of) \W{0,2}$|(?<!\| )\|$|[-+*/] ?\[ ?$/.test(
      before,
    )
  )
    return true;
  const name = /\b([A-Za-z])(?:\([\w, ]*\))? ?:?= ?$/.exec(before)?.[1];
  const asked = `\\b(?:[Ww]rite|[Ee]xpress|[Cc]ertify|Is|(?:[Ss]how|[Pp]rove) that) \\W?(?:${name}(?:\\([\\w, ]*\\))? ?[-+*^]|(?:\\d+ ?\\*?|-)${name}\\b)`;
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
