import { cofactor, exactQuotient } from "../../algebra/exact-division";
import { gcd } from "../../algebra/modular/gcd";
import type { Polynomial } from "../../algebra/polynomial";
import * as P from "../../algebra/polynomial";
import * as Q from "../../algebra/rational";
import { conicCombination } from "../../algebra/simplex";
import { atomOf, freeVariables, isAtom, namesWithin } from "../../kernel/atoms";
import { EQ, GE, GT, implies, NE, type Signs } from "../../kernel/signs";
import { Theorem } from "../../kernel/theorem";
import { overOneDenominator } from "../logic/common-denominator";
import type { Context } from "../logic/context";
import { canonical, normalized, reduced, restated, vanishes } from "../logic/equations";
import {
  along,
  byRoots,
  isOneSided,
  meet,
  multiplied,
  negated,
  ONE,
  type Ordered,
  ordered,
  productOf,
  raised,
  ratioOf,
  scaled,
  sumOf,
  upwards,
} from "../logic/rules";
import { need, signAtAGlance, signOf } from "../logic/signs";
import type { Filler } from "./fill";

/** larger − smaller ⋈ 0, as a proof stated it. */
export interface Lemma {
  readonly theorem: Theorem;
  readonly smaller: Polynomial;
}

/** A lemma, and then what it gives "similarly". */
export type Family = readonly Lemma[];

export interface Target {
  readonly larger: Polynomial;
  readonly smaller: Polynomial;
  readonly signs: Signs;
}

/** Draws an inequality from those that a proof has shown, by the moves that people leave unsaid. */
export class Follower {
  constructor(
    private readonly context: Context,
    /** For the signs of denominators and multipliers. It is never asked about the target itself. */
    private readonly filler: Filler | undefined,
  ) {}

  /** As a multiple of one lemma, or a sum of several. */
  directly(p: Polynomial, signs: Signs, lemmas: readonly Lemma[], multiples = 3): Theorem | undefined {
    const fits = (theorem: Theorem | undefined): Theorem | undefined => {
      const sharpened =
        theorem && !implies(theorem.signs, signs) ? meet(theorem, () => this.context.lookUp(p)) : theorem;
      return sharpened && implies(sharpened.signs, signs) ? sharpened : undefined;
    };
    const latest = lemmas.map(({ theorem }) => theorem).toReversed();
    for (const theorem of latest) {
      const ratio = P.isZero(p) ? undefined : ratioOf(p, theorem.polynomial);
      const same = fits(ratio && scaled(theorem, ratio));
      if (same !== undefined) return same;
    }
    const sum = latest.length === 0 ? undefined : fits(this.asSum(p, signs, latest.filter(isOneSided).map(upwards)));
    if (sum !== undefined) return sum;
    for (const theorem of latest.slice(0, multiples)) {
      const multiple = fits(this.asMultiple(p, signs, theorem));
      if (multiple !== undefined) return multiple;
    }
    return undefined;
  }

  /** Also by multiplying lemmas, and by raising both sides or taking their roots. */
  from(target: Target, families: readonly Family[]): Theorem | undefined {
    const { larger, smaller, signs } = target;
    const [p, lemmas] = [P.subtract(larger, smaller), families.flat()];
    if (lemmas.length === 0) return undefined;
    const direct = this.directly(p, signs, lemmas);
    if (direct !== undefined || !implies(signs, GE)) return direct;
    const stated = families.map(([first]) => first);
    const groups = [...families.slice(-2), ...[2, 3, 4].map((count) => stated.slice(-count))].filter(
      ({ length }) => length > 1 && length <= 5,
    );
    const last = this.withSigns(stated[stated.length - 1]);
    const derived = [
      ...this.transitive(stated.slice(-4)),
      ...groups
        .map((group) => group.map((lemma) => this.withSigns(lemma)))
        .flatMap((group) => (group.every((each) => each !== undefined) ? multiplied(group) : [])),
      ...(last && last.gap.polynomial.terms.length <= 12 && last.gap.polynomial.variables.filter(isAtom).length <= 3
        ? [raised(last, 2), raised(last, 3)]
        : []),
    ].map(({ gap, smaller: below }) => ({ theorem: gap, smaller: below.polynomial }));
    const indices = [...namesWithin([p])].flatMap((name) => {
      const atom = atomOf(name);
      return atom?.kind === "root" ? atom.index : [];
    });
    for (const lemma of derived) {
      const product = this.directly(p, signs, [lemma]);
      if (product !== undefined) return product;
    }
    const above = meet(signOf(this.context, larger), () =>
      isOneSided(signOf(this.context, larger)) ? undefined : this.filler?.sign(larger, false),
    );
    if (!implies(above.signs, GE) || p.terms.length > 40) return undefined;
    for (const exponent of new Set([2, ...indices, 3])) {
      // A polynomial's powers have factors that say nothing of it: (x² + y²)² − (2xy)² is a multiple of (x + y)².
      const gap = P.subtract(P.power(larger, exponent), P.power(smaller, exponent));
      const powers = this.directly(gap, signs, [...derived, ...lemmas], p.variables.some(isAtom) ? 3 : 0);
      const root = powers && byRoots(powers, above, smaller, exponent);
      if (root !== undefined) return root;
    }
    return undefined;
  }

