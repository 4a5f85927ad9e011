import { exactQuotient } from "../../algebra/exact-division";
import { factor } from "../../algebra/factor/factor";
import type { Polynomial } from "../../algebra/polynomial";
import * as P from "../../algebra/polynomial";
import * as Q from "../../algebra/rational";
import { conicCombination } from "../../algebra/simplex";
import { substitute } from "../../algebra/substitution";
import { withinWork } from "../../algebra/work";
import { atomOf, encode, isAtom } from "../../kernel/atoms";
import { normalForm } from "../../kernel/normal-form";
import { EQ, GE, implies, NE } from "../../kernel/signs";
import { Theorem } from "../../kernel/theorem";
import type { Claim as Problem } from "../../proving/certificate/cone-proof";
import { rootPowers } from "../../proving/filling/polynomial-search";
import { canonical } from "../../proving/logic/equations";
import { factText, isPlainlyNonnegative, signIn, type Task, upwardsOf } from "./task";

export interface Power {
  readonly base: Polynomial;
  readonly exponent: number;
}

/** A polynomial of a search, and the product that a proof writes for it, whose sign the verifier can see. */
export interface Assumed {
  readonly polynomial: Polynomial;
  readonly written: readonly Power[];
}

/** A task as a polynomial problem: its goal is f·Π outer, and the outer factors are not negative. */
export interface Form {
  readonly f: Polynomial;
  readonly outer: readonly Power[];
  readonly constraints: readonly (Assumed & { readonly isStrict?: boolean })[];
  /** Those that the verifier applies by itself have nothing written. */
  readonly equalities: readonly Assumed[];
  /** Lines that show the signs of constraints which are not plain. */
  readonly lemmas?: readonly string[];
  /** What each variable that the search brought in stands for. */
  readonly meanings: ReadonlyMap<string, Polynomial>;
}

export function problemIn({ f, constraints, equalities }: Form): Problem {
  const values = (list: readonly Assumed[]): Polynomial[] => list.map(({ polynomial }) => polynomial);
  return { f, constraints: values(constraints), equalities: values(equalities) };
}

/** A lone equality is one that the verifier applies by itself. */
export function statedForm({ f, constraints, equalities }: Problem): Form {
  return {
    f,
    outer: [],
    constraints: constraints.map(asWritten),
    equalities: equalities.length === 1 ? [{ polynomial: equalities[0], written: [] }] : equalities.map(asWritten),
    meanings: new Map(),
  };
}

export function asWritten(polynomial: Polynomial): Assumed {
  return { polynomial, written: [{ base: polynomial, exponent: 1 }] };
}

export function expanded(powers: readonly Power[]): Polynomial {
  return P.product(powers.map(({ base, exponent }) => P.power(base, exponent)));
}

export function inverted(powers: readonly Power[]): Power[] {
  return powers.map(({ base, exponent }) => ({ base, exponent: -exponent }));
}

export function hasAtoms({ variables }: Polynomial): boolean {
  return variables.some(isAtom);
}

/** With roots of products taken apart, and absolute values and maxima gone where the signs decide them. */
export function settled(task: Task, p: Polynomial): Polynomial {
  const value = task.simplest.get(p) ?? (hasAtoms(p) ? canonical(task.inequalities, p).value : p);
  task.simplest.set(p, value).set(value, value);
  return value;
}

/** p = numerator/Π below, in lowest terms but for the factors whose sign is unknown, which are squared. */
export function asQuotient(task: Task, p: Polynomial): { numerator: Polynomial; below: Power[] } {
  const form = normalForm(p);
  let { numerator } = form;
  const powers = new Map<string, Power>();
  form.inverses.variables.forEach((name, i) => {
    const times = form.inverses.terms[0].exponents[i];
    const divisor = asQuotient(task, atomOf(name)?.of[0] ?? P.ONE);
    const { content, factors } = factor(divisor.numerator);
    numerator = P.scale(P.multiply(numerator, P.power(expanded(divisor.below), times)), Q.power(content, -times));
    for (const { factor: base, multiplicity } of factors)
      powers.set(encode(base), { base, exponent: multiplicity * times + (powers.get(encode(base))?.exponent ?? 0) });
  });
  const below = [...powers.values()].flatMap(({ base, exponent: all }) => {
    let exponent = all;
    for (; exponent > 0; exponent--) {
      const quotient = exactQuotient(numerator, base);
      if (quotient === undefined) break;
      numerator = quotient;
    }
    const sign = exponent % 2 === 0 ? 1 : signIn(task, base);
    if (sign <= 0) numerator = sign < 0 ? P.negate(numerator) : P.multiply(numerator, base);
    return exponent === 0 ? [] : { base: sign < 0 ? P.negate(base) : base, exponent: exponent + Number(sign === 0) };
  });
  return { numerator: hasAtoms(numerator) ? normalForm(numerator).numerator : numerator, below };
}

