import { type Factorization, factor } from "../../algebra/factor/factor";
import type { Polynomial } from "../../algebra/polynomial";
import * as P from "../../algebra/polynomial";
import type { Rational } from "../../algebra/rational";
import * as Q from "../../algebra/rational";
import { substitute } from "../../algebra/substitution";
import { withinWork } from "../../algebra/work";
import { encode, freeVariables } from "../../kernel/atoms";
import type { ConePart, Proof } from "../../proving/certificate/cone-proof";
import { joinSigned } from "../../syntax/print/text";
import { treeText } from "../../syntax/print/tree-text";
import { polynomialTree, scaledTree } from "../../syntax/print/trees";
import { NOWHERE, powerTree, replaced, type Tree } from "../../syntax/tree";
import type { Orbits } from "../symmetry/orbits";
import type { Form, Power } from "./form";
import { groupedBy } from "./grouped";
import type { Task } from "./task";

/** weight·base²·Π constraints */
interface Summand {
  readonly weight: Rational;
  readonly base: Polynomial;
  readonly constraints: readonly number[];
}

type Renaming = Orbits["group"][number];

/** In characters saved. */
const WORTH_BRACKETS = 12;
const MOST_WRITTEN_OUT = 4;
const FACTORING_WORK = 20_000;

/** Writes the proofs of one form as people do: with squares factored, and an orbit of summands under one Σ. */
export class Writer {
  private readonly meanings: Map<string, () => Tree>;
  /** The symmetries that move only what Σ runs over. */
  private readonly group: readonly Renaming[];

  private readonly factorizations = new Map<string, Factorization | undefined>();

  constructor(
    private readonly task: Pick<Task, "order" | "cycle">,
    private readonly form: Form,
    group: readonly Renaming[] = [],
    /** Letters for some of the form's own variables, which the proof defines. */
    private readonly letters: ReadonlyMap<string, string> = new Map(),
  ) {
    const named = (g: Renaming): Renaming => {
      const inside = (name: string): string[] => freeVariables([form.meanings.get(name) ?? P.variable(name)]);
      const lost = [...g].filter(([name]) => inside(name).length === 1 && !g.has(inside(name)[0]));
      return new Map([...g, ...lost.map(([name, image]) => [inside(name)[0], inside(image)[0]] as const)]);
    };
    const fixed = task.order.filter((name) => !task.cycle.includes(name));
    this.group = group.map(named).filter((g) => fixed.every((name) => (g.get(name) ?? name) === name));
    this.meanings = new Map(
      [...form.meanings.keys()].map((name) => [
        name,
        () => (letters.has(name) ? verbatim(`${letters.get(name)}`) : this.meaning(name)),
      ]),
    );
  }

  private meaning(name: string): Tree {
    return positiveFirst(polynomialTree(this.form.meanings.get(name) ?? P.ZERO, this.task.order));
  }

  /** The line that defines the letters which the text uses, if it uses any. */
  definitions(text: string): string[] {
    const words = new Set(text.split(/\W/));
    const used = [...this.letters].filter(([, letter]) => words.has(letter));
    const equations = used.map(([name, letter]) => `${letter} = ${treeText(this.meaning(name))}`);
    return used.length === 0 ? [] : [`Let ${equations.join(", ")}.`];
  }

  /** The goal's polynomial, as an expression whose form shows its sign. */
  certificate({ multiplier, cone, ideal }: Proof): string {
    const sum = [...this.terms(cone), ...this.vanishing(ideal)];
    const bracket = (terms: readonly string[]): Tree => verbatim(`(${joinSigned(terms)})`);
    const outer = this.form.outer.map(({ base, exponent }) => powerTree(this.tree(base), exponent));
    if (sum.length === 0) return "0";
    if (outer.length === 0 && multiplier === undefined) return joinSigned(sum);
    const [only, ...others] = summandsOf(cone);
    const isOne = others.length === 0 && sum.length === 1 && only !== undefined;
    const divisor = multiplier ? [powerTree(bracket(this.terms(multiplier)), -1)] : [];
    return treeText(
      scaledTree(isOne ? only.weight : Q.ONE, [...(isOne ? this.factors(only) : [bracket(sum)]), ...outer, ...divisor]),
    );
  }

