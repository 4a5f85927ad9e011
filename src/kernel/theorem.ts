import type { Polynomial } from "../algebra/polynomial";
import * as P from "../algebra/polynomial";
import type { Point } from "../algebra/substitution";
import { atomOf, encode, isAtom, namesWithin, substitute } from "./atoms";
import { domainOf, normalForm } from "./normal-form";
import { ANY, addSigns, cancelSigns, EQ, type Fact, GE, implies, multiplySigns, NE, type Signs } from "./signs";
import { holdsAt, signsOfValue } from "./values";

/** How a theorem was made, for those who print a proof or check it elsewhere. The kernel never reads it. */
export type Derivation = { readonly premises: readonly Theorem[] } & (
  | { readonly rule: "assume" | "value" | "sum" | "product" | "both" | "cancel" }
  | { readonly rule: "discharge"; readonly hypothesis: Fact }
  | { readonly rule: "square"; readonly base: Polynomial }
  | { readonly rule: "definition"; readonly atom: string }
  | { readonly rule: "normal-form"; readonly of: Polynomial }
  | { readonly rule: "rewrite"; readonly of: Polynomial; readonly names: readonly string[] }
  | { readonly rule: "cases"; readonly first: Fact }
  | { readonly rule: "instance"; readonly images: ReadonlyMap<string, Polynomial> }
  | { readonly rule: "continuity"; readonly nonzero: Polynomial; readonly witness: Point }
);

type Hypotheses = ReadonlyMap<string, Fact>;

export function keyOf({ polynomial, signs }: Fact): string {
  return signs + encode(polynomial);
}

function keyed(facts: readonly Fact[]): Hypotheses {
  return new Map(facts.map(({ polynomial, signs }) => [keyOf({ polynomial, signs }), { polynomial, signs }]));
}

function union(sets: readonly Hypotheses[]): Hypotheses {
  const distinct = [...new Set(sets)].filter(({ size }) => size > 0);
  return distinct.length === 1 ? distinct[0] : new Map(distinct.flatMap((set) => [...set]));
}

function without(hypotheses: Hypotheses, fact: Fact): Hypotheses {
  const rest = new Map(hypotheses);
  rest.delete(keyOf(fact));
  return rest;
}

/** A rule was applied where it does not fit, which is a fault in the caller and never in a user's proof. */
function require(condition: boolean, rule: string): void {
  if (!condition) throw new Error(`the kernel's rule "${rule}" does not apply`);
}

/**
 * For all real values of the variables: if every hypothesis holds, the polynomial has one of the signs. The
 * constructor is private, so the rules below are the only way to one.
 */
export class Theorem implements Fact {
  // A private name, so that no object literal has this type.
  readonly #hypotheses: Hypotheses;

