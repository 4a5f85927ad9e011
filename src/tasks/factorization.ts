import { factor } from "../algebra/factor/factor";
import type { Polynomial } from "../algebra/polynomial";
import * as P from "../algebra/polynomial";
import type { Random } from "../algebra/random";
import * as Q from "../algebra/rational";
import { polynomialOf } from "../syntax/evaluate";
import { factorizationText } from "../syntax/print/normal-forms";
import { polynomialText } from "../syntax/print/text";
import { check, equalityCheck, indicator, ratio } from "./marks";
import { promptText } from "./prompt";
import { quoted, readExpression } from "./reading";
import { resample, sampleCoefficient, samplePolynomial, sampleVariables, strataOf } from "./sampler";
import type { Task } from "./task";
import { writtenFactors } from "./written-form";

export const factorization: Task<"factorization"> = {
  sample(random) {
    const variables = sampleVariables(random);
    const factors = resample(
      () => sampleFactors(random, variables),
      (drawn) => drawn.reduce((total, h) => total + P.degree(h), 0) <= 6 && drawn.some(({ terms }) => terms.length > 1),
    );
    const f = P.scale(P.product(factors), Q.of(sampleCoefficient(random)));
    return {
      problem: { polynomial: polynomialText(f) },
      // A sampled factor may itself split, so this is computed, but not for the test set that training data only avoids.
      get reference(): string {
        return factorizationText(factor(f));
      },
      strata: strataOf(f, variables),
      essence: [f],
    };
  },

  prompt: ({ polynomial }) =>
    promptText("Factor into irreducible factors over the rationals.", { Polynomial: polynomial }),

  grader({ polynomial }) {
    const f = readExpression(polynomial, "polynomial").value;
    return (payload) => {
      const answer = readExpression(payload);
      const identity = equalityCheck(f, answer.value);
      let irreducibleDegree = 0;
      let fault: string | undefined;
      for (const { base, exponent } of writtenFactors(answer.tree)) {
        const h = polynomialOf(base);
        const degree = P.degree(h);
        if (degree <= 1 || isIrreducible(h)) irreducibleDegree += exponent * degree;
        else fault ??= `${quoted(payload, base.span)} factors further.`;
      }
      return {
        checks: [identity, check("irreducible", "Every factor is irreducible", fault)],
        terms: [
          indicator(0.5, String.raw`\textstyle\prod h_j^{e_j} = f`, identity),
          {
            latex: String.raw`\dfrac{\sum e_j \deg h_j \, I[h_j \text{ irreducible}]}{\deg f}`,
            weight: 0.5,
            value: ratio(irreducibleDegree, P.degree(f), identity),
          },
        ],
      };
    };
  },
};

/** Two or three nonconstant factors, one time in five with a repeat. */
function sampleFactors(random: Random, variables: readonly string[]): Polynomial[] {
  const factors = Array.from({ length: random.integer(2, 3) }, () =>
    resample(
      () => samplePolynomial(random, variables, random.integer(1, 3), { mostTerms: 4 }),
      (h) => P.degree(h) > 0,
    ),
  );
  return random.integer(1, 5) === 1 ? factors.with(1, factors[0]) : factors;
}

function isIrreducible(h: Polynomial): boolean {
  const { factors } = factor(h);
  return factors.length === 1 && factors[0].multiplicity === 1;
}
