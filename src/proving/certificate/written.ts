import { exactQuotient } from "../../algebra/exact-division";
import type { Polynomial } from "../../algebra/polynomial";
import * as P from "../../algebra/polynomial";
import * as Q from "../../algebra/rational";
import { inverse } from "../../kernel/atoms";
import { EQ, NE } from "../../kernel/signs";
import { Theorem } from "../../kernel/theorem";
import { polynomialOf, writtenFactors } from "../../syntax/evaluate";
import { requireRoomFor } from "../../syntax/limits";
import { type Tree, withoutBrackets } from "../../syntax/tree";
import type { Context } from "../logic/context";
import { isOneSided, meet, powerOf, productOf, scaled, sumOf } from "../logic/rules";
import { inverted, need, signAtAGlance, signOf } from "../logic/signs";

/** A written factor, with those of the same value gathered into its exponent. */
export interface Power {
  readonly tree: Tree;
  readonly base: Polynomial;
  readonly exponent: number;
}

export function evaluated(tree: Tree): Polynomial {
  return polynomialOf(tree, []);
}

export function powersOf(tree: Tree): Power[] {
  const powers: Power[] = [];
  for (const { tree: factor, exponent } of writtenFactors(tree)) {
    const base = evaluated(factor);
    const same = powers.findIndex((power) => power.exponent * exponent > 0 && P.equals(power.base, base));
    if (same < 0) powers.push({ tree: factor, base, exponent });
    else powers[same] = { ...powers[same], exponent: powers[same].exponent + exponent };
  }
  return powers;
}

/**
 * Reads the sign off an expression as it was written: squares, assumptions and their linear consequences, added,
 * multiplied and divided. Nothing is factored. `fill` may be asked about a sum that has no sign otherwise.
 */
export class WrittenSigns {
  // A sum is asked about by every product around it, which without a memory doubles the work at each level.
  private readonly memory = [new Map<Tree, Theorem>(), new Map<Tree, Theorem>()];

  constructor(
    private readonly context: Context,
    private readonly fill?: (p: Polynomial, isStrict: boolean) => Theorem | undefined,
  ) {}

  get mayFill(): boolean {
    return this.fill !== undefined;
  }

  /** With `isStrict`, more is done to keep the value from 0. */
  of(written: Tree, isStrict = false): Theorem {
    const [tree, memory] = [withoutBrackets(written), this.memory[Number(isStrict)]];
    const theorem = memory.get(tree) ?? this.read(tree, isStrict);
    memory.set(tree, theorem);
    return theorem;
  }

  private read(tree: Tree, isStrict: boolean): Theorem {
    if (tree.kind === "sum") return this.ofSum(tree.terms, isStrict);
    if (["product", "power", "reciprocal", "negation"].includes(tree.kind)) return this.ofProduct(tree, isStrict);
    // The sign of a root or a maximum depends on what is inside it, which may show only as it was written.
    const inside = "terms" in tree ? tree.terms : "operand" in tree ? [tree.operand] : [];
    for (const each of inside) {
      const theorem = this.of(each, isStrict);
      if (!signAtAGlance(this.context, theorem.polynomial).shows(theorem)) this.context.learn(theorem);
    }
    return signOf(this.context, evaluated(tree), isStrict);
  }

  private ofSum(terms: readonly Tree[], isStrict: boolean): Theorem {
    const parts = terms.map((term) => this.of(term, isStrict));
    const total = sumOf(parts);
    if (isOneSided(total) && !isStrict) return total;
    // (x + y)² − 2xy is not shown to be nonnegative by being x² + y².
    const { polynomial } = total;
    const isExpanded =
      parts.every((part) => part.polynomial.terms.length === 1) && polynomial.terms.length === parts.length;
    const isPlain =
      isOneSided(total) || isExpanded || (P.degree(polynomial) <= 1 && this.context.hypotheses.length > 0);
    const known = meet(total, () =>
      isPlain ? signOf(this.context, polynomial, isStrict) : this.context.lookUp(polynomial),
    );
    return isOneSided(known) && !(isStrict && known.signs & EQ)
      ? known
      : meet(known, () => this.fill?.(polynomial, isStrict));
  }

