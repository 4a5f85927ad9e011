import { permutations, rotations } from "../algebra/permutations";
import type { Polynomial } from "../algebra/polynomial";
import * as P from "../algebra/polynomial";
import { withinWork } from "../algebra/work";
import { encode, freeVariables, inverse, substitute } from "../kernel/atoms";
import type { Fact } from "../kernel/signs";
import { keyOf, Theorem } from "../kernel/theorem";
import { Filler, STEP_WORK } from "./filling/fill";
import type { Family, Lemma } from "./filling/follows";
import type { Search } from "./filling/search";
import type { Context } from "./logic/context";
import { discharged } from "./logic/rules";
import { evident, type Images, imageOf, renamings } from "./scopes/symmetry";

const MOST_PERMUTED = 4;

/** The inequalities that a proof has shown so far, each with what it gives "similarly". */
export class Lemmas {
  private readonly stated: Lemma[];
  private readonly families: Family[] = [];

  constructor(
    private readonly context: Context,
    private readonly search: Search,
    /** The variables that the goal is about, in their cyclic order. Any other in a lemma stands for each of them. */
    private readonly cycle: readonly string[],
    private readonly variables: ReadonlySet<string>,
    /** What steps that failed have stated. It is taken on trust, so that later steps are still checked. */
    private readonly granted: Set<string>,
    earlier: readonly Lemma[] = [],
  ) {
    this.stated = [...earlier];
  }

  get all(): readonly Lemma[] {
    return this.stated;
  }

  add(lemma: Lemma): void {
    // Between numbers it is no lemma, but 0 > 0 ends a proof by contradiction.
    if (lemma.theorem.polynomial.variables.length > 0) this.stated.push(lemma);
    this.context.adopt(lemma.theorem);
  }

  withImages(): readonly Family[] {
    for (const lemma of this.stated.slice(this.families.length)) this.families.push(this.familyOf(lemma));
    return this.families;
  }

  private familyOf(lemma: Lemma): Family {
    const { cycle, context } = this;
    const generic = freeVariables([lemma.theorem.polynomial]).filter((name) => !this.variables.has(name));
    const orders = cycle.length <= MOST_PERMUTED ? [...rotations(cycle), ...permutations(cycle)] : rotations(cycle);
    const all = generic.length === 0 ? renamings(cycle, orders.slice(1)) : this.assignments(generic, orders);
    const family = new Map(generic.length === 0 ? [[encode(lemma.theorem.polynomial), lemma]] : []);
    for (const images of all) {
      const key = encode(substitute(lemma.theorem.polynomial, images));
      if (family.has(key)) continue;
      const trusted = [...lemma.theorem.hypotheses]
        .filter(([own]) => this.granted.has(own))
        .map(([, fact]) => keyOf(imageOf(fact, images)));
      for (const each of trusted) this.granted.add(each);
      let isMet = true;
      const prove = (fact: Fact, own: string): Theorem | undefined => {
        if (!isMet || trusted.includes(own)) return undefined;
        const proof =
          evident(context, fact) ??
          (generic.length > 0
            ? withinWork(STEP_WORK / 20, () => new Filler(context, this.search).prove(fact))
            : undefined);
        isMet = proof !== undefined;
        return proof;
      };
      const theorem = discharged(Theorem.instance(lemma.theorem, images), prove);
      if (isMet) family.set(key, { theorem, smaller: substitute(lemma.smaller, images) });
    }
    for (const { theorem } of family.values()) context.adopt(theorem);
    return generic.length === 0 ? [...family.values()] : [...family.values(), lemma];
  }

  /** A lemma in one variable may also be meant for ab, a/b, 1/a or a². */
  private assignments(generic: readonly string[], orders: readonly (readonly string[])[]): Images[] {
    const plain = generic.length <= this.cycle.length ? renamings(generic, orders) : [];
    if (generic.length > 1 || this.cycle.length > MOST_PERMUTED) return plain;
    const others = rotations(this.cycle).flatMap((order): Polynomial[] => {
      const [a, b = a] = order.map(P.variable);
      return [P.multiply(a, b), P.multiply(a, inverse(b)), inverse(a), P.power(a, 2)];
    });
    return [
      ...plain,
      ...others.filter(({ variables }) => variables.length > 0).map((value) => new Map([[generic[0], value]])),
    ];
  }
}
