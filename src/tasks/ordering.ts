import { compareLex, type Exponents, sortVariables } from "../algebra/monomial";
import type { Polynomial, Term } from "../algebra/polynomial";
import * as P from "../algebra/polynomial";
import { joinSigned, polynomialText, termText } from "../syntax/print/text";
import { namesIn } from "../syntax/tree";
import { check, equalityCheck, indicator, ratio } from "./marks";
import { orderText, promptText } from "./prompt";
import { quoted, readExpression, requireVariables } from "./reading";
import { mostlyWithWork, sampleFlat, scrambledText } from "./sampler";
import type { Sample, Task } from "./task";
import { expandedCheck, writtenTerms } from "./terms";

export const ordering: Task<"ordering"> = {
  sample(random) {
    const draw = (): Sample<"ordering"> => {
      const { p, order, strata } = sampleFlat(random, 10);
      const problem = { polynomial: scrambledText(random, p), order };
      return { problem, reference: polynomialText(p, order), strata, essence: [p] };
    };
    return mostlyWithWork(
      random,
      draw,
      ({ problem: { polynomial, order }, essence: [p] }) => polynomial !== sortedText(p, order),
    );
  },

  prompt: ({ polynomial, order }) =>
    promptText("Sort the terms into descending lexicographic order.", {
      Polynomial: polynomial,
      Order: orderText(order),
    }),

  grader({ polynomial, order }) {
    const f = readExpression(polynomial, "polynomial").value;
    requireVariables(order, "order");
    return (payload) => {
      const answer = readExpression(payload);
      const identity = equalityCheck(f, answer.value);
      const terms = writtenTerms(answer);
      const variables = [...new Set([...order, ...sortVariables(namesIn(answer.tree))])];
      const monomials = terms.map(({ monomial }) => monomial && P.termsOver(monomial, variables)[0].exponents);

      const early = monomials.findIndex((a, i) => {
        const b = monomials[i + 1];
        return a !== undefined && b !== undefined && compareLex(a, b) < 0;
      });
      const fault =
        early < 0
          ? undefined
          : `${quoted(payload, terms[early + 1].span)} belongs before ${quoted(payload, terms[early].span)}.`;

      const pairs = (terms.length * (terms.length - 1)) / 2;
      const known = monomials.filter((monomial) => monomial !== undefined);
      // A lone product of brackets has no pairs, but neither is it in any order.
      const tau = known.length === 0 && terms.length > 0 ? 0 : ratio(descendingPairs(known), pairs, identity);
      return {
        checks: [identity, expandedCheck(answer, terms), check("descending", "Monomials descend", fault)],
        terms: [indicator(0.3, "p = f", identity), { latex: String.raw`\tau(p)`, weight: 0.7, value: tau }],
      };
    };
  },
};

/** The terms in the order asked for, each spelt as in a problem, whose variables are alphabetical. */
function sortedText(p: Polynomial, order: readonly string[]): string {
  const key = ({ exponents }: Term): Exponents => order.map((name) => exponents[p.variables.indexOf(name)] ?? 0);
  return joinSigned(p.terms.toSorted((a, b) => compareLex(key(b), key(a))).map((term) => termText(term, p.variables)));
}

/** The pairs i < j with a[i] > a[j], counted by halves, so that a long answer does not cost n². */
function descendingPairs(monomials: readonly Exponents[]): number {
  if (monomials.length < 2) return 0;
  const [left, right] = [monomials.slice(0, monomials.length >> 1), monomials.slice(monomials.length >> 1)];
  let count = descendingPairs(left) + descendingPairs(right);
  right.sort(compareLex);
  let smaller = 0;
  for (const monomial of left.sort(compareLex)) {
    while (smaller < right.length && compareLex(right[smaller], monomial) < 0) smaller++;
    count += smaller;
  }
  return count;
}
