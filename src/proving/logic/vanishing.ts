import type { Polynomial } from "../../algebra/polynomial";
import * as P from "../../algebra/polynomial";
import { EQ, GE, implies, NE } from "../../kernel/signs";
import { Theorem } from "../../kernel/theorem";
import type { Context } from "./context";
import { along, byCases, byContradiction, clash, exFalso, negated, powerOf, productOf, scaled, sumOf } from "./rules";
import { signAtAGlance, termsOf } from "./signs";

const MOST_VARIABLES = 6;

/**
 * p ≠ 0, where p's terms all have one sign: a + b, given a, b, c ≥ 0 and ab + bc + ca = 3. Were p zero, so would each
 * term be, and so some variable in each. Every such choice of zeros must break an assumption.
 */
export function nonzeroByVanishing(context: Context, p: Polynomial): Theorem | undefined {
  if (p.variables.length > MOST_VARIABLES) return undefined;
  const terms = termsOf(p).map((term) => signAtAGlance(context, term));
  if (![terms, terms.map(negated)].some((all) => all.every(({ signs }) => implies(signs, GE)))) return undefined;

  const broken = (zeros: ReadonlyMap<string, Theorem>): Theorem | undefined => {
    for (const hypothesis of zeros.size > 0 ? context.hypotheses : []) {
      const equation = Theorem.rewrite(hypothesis.polynomial, zeros);
      const rest = P.subtract(hypothesis.polynomial, equation.polynomial);
      const contradiction = clash(hypothesis, along(signAtAGlance(context, rest), equation));
      if (contradiction !== undefined) return contradiction;
    }
    return undefined;
  };
  return byContradiction({ polynomial: p, signs: NE }, (isZero) => {
    const refute = (
      zeros: ReadonlyMap<string, Theorem>,
      nonzeros: ReadonlyMap<string, Theorem>,
    ): Theorem | undefined => {
      const term = terms.find(({ polynomial }) => !polynomial.variables.some((name) => zeros.has(name)));
      const early = broken(zeros);
      if (early !== undefined || term === undefined) return early && exFalso(early, P.ZERO);
      const {
        variables,
        terms: [{ exponents, coefficient }],
      } = term.polynomial;
      const open = variables.find((name) => !nonzeros.has(name));
      if (open !== undefined) {
        return byCases({ polynomial: P.variable(open), signs: EQ }, (assumed) =>
          assumed.signs === EQ
            ? refute(new Map(zeros).set(open, assumed), nonzeros)
            : refute(zeros, new Map(nonzeros).set(open, assumed)),
        );
      }
      const nonzero = scaled(
        productOf(variables.map((name, i) => powerOf(nonzeros.get(name) as Theorem, exponents[i]))),
        coefficient,
      );
      const contradiction = clash(
        isZero,
        sumOf(terms.map((each) => (each === term ? Theorem.both(term, nonzero) : each))),
      );
      return contradiction && exFalso(contradiction, P.ZERO);
    };
    return refute(new Map(), new Map());
  });
}