  /** The sign of one factor, without its exponent. */
  ofFactor({ tree, base, exponent }: Power, isStrict: boolean): Theorem {
    if (exponent % 2 === 0 && exponent >= 0 && !isStrict) return Theorem.value(base);
    const mustNotVanish = isStrict || exponent < 0;
    const theorem = this.of(tree, mustNotVanish);
    if (exponent >= 0) return theorem;
    return theorem.signs & EQ ? meet(theorem, () => nonzero(this.context, base)) : theorem;
  }

  private ofProduct(tree: Tree, isStrict: boolean): Theorem {
    const powers = powersOf(tree);
    requireRoomFor(
      powers.map(({ base, exponent }) => ({ base, exponent: Math.abs(exponent) })),
      tree.span,
    );
    const raised = (power: Power): Theorem => {
      const theorem = this.ofFactor(power, isStrict);
      if (power.exponent >= 0) return powerOf(theorem, power.exponent);
      const value = inverse(power.base);
      return powerOf(
        value.variables.length === 0 ? Theorem.value(value) : inverted(this.context, theorem, value),
        -power.exponent,
      );
    };
    const product = productOf(powers.map(raised));
    if (isOneSided(product) && !(isStrict && product.signs & EQ)) return product;
    return meet(
      meet(product, () => this.context.lookUp(product.polynomial)),
      () => withAssumedProducts(this.context.hypotheses, powers, (rest) => productOf(rest.map(raised))),
    );
  }
}

/** A monomial is kept from 0 variable by variable, as its conditions are. */
function nonzero(context: Context, p: Polynomial): Theorem {
  if (p.terms.length > 1) {
    const { content, primitive } = P.splitContent(p);
    return productOf([Theorem.value(P.constant(content)), need(context, { polynomial: primitive, signs: NE })]);
  }
  const [{ exponents, coefficient }] = p.terms;
  return scaled(
    productOf(
      p.variables.map((name, i) => powerOf(need(context, { polynomial: P.variable(name), signs: NE }), exponents[i])),
    ),
    coefficient,
  );
}

/** Given ab ≥ 0, neither a nor b has a sign, but their product has. Tries each choice of such assumptions. */
function withAssumedProducts(
  facts: readonly Theorem[],
  powers: readonly Power[],
  signOfRest: (rest: readonly Power[]) => Theorem,
): Theorem | undefined {
  for (const [i, fact] of facts.entries()) {
    const rest = P.degree(fact.polynomial) > 1 ? takeOut(fact.polynomial, powers) : undefined;
    if (rest === undefined) continue;
    const plain = signOfRest(rest);
    const others =
      isOneSided(plain) || fact.signs === EQ ? plain : withAssumedProducts(facts.slice(i + 1), rest, signOfRest);
    const product = others && Theorem.product(fact, others);
    if (product !== undefined && isOneSided(product)) return product;
  }
  return undefined;
}

/** product / g, where g is a number times some of the factors as they were written. */
function takeOut(g: Polynomial, powers: readonly Power[]): Power[] | undefined {
  // Highest degree first, so that the x of x·(x² − x) is not spent on g = x² − x.
  const left = powers.toSorted((a, b) => P.degree(b.base) - P.degree(a.base));
  let rest = g;
  for (const [i, { base }] of left.entries()) {
    while (left[i].exponent > 0 && base.variables.length > 0) {
      const quotient = exactQuotient(rest, base);
      if (quotient === undefined) break;
      [rest, left[i]] = [quotient, { ...left[i], exponent: left[i].exponent - 1 }];
    }
  }
  const scale = P.asConstant(rest);
  if (scale === undefined) return undefined;
  const value = Q.divide(Q.ONE, scale);
  return [...left, { tree: { kind: "number", value, span: left[0].tree.span }, base: P.constant(value), exponent: 1 }];
}
