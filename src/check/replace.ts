import type { Polynomial } from "../algebra/polynomial";
import * as P from "../algebra/polynomial";
import { polynomialOf } from "../syntax/evaluate";
import { attempt } from "../syntax/refusal";
import { readChain, type Submission } from "../syntax/typed/submission";
import type { Place } from "./explain";
import { fractionOf, times } from "./fraction";
import { stylesFor } from "./rewrite";

/**
 * The box's text with `result`, a strict expression, in the selection's place. A selection need not be a
 * sub-expression, as "b + c" in a − b + c is none, so each way of writing it is tried against the box's value.
 */
export function replaceSelection(submission: Submission, { box, span }: Place, result: string): string | undefined {
  const before = valuesOf(submission);
  if (before.length === 0) return undefined;
  const text = submission[box] ?? "";
  const selected = text.slice(span.start, span.end);
  const head = text.slice(0, span.end - selected.trimStart().length);
  const tail = text.slice(span.start + selected.trimEnd().length);
  // A leading sign was part of the selection's value, so what stands before it needs a new one.
  const sign = /^\s*[-+−]/.test(selected) && /[^\s=([{]$/.test(head.trimEnd()) ? "+ " : "";
  for (const inner of [result, `(${result})`]) {
    for (const style of stylesFor(submission)) {
      const signed = sign !== "" && inner.startsWith("-") ? `- ${inner.slice(1)}` : sign + inner;
      const edited = head + style(signed) + tail;
      const after = valuesOf({ ...submission, [box]: edited });
      if (after.length === before.length && after.every((value, i) => isSame(value, before[i]))) return edited;
    }
  }
  return undefined;
}

type Quotient = readonly [numerator: Polynomial, denominator: Polynomial];

function isSame([a, b]: Quotient, [c, d]: Quotient): boolean {
  return P.equals(P.multiply(a, d), P.multiply(b, c));
}

/** Every side of the submission, or none where a box that holds text can't be read. */
function valuesOf(submission: Submission): Quotient[] {
  const { target, steps } = readChain(submission);
  if (!target.ok || (!steps.ok && steps.refusal.reason !== "empty")) return [];
  const trees = [target.value, ...(steps.ok ? steps.value.map(({ tree }) => tree) : [])];
  const values = attempt(() =>
    trees.map((tree): Quotient => {
      const { numerator, denominator } = fractionOf(tree);
      return [polynomialOf(numerator), polynomialOf(times([], denominator, tree.span))];
    }),
  );
  return values.ok ? values.value : [];
}
