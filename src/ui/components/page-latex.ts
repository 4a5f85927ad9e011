/** Typesetting more than this would stall the page. */
const MOST_CHARACTERS = 30_000;

/** The same formula, adjusted to read well in a narrow box that wraps. */
export function forPage(latex: string): string {
  const adjusted = latex
    // A number can't break across lines.
    .replace(
      /\d{80,}/g,
      (digits) => `${digits.slice(0, 20)}\\ldots ${digits.slice(-10)}\\,\\text{[${digits.length} digits]}`,
    )
    // Brackets keep their size, so a full-height 1/3 would tower over them.
    .replace(/\\frac(?=\{\d+\}\{\d+\})/g, "\\tfrac")
    // A line may break inside a long bracket, but (x − y) reads best whole. The ")" stays out, to carry any exponent.
    .replace(/(?<!\\[A-Za-z]*)\((?:[^(){}]|\{\w*\}){1,18}(?=\))/g, "{$&}");
  return adjusted.length > MOST_CHARACTERS ? "\\text{too long to typeset}" : adjusted;
}
