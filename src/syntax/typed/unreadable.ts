import { functionIn, refuseFunction, requireNotConstant } from "../names";
import { refuse } from "../refusal";
import type { Span } from "../tree";

/** Signs that people paste and that can't be read, with what to write in their place. */
const ADVICE: readonly (readonly [RegExp, string])[] = [
  [
    /^(?:\\iff|\\implies|\\(?:Longl|L)eftrightarrow|\\(?:Longr|R)ightarrow|[⇔⟺⇒⟹])$/,
    "Put the claim in the polynomial’s box, and the squares in the certificate’s.",
  ],
  [/^(?:\\[lc]?dots[bc]?|\.\.\.|…|⋯)$/, "Write out every term."],
  [/^(?:\\neq?|≠|[!~]=)$/, "Only =, ≥ and ≤ can."],
  [/^(?:\\lor|\\vee|∨|\|\|)$/, "All the assumptions hold at once, so prove each case by itself."],
  [/^(?:\\forall|∀|\\text|\\mbox)$/, "Leave words out, and put any assumptions under Given."],
  [/^[#%]$/, "Leave comments out."],
  [/^\\begin\{/, "Only environments that lay out equations can, such as align."],
  [/^\\over$/, "Write \\frac{a}{b}."],
  [/^['′’]$/, "Give the variable a subscript in place of a prime."],
];

/** Says why a sign is no part of the typed dialect. */
export function refuseSign(written: string, span: Span): never {
  if (/^\\./.test(written) && functionIn(written.slice(1))) refuseFunction(written.slice(1), span);
  if (written === "∞" || written === "\\infty") requireNotConstant("oo", span);
  if (/^(?:\||\\[lr]?vert)$/.test(written)) {
    refuse("not-polynomial", "An absolute value is no polynomial. For |x| ≤ 1, write −1 ≤ x ≤ 1.", span);
  }
  if (/^\p{L}/u.test(written)) {
    refuse("syntax", `“${written}” can't name a variable. Use a Latin letter, or a Greek one such as α.`, span);
  }
  if (/^\p{C}/u.test(written)) {
    const code = written.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0");
    refuse(
      "syntax",
      `The invisible character U+${code} stands here. In a copy from a PDF, it may have been a sign.`,
      span,
    );
  }
  const advice = ADVICE.find(([sign]) => sign.test(written))?.[1] ?? "";
  refuse("syntax", `“${written.slice(0, 30)}” can't be read here. ${advice}`.trimEnd(), span);
}
