import type { Submission } from "../proving/verdict";
import { foldGlyphs, NOTHING } from "../syntax/typed/tokens/glyphs";
import type { Rewrite } from "./rewrite";

/** Text with an exponent, a star or LaTeX was typed, not printed. */
const TYPED = /[\^*\\⁰¹²³⁴-⁹]/;

const FLAT_POWER = /(?<=[\p{L})\]])\d+/gu;

/** Some readers put an exponent on a line of its own. What follows it then multiplies, and starts no new square. */
const POWER_ON_NEXT_LINE = /(?<=[\p{L})\]]) ?\n(\d+)(?: ?\n)?/gu;

/** Nobody prints x¹, and a name that takes an exponent is whole, so digits like these are subscripts. */
const SUBSCRIPT = /\p{L}(?:[01](?!\d)|\d+ ?(?:\^|\*\*))/u;

/** A PDF gives a fraction as its numerator, a line break and its denominator. */
const FLAT_FRACTION = /(?<=(?:^|[=+(≥≤-])\s?\d+) ?\n(\d+)[ \n]?(?=[\p{L}([])/gu;

/**
 * The boxes with the exponents and fractions that copying from a PDF has flattened: `1⏎2 (x2 − y)2`. This is a guess,
 * so it is only ever offered as an edit, and the new text is judged afresh.
 */
export function unflattened({ polynomial, certificate, strict }: Submission): Rewrite | undefined {
  if (strict || SUBSCRIPT.test(foldGlyphs(`${polynomial} ${certificate}`))) return undefined;
  const restored = { polynomial: unflatten(polynomial), certificate: unflatten(certificate) };
  return restored.polynomial === polynomial && restored.certificate === certificate ? undefined : restored;
}

function unflatten(text: string): string {
  if (TYPED.test(text)) return text;
  const raised = foldGlyphs(text)
    .replaceAll(NOTHING, "")
    .replace(FLAT_POWER, "^$&")
    .replace(POWER_ON_NEXT_LINE, "^$1 ");
  return raised.includes("^") ? raised.replace(FLAT_FRACTION, "/$1 ") : text;
}