  /** The multiples of the equalities that the verifier would not find by itself. */
  vanishing(ideal: readonly Polynomial[] = []): string[] {
    return ideal.flatMap((cofactor, k) => {
      const { written } = this.form.equalities[k];
      if (P.isZero(cofactor) || written.length === 0) return [];
      const { content, primitive } = P.splitContent(cofactor);
      const [{ base }, ...below] = written;
      const zero: Tree = { kind: "group", operand: this.tree(base), span: NOWHERE };
      return treeText(scaledTree(content, [...this.powers([{ base: primitive, exponent: 1 }, ...below]), zero]));
    });
  }

  /** With Σ, unless the sum is shorter written out. */
  terms(parts: readonly ConePart[]): string[] {
    const [summed, all] = [this.summed(parts), summandsOf(parts)];
    const plain =
      all.length <= MOST_WRITTEN_OUT
        ? this.gathered(all.toSorted((a, b) => (a.constraints[0] ?? -1) - (b.constraints[0] ?? -1)))
        : summed;
    return plain.join().length <= summed.join().length ? plain : summed;
  }

  private summed(parts: readonly ConePart[]): string[] {
    const { cycle } = this.task;
    const left = new Map(summandsOf(parts).map((summand) => [keyOf(summand), summand]));
    const turn = this.group.find((g) => cycle.every((name, i) => g.get(name) === cycle[(i + 1) % cycle.length]));
    const isFull = this.group.length === cycle.reduce((count, _, i) => count * (i + 1), 1) && cycle.length > 2;
    const sums: Record<"" | "sum_cyc" | "sum_sym", Summand[]> = { "": [], sum_cyc: [], sum_sym: [] };
    for (const summand of left.values()) {
      const turns = [summand];
      while (turn !== undefined && turns.length < cycle.length) turns.push(this.moved(turns[turns.length - 1], turn));
      const orbits = [turns, turn && isFull ? this.group.map((g) => this.moved(summand, g)) : []];
      const [cyclic, symmetric] = orbits.map((orbit) => new Set(orbit.map(keyOf)));
      const isThere = (keys: Set<string>): boolean => [...keys].every((key) => left.has(key));
      const [sign, keys, count] =
        symmetric.size > cyclic.size && isThere(symmetric)
          ? (["sum_sym", symmetric, this.group.length] as const)
          : cyclic.size > 2 && isThere(cyclic)
            ? (["sum_cyc", cyclic, cycle.length] as const)
            : (["", new Set([keyOf(summand)]), 1] as const);
      sums[sign].push({ ...summand, weight: Q.multiply(summand.weight, Q.of(keys.size, count)) });
      for (const key of keys) left.delete(key);
    }
    return Object.entries(sums).flatMap(([sign, summands]) =>
      sign === "" || summands.length === 0
        ? this.gathered(summands)
        : `${sign}(${this.gathered(summands).join(" + ")})`,
    );
  }

  /** Summands with the same constraints write them once, where that saves much. */
  private gathered(summands: readonly Summand[]): string[] {
    const text = (summand: Summand): string => {
      const tree = scaledTree(summand.weight, this.factors(summand));
      // An assumption by itself keeps its brackets.
      return tree.kind === "sum" ? `(${treeText(tree)})` : treeText(tree);
    };
    return [...groupedBy(summands, ({ constraints }) => constraints.toSorted().join()).values()].flatMap((same) => {
      const apart = same.map(text);
      if (same.length === 1 || same[0].constraints.length === 0) return apart;
      const inner = verbatim(`(${same.map((each) => text({ ...each, constraints: [] })).join(" + ")})`);
      const whole = treeText(scaledTree(Q.ONE, [...this.factors({ ...same[0], base: P.ONE }), inner]));
      return whole.length + WORTH_BRACKETS < apart.join(" + ").length ? [whole] : apart;
    });
  }

