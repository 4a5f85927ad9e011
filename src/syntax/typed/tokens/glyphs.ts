const SUBSTITUTES: ReadonlyMap<string, string> = new Map([
  ...[..."−–—‐‑‒―"].map((dash) => [dash, "-"] as const),
  ...[..."·⋅∙•×∗✕⨯"].map((dot) => [dot, "*"] as const),
  ...[..."÷∕⁄"].map((slash) => [slash, "/"] as const),
  ...[..."≧⩾"].map((sign) => [sign, "≥"] as const),
  ...[..."≦⩽"].map((sign) => [sign, "≤"] as const),
  ["ˆ", "^"],
  // MathML's invisible times.
  ["\u2062", " "],
  ["∆", "Δ"],
  ["’", "'"],
  ["∣", "|"],
  // NFKC takes these italics to the other form of their letter.
  ...[..."𝜖𝜗𝜘𝜙𝜚"].map((italic, i) => [italic, "ϵϑϰϕϱ"[i]] as const),
  // In Word's linear format, the mark before a sum's operand.
  ["▒", " "],
  ["∑", "Σ"],
  ["∏", "Π"],
  ["≡", "="],
  ["。", "."],
  ["\u2028", "\n"],
  ["\u2029", "\n"],
]);

/**
 * Glyphs that are only another font of a sign: full-width and small forms, and mathematical italics. NFKC would also
 * flatten x², ② and the imaginary ⅈ, which mean something else than 2 and i; and bold letters, which are vectors.
 */
const FONT_VARIANT =
  /[\ufe50-\ufe6b\uff01-\uff5e\u{1d434}-\u{1d467}\u{1d6e2}-\u{1d714}\u{1d7ce}-\u{1d7ff}ℎℝ\u2126\u212aµϐ]/u;

/** Not the soft hyphen, which is how some PDFs copy a minus, nor the invisible comma and plus. */
const IGNORABLE = /(?![\u00ad\u2062-\u2064])\p{Cf}/u;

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
