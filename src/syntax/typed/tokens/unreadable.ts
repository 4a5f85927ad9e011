import { functionIn, refuseFunction } from "../../names";
import { ask, refuse } from "../../refusal";
import type { Span } from "../../tree";

/** Signs that people paste and that can't be read, with what to write in their place. */
const ADVICE: readonly (readonly [RegExp, string])[] = [
  [/^(?:\\[lc]?dots[bc]?|\.\.\.|…|⋯)$/, "Write out every term."],
  [/^(?:\\lor|\\vee|∨)$/, "All the assumptions hold at once, so prove each case by itself."],
  [/^[#%]$/, "Leave comments out."],
  [/^\\begin\{/, "Only environments that lay out equations can, such as align."],
  [/^(?:\\\||\\[lr]?Vert|‖)$/, "Write a norm out, as the root of a sum of squares."],
  [/^['′]$/, "Give the variable a subscript in place of a prime."],
];

/** A letter in bold, in script or under an arrow. */
export const DECORATED =
  /\\(?:mathbf|boldsymbol|bm|bf|vec|underline|mathcal)(?![A-Za-z])\s*(?:\{\s*(\\?[A-Za-z]+)\s*\}|(\\[A-Za-z]+|[A-Za-z]))/y;

/** Says why a sign is no part of the typed dialect. */
export function refuseSign(written: string, span: Span): never {
  DECORATED.lastIndex = 0;
  const [, braced, bare] = DECORATED.exec(written) ?? [];
  const plain = /^[\u{1d400}-\u{1d7cb}]$/u.test(written) ? written.normalize("NFKC") : (braced ?? bare);
  if (plain !== undefined) {
    const message = `“${written}” looks like a vector or a matrix, and only real numbers can be read. Write out its components.`;
    ask(message, span, { "It is a number": [{ span, text: ` ${plain}` }] });
  }
  if (/^\\./.test(written) && functionIn(written.slice(1))) refuseFunction(written.slice(1), span);
  if (/^\p{L}/u.test(written)) {
    refuse("syntax", `“${written}” can't name a variable. Use a Latin letter, or a Greek one such as α.`, span);
  }
  if (/^\p{C}/u.test(written)) {
    const code = written.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0");
    const message = `The invisible character U+${code} stands here. In a copy from a PDF, it may have been a sign.`;
    refuse("syntax", message, span);
  }
  const advice = ADVICE.find(([sign]) => sign.test(written))?.[1] ?? "";
  refuse("syntax", `“${written.slice(0, 30)}” can't be read here. ${advice}`.trimEnd(), span);
}