  /** A ≥ B and B ≥ C, in either order. */
  private transitive(lemmas: readonly Lemma[]): Pick<Ordered, "gap" | "smaller">[] {
    return lemmas.flatMap((first) =>
      lemmas.flatMap((second) => {
        const link =
          first === second || P.isZero(first.smaller)
            ? undefined
            : vanishes(this.context, P.subtract(first.smaller, P.add(second.theorem.polynomial, second.smaller)));
        return link === undefined
          ? []
          : { gap: Theorem.sum([first.theorem, link, second.theorem]), smaller: Theorem.value(second.smaller) };
      }),
    );
  }

  private withSigns({ theorem, smaller }: Lemma): Ordered | undefined {
    // A product of two linear factors no longer shows its sign once it is expanded.
    const known = signOf(this.context, smaller);
    const isQuadratic =
      P.degree(smaller) === 2 && !smaller.variables.some(isAtom) && this.context.hypotheses.length > 0;
    const below = (isQuadratic && !isOneSided(known) ? this.filler?.sign(smaller, false) : undefined) ?? known;
    return implies(theorem.signs, GE) && implies(below.signs, GE) && !P.isZero(smaller)
      ? ordered(theorem, below)
      : undefined;
  }

  /** A sum of lemmas, each perhaps times a nonnegative variable, of assumptions and of a number. */
  private asSum(p: Polynomial, signs: Signs, lemmas: readonly Theorem[]): Theorem | undefined {
    const { context } = this;
    const variables = freeVariables([p])
      .map((name) => signAtAGlance(context, P.variable(name)))
      .filter((each) => implies(each.signs, GE));
    const assumed = context.hypotheses.filter((each) => isOneSided(each) && each.signs !== EQ).map(upwards);
    const plain = [...lemmas, ONE, ...assumed];
    // Over one denominator, a lemma with several of its own would multiply the size and help nothing.
    const isNear = ({ polynomial }: Theorem): boolean =>
      polynomial.variables.filter((name) => isAtom(name) && !p.variables.includes(name)).length <= 1;
    const multiples =
      lemmas.length * variables.length <= 40
        ? lemmas.flatMap((lemma) => variables.map((each) => Theorem.product(lemma, each)))
        : [];
    const hasAtoms = [p, ...lemmas.map(({ polynomial }) => polynomial)].some((each) => each.variables.some(isAtom));
    for (const [generators, isCleared] of [
      [plain, false],
      [[...plain, ...multiples].filter(isNear), hasAtoms],
    ] as const) {
      const raw = [p, ...generators.map(({ polynomial }) => polynomial)];
      const [target, ...columns] = (isCleared ? overOneDenominator(context, raw).numerators : raw).map(
        (each) => reduced(context, each).remainder,
      );
      const weights = conicCombination(target, columns);
      const total =
        weights && sumOf(generators.flatMap((each, j) => (Q.isZero(weights[j]) ? [] : scaled(each, weights[j]))));
      if (total !== undefined && (signs !== GT || implies(total.signs, GT) || isCleared))
        return restated(context, total, p);
    }
    return undefined;
  }

  /** With numerators G·A for p and G·B for the lemma, where A, B and the denominators have signs. */
  asMultiple(p: Polynomial, signs: Signs, lemma: Theorem): Theorem | undefined {
    const { context, filler } = this;
    const quotient =
      p.variables.some(isAtom) && p.terms.length < lemma.polynomial.terms.length
        ? exactQuotient(lemma.polynomial, p)
        : undefined;
    const multiplier = quotient && signOf(context, quotient, true);
    if (multiplier?.signs === GT) return Theorem.cancel(lemma, multiplier, p);
    const [own, other] = [p, lemma.polynomial].map((each) => {
      const { value, equation } = each.variables.some(isAtom)
        ? canonical(context, each)
        : { value: each, equation: Theorem.value(P.ZERO) };
      const form = normalized(context, value);
      return { ...form, equation: along(form.equation, equation) };
    });
    const attempt = (top: Polynomial, known: Polynomial): Theorem | undefined => {
      const common = P.isZero(top) || P.isZero(known) ? P.ONE : gcd(top, known);
      if (common.variables.length === 0) return undefined;
      const [a, b] = [cofactor(top, common), cofactor(known, common)];
      const signed = (each: Polynomial, isStrict: boolean, maySearch: boolean): Theorem =>
        meet(signOf(context, each, isStrict), () =>
          maySearch && !isOneSided(signOf(context, each)) ? filler?.sign(each, false) : undefined,
        );
      const [above, below] = [signed(a, signs !== GE, P.degree(a) <= P.degree(common)), signed(b, true, true)];
      if (!isOneSided(above) || !isOneSided(below)) return undefined;
      const scales = [own, other].map(
        ({ inverses }) => filler?.signOfInverses(inverses) ?? signAtAGlance(context, inverses),
      );
      const numerator = restated(
        context,
        Theorem.cancel(along(lemma, negated(other.equation)), scales[1], other.numerator),
        known,
      );
      const { content, primitive } = P.splitContent(b);
      const nonzero =
        below.signs & EQ
          ? Theorem.both(below, scaled(need(context, { polynomial: primitive, signs: NE }), content))
          : below;
      const product =
        numerator && restated(context, productOf([above, Theorem.cancel(numerator, nonzero, common)]), own.numerator);
      return product && along(Theorem.product(product, scales[0]), own.equation);
    };
    const [top, known] = [own, other].map(({ numerator }) => reduced(context, numerator).remainder);
    const plain = attempt(own.numerator, other.numerator);
    return plain && implies(plain.signs, signs) ? plain : context.equalities.length > 0 ? attempt(top, known) : plain;
  }
}
