import { cofactor } from "../../algebra/exact-division";
import type { Polynomial } from "../../algebra/polynomial";
import * as P from "../../algebra/polynomial";
import * as S from "../../algebra/substitution";
import { type Atom, atomOf, isAtom, substitute } from "../../kernel/atoms";
import { domainOf } from "../../kernel/normal-form";
import { ANY, EQ, type Fact, GE } from "../../kernel/signs";
import { keyOf, Theorem } from "../../kernel/theorem";
import { Filler } from "../../proving/filling/fill";
import { assuming } from "../../proving/logic/assume";
import type { Context } from "../../proving/logic/context";
import { vanishes } from "../../proving/logic/equations";
import { along, discharged, equalByRoots, negated, negation, sumOf } from "../../proving/logic/rules";
import { need, show } from "../../proving/logic/signs";
import { evident, type Images, imageOf } from "../../proving/scopes/symmetry";
import { STEP_SEARCH } from "../../solver/polynomial/step-search";
import { byBounds } from "./bounds";
import { whereZero } from "./zeros";

/** Arguments by continuity that are replaced inside one another. */
const MOST_NESTED = 3;

/**
 * Makes a derivation over again, by the kernel, without the rules that another system would have to be taught:
 * substitution, rewriting, the numerical value of a root, and continuity. Where that fails, a hypothesis is left.
 */
export class Elementary {
  private readonly done = new Map<Theorem, Theorem>();

  constructor(
    /** What the claim assumes. */
    private readonly outer: Context,
    private readonly nesting = 0,
  ) {}

  of(theorem: Theorem): Theorem {
    const known = this.done.get(theorem) ?? this.settled(theorem, this.remade(theorem));
    this.done.set(theorem, known).set(known, known);
    return known;
  }

  /** What the new derivation assumes beyond the old is proved from the old one's hypotheses, if that is easy. */
  private settled(old: Theorem, fresh: Theorem): Theorem {
    const isNew = (key: string): boolean => !old.hypotheses.has(key);
    if (![...fresh.hypotheses.keys()].some(isNew)) return fresh;
    const context = contextOf([...old.hypotheses.values()]);
    return discharged(fresh, (fact, key) => {
      const proof = isNew(key) ? evident(context, fact) : undefined;
      return proof && [...proof.hypotheses.keys()].every((each) => !isNew(each)) ? this.of(proof) : undefined;
    });
  }

  private remade(theorem: Theorem): Theorem {
    const { derivation, polynomial } = theorem;
    const premises = derivation.premises.map((premise) => this.of(premise));
    switch (derivation.rule) {
      case "value":
        return theorem.signs === ANY || polynomial.variables.length === 0
          ? theorem
          : (byBounds(theorem) ?? Theorem.assume(theorem));
      case "instance":
        return this.instance(premises[0], derivation.images, new Map());
      case "rewrite":
        return this.congruence(derivation.of, new Map(derivation.names.map((name, i) => [name, premises[i]])));
      case "continuity":
        return this.acrossZeros(theorem, premises[0], derivation.nonzero);
      default:
        return premises.every((premise, i) => premise === derivation.premises[i])
          ? theorem
          : replayed(theorem, premises, new Map());
    }
  }

  private instance(theorem: Theorem, images: Images, seen: Map<Theorem, Theorem>): Theorem {
    const { rule, premises } = theorem.derivation;
    let result = seen.get(theorem);
    if (result === undefined && (rule === "normal-form" || rule === "definition")) {
      const [fact, conditions] = [
        imageOf(theorem, images),
        [...theorem.hypotheses.values()].map((each) => imageOf(each, images)),
      ];
      const context = contextOf(conditions);
      const proof = (fact.signs === EQ ? vanishes(context, fact.polynomial) : undefined) ?? evident(context, fact);
      result = proof === undefined ? Theorem.assume(fact) : this.of(proof);
    }
    result ??= replayed(
      theorem,
      premises.map((premise) => this.instance(premise, images, seen)),
      images,
    );
    seen.set(theorem, result);
    return result;
  }