  private moved({ weight, base, constraints }: Summand, g: Renaming): Summand {
    const images = new Map([...g].map(([name, image]) => [name, P.variable(image)]));
    const all = this.form.constraints;
    const placeOf = (k: number): number => {
      const image = substitute(all[k].polynomial, images);
      return all.findIndex(({ polynomial }) => P.equals(polynomial, image));
    };
    return { weight, base: substitute(base, images), constraints: constraints.map(placeOf) };
  }

  private tree(p: Polynomial): Tree {
    const { order } = this.task;
    const own = replaced(polynomialTree(p, order), this.meanings);
    const isShifted = p.terms.length > 1 && p.variables.some((name) => this.meanings.has(name));
    const plain = isShifted ? polynomialTree(substitute(p, this.form.meanings), order) : own;
    return positiveFirst(plain !== own && treeText(plain).length <= treeText(own).length ? plain : own);
  }

  /** Equal bases are gathered, and monomials go first. */
  private powers(list: readonly Power[]): Tree[] {
    const pieces = list.flatMap(({ base, exponent }): Power[] => {
      const [{ exponents, coefficient }, second] = base.terms;
      if (second !== undefined || !Q.isOne(coefficient)) return [{ base, exponent }];
      return base.variables.map((name, i) => ({ base: P.variable(name), exponent: exponent * exponents[i] }));
    });
    const rank = ({ base }: Power): number =>
      base.terms.length > 1 ? 1e3 * base.terms.length : this.task.order.indexOf(base.variables[0]);
    return [...groupedBy(pieces, ({ base }) => encode(base)).values()]
      .map((same) => ({ base: same[0].base, exponent: same.reduce((sum, { exponent }) => sum + exponent, 0) }))
      .filter(({ exponent }) => exponent !== 0)
      .sort((a, b) => rank(a) - rank(b))
      .map(({ base, exponent }) => powerTree(this.tree(base), exponent));
  }

  private factors({ base, constraints }: Summand): Tree[] {
    const beside = constraints.flatMap((k) => this.form.constraints[k].written);
    const whole = this.powers([...beside, { base, exponent: 2 }]);
    if (P.degree(base) <= 1 || base.terms.length === 1) return whole;
    const key = encode(base);
    const found = this.factorizations.has(key)
      ? this.factorizations.get(key)
      : withinWork(FACTORING_WORK, () => factor(base));
    this.factorizations.set(key, found);
    if (found === undefined || (found.factors.length === 1 && found.factors[0].multiplicity === 1)) return whole;
    const squares = found.factors.map((each) => ({ base: each.factor, exponent: 2 * each.multiplicity }));
    const apart = this.powers([...beside, ...squares]);
    const length = (trees: readonly Tree[]): number => treeText(scaledTree(Q.ONE, trees)).length;
    return length(apart) < length(whole) ? apart : whole;
  }
}

/** b − a for −a + b. */
function positiveFirst(tree: Tree): Tree {
  if (tree.kind !== "sum" || tree.terms[0].kind !== "negation") return tree;
  return {
    ...tree,
    terms: tree.terms.toSorted((a, b) => Number(a.kind === "negation") - Number(b.kind === "negation")),
  };
}

function verbatim(text: string): Tree {
  return { kind: "variable", name: text, span: NOWHERE };
}

/** With primitive bases. */
function summandsOf(parts: readonly ConePart[]): Summand[] {
  return parts.flatMap(({ constraints, squares }) =>
    squares.map(({ weight, base }) => {
      const { content, primitive } = P.splitContent(base);
      return { weight: Q.multiply(weight, Q.power(content, 2)), base: primitive, constraints };
    }),
  );
}

function keyOf({ weight, base, constraints }: Summand): string {
  return `${Q.toText(weight)} ${constraints.toSorted()} ${encode(P.splitContent(base).primitive)}`;
}
