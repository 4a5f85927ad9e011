import { GREEK } from "../names";

const SUBSTITUTES: ReadonlyMap<string, string> = new Map([
  ...[..."−–—‐‑‒―"].map((dash) => [dash, "-"] as const),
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

/**
 * Glyphs that are only another font of a sign: full-width and small forms, mathematical alphabets, and variants of
 * Greek letters. NFKC would also flatten x², ② and the imaginary ⅈ, which mean something else than 2 and i.
 */
const FONT_VARIANT = /[\ufe50-\ufe6b\uff01-\uff5e\u{1d400}-\u{1d7ff}ℎℓℂℕℚℝℤ\u2126\u212aµϐϑϕϰϱϵ]/u;

/** Not the soft hyphen, which is how some PDFs copy a minus, nor the invisible comma and plus. */
const IGNORABLE = /(?![\u00ad\u2063\u2064])\p{Cf}/u;

/** Invisible characters are folded to this, which takes up offsets but reads as nothing. */
export const NOTHING = "\u200b";

/**
 * Folds the many Unicode spellings of one sign (full-width forms, mathematical italics, dashes, odd spaces) to one.
 * The length never changes, so offsets into the result are offsets into the text.
 */
export function foldGlyphs(text: string): string {
  return text.replace(/[^\n -~]/gu, (glyph, offset: number) => {
    if (glyph === "\r") return text[offset + 1] === "\n" ? " " : "\n";
    if (IGNORABLE.test(glyph)) return NOTHING.repeat(glyph.length);
    const plain = FONT_VARIANT.test(glyph) ? glyph.normalize("NFKC") : glyph;
    const folded = SUBSTITUTES.get(plain) ?? (/\s/.test(plain) ? " " : plain);
    // Padding goes in front, so that a subscript still touches its letter.
    return folded.padStart(glyph.length, NOTHING);
  });
}

export const GREEK_NAMES: ReadonlyMap<string, string> = new Map([...GREEK].map(([name, letter]) => [letter, name]));
