import { quote, refuse } from "../../refusal";
import type { Census } from "./census";
import type { Source } from "./lexer";

/** Numbers of other notations, which here would read as products. A declared letter is a variable all the same. */
const OTHER_NUMBERS: readonly (readonly [pattern: RegExp, meaning: string])[] = [
  [/(?<![\w.^])(?:\d+\.\d*|1)(?<letter>[dDf])[+-]\d+(?![\w.])/g, "a power of ten"],
  [/(?<![\w.^])\d+\.\d*\(\d+\)/g, "a repeating decimal"],
  [/(?<![\w.])\d+(?:\.\d*)?(?<letter>j)(?![\w^*])/g, "an imaginary number"],
];

export function requireNoOtherNumbers({ text }: Source, { known }: Census): void {
  if (!/\d[.dDfj]/.test(text)) return;
  for (const [pattern, meaning] of OTHER_NUMBERS) {
    for (const { 0: written, index: start, groups } of text.matchAll(pattern)) {
      if (known.includes(groups?.letter ?? "") || (groups?.letter === "j" && /(?<![\w.])j\b/.test(text))) continue;
      const span = { start, end: start + written.length };
      refuse(
        "ambiguous",
        `${quote(text, span)} could be ${meaning}, or a product. Write the number out, or put * between the factors.`,
        span,
      );
    }
  }
}
