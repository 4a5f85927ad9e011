import type { Polynomial } from "../../algebra/polynomial";
import * as P from "../../algebra/polynomial";
import type { Rational } from "../../algebra/rational";
import * as Q from "../../algebra/rational";
import { ANY, EQ, type Fact, GE, implies, LE, NEVER, type Signs } from "../../kernel/signs";
import { Theorem } from "../../kernel/theorem";

// Rules that are made of the kernel's.

export const ONE = Theorem.value(P.ONE);

export function scaled(theorem: Theorem, factor: Rational): Theorem {
  return Q.isOne(factor) ? theorem : Theorem.product(Theorem.value(P.constant(factor)), theorem);
}

export function negated(theorem: Theorem): Theorem {
  return scaled(theorem, Q.MINUS_ONE);
}

export function sumOf(theorems: readonly Theorem[]): Theorem {
  return theorems.length === 1 ? theorems[0] : Theorem.sum(theorems);
}

export function productOf(theorems: readonly Theorem[]): Theorem {
  const [first = ONE, ...rest] = theorems.filter((theorem) => theorem !== ONE);
  return rest.reduce((total, next) => Theorem.product(total, next), first);
}

export function powerOf(theorem: Theorem, exponent: number): Theorem {
  if (exponent <= 1) return exponent === 1 ? theorem : ONE;
  if (exponent % 2 === 1) return Theorem.product(powerOf(theorem, exponent - 1), theorem);
  if (theorem.signs & EQ && theorem.signs !== EQ) return Theorem.square(P.power(theorem.polynomial, exponent / 2));
  const half = powerOf(theorem, exponent / 2);
  return meet(Theorem.product(half, half), () => Theorem.square(half.polynomial));
}

/** What both say of one polynomial. The second is not even made where the first settles the sign. */
export function meet(first: Theorem, second: () => Theorem | undefined): Theorem {
  const other = (first.signs & (first.signs - 1)) === 0 ? undefined : second();
  if (other === undefined || implies(first.signs, other.signs)) return first;
  return implies(other.signs, first.signs) ? other : Theorem.both(first, other);
}

export function isOneSided({ signs }: Fact): boolean {
  return implies(signs, GE) || implies(signs, LE);
}

/** The theorem about p or about −p, whichever is nonnegative. Requires that it is one-sided. */
export function upwards(theorem: Theorem): Theorem {
  return implies(theorem.signs, GE) ? theorem : negated(theorem);
}

export function mirrored(signs: Signs): Signs {
  return (signs & EQ) | ((signs & 1) << 2) | (signs >> 2);
}

export function negation({ polynomial, signs }: Fact): Fact {
  return { polynomial, signs: ANY ^ signs };
}

/** About q, from a theorem about p and the equation q − p = 0. */
export function along(theorem: Theorem, equation: Theorem): Theorem {
  return P.isZero(equation.polynomial) ? theorem : Theorem.sum([theorem, equation]);
}

/** A contradiction says everything of every polynomial. */
export function exFalso(contradiction: Theorem, p: Polynomial): Theorem {
  return Theorem.sum([contradiction, Theorem.value(P.subtract(p, contradiction.polynomial))]);
}

export function clash(a: Theorem, b: Theorem): Theorem | undefined {
  return (a.signs & b.signs) === NEVER ? Theorem.both(a, b) : undefined;
}

/** `prove` gets the fact as a hypothesis, and then its negation. */
export function byCases(fact: Fact, prove: (assumed: Theorem) => Theorem | undefined): Theorem | undefined {
  const first = prove(Theorem.assume(fact));
  const second = first && prove(Theorem.assume(negation(fact)));
  return first && second && Theorem.cases(fact, first, second);
}

/** `refute` gets the negation of the fact, and must come to a contradiction. */
export function byContradiction(fact: Fact, refute: (opposite: Theorem) => Theorem | undefined): Theorem | undefined {
  const contradiction = refute(Theorem.assume(negation(fact)));
  if (contradiction?.signs !== NEVER) return undefined;
  return Theorem.cases(fact, Theorem.assume(fact), exFalso(contradiction, fact.polynomial));
}

/** larger − smaller ⋈ 0, with what is known of each side. */
export interface Ordered {
  readonly gap: Theorem;
  readonly larger: Theorem;
  readonly smaller: Theorem;
}

/** The signs of both sides follow from that of the smaller. */
export function ordered(gap: Theorem, smaller: Theorem): Ordered {
  return { gap, smaller, larger: Theorem.sum([gap, smaller]) };
}

/** AB − A′B′ = A·(B − B′) + B′·(A − A′), which keeps the order where all is nonnegative, and always keeps equality. */
export function multiplied(factors: readonly Ordered[]): Ordered {
  return factors.reduce((a, b) => ({
    gap: Theorem.sum([Theorem.product(a.larger, b.gap), Theorem.product(b.smaller, a.gap)]),
    larger: Theorem.product(a.larger, b.larger),
    smaller: Theorem.product(a.smaller, b.smaller),
  }));
}

export function raised(comparison: Ordered, exponent: number): Ordered {
  return multiplied(new Array(exponent).fill(comparison));
}

/** L − R ≥ 0 from Lᵏ − Rᵏ ≥ 0 and L ≥ 0, and the same with >. Otherwise R > L ≥ 0, and so Rᵏ > Lᵏ. */
export function byRoots(powers: Theorem, larger: Theorem, smaller: Polynomial, exponent: number): Theorem | undefined {
  if (exponent === 1) return powers;
  const goal = { polynomial: P.subtract(larger.polynomial, smaller), signs: powers.signs === EQ ? GE : powers.signs };
  return byContradiction(goal, (opposite) =>
    clash(powers, negated(raised(ordered(negated(opposite), larger), exponent).gap)),
  );
}

/** a − b = 0 from aᵏ − bᵏ = 0, for nonnegative a and b. */
export function equalByRoots(powers: Theorem, a: Theorem, b: Theorem, exponent: number): Theorem | undefined {
  const [above, below] = [
    byRoots(powers, a, b.polynomial, exponent),
    byRoots(negated(powers), b, a.polynomial, exponent),
  ];
  return above && below && Theorem.both(above, negated(below));
}

/** Replaces each hypothesis for which `prove` has a theorem. */
export function discharged(theorem: Theorem, prove: (hypothesis: Fact, key: string) => Theorem | undefined): Theorem {
  let result = theorem;
  for (const [key, hypothesis] of theorem.hypotheses) {
    const proof = prove(hypothesis, key);
    const isItself = proof?.derivation.rule === "assume" && proof.signs === hypothesis.signs;
    if (proof !== undefined && !isItself) result = Theorem.discharge(result, hypothesis, proof);
  }
  return result;
}

/** The number c with p = c·q, if there is one. Requires q ≠ 0. */
export function ratioOf(p: Polynomial, q: Polynomial): Rational | undefined {
  if (p.terms.length !== q.terms.length || P.isZero(q)) return undefined;
  const ratio = Q.divide(p.terms[0].coefficient, q.terms[0].coefficient);
  return P.equals(P.scale(q, ratio), p) ? ratio : undefined;
}
