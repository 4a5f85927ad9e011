import type { Polynomial } from "../../algebra/polynomial";
import { polynomialText } from "../../syntax/text";

const MOST_CHARACTERS = 80;

export function countOf(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** A polynomial inside a sentence: itself if it is short, else its size. */
export function quoted(p: Polynomial): string {
  const text = p.terms.length <= MOST_CHARACTERS ? polynomialText(p) : undefined;
  return text !== undefined && text.length <= MOST_CHARACTERS
    ? text
    : `a polynomial of ${countOf(p.terms.length, "term")}`;
}
