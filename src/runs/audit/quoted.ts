import type { Polynomial } from "../../algebra/polynomial";
import * as Q from "../../algebra/rational";
import { type Point, valueAt } from "../../algebra/substitution";
import { polynomialText } from "../../syntax/print/text";

const MOST_CHARACTERS = 80;

/** Mathematics inside a sentence, in strict syntax. The marks tell `sentenceOf` what to typeset. */
export function marked(text: string): string {
  return `“${text}”`;
}

/** A polynomial inside a sentence: itself if it is short, else its size. */
export function quoted(p: Polynomial): string {
  const text = p.terms.length <= MOST_CHARACTERS ? polynomialText(p) : undefined;
  if (text !== undefined && text.length <= MOST_CHARACTERS) return marked(text);
  return p.terms.length === 1 ? "one long term" : `a polynomial of ${p.terms.length} terms`;
}

/** "is −4 at x = 1, y = 0" */
export function valueThere(p: Polynomial, point: Point): string {
  const place = [...point].map(([name, value]) => `${name} = ${Q.toText(value)}`).join(", ");
  return `is ${marked(Q.toText(valueAt(p, point)))}${place && ` at ${marked(place)}`}`;
}
