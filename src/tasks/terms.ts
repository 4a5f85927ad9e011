import type { Polynomial } from "../algebra/polynomial";
import * as P from "../algebra/polynomial";
import { polynomialOf } from "../syntax/evaluate";
import { type Span, someNode } from "../syntax/tree";
import { check } from "./marks";
import { quoted, type Written } from "./reading";
import type { Check } from "./task";
import { writtenSummands } from "./written-form";

export interface WrittenTerm {
  readonly span: Span;
  /** The summand's value, if it is nonzero and written without a sum. */
  readonly monomial?: Polynomial;
}

/** A lone `0` is the sum of no terms. */
export function writtenTerms({ tree, value }: Written): WrittenTerm[] {
  const summands = writtenSummands(tree);
  if (summands.length === 1 && summands[0].kind === "number" && P.isZero(value)) return [];
  return summands.map((summand) => {
    const term = someNode(summand, ({ kind }) => kind === "sum") ? P.ZERO : polynomialOf(summand);
    return { span: summand.span, monomial: P.isZero(term) ? undefined : term };
  });
}

export function expandedCheck({ text }: Written, terms: readonly WrittenTerm[]): Check {
  return check("monomials", "Distinct nonzero monomials", firstFault(text, terms));
}

function firstFault(text: string, terms: readonly WrittenTerm[]): string | undefined {
  const seen = new Map<string, Span>();
  for (const { span, monomial } of terms) {
    if (monomial === undefined) return `${quoted(text, span)} is not a nonzero monomial.`;
    const key = `${monomial.variables}:${monomial.terms[0].exponents}`;
    const earlier = seen.get(key);
    if (earlier !== undefined) return `${quoted(text, earlier)} and ${quoted(text, span)} are like terms.`;
    seen.set(key, span);
  }
  return undefined;
}
