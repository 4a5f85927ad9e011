import { divides } from "../algebra/division";
import { extendedGcd } from "../algebra/euclid";
import type { Polynomial } from "../algebra/polynomial";
import * as P from "../algebra/polynomial";
import type { Random } from "../algebra/random";
import * as Q from "../algebra/rational";
import { literalText } from "../chat/literal";
import { polynomialText } from "../syntax/print/text";
import { check, identityCheck, indicator, residualScore } from "./marks";
import { objectShape, promptText } from "./prompt";
import { boundedMultiply, readExpression, readFields, reject } from "./reading";
import { resample, samplePolynomial } from "./sampler";
import type { Task } from "./task";

const FIELDS = ["d", "a", "b"];

export const gcd: Task<"gcd"> = {
  sample(random) {
    // Independent pairs are nearly all coprime, so half of them get a common factor.
    const common = random.integer(0, 1) === 0 ? P.ONE : sampleOfDegree(random, 1, 3);
    const planted = P.degree(common);
    const draw = (): Polynomial => P.multiply(common, sampleOfDegree(random, Math.max(1, 2 - planted), 10 - planted));
    const [f, g] = [draw(), draw()];
    const { d, a, b } = extendedGcd(f, g);
    return {
      problem: { f: polynomialText(f), g: polynomialText(g) },
      reference: literalText({ d: polynomialText(d), a: polynomialText(a), b: polynomialText(b) }),
      strata: { degree: Math.max(P.degree(f), P.degree(g)), variables: 1, gcdDegree: P.degree(d) },
      essence: [f, g],
    };
  },

  prompt: ({ f, g }) =>
    promptText(
      "Find the monic greatest common divisor d of f and g, and polynomials a and b with a*f + b*g = d.",
      { f, g },
      objectShape(FIELDS),
    ),

  grader(problem) {
    const [f, g] = [readExpression(problem.f, "f").value, readExpression(problem.g, "g").value];
    const variables = P.variablesOf([f, g]);
    if (variables.length > 1) reject(`f and g must be in one variable, but they have ${variables.join(", ")}.`);
    if (P.isZero(f) && P.isZero(g)) reject("f and g are both zero, so they have no monic gcd.");
    return (payload) => {
      const [d, a, b] = readFields(payload, FIELDS);
      const residual = P.subtract(P.add(boundedMultiply(a, f), boundedMultiply(b, g)), d);
      const missed = divides(d, f) ? (divides(d, g) ? undefined : "g") : "f";
      const common = check("divides", "d divides f and g", missed && `d does not divide ${missed}.`);
      const monic = check("monic", "d is monic", monicFault(d, variables));
      return {
        checks: [identityCheck("af + bg = d", residual, "af + bg - d"), common, monic],
        terms: [
          { latex: String.raw`\rho_f(af + bg - d)`, weight: 0.5, value: residualScore(f, residual) },
          indicator(0.3, String.raw`d \mid f \wedge d \mid g`, common),
          indicator(0.2, String.raw`d \text{ is monic}`, monic),
        ],
      };
    };
  },
};

function sampleOfDegree(random: Random, least: number, most: number): Polynomial {
  const highest = random.integer(least, most);
  // A lone term would make the gcd a power of x, which takes no algorithm to see.
  return resample(
    () => samplePolynomial(random, ["x"], highest),
    (p) => P.degree(p) >= least && p.terms.length > 1,
  );
}

function monicFault(d: Polynomial, variables: readonly string[]): string | undefined {
  if (P.isZero(d)) return "d is zero.";
  const foreign = d.variables.find((name) => !variables.includes(name));
  if (foreign !== undefined) return `d has the variable ${foreign}, which f and g lack.`;
  const leading = d.terms[0].coefficient;
  return Q.isOne(leading) ? undefined : `The leading coefficient of d is ${Q.toText(leading)}.`;
}