/** The hypotheses with their denominators cleared, and without the linear ones that others imply. */
export function assumptionsOf(task: Task): Pick<Form, "constraints" | "equalities"> {
  const all = task.hypotheses
    .filter(({ signs }) => signs !== NE)
    .map((fact) => {
      const base = upwardsOf(fact);
      const { numerator, below } = asQuotient(task, settled(task, base));
      return { fact, polynomial: numerator, written: [{ base, exponent: 1 }, ...below] };
    })
    .filter(({ polynomial }) => !P.isZero(polynomial));
  const equalities = all.filter(({ fact }) => fact.signs === EQ);
  const isApplied = equalities.length === 1 && !hasAtoms(normalForm(equalities[0].fact.polynomial).numerator);
  let constraints = all
    .filter(({ fact }) => fact.signs !== EQ)
    .map((each) => ({ ...each, isStrict: implies(each.fact.signs, NE) }));
  for (const own of constraints.filter(({ polynomial }) => P.degree(polynomial) <= 1)) {
    const others = constraints.filter((each) => each !== own);
    const columns = others.map(({ polynomial }) => polynomial).filter((p) => P.degree(p) === 1);
    if (conicCombination(own.polynomial, [P.ONE, ...columns]) !== undefined) constraints = others;
  }
  return { constraints, equalities: isApplied ? [{ ...equalities[0], written: [] }] : equalities };
}

const FACTORING_WORK = 300_000;

/** Takes out the factors of f whose sign is plain. */
function withoutPlainFactors(task: Task, form: Form): Form {
  const factors = P.isZero(form.f) ? [] : (withinWork(FACTORING_WORK, () => factor(form.f))?.factors ?? []);
  let { f } = form;
  const outer = factors.flatMap(({ factor: base, multiplicity }) => {
    const isPositive = factors.length > 1 && isPlainlyNonnegative(task, substitute(base, form.meanings));
    const exponent = isPositive ? multiplicity : multiplicity - (multiplicity % 2);
    f = exactQuotient(f, P.power(base, exponent)) ?? f;
    return exponent === 0 ? [] : { base, exponent };
  });
  return { ...form, f, outer: [...form.outer, ...outer] };
}

/** ∜a − ∜b for (∜a)⁴ − (∜b)⁴: the one factor of p whose sign is not plain. */
function gapOfRoots(task: Task, p: Polynomial): Polynomial | undefined {
  if (!hasAtoms(p)) return undefined;
  const { content, factors } = factor(p);
  const [open, ...others] = factors.filter((each) => !isPlainlyNonnegative(task, each.factor));
  if (open === undefined || others.length > 0 || factors.length === 1) return undefined;
  return Q.sign(content) < 0 ? P.negate(open.factor) : open.factor;
}

/** Denominators are cleared, and each root that is left is a variable: with its equation, or in place of its radicand. */
export function clearedForm(task: Task): Form {
  const { numerator, below } = asQuotient(task, settled(task, task.goal.polynomial));
  const assumed = assumptionsOf(task);
  const [constraints, equalities] = [[...assumed.constraints], [...assumed.equalities]];
  const atoms = new Set<string>();
  const meet = (p: Polynomial): void => {
    for (const name of p.variables.filter(isAtom)) atoms.add(name);
  };
  for (const p of [numerator, ...[...constraints, ...equalities].map(({ polynomial }) => polynomial)]) meet(p);
  const images = rootPowers(P.sum([...atoms].map(P.variable)));
  for (const name of atoms) {
    const [atom, own] = [atomOf(name), P.variable(name)];
    if (atom === undefined || atom.kind === "inverse") continue;
    if (atom.kind === "max") {
      for (const { polynomial, signs } of Theorem.definition(name)) {
        if (signs !== EQ) constraints.push(asWritten(polynomial));
        meet(polynomial);
      }
      continue;
    }
    const isStrict = assumed.constraints.some((each) => each.isStrict && P.equals(each.polynomial, atom.of[0]));
    if (isPlainlyNonnegative(task, own)) constraints.push({ ...asWritten(own), isStrict });
    const radicand = asQuotient(task, P.power(atom.of[0], atom.kind === "root" ? 1 : 2));
    const power = P.multiply(P.power(own, atom.kind === "root" ? atom.index : 2), expanded(radicand.below));
    equalities.push({ polynomial: P.subtract(power, radicand.numerator), written: [] });
    meet(P.add(power, radicand.numerator));
  }
  const lemmas: string[] = [];
  constraints.forEach(({ polynomial }, k) => {
    const gap = polynomial.terms.length === 2 ? gapOfRoots(task, substitute(polynomial, images)) : undefined;
    if (gap === undefined || !polynomial.variables.some((name) => images.has(name))) return;
    constraints[k] = asWritten(gap);
    lemmas.push(`${factText(task, { polynomial: gap, signs: GE })}.`);
  });
  // The search takes an atom's name for its definition, so each gets a plain one.
  const names = new Map([...atoms].map((name, k) => [name, P.variable(`#r${k}`)]));
  const renamed = (p: Polynomial): Polynomial => substitute(substitute(p, images), names);
  const plain = <T extends Assumed>(list: readonly T[]): T[] =>
    list
      .filter(({ polynomial: p }) => !(p.terms.length === 1 && P.degree(p) === 1 && images.has(p.variables[0])))
      .map((each) => ({
        ...each,
        polynomial: renamed(each.polynomial),
        written: each.written.map(({ base, exponent }) => ({ base: substitute(base, names), exponent })),
      }))
      .filter(({ polynomial }) => !P.isZero(polynomial));
  return withoutPlainFactors(task, {
    f: renamed(numerator),
    outer: inverted(below),
    lemmas,
    constraints: plain(constraints),
    equalities: plain(equalities),
    meanings: new Map([...names].map(([name, { variables }]) => [variables[0], P.variable(name)])),
  });
}
