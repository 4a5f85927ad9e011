import { functionIn, GREEK, refuseFunction, requireNotConstant } from "../names";
import { type Doubt, refuse } from "../refusal";
import type { Span } from "../tree";
import { GREEK_NAMES } from "./glyphs";

const SUBSCRIPT =
  /(?<plain>\d+(?:_\d+)*)|(?<low>[₀-₉]+|[ₐ-ₜᵢ-ᵥⱼ]+)|\[\s*(?<index>\d+(?:\s*,\s*\d+)*)\s*\]| *_ *(?:\{\s*(?<braced>[A-Za-z\d]+(?:\s*,\s*[A-Za-z\d]+)*)\s*\}|(?<bare>\d+(?:_\d+)*|[A-Za-z](?:[A-Za-z](?!_))*))/y;

export interface Subscript {
  /** What joins the letter in the variable's name: x1, x_1, x_{1}, x₁ and x[1] all give "1", and x_a gives "_a". */
  readonly suffix: string;
  readonly end: number;
  /** Written as bare digits, which is also how an exponent looks when copied from a PDF. */
  readonly plain: boolean;
}

export function subscriptAt(text: string, start: number): Subscript | undefined {
  SUBSCRIPT.lastIndex = start;
  const groups = SUBSCRIPT.exec(text)?.groups;
  if (groups === undefined) return undefined;
  const written = groups.plain ?? groups.low ?? groups.index ?? groups.braced ?? groups.bare;
  const suffix = written.normalize("NFKC").replace(/\s*,\s*/g, "_");
  return {
    suffix: /^\d/.test(suffix) ? suffix : `_${suffix}`,
    end: SUBSCRIPT.lastIndex,
    plain: groups.plain !== undefined,
  };
}

/** The name behind a Greek letter or its command. \varphi stays apart from \phi: some texts use both. */
export function greekName(written: string): string | undefined {
  const name = written.replace(/^\\/, "");
  return GREEK_NAMES.get(name) ?? (GREEK.has(name) || /^var(?:epsilon|phi|theta|rho)$/.test(name) ? name : undefined);
}

/** Read as products, these would change a claim: "x ≥ 0 or y ≥ 0" would be the chain x ≥ 0·o·r·y ≥ 0. */
const PROSE =
  /^(?:x?or|not|and|but|for|all|the|that|is|are|if|iff|then|when|where|with|given|let|assume|suppose|prove|show|such|since|hence|thus|which|both|either|unless|implies|strictly|reals?|non(?:zero|positive|negative)?|positive|negative|integers?)$/i;

/** LaTeX that lost its backslash, or that has two because it was copied from a quoted string. */
const BARE_COMMANDS = /^(?:[dt]?frac|cdot|times|left|right|[gl]eq(?:slant)?)$/;

const COMMANDS = /^(?:expand|factor|simplify|collect|poly|eq|subscript|power|print)$/i;

/** Splits a run of letters into the stems of variables: declared words where they fit, else single letters. */
export function splitLetters(
  run: string,
  span: Span,
  words: readonly string[],
  doubts: Doubt[],
  beforeBracket: boolean,
): string[] {
  if (run.length === 1 || run === "oo" || words.includes(run) || greekName(run) !== undefined) return [run];
  // Maple's and Mathematica's π.
  if (run === "Pi") requireNotConstant("pi", span);
  if (BARE_COMMANDS.test(run)) refuse("syntax", `Write \\${run} with exactly one backslash.`, span);
  if (PROSE.test(run) || (beforeBracket && COMMANDS.test(run))) {
    const advice = beforeBracket
      ? "Paste the expression alone"
      : "Leave it out; assumptions go under Given, where all of them hold at once";
    refuse("syntax", `“${run}” is a word. ${advice}. For a product, write * between the letters.`, span);
  }
  const stems: string[] = [];
  for (let i = 0; i < run.length; i += stems[stems.length - 1].length) {
    stems.push(words.find((word) => run.startsWith(word, i)) ?? run[i]);
  }
  const letters = stems.map((stem) => (stem.length === 1 ? stem : " ")).join("");
  const hidden = functionIn(letters, beforeBracket);
  if (hidden !== undefined) refuseFunction(hidden, span);
  if (looksLikeWord(letters)) {
    doubts.push({ message: `“${run.slice(0, 30)}” is read as the product ${stems.slice(0, 30).join("·")}.`, span });
  }
  return stems;
}

/** People write a product's letters once each, and a long one in alphabetical order, or neighbours in cyclic order. */
function looksLikeWord(letters: string): boolean {
  const list = [...letters.replaceAll(" ", "")];
  if (new Set(list).size < list.length) return true;
  if (list.length <= 3) return false;
  const sorted = list.toSorted().join("");
  const areNeighbours = sorted.charCodeAt(list.length - 1) - sorted.charCodeAt(0) < list.length;
  return !(areNeighbours ? sorted + sorted : sorted).includes(list.join(""));
}