  private constructor(
    readonly polynomial: Polynomial,
    readonly signs: Signs,
    readonly derivation: Derivation,
    hypotheses = union(derivation.premises.map((premise) => premise.#hypotheses)),
  ) {
    this.#hypotheses = hypotheses;
  }

  /** By `keyOf`. */
  get hypotheses(): Hypotheses {
    return this.#hypotheses;
  }

  static assume(fact: Fact): Theorem {
    return new Theorem(fact.polynomial, fact.signs, { rule: "assume", premises: [] }, keyed([fact]));
  }

  /** A number has its sign, and anything has some sign. */
  static value(p: Polynomial): Theorem {
    return new Theorem(p, signsOfValue(p), { rule: "value", premises: [] });
  }

  static square(base: Polynomial): Theorem {
    return new Theorem(P.multiply(base, base), GE, { rule: "square", base, premises: [] });
  }

  static sum(premises: readonly Theorem[]): Theorem {
    const signs = premises.reduce((total, premise) => addSigns(total, premise.signs), EQ);
    return new Theorem(P.sum(premises.map(({ polynomial }) => polynomial)), signs, { rule: "sum", premises });
  }

  static product(a: Theorem, b: Theorem): Theorem {
    const polynomial = P.multiply(a.polynomial, b.polynomial);
    return new Theorem(polynomial, multiplySigns(a.signs, b.signs), { rule: "product", premises: [a, b] });
  }

  /** Two things known of one polynomial. If they exclude each other, no sign is left: a contradiction. */
  static both(a: Theorem, b: Theorem): Theorem {
    require(P.equals(a.polynomial, b.polynomial), "both");
    return new Theorem(a.polynomial, a.signs & b.signs, { rule: "both", premises: [a, b] });
  }

  /** About f, from m·f and m. */
  static cancel(product: Theorem, m: Theorem, f: Polynomial): Theorem {
    require(P.equals(P.multiply(m.polynomial, f), product.polynomial), "cancel");
    return new Theorem(f, cancelSigns(product.signs, m.signs), { rule: "cancel", premises: [product, m] });
  }

  /** `a` may assume `first`, and `b` its negation. */
  static cases(first: Fact, a: Theorem, b: Theorem): Theorem {
    require(P.equals(a.polynomial, b.polynomial), "cases");
    const second = { polynomial: first.polynomial, signs: ANY ^ first.signs };
    const hypotheses = union([without(a.#hypotheses, first), without(b.#hypotheses, second)]);
    return new Theorem(a.polynomial, a.signs | b.signs, { rule: "cases", first, premises: [a, b] }, hypotheses);
  }

  /** Replaces a hypothesis of the theorem by whatever its proof needs. */
  static discharge(theorem: Theorem, hypothesis: Fact, proof: Theorem): Theorem {
    require(proof.shows(hypothesis), "discharge");
    const hypotheses = union([without(theorem.#hypotheses, hypothesis), proof.#hypotheses]);
    return new Theorem(
      theorem.polynomial,
      theorem.signs,
      { rule: "discharge", hypothesis, premises: [theorem, proof] },
      hypotheses,
    );
  }

  /** What holds for all values of the variables holds for any expressions in their place. An atom is not free to vary. */
  static instance(theorem: Theorem, images: ReadonlyMap<string, Polynomial>): Theorem {
    require(![...images.keys()].some(isAtom), "instance");
    const image = ({ polynomial, signs }: Fact): Fact => ({ polynomial: substitute(polynomial, images), signs });
    const hypotheses = keyed([...theorem.#hypotheses.values()].map(image));
    const derivation = { rule: "instance", images, premises: [theorem] } as const;
    return new Theorem(image(theorem).polynomial, theorem.signs, derivation, hypotheses);
  }

  /** p − p′ = 0, where p′ has s in place of v, inside atoms too, for each variable v and its theorem v − s = 0. */
  static rewrite(p: Polynomial, equations: ReadonlyMap<string, Theorem>): Theorem {
    const premises = [...equations.values()];
    require(premises.every(({ signs }) => implies(signs, EQ)), "rewrite");
    const images = new Map([...equations].map(([v, { polynomial }]) => [v, P.subtract(P.variable(v), polynomial)]));
    return new Theorem(P.subtract(p, substitute(p, images)), EQ, {
      rule: "rewrite",
      of: p,
      names: [...equations.keys()],
      premises,
    });
  }

  /** p − numerator·inverses = 0, under the conditions of p's normal form. */
  static normalForm(p: Polynomial): { equation: Theorem; numerator: Polynomial; inverses: Polynomial } {
    const { numerator, inverses, conditions } = normalForm(p);
    const difference = P.subtract(p, P.multiply(numerator, inverses));
    const equation = new Theorem(difference, EQ, { rule: "normal-form", of: p, premises: [] }, keyed(conditions));
    return { equation, numerator, inverses };
  }

  /** What `normalForm` does not say of an atom: its bounds, and that a maximum is one of its arguments. */
  static definition(name: string): Theorem[] {
    const [atom, v] = [atomOf(name), P.variable(name)];
    const axiom = (p: Polynomial, signs: Signs): Theorem =>
      new Theorem(p, signs, { rule: "definition", atom: name, premises: [] });
    if (atom?.kind === "abs" || (atom?.kind === "root" && atom.index % 2 === 0)) return [axiom(v, GE)];
    const gaps = atom?.kind === "max" ? atom.of.map((p) => P.subtract(v, p)) : [];
    return gaps.length === 0 ? [] : [...gaps.map((gap) => axiom(gap, GE)), axiom(P.product(gaps), EQ)];
  }

  /**
   * Drops the hypothesis M ≠ 0, for a polynomial M with no atoms, and with it the strictness of the conclusion.
   *
   * The hypotheses that allow 0 must be linear, and hold at a witness w with M(w) ≠ 0. From any point x that meets all
   * the hypotheses, walk towards w. The linear ones hold all the way, and the strict ones near x. M is a nonzero
   * polynomial on that line, so it has no zero near x but x. So the conclusion holds at points that tend to x. Every
   * atom is continuous except an inverse at 0, which is why those denominators join the hypotheses.
   */
  static continuity(theorem: Theorem, nonzero: Polynomial, witness: Point): Theorem | undefined {
    const dropped = { polynomial: nonzero, signs: NE };
    const rest = without(theorem.#hypotheses, dropped);
    const closed = [...rest.values()].filter(({ signs }) => signs & EQ);
    const isPlain = ({ polynomial }: Fact): boolean => !polynomial.variables.some(isAtom);
    const holds = [dropped, ...closed].every((fact) => isPlain(fact) && holdsAt(fact, witness));
    if (!holds || closed.some(({ polynomial }) => P.degree(polynomial) > 1)) return undefined;
    const atoms = [...namesWithin([theorem, ...rest.values()].map(({ polynomial }) => polynomial))].map(atomOf);
    const hypotheses = union([rest, keyed(atoms.flatMap((atom) => (atom?.kind === "inverse" ? domainOf(atom) : [])))]);
    const derivation = { rule: "continuity", nonzero, witness, premises: [theorem] } as const;
    return new Theorem(theorem.polynomial, theorem.signs | EQ, derivation, hypotheses);
  }

  /** Whether its conclusion is this fact, or a stronger one about the same polynomial. */
  shows({ polynomial, signs }: Fact): boolean {
    return implies(this.signs, signs) && P.equals(this.polynomial, polynomial);
  }
}
