import { GREEK } from "./names";

const SUBSTITUTES: ReadonlyMap<string, string> = new Map([
  ...[..."−–—‐‑‒―﹣"].map((dash) => [dash, "-"] as const),
  ...[..."·⋅∙•×∗✕⨯"].map((dot) => [dot, "*"] as const),
  ...[..."÷∕⁄"].map((slash) => [slash, "/"] as const),
  ...[..."≧⩾"].map((sign) => [sign, "≥"] as const),
  ...[..."≦⩽"].map((sign) => [sign, "≤"] as const),
  ["ˆ", "^"],
  ["∆", "Δ"],
  // Word's linear format: brackets that don't show, and the mark before a sum's operand.
  ["〖", "{"],
  ["〗", "}"],
  ["▒", " "],
  ["∑", "Σ"],
  ["∏", "Π"],
  ["≡", "="],
  ["。", "."],
  ["\u2028", "\n"],
  ["\u2029", "\n"],
]);

/** Superscripts, subscripts and fractions mean more than the digits that NFKC would flatten them to. */
const MEANINGFUL = /[²³¹¼-¾\u2070-\u209c\u2150-\u215e\u1d2c-\u1d6a\u02b0-\u02e4]/;

/** Invisible characters are folded to this, which takes up offsets but reads as nothing. */
export const NOTHING = "\u200b";

/**
 * Folds the many Unicode spellings of one sign (full-width forms, mathematical italics, dashes, odd spaces) to one.
 * The length never changes, so offsets into the result are offsets into the text.
 */
export function foldGlyphs(text: string): string {
  return text.replace(/[^\n -~]/gu, (glyph) => {
    if (MEANINGFUL.test(glyph)) return glyph;
    const normal = glyph.normalize("NFKC");
    const folded = SUBSTITUTES.get(glyph) ?? SUBSTITUTES.get(normal) ?? normal;
    if (/\p{Cf}/u.test(folded)) return NOTHING.repeat(glyph.length);
    if (folded !== "\n" && /^\s$/.test(folded)) return " ";
    // Padding goes in front, so that a subscript still touches its letter.
    return folded.length === 1 ? folded.padStart(glyph.length, NOTHING) : glyph;
  });
}

export const GREEK_NAMES: ReadonlyMap<string, string> = new Map([...GREEK].map(([name, letter]) => [letter, name]));