  /** p − p′ = 0, as the sum over its variables of (v − v′) times a divided difference. */
  private congruence(p: Polynomial, equations: ReadonlyMap<string, Theorem>): Theorem {
    const images = new Map(
      [...equations].map(([name, { polynomial }]) => [name, P.subtract(P.variable(name), polynomial)]),
    );
    // An image may hold a variable that is still to be replaced, so each goes by a spare name meanwhile.
    const meanings = new Map<string, Polynomial>();
    let rest = p;
    return sumOf(
      p.variables.flatMap((name, i) => {
        const [variable, spare] = [P.variable(name), P.variable(`#${i}`)];
        const image = substitute(variable, images);
        if (P.equals(image, variable)) return [];
        const next = S.substitute(rest, new Map([[name, spare]]));
        const slope = cofactor(P.subtract(rest, next), P.subtract(variable, spare));
        rest = next;
        const gap = equations.get(name) ?? this.sameAtom(name, image, equations);
        return Theorem.product(anything(S.substitute(slope, meanings.set(`#${i}`, image))), gap);
      }),
    );
  }

  /** atom − image = 0, from its definition, where the equations change its inside. */
  private sameAtom(name: string, image: Polynomial, equations: ReadonlyMap<string, Theorem>): Theorem {
    const [variable, atom] = [P.variable(name), atomOf(name) as Atom];
    const inside = atom.of.map((each) => this.congruence(each, equations));
    const own = domainOf(atom).map((condition) => need(this.outer, condition));
    const context = assuming(this.outer, [
      ...own,
      ...own.map((each) => along(each, negated(inside[0]))),
      ...inside.filter(({ polynomial }) => !P.isZero(polynomial)),
    ]);
    const exponent = atom.kind === "inverse" ? 1 : atom.kind === "root" ? atom.index : 2;
    const powers = vanishes(context, P.subtract(P.power(variable, exponent), P.power(image, exponent)));
    const [a, b] = [variable, image].map((polynomial) => show(context, { polynomial, signs: GE }));
    const proof = exponent === 1 ? powers : powers && a && b && equalByRoots(powers, a, b, exponent);
    return proof ? this.of(proof) : Theorem.assume({ polynomial: P.subtract(variable, image), signs: EQ });
  }

  /** The points where the multiplier vanishes are few, and the claim is usually plain there. */
  private acrossZeros(theorem: Theorem, elsewhere: Theorem, nonzero: Polynomial): Theorem {
    const vanishing = { polynomial: nonzero, signs: EQ };
    const context = contextOf([...theorem.hypotheses.values()]);
    const finish = (inner: Context): Theorem | undefined => new Filler(inner, STEP_SEARCH).prove(theorem);
    const there = this.nesting < MOST_NESTED ? whereZero(context, Theorem.assume(vanishing), finish) : undefined;
    return there === undefined
      ? elsewhere
      : Theorem.cases(negation(vanishing), elsewhere, new Elementary(this.outer, this.nesting + 1).of(there));
  }
}

function contextOf(facts: readonly Fact[]): Context {
  return assuming(undefined, facts.map(Theorem.assume));
}

/** A theorem that says nothing of p, not even where p is a number with a root in it. */
function anything(p: Polynomial): Theorem {
  const value = Theorem.value(p);
  return value.signs === ANY || !p.variables.some(isAtom) ? value : (byBounds(value) ?? value);
}

/** The same rule on new premises, with the images put into whatever else it mentions. */
function replayed(theorem: Theorem, premises: readonly Theorem[], images: Images): Theorem {
  const { derivation } = theorem;
  const [[a, b], fact] = [premises, imageOf(theorem, images)];
  switch (derivation.rule) {
    case "sum":
      return Theorem.sum(premises);
    case "product":
      return Theorem.product(a, b);
    case "both":
      return Theorem.both(a, b);
    case "square":
      return Theorem.square(substitute(derivation.base, images));
    case "cancel":
      return Theorem.cancel(a, b, fact.polynomial);
    case "cases":
      return Theorem.cases(imageOf(derivation.first, images), a, b);
    case "discharge": {
      const hypothesis = imageOf(derivation.hypothesis, images);
      return a.hypotheses.has(keyOf(hypothesis)) ? Theorem.discharge(a, hypothesis, b) : a;
    }
    case "value":
      return anything(fact.polynomial);
    default:
      return Theorem.assume(fact);
  }
}
