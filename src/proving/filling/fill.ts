import { factor } from "../../algebra/factor/factor";
import type { Polynomial } from "../../algebra/polynomial";
import * as P from "../../algebra/polynomial";
import * as Q from "../../algebra/rational";
import { coefficientsIn, substitute } from "../../algebra/substitution";
import { atomOf, isAtom, namesWithin } from "../../kernel/atoms";
import { ANY, EQ, type Fact, GE, GT, implies, LE, NE, type Signs } from "../../kernel/signs";
import { Theorem } from "../../kernel/theorem";
import { assuming } from "../logic/assume";
import type { Context } from "../logic/context";
import { canonical, isZero, normalized, restated } from "../logic/equations";
import {
  along,
  byCases,
  byRoots,
  isOneSided,
  meet,
  mirrored,
  negated,
  ONE,
  powerOf,
  productOf,
  scaled,
  upwards,
} from "../logic/rules";
import { show, signAtAGlance, signOf } from "../logic/signs";
import { byMeansOfTerms } from "./am-gm";
import { bySolver, rootPowers } from "./polynomial-search";
import type { Search } from "./search";

/** In units of work. A step is meant to be small: what needs more is not justified by being stated. */
export const STEP_WORK = 12_000_000;
const MOST_FACTORED_TERMS = 400;
const MOST_SQUARINGS = 3;

/** Finds the small certificate behind a step: by cases, clearing denominators, factoring, squaring, and the solver. */
export class Filler {
  constructor(
    private readonly context: Context,
    private readonly search: Search,
    /** What settles a polynomial that does not factor: the solver, or AM–GM between its terms. */
    private readonly last: "solver" | "means" = "solver",
    private readonly squarings = 0,
  ) {}

  prove(fact: Fact): Theorem | undefined {
    const { polynomial: p, signs } = fact;
    const easy = show(this.context, fact) ?? (signs === EQ ? isZero(this.context, p) : undefined);
    if (easy !== undefined) return easy;
    if (signs === NE) return this.prove({ polynomial: p, signs: GT }) ?? this.flipped(p, GT);
    if (implies(signs, LE) && signs !== EQ) return this.flipped(p, mirrored(signs));
    const theorem = this.withAtomsSettled(fact);
    return theorem?.shows(fact) ? theorem : undefined;
  }

  /** Either sign of p, whichever it has. */
  sign(p: Polynomial, isStrict: boolean): Theorem | undefined {
    const known = signOf(this.context, p, isStrict);
    const signs = isStrict ? GT : GE;
    const theorem =
      (implies(known.signs, LE) ? undefined : this.prove({ polynomial: p, signs })) ??
      (implies(known.signs, GE) ? undefined : this.flipped(p, signs));
    if (theorem !== undefined) this.context.learn(theorem);
    return theorem;
  }

  private flipped(p: Polynomial, signs: Signs): Theorem | undefined {
    const theorem = this.prove({ polynomial: P.negate(p), signs });
    return theorem && negated(theorem);
  }

  private isPlainlyFalse(fact: Fact): boolean {
    const { hypotheses } = this.context;
    return this.search.refute({ hypotheses, goals: [fact] }, "glance") !== undefined;
  }

  private withAtomsSettled({ polynomial, signs }: Fact): Theorem | undefined {
    const { context } = this;
    if (this.isPlainlyFalse({ polynomial, signs })) return undefined;
    const { value, equation } = polynomial.variables.some(isAtom)
      ? canonical(context, polynomial)
      : { value: polynomial, equation: Theorem.value(P.ZERO) };
    const choice = this.undecidedChoice(value);
    let theorem: Theorem | undefined;
    if (choice !== undefined) {
      theorem = byCases({ polynomial: choice, signs: GE }, (assumed) =>
        new Filler(assuming(context, [assumed]), this.search, this.last, this.squarings).prove({
          polynomial: value,
          signs,
        }),
      );
    } else if (signs === EQ) {
      const [above, below] = [this.cleared(value, GE), this.cleared(P.negate(value), GE)];
      theorem = above && below && Theorem.both(above, negated(below));
    } else theorem = this.cleared(value, signs);
    return theorem && along(theorem, equation);
  }

  /** A polynomial whose sign would settle an absolute value or a maximum in p. */
  private undecidedChoice(p: Polynomial): Polynomial | undefined {
    const choices = [...namesWithin([p])]
      .sort((a, b) => a.length - b.length)
      .flatMap((name) => {
        const atom = atomOf(name);
        if (atom?.kind === "max") return atom.of.flatMap((a, i) => atom.of.slice(i + 1).map((b) => P.subtract(a, b)));
        return atom?.kind === "abs" ? atom.of : [];
      });
    return choices.find((each) => !isOneSided(signOf(this.context, each)));
  }

