import type { Sentence } from "./shown";

/** For a terminal, a tooltip or JSON. */
export function sentenceText(sentence: Sentence): string {
  return sentence
    .map((piece) =>
      typeof piece === "string" ? piece : "summand" in piece ? `summand ${piece.summand + 1}` : piece.text,
    )
    .join("");
}
