import type { Polynomial } from "../../algebra/polynomial";
import * as P from "../../algebra/polynomial";
import * as Q from "../../algebra/rational";
import { type Atom, atomOf, encode, isAtom } from "../../kernel/atoms";
import {
  ANY,
  addSigns,
  EQ,
  type Fact,
  GE,
  GT,
  implies,
  LE,
  LT,
  multiplySigns,
  NE,
  type Signs,
} from "../../kernel/signs";
import { Theorem } from "../../kernel/theorem";
import type { Context } from "./context";
import { normalized } from "./equations";
import { combination } from "./linear";
import {
  along,
  byContradiction,
  clash,
  exFalso,
  isOneSided,
  meet,
  negated,
  powerOf,
  productOf,
  scaled,
  sumOf,
} from "./rules";
import { nonzeroByVanishing } from "./vanishing";

// The signs that need no search: what is assumed, what each term shows, and linear consequences of both.

export function termsOf({ variables, terms }: Polynomial): Polynomial[] {
  return terms.map((term) => P.fromTerms(variables, [term]));
}

/** What is known of p itself, and what the signs of its variables say term by term. */
export function signAtAGlance(context: Context, p: Polynomial): Theorem {
  return meet(
    meet(Theorem.value(p), () => context.lookUp(p)),
    () => termwise(context, p),
  );
}

function termwise(context: Context, p: Polynomial): Theorem | undefined {
  const signs = p.variables.map((name) => signOfVariable(context, name));
  const powerSigns = ({ signs: base }: Theorem, exponent: number): Signs => {
    if (exponent === 0) return GT;
    return exponent % 2 === 1 ? base : multiplySigns(base, base) & GE;
  };
  let total = EQ;
  for (const { exponents, coefficient } of p.terms) {
    const term = exponents.reduce(
      (product, e, i) => multiplySigns(product, powerSigns(signs[i], e)),
      Q.sign(coefficient) > 0 ? GT : LT,
    );
    total = addSigns(total, term);
    if (total === ANY) return undefined;
  }
  return sumOf(
    p.terms.map(({ exponents, coefficient }) =>
      scaled(productOf(exponents.map((e, i) => powerOf(signs[i], e))), coefficient),
    ),
  );
}

function signOfVariable(context: Context, name: string): Theorem {
  const variable = P.variable(name);
  const known = context.lookUp(variable) ?? Theorem.value(variable);
  const asked = isAtom(name) ? context.inVain : context.asked;
  if (asked.has(name) || context.asking.has(name)) return known;
  context.asking.add(name);
  const atom = atomOf(name);
  try {
    const theorem = meet(known, () =>
      atom
        ? signOfAtom(context, name, atom)
        : context.hypotheses.length > 0
          ? linearSign(context, known, true)
          : undefined,
    );
    context.learn(theorem);
    if (context.allows(theorem)) asked.add(name);
    return theorem;
  } finally {
    // A search that runs out of work ends here too.
    context.asking.delete(name);
  }
}

function signOfAtom(context: Context, name: string, atom: Atom): Theorem | undefined {
  const [variable, axioms] = [P.variable(name), Theorem.definition(name)];
  const inner = atom.of.map((p) => signOf(context, p, true));
  if (atom.kind === "inverse") return inverted(context, inner[0], variable);
  if (atom.kind === "max") {
    const above = inner.reduce(
      (best, each, i) => meet(best, () => Theorem.sum([axioms[i], each])),
      Theorem.value(variable),
    );
    return meet(above, () => {
      const below = boundOnMax(name, P.ZERO, inner.map(negated));
      return below && negated(below);
    });
  }
  // A root has the sign of its power, as far as its own axiom allows.
  const index = atom.kind === "root" ? atom.index : 2;
  const radicand = atom.kind === "root" ? inner[0] : powerOf(inner[0], 2);
  const power = along(
    radicand,
    normalized(context, P.subtract(P.power(variable, index), radicand.polynomial)).equation,
  );
  const own = axioms[0] ?? Theorem.value(variable);
  const fact = { polynomial: variable, signs: power.signs & own.signs };
  if (fact.signs === own.signs) return own;
  return byContradiction(fact, (opposite) => clash(power, powerOf(Theorem.both(own, opposite), index))) ?? own;
}

/** About 1/d, from a theorem about d. */
export function inverted(context: Context, d: Theorem, inverse: Polynomial): Theorem {
  const one = P.multiply(d.polynomial, inverse);
  const { equation, numerator } = normalized(context, P.subtract(one, P.ONE));
  return P.isZero(numerator)
    ? Theorem.cancel(along(Theorem.value(P.ONE), equation), d, inverse)
    : Theorem.value(inverse);
}

/** bound − max ≥ 0, from bound − a ≥ 0 for each argument a, or the same with >. A maximum is one of its arguments. */
export function boundOnMax(name: string, bound: Polynomial, gaps: readonly Theorem[]): Theorem | undefined {
  const axioms = Theorem.definition(name);
  const signs = gaps.reduce((all, gap) => all | gap.signs, GT);
  if (!implies(signs, GE)) return undefined;
  return byContradiction({ polynomial: P.subtract(bound, P.variable(name)), signs }, (opposite) =>
    clash(axioms[gaps.length], productOf(gaps.map((gap) => Theorem.sum([gap, negated(opposite)])))),
  );
}

function linearSign(context: Context, known: Theorem, isStrict: boolean): Theorem {
  const p = known.polynomial;
  const from = (strict: boolean, signs: Signs): Theorem | undefined => {
    const above = implies(signs, LE) ? undefined : combination(context, p, strict);
    const below = above !== undefined || implies(signs, GE) ? undefined : combination(context, P.negate(p), strict);
    return above ?? (below && negated(below));
  };
  const weak = isOneSided(known) ? known : meet(known, () => from(false, ANY));
  return isStrict && isOneSided(weak) ? meet(weak, () => from(true, weak.signs)) : weak;
}

/** The best that is known of p without a search. With `isStrict`, more is done to keep it from 0. */
export function signOf(context: Context, p: Polynomial, isStrict = false): Theorem {
  if (context.contradiction !== undefined) return exFalso(context.contradiction, p);
  const glance = signAtAGlance(context, p);
  if (context.hypotheses.length === 0 || (isOneSided(glance) && !(isStrict && glance.signs & EQ))) return glance;
  const question = `${isStrict}${encode(p)}`;
  if (context.inVain.has(question)) return glance;
  context.inVain.add(question);
  const linear = linearSign(context, glance, isStrict);
  const theorem = isStrict && isOneSided(linear) ? meet(linear, () => nonzeroByVanishing(context, p)) : linear;
  if (theorem !== glance) context.learn(theorem);
  return theorem;
}

/** The fact, if it needs no search. */
export function show(context: Context, fact: Fact): Theorem | undefined {
  const theorem = signOf(context, fact.polynomial, implies(fact.signs, NE));
  return implies(theorem.signs, fact.signs) ? theorem : undefined;
}

/** The fact, proved if that is easy and else assumed. Whoever finishes the proof must deal with what was assumed. */
export function need(context: Context, fact: Fact): Theorem {
  const known = context.lookUp(fact.polynomial);
  return (known?.shows(fact) ? known : show(context, fact)) ?? Theorem.assume(fact);
}
