import * as Z from "../../algebra/integer";
import type { Polynomial } from "../../algebra/polynomial";
import * as P from "../../algebra/polynomial";
import * as Q from "../../algebra/rational";
import { conicCombination } from "../../algebra/simplex";
import { freeVariables } from "../../kernel/atoms";
import { GE, implies } from "../../kernel/signs";
import type { Theorem } from "../../kernel/theorem";
import type { Context } from "../logic/context";
import { isZero } from "../logic/equations";
import { areClose, estimate, type FloatPoint } from "../logic/estimate";
import { scaled, sumOf } from "../logic/rules";
import { signAtAGlance, termsOf } from "../logic/signs";
import { MOST_WEIGHT, meanAbove } from "./means";

/** The least whole numbers in the same ratio, if they are small enough. */
function wholeWeights(shares: readonly Q.Rational[]): number[] | undefined {
  const common = shares.reduce((multiple, { denominator }) => Z.lcm(multiple, denominator), 1n);
  const whole = shares.map(({ numerator, denominator }) => Z.abs(numerator) * (common / denominator));
  const divisor = whole.reduce(Z.gcd);
  const weights = whole.map((each) => Number(each / divisor));
  return weights.reduce((a, b) => a + b) <= MOST_WEIGHT ? weights : undefined;
}

/** Weights of small total, for terms such as x² + 2/x that are split before AM–GM is applied. */
function smallWeights(count: number): number[][] {
  const most = count === 2 ? 7 : count === 3 ? 4 : 1;
  return Array.from({ length: count }).reduce<number[][]>(
    (all) => all.flatMap((start) => Array.from({ length: most }, (_, k) => [...start, k + 1])),
    [[]],
  );
}

/** Σ terms − smaller ≥ 0, where the smaller side is just what one application of AM–GM gives. */
export function byOneMean(
  context: Context,
  terms: readonly Theorem[],
  smaller: Polynomial,
  points: readonly FloatPoint[],
): Theorem | undefined {
  if (
    points.length === 0 ||
    terms.length < 2 ||
    terms.length > MOST_WEIGHT ||
    terms.some(({ signs, polynomial }) => !implies(signs, GE) || P.isZero(polynomial))
  )
    return undefined;
  const values = points.map((point) =>
    [smaller, ...terms.map(({ polynomial }) => polynomial)].map((p) => estimate(p, point)),
  );
  const byCoefficients = wholeWeights(terms.map(({ polynomial }) => P.splitContent(polynomial).content));
  for (const weights of [...smallWeights(terms.length), ...(byCoefficients ? [byCoefficients] : [])]) {
    const count = weights.reduce((a, b) => a + b);
    const fits = values.every(([g, ...xs]) =>
      areClose(
        xs.reduce((product, x, i) => product * (x / weights[i]) ** (weights[i] / count), 1),
        Math.abs(g) / count,
      ),
    );
    if (!fits) continue;
    const parts = terms.map((term, i) => scaled(term, Q.of(1, weights[i])));
    const g = P.scale(smaller, Q.of(1, count));
    const product = isZero(
      context,
      P.subtract(P.product(parts.map(({ polynomial }, i) => P.power(polynomial, weights[i]))), P.power(g, count)),
    );
    if (product !== undefined) return scaled(meanAbove(parts, weights, g, product), Q.of(count));
  }
  return undefined;
}

const MOST_CIRCUITS = 600;
const MOST_TERMS = 80;

/**
 * p ≥ 0 as a sum of AM–GM inequalities between its own monomials, each tight where all variables are 1. This covers
 * Muirhead's inequality. A linear program finds how much of each to take.
 */
export function byMeansOfTerms(context: Context, p: Polynomial): Theorem | undefined {
  if (p.terms.length > MOST_TERMS || freeVariables([p]).length === 0) return undefined;
  const terms = termsOf(p).map((term) =>
    signAtAGlance(context, P.scale(term, Q.divide(Q.ONE, Q.abs(term.terms[0].coefficient)))),
  );
  const above = terms.filter(({ signs }) => implies(signs, GE));
  // A monomial is a point, and a mean of monomials is a convex combination.
  const place = ({ polynomial }: Theorem): Polynomial =>
    P.sum([
      P.ONE,
      ...polynomial.variables.map((name, i) => P.scale(P.variable(name), Q.of(polynomial.terms[0].exponents[i]))),
    ]);
  const places = above.map(place);
  const circuits: { gap: Polynomial; prove: () => Theorem | undefined }[] = [];
  for (const below of terms.filter((term) => !above.includes(term))) {
    for (const chosen of subsets(above.length)) {
      const shares =
        circuits.length < MOST_CIRCUITS
          ? conicCombination(
              place(below),
              chosen.map((i) => places[i]),
            )
          : undefined;
      const support = chosen.filter((_, k) => shares !== undefined && !Q.isZero(shares[k]));
      const weights =
        shares && (support.length === chosen.length || chosen.length > 3)
          ? wholeWeights(shares.filter((share) => !Q.isZero(share)))
          : undefined;
      if (weights === undefined) continue;
      const count = weights.reduce((a, b) => a + b);
      const [parts, g] = [support.map((i) => above[i]), P.negate(below.polynomial)];
      const mean = P.sum(parts.map(({ polynomial }, k) => P.scale(polynomial, Q.of(weights[k], count))));
      const excess = (): Polynomial =>
        P.subtract(P.product(parts.map(({ polynomial }, k) => P.power(polynomial, weights[k]))), P.power(g, count));
      circuits.push({
        gap: P.subtract(mean, g),
        prove: () => meanAbove(parts, weights, g, signAtAGlance(context, excess())),
      });
    }
  }
  const all = [...circuits, ...above.map((term) => ({ gap: term.polynomial, prove: () => term }))];
  const amounts =
    circuits.length === 0
      ? undefined
      : conicCombination(
          p,
          all.map(({ gap }) => gap),
        );
  const theorems = amounts?.flatMap((amount, j) => (Q.isZero(amount) ? [] : scaled(all[j].prove() as Theorem, amount)));
  return theorems && sumOf(theorems);
}

/** Pairs, triples while there are few, and everything. */
function subsets(count: number): number[][] {
  const all = Array.from({ length: count }, (_, i) => i);
  const pairs = all.flatMap((i) => all.slice(i + 1).map((j) => [i, j]));
  const triples = count > 12 ? [] : pairs.flatMap(([i, j]) => all.slice(j + 1).map((k) => [i, j, k]));
  return [...pairs, ...triples, ...(count > 3 ? [all] : [])];
}
