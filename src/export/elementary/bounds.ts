import * as P from "../../algebra/polynomial";
import * as Q from "../../algebra/rational";
import { atomOf } from "../../kernel/atoms";
import { EQ, type Fact, GT, implies } from "../../kernel/signs";
import { Theorem } from "../../kernel/theorem";
import { enclose } from "../../kernel/values";
import {
  along,
  byRoots,
  discharged,
  multiplied,
  negated,
  type Ordered,
  ordered,
  powerOf,
  productOf,
  raised,
  scaled,
  sumOf,
} from "../../proving/logic/rules";

const PRECISIONS = [6, 16, 64];

/** The sign of a number with roots in it, from rational bounds on each root that are shown by raising both sides. */
export function byBounds({ polynomial }: Fact): Theorem | undefined {
  if (polynomial.variables.length === 0) return Theorem.value(polynomial);
  const { equation, numerator, inverses } = Theorem.normalForm(polynomial);
  const reciprocals = inverses.variables.map((name, i) => {
    const [u, d] = [P.variable(name), byBounds({ polynomial: atomOf(name)?.of[0] ?? P.ONE, signs: EQ })];
    const one =
      d &&
      along(
        Theorem.value(P.ONE),
        withConditions(Theorem.normalForm(P.subtract(P.multiply(d.polynomial, u), P.ONE)).equation),
      );
    return d && one && powerOf(Theorem.cancel(one, d, u), inverses.terms[0].exponents[i]);
  });
  const sign =
    numerator.variables.length === 0
      ? Theorem.value(numerator)
      : (positive(numerator) ?? [positive(P.negate(numerator))].map((each) => each && negated(each))[0]);
  return sign && reciprocals.every((each) => each !== undefined)
    ? along(productOf([sign, ...reciprocals]), withConditions(equation))
    : undefined;
}

function withConditions(equation: Theorem): Theorem {
  return discharged(equation, (condition) => [byBounds(condition)].find((proof) => proof?.shows(condition)));
}

function positive(p: P.Polynomial): Theorem | undefined {
  for (const bits of PRECISIONS) {
    const bounds = p.variables.map((name) => boundsOn(name, bits));
    if (!bounds.every((each) => each !== undefined)) return undefined;
    // Each term is at least its value at the lower bounds, or if its coefficient is negative, at the upper ones.
    const gaps = p.terms.flatMap(({ exponents, coefficient }) => {
      const factors = exponents.flatMap((e, i) =>
        e === 0 ? [] : raised(bounds[i][Q.sign(coefficient) > 0 ? 0 : 1], e),
      );
      return factors.length === 0 ? [] : scaled(multiplied(factors).gap, Q.abs(coefficient));
    });
    const total = sumOf(gaps);
    const rest = Theorem.value(P.subtract(p, total.polynomial));
    if (implies(rest.signs, GT)) return Theorem.sum([total, rest]);
  }
  return undefined;
}

/** root ≥ low ≥ 0, and high ≥ root ≥ 0. */
function boundsOn(name: string, bits: number): [Ordered, Ordered] | undefined {
  const [atom, root] = [atomOf(name), P.variable(name)];
  const [low, high] = (enclose(root, bits) ?? []).map((value) => Theorem.value(P.constant(value)));
  if (atom?.kind !== "root" || low === undefined) return undefined;
  const powers = (a: P.Polynomial, b: P.Polynomial): Theorem | undefined =>
    byBounds({ polynomial: P.subtract(P.power(a, atom.index), P.power(b, atom.index)), signs: EQ });
  const [above, below] = [powers(root, low.polynomial), powers(high.polynomial, root)];
  const [own = oddRootSign(root, atom.index)] = Theorem.definition(name);
  const [lower, upper] = [
    above && own && byRoots(above, own, low.polynomial, atom.index),
    below && byRoots(below, high, root, atom.index),
  ];
  return lower && upper && own && [ordered(lower, low), ordered(upper, own)];
}

/** r·rⁿ⁻¹ is the radicand, and rⁿ⁻¹ is a square. */
function oddRootSign(root: P.Polynomial, index: number): Theorem | undefined {
  const power = byBounds({ polynomial: P.power(root, index), signs: EQ });
  return power && Theorem.cancel(power, Theorem.square(P.power(root, (index - 1) / 2)), root);
}
