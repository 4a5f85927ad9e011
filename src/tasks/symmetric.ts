import type { Exponents } from "../algebra/monomial";
import type { Polynomial } from "../algebra/polynomial";
import * as P from "../algebra/polynomial";
import { substitute } from "../algebra/substitution";
import { elementaryBasis, elementaryNames } from "../algebra/symmetric";
import { requireRoomFor } from "../syntax/limits";
import { polynomialText } from "../syntax/print/text";
import { namesIn } from "../syntax/tree";
import { check, equalityCheck, indicator } from "./marks";
import { promptText } from "./prompt";
import { NOWHERE, quoted, readExpression, reject, requireVariables } from "./reading";
import { samplePolynomial, sampleVariables, strataOf } from "./sampler";
import type { Task } from "./task";

/** The basis in n variables has 2ⁿ − 1 terms. */
const MOST_VARIABLES = 12;
const MOST_SPELLED_OUT = 4;

export const symmetric: Task<"symmetric"> = {
  sample(random) {
    const variables = sampleVariables(random).sort();
    const degreeOf = (monomial: Exponents): number => monomial.reduce((total, e, i) => total + (i + 1) * e, 0);
    const q = samplePolynomial(random, elementaryNames(variables.length), random.integer(2, 5), { degreeOf });
    const p = substitute(q, elementaryBasis(variables));
    const problem = { polynomial: polynomialText(p), variables };
    return { problem, reference: polynomialText(q), strata: strataOf(p, variables), essence: [p] };
  },

  prompt: ({ polynomial, variables }) =>
    promptText("Rewrite using only the elementary symmetric polynomials.", {
      Polynomial: polynomial,
      Basis: basisText(variables),
    }),

  grader({ polynomial, variables }) {
    const f = readExpression(polynomial, "polynomial").value;
    if (variables.length > MOST_VARIABLES) reject(`In "variables": at most ${MOST_VARIABLES} can be listed.`);
    requireVariables(variables, "variables");
    const basis = elementaryBasis(variables);
    const taken = [...variables, ...f.variables].find((name) => basis.has(name));
    if (taken !== undefined) reject(`${taken} names an elementary symmetric polynomial, so it can't be a variable.`);
    return (payload) => {
      const answer = readExpression(payload);
      const identity = equalityCheck(f, boundedSubstitution(answer.value, basis));
      const foreign = [...namesIn(answer.tree)].find((name) => !basis.has(name));
      const fault = foreign && `${quoted(foreign)} is not among ${[...basis.keys()].join(", ")}.`;
      const inBasis = check("basis", "Uses only the elementary symmetric polynomials", fault);
      return {
        checks: [identity, inBasis],
        terms: [
          indicator(0.7, String.raw`p(e_1, \dots, e_n) = f`, identity),
          indicator(0.3, String.raw`\operatorname{vars}(p) \subseteq \{e_i\}`, inBasis),
        ],
      };
    };
  },
};

function basisText(variables: readonly string[]): string {
  if (variables.length > MOST_SPELLED_OUT) return `e1 to e${variables.length}, in ${variables.join(", ")}`;
  return [...elementaryBasis(variables)].map(([name, e]) => `${name} = ${polynomialText(e)}`).join(", ");
}

function boundedSubstitution(p: Polynomial, basis: ReadonlyMap<string, Polynomial>): Polynomial {
  const bases = p.variables.map((name) => basis.get(name) ?? P.variable(name));
  for (const { exponents } of p.terms) {
    requireRoomFor(
      bases.map((base, i) => ({ base, exponent: exponents[i] })),
      NOWHERE,
    );
  }
  return substitute(p, basis);
}
