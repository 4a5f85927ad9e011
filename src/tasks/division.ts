import { divide } from "../algebra/division";
import { dividesMonomial } from "../algebra/monomial";
import type { Polynomial } from "../algebra/polynomial";
import * as P from "../algebra/polynomial";
import type { Random } from "../algebra/random";
import { literalText } from "../chat/literal";
import { arrange, polynomialText, termText } from "../syntax/print/text";
import { check, identityCheck, indicator, residualScore } from "./marks";
import { objectShape, orderText, promptText } from "./prompt";
import { boundedMultiply, readExpression, readFields, reject, requireVariables } from "./reading";
import { resample, samplePolynomial, sampleVariables, strataOf } from "./sampler";
import type { Sample, Task } from "./task";

const FIELDS = ["q", "r"];

/** Under a lexicographic order a quotient can run to hundreds of terms, which would not fit 2,048 tokens. */
const MOST_CHARACTERS = 1200;

export const division: Task<"division"> = {
  sample(random) {
    const order = sampleVariables(random);
    return resample(
      () => sampleDivision(random, order),
      ({ reference }) => reference.length <= MOST_CHARACTERS,
    );
  },

  prompt: ({ f, g, order }) =>
    promptText(
      "Divide f by g in lexicographic order: f = q*g + r, where the leading term of g divides no term of r.",
      { f, g, Order: orderText(order) },
      objectShape(FIELDS),
    ),

  grader(problem) {
    const [f, g] = [readExpression(problem.f, "f").value, readExpression(problem.g, "g").value];
    requireVariables(problem.order, "order");
    if (P.isZero(g)) reject('In "g": the divisor is zero.');
    return (payload) => {
      const [q, r] = readFields(payload, FIELDS);
      const residual = P.subtract(f, P.add(boundedMultiply(q, g), r));
      const reduced = check("reduced", "The remainder is reduced", reductionFault(r, g, problem.order));
      return {
        checks: [identityCheck("f = qg + r", residual, "f - qg - r"), reduced],
        terms: [
          { latex: String.raw`\rho_f(f - qg - r)`, weight: 0.6, value: residualScore(f, residual) },
          indicator(0.4, String.raw`r \text{ is reduced}`, reduced),
        ],
      };
    };
  },
};

/** Equation A8: f = p₀p₁ + p₂ and g = p₃. */
function sampleDivision(random: Random, order: string[]): Sample<"division"> {
  const draw = (): Polynomial => samplePolynomial(random, order, random.integer(1, 3));
  const isNonconstant = (p: Polynomial): boolean => P.degree(p) > 0;
  const f = resample(() => P.add(P.multiply(draw(), draw()), draw()), isNonconstant);
  const g = resample(draw, isNonconstant);
  const { quotient, remainder } = divide(f, g, order);
  return {
    problem: { f: polynomialText(f), g: polynomialText(g), order },
    reference: literalText({ q: polynomialText(quotient, order), r: polynomialText(remainder, order) }),
    strata: { ...strataOf(f, order), divisorDegree: P.degree(g) },
    essence: [f, g],
  };
}

function reductionFault(r: Polynomial, g: Polynomial, order: readonly string[]): string | undefined {
  const { variables, terms } = arrange(g, order);
  const leading = P.fromTerms(variables, [terms[0]]);
  const all = P.variablesOf([r, leading]);
  const [divisor] = P.termsOver(leading, all);
  const term = P.termsOver(r, all).find(({ exponents }) => dividesMonomial(divisor.exponents, exponents));
  return term && `The leading term of g, ${termText(divisor, all)}, still divides ${termText(term, all)}.`;
}
