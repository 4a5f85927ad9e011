import type { Polynomial } from "../algebra/polynomial";
import * as P from "../algebra/polynomial";
import type { Random } from "../algebra/random";
import type { Power } from "../syntax/limits";
import { joinSigned, polynomialText, powerText } from "../syntax/print/text";
import { equalityCheck, indicator } from "./marks";
import { promptText } from "./prompt";
import { readExpression } from "./reading";
import { resample, samplePolynomial, sampleVariables, strataOf } from "./sampler";
import type { Task } from "./task";
import { expandedCheck, writtenTerms } from "./terms";

const HIGHEST_DEGREE = 55;

/** Products of terms before like ones are combined. It keeps an answer within the paper's 2,048 tokens. */
const MOST_PRODUCTS = 64;

export const expansion: Task<"expansion"> = {
  sample(random) {
    const variables = sampleVariables(random);
    const degree = random.pick([1, 2, 2, 3, 4, 6, 10]);
    const powers = resample(() => samplePowers(random, variables, degree), isWorthExpanding);
    const offset: Polynomial[] = random.integer(0, 2) === 0 ? [samplePolynomial(random, variables, degree)] : [];
    const p = P.sum([P.product(powers.map(({ base, exponent }) => P.power(base, exponent))), ...offset]);
    const product = powers.map(({ base, exponent }) => powerText(base, exponent)).join("*");
    const expression = joinSigned([product, ...offset.map((part) => polynomialText(part))]);
    return { problem: { expression }, reference: polynomialText(p), strata: strataOf(p, variables), essence: [p] };
  },

  prompt: ({ expression }) => promptText("Expand completely and combine like terms.", { Expression: expression }),

  grader({ expression }) {
    const f = readExpression(expression, "expression").value;
    return (payload) => {
      const answer = readExpression(payload);
      const identity = equalityCheck(f, answer.value);
      const expanded = expandedCheck(answer, writtenTerms(answer));
      return {
        checks: [identity, expanded],
        terms: [indicator(0.5, "p = f", identity), indicator(0.5, String.raw`p = \operatorname{expand}(p)`, expanded)],
      };
    };
  },
};

function samplePowers(random: Random, variables: readonly string[], degree: number): Power[] {
  return Array.from({ length: random.integer(1, 3) }, () => ({
    base: samplePolynomial(random, variables, degree),
    exponent: random.pick([1, 1, 1, 2, 2, 3, 4]),
  }));
}

/** Something must be distributed, or a copy of the problem would be its answer. */
function isWorthExpanding(powers: readonly Power[]): boolean {
  const products = powers.reduce((count, { base, exponent }) => count * base.terms.length ** exponent, 1);
  const degree = powers.reduce((total, { base, exponent }) => total + exponent * P.degree(base), 0);
  const isProduct = powers.length > 1 || powers[0].exponent > 1;
  return isProduct && products > 1 && products <= MOST_PRODUCTS && degree <= HIGHEST_DEGREE;
}