  /** Requires signs ≥ or >. */
  private cleared(p: Polynomial, signs: Signs): Theorem | undefined {
    const { context } = this;
    const { equation, numerator, inverses } = normalized(context, p);
    const scale = this.signOfInverses(inverses);
    if (!isOneSided(scale)) {
      // Where a denominator changes sign, one more copy of it makes a square.
      const open = inverses.variables.find(
        (name, i) => inverses.terms[0].exponents[i] % 2 === 1 && !isOneSided(signAtAGlance(context, P.variable(name))),
      );
      const d = atomOf(open ?? "")?.of[0];
      return (
        d &&
        byCases({ polynomial: d, signs: GE }, (assumed) =>
          new Filler(assuming(context, [assumed]), this.search, this.last, this.squarings).cleared(p, signs),
        )
      );
    }
    const isUp = implies(scale.signs, GE);
    const theorem = this.factored(isUp ? numerator : P.negate(numerator), signs);
    return theorem && along(productOf([theorem, inverses.variables.length === 0 ? ONE : upwards(scale)]), equation);
  }

  signOfInverses(inverses: Polynomial): Theorem {
    inverses.variables.forEach((name, i) => {
      const isNeeded =
        inverses.terms[0].exponents[i] % 2 === 1 && !isOneSided(signAtAGlance(this.context, P.variable(name)));
      if (isNeeded) new Filler(this.context, this.search).sign(atomOf(name)?.of[0] ?? P.ONE, false);
    });
    return signAtAGlance(this.context, inverses);
  }

  private factored(p: Polynomial, signs: Signs): Theorem | undefined {
    const { context } = this;
    const easy = show(context, { polynomial: p, signs });
    if (easy !== undefined) return easy;
    const images = rootPowers(p);
    const plain = images.size === 0 ? p : substitute(p, images);
    const { content, factors } =
      plain.terms.length > MOST_FACTORED_TERMS ? { content: Q.ONE, factors: [] } : factor(plain);
    if (factors.length > 1 || factors[0]?.multiplicity > 1) {
      const parts = factors.map(({ factor: base, multiplicity }) => {
        const known = signOf(context, base, signs === GT);
        const isEnough = (multiplicity % 2 === 0 || isOneSided(known)) && implies(known.signs, signs === GT ? NE : ANY);
        return powerOf(
          meet(known, () => (isEnough ? undefined : this.sign(base, signs === GT))),
          multiplicity,
        );
      });
      const product = scaled(productOf(parts), content);
      if (implies(product.signs, signs)) return restated(context, product, p);
    }
    if (this.last === "solver") return this.squared(p, signs, images.size) ?? this.solved(p, signs);
    const byMeans = byMeansOfTerms(context, plain);
    return byMeans && restated(context, byMeans, p);
  }

  /** Moves the terms with a root to their sides, and raises both. */
  private squared(p: Polynomial, signs: Signs, plainRoots: number): Theorem | undefined {
    const roots = p.variables.flatMap((name) => {
      const atom = atomOf(name);
      return atom?.kind === "root" ? { name, index: atom.index } : [];
    });
    if (roots.length <= plainRoots || this.squarings >= MOST_SQUARINGS) return undefined;
    // The parts of p by the product of roots that they hold.
    let parts = [p];
    for (const { name } of roots) {
      parts = parts.flatMap((part) =>
        coefficientsIn(part, name).map(({ power, coefficient }) =>
          P.multiply(coefficient, P.power(P.variable(name), power)),
        ),
      );
    }
    if (parts.length > 4) return undefined;
    const inner = new Filler(this.context, this.search, this.last, this.squarings + 1);
    const signed = parts.map((part) =>
      meet(signOf(this.context, part), () =>
        parts.length > 1 && !isOneSided(signOf(this.context, part)) ? inner.sign(part, false) : undefined,
      ),
    );
    const above = signed.filter((part) => implies(part.signs, GE));
    if (above.length === 0 || above.length === parts.length) return above.length === 0 ? undefined : Theorem.sum(above);
    const larger = Theorem.sum(above);
    const smaller = P.subtract(larger.polynomial, p);
    const index = Math.max(...roots.map((root) => root.index));
    const powers = inner.prove({
      polynomial: P.subtract(P.power(larger.polynomial, index), P.power(smaller, index)),
      signs,
    });
    return powers && byRoots(powers, larger, smaller, index);
  }

  private solved(p: Polynomial, signs: Signs): Theorem | undefined {
    const { context, search } = this;
    const weak = bySolver(context, search, p);
    const theorem = weak && meet(weak, () => context.lookUp(p));
    if (theorem === undefined || implies(theorem.signs, signs)) return theorem;
    // A strict inequality has some room: a number, or a power of something that is assumed not to be 0.
    const margins = context.hypotheses.filter(
      (each) =>
        implies(each.signs, NE) && !each.polynomial.variables.some(isAtom) && each.polynomial.variables.length > 0,
    );
    const powers = margins
      .map((each) => powerOf(each, Math.ceil(P.degree(p) / P.degree(each.polynomial))))
      .filter(isOneSided)
      .map(upwards);
    for (const margin of [ONE, ...powers.slice(0, 4)].flatMap((each) => [
      scaled(each, Q.of(1, 16)),
      scaled(each, Q.of(1, 4096)),
    ])) {
      const rest = P.subtract(p, margin.polynomial);
      const found = this.isPlainlyFalse({ polynomial: rest, signs: GE }) ? undefined : bySolver(context, search, rest);
      if (found !== undefined) return Theorem.sum([found, margin]);
    }
    return undefined;
  }
}
