import { factor } from "../../algebra/factor/factor";
import * as Z from "../../algebra/integer";
import type { Polynomial } from "../../algebra/polynomial";
import * as P from "../../algebra/polynomial";
import type { Rational } from "../../algebra/rational";
import * as Q from "../../algebra/rational";
import * as Atoms from "../../kernel/atoms";
import { normalForm } from "../../kernel/normal-form";
import { GE, implies } from "../../kernel/signs";
import { Theorem } from "../../kernel/theorem";
import type { Context } from "./context";
import { reduced, vanishes } from "./equations";
import { equalByRoots, isOneSided, negated, powerOf, productOf, ratioOf, upwards } from "./rules";
import { boundOnMax, show, signAtAGlance, signOf } from "./signs";

/** What stands under a root is factored only up to this size. */
const MOST_TERMS = 200;

interface Power {
  readonly base: Polynomial;
  readonly exponent: number;
}

/** For each root, absolute value and maximum in p that has a simpler form s, the theorem atom − s = 0. */
export function canonicalAtoms(context: Context, p: Polynomial): Map<string, Theorem> {
  const atoms = [...Atoms.namesWithin([p])]
    .sort((a, b) => a.length - b.length)
    .flatMap((name) => {
      const atom = Atoms.atomOf(name);
      return atom === undefined || atom.kind === "inverse" ? [] : { name, atom };
    });
  const seen: Polynomial[] = [];
  const equations = new Map<string, Theorem>();
  for (const { name, atom } of atoms) {
    let equation: Theorem | undefined;
    if (atom.kind === "max") equation = largestOf(context, name, atom.of);
    else {
      // √a and ∛a are both powers of the sixth root.
      const alike = atoms.flatMap(({ atom: other }) =>
        other.kind === "root" && P.equals(other.of[0], atom.of[0]) ? BigInt(other.index) : [],
      );
      const [index, common] = atom.kind === "root" ? [atom.index, Number(alike.reduce(Z.lcm))] : [1, 1];
      equation = asProduct(context, P.variable(name), atom.of[0], index, common, seen);
    }
    if (equation !== undefined && !P.isZero(equation.polynomial)) equations.set(name, equation);
  }
  return equations;
}

function largestOf(context: Context, name: string, list: readonly Polynomial[]): Theorem | undefined {
  for (const [i, candidate] of list.entries()) {
    const gaps = list.map((other) => signOf(context, P.subtract(candidate, other)));
    const below = boundOnMax(name, candidate, gaps);
    if (below !== undefined) return Theorem.both(Theorem.definition(name)[i], negated(below));
  }
  return undefined;
}

/** p = content·Π base^exponent, with irreducible bases and no inverse left. */
export function factored(p: Polynomial): { content: Rational; powers: Power[] } {
  const { numerator, inverses } = normalForm(p);
  const { content, factors } =
    numerator.terms.length > MOST_TERMS
      ? { content: Q.ONE, factors: [{ factor: numerator, multiplicity: 1 }] }
      : factor(numerator);
  const result = {
    content,
    powers: factors.map(({ factor: base, multiplicity }) => ({ base, exponent: multiplicity })),
  };
  inverses.variables.forEach((name, i) => {
    const [divisor, times] = [factored(Atoms.atomOf(name)?.of[0] ?? P.ONE), -inverses.terms[0].exponents[i]];
    result.content = Q.multiply(result.content, Q.power(divisor.content, times));
    result.powers.push(...divisor.powers.map(({ base, exponent }) => ({ base, exponent: exponent * times })));
  });
  return { ...result, powers: merged(result.powers) };
}

function merged(powers: readonly Power[]): Power[] {
  const byBase = new Map<string, Power>();
  for (const { base, exponent } of powers) {
    byBase.set(Atoms.encode(base), { base, exponent: exponent + (byBase.get(Atoms.encode(base))?.exponent ?? 0) });
  }
  return [...byBase.values()].filter(({ exponent }) => exponent !== 0);
}

/** A base in terms of those already seen, by the equalities: 3 − a for b + c, or 1/(ab) for c where abc = 1. */
function represented(context: Context, { base, exponent }: Power, seen: Polynomial[]): Power[] {
  if (context.equalities.length === 0) return [{ base, exponent }];
  const { remainder } = reduced(context, base);
  if (remainder.variables.length === 0) return [{ base: remainder, exponent }];
  for (const { polynomial: h } of context.equalities) {
    const [first, second] = h.terms;
    const last = h.variables.length - 1;
    if (h.terms.length !== 2 || !P.equals(base, P.variable(h.variables[last]))) continue;
    const shift = first.exponents.map((e, i) => e - second.exponents[i]);
    if (Math.abs(shift[last]) !== 1) continue;
    const others = h.variables
      .slice(0, last)
      .map((name, i) => ({ base: P.variable(name), exponent: -shift[i] * shift[last] * exponent }));
    return [
      { base: P.constant(Q.negate(Q.divide(second.coefficient, first.coefficient))), exponent: shift[last] * exponent },
      ...others,
    ];
  }
  for (const earlier of seen) {
    const ratio = ratioOf(remainder, reduced(context, earlier).remainder);
    if (ratio !== undefined)
      return [
        { base: earlier, exponent },
        { base: P.constant(ratio), exponent },
      ];
  }
  seen.push(base);
  return [{ base, exponent }];
}

/** The root of |radicand| as a product of roots of its factors, each of index `common`. An absolute value has index 1. */
function asProduct(
  context: Context,
  atom: Polynomial,
  radicand: Polynomial,
  index: number,
  common: number,
  seen: Polynomial[],
): Theorem | undefined {
  const { content, powers } = factored(radicand);
  const all = merged([
    { base: P.constant(content), exponent: 1 },
    ...powers.flatMap((power) => represented(context, power, seen)),
  ]);
  const roots = all.map(({ base, exponent }) => {
    const sign = signOf(context, base);
    const size = isOneSided(sign) ? upwards(sign) : signAtAGlance(context, Atoms.abs(base));
    const isWhole = exponent % index === 0;
    const root = isWhole ? size : signAtAGlance(context, Atoms.root(size.polynomial, common));
    const value = exponent > 0 ? root : signAtAGlance(context, Atoms.inverse(root.polynomial));
    return powerOf(value, (Math.abs(exponent) * (isWhole ? 1 : common)) / index);
  });
  const product = productOf(roots);
  const own = show(context, { polynomial: atom, signs: GE });
  if (own === undefined || !implies(product.signs, GE) || P.equals(product.polynomial, atom)) return undefined;
  const hasNewBars = product.polynomial.variables.some(
    (name) =>
      index > 1 &&
      Atoms.atomOf(name)?.of[0].variables.some(
        (inner) => Atoms.atomOf(inner)?.kind === "abs" && !radicand.variables.includes(inner),
      ),
  );
  // Even powers clear every absolute value.
  const exponent = index % 2 === 0 ? index : 2 * index;
  const equation = hasNewBars
    ? undefined
    : vanishes(context, P.subtract(P.power(atom, exponent), P.power(product.polynomial, exponent)));
  return equation && equalByRoots(equation, own, product, exponent);
}
