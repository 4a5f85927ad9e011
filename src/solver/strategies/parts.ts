import type { Polynomial } from "../../algebra/polynomial";
import * as P from "../../algebra/polynomial";
import * as Q from "../../algebra/rational";
import { substitute } from "../../algebra/substitution";
import { atomOf, encode, inverse, isAtom, root } from "../../kernel/atoms";
import { normalForm } from "../../kernel/normal-form";
import { NE } from "../../kernel/signs";
import { termsOf } from "../../proving/logic/signs";
import { asQuotient, assumptionsOf, asWritten, expanded, type Form, hasAtoms, inverted, type Power } from "./form";
import { groupedBy } from "./grouped";
import { raised, raisedConstraints, unitOf, type Weights } from "./homogeneous";
import { isPlainlyNonnegative, type Task } from "./task";

/** One summand u·s·N of a goal, where u·denominator = 1 and s² = radicand. */
export interface Part {
  readonly u: string;
  readonly denominator: Polynomial;
  readonly root?: {
    readonly s: string;
    /** With integer coefficients. */
    readonly radicand: Polynomial;
    readonly numerator: Polynomial;
    /** Then a bound from above is all that is needed, and s ≥ 0 is of no use. */
    readonly isSubtracted: boolean;
  };
}

/** A goal as a polynomial plus parts. The form's constraints start with the `own` of the task; the rest are each u and s. */
export interface PartedForm extends Form {
  readonly parts: readonly Part[];
  readonly own: number;
  /** The task's equality, unless it went into making everything homogeneous. */
  readonly equality?: Polynomial;
  readonly isHomogeneous: boolean;
  readonly weights: Weights;
}

const MOST_PARTS = 8;

function isRoot(name: string): boolean {
  return atomOf(name)?.kind === "root";
}

/** 1/√R as √R/R. */
function withRootsAbove(p: Polynomial): Polynomial {
  const images = p.variables.flatMap((name): [string, Polynomial][] => {
    const atom = atomOf(name);
    const inner =
      atom?.kind === "inverse" && atom.of[0].terms.length === 1 ? atomOf(atom.of[0].variables[0]) : undefined;
    return atom && inner?.kind === "root" && inner.index === 2
      ? [[name, P.multiply(atom.of[0], inverse(inner.of[0]))]]
      : [];
  });
  return substitute(p, new Map(images));
}

/** With (√R)² as R, and (∜R)² as √R. */
export function withoutSquares(p: Polynomial): Polynomial {
  return P.sum(
    termsOf(p).map(({ variables, terms: [{ exponents, coefficient }] }) => {
      const factors = variables.map((name, i) => {
        const [atom, e] = [atomOf(name), exponents[i]];
        if (atom?.kind !== "root" || atom.index % 2 === 1 || e < 2) return P.power(P.variable(name), e);
        const half = withoutSquares(P.power(root(atom.of[0], atom.index / 2), e >> 1));
        return P.multiply(half, P.power(P.variable(name), e % 2));
      });
      return P.scale(P.product(factors), coefficient);
    }),
  );
}

interface Summand {
  /** A product of square roots. */
  readonly roots: Polynomial;
  readonly radicand: Polynomial;
  readonly numerator: Polynomial;
  readonly below: readonly Power[];
}

/** By their roots, and those with none by their denominators. Undefined if an atom is of any other kind. */
function summandsOf(task: Task, p: Polynomial): Summand[] | undefined {
  const terms = termsOf(withRootsAbove(p)).map((term) => {
    const { exponents } = term.terms[0];
    const odd = term.variables.filter((name, i) => isRoot(name) && exponents[i] % 2 === 1);
    const rest = P.fromTerms(term.variables, [
      { ...term.terms[0], exponents: exponents.map((e, i) => e - Number(odd.includes(term.variables[i]))) },
    ]);
    return {
      odd,
      rest,
      key: odd.length > 0 ? odd.join() : `/${rest.variables.filter((v) => isAtom(v) && !isRoot(v))}`,
    };
  });
  const groups = [...groupedBy(terms, ({ key }) => key).values()];
  if (groups.length > MOST_PARTS + 1) return undefined;
  const summands = groups.map((group) => {
    const roots = P.product(group[0].odd.map(P.variable));
    const square = normalForm(P.power(roots, 2));
    const radicand = P.multiply(square.numerator, square.inverses);
    return { roots, radicand, ...asQuotient(task, P.sum(group.map(({ rest }) => rest))) };
  });
  const isPlain = ({ radicand, numerator, below }: Summand): boolean =>
    ![radicand, numerator, ...below.map(({ base }) => base)].some(hasAtoms);
  return summands.every(isPlain) ? summands.filter(({ numerator }) => !P.isZero(numerator)) : undefined;
}

/** For the goal p·Π outer. Undefined if it has other atoms than square roots, or can't be made homogeneous as asked. */
export function partedForm(
  task: Task,
  p: Polynomial,
  outer: readonly Power[],
  isHomogeneous: boolean,
): PartedForm | undefined {
  const assumed = assumptionsOf(task);
  const { constraints, equalities } = assumed;
  const isPlain = [...constraints, ...equalities].every(({ polynomial }) => !hasAtoms(polynomial));
  const summands = isPlain && equalities.every(({ written }) => written.length === 0) ? summandsOf(task, p) : undefined;
  if (summands === undefined) return undefined;
  const start = { ...assumed, outer };
  const unit = isHomogeneous ? unitOf(start) : undefined;
  return (
    assembled(task, start, summands, isHomogeneous) ??
    (unit && P.degree(unit) === 2 ? assembled(task, start, byParity(summands, unit), true) : undefined)
  );
}

/** A unit of degree 2 fills only even gaps. Its square root, which is 1 too, joins the terms of odd degree. */
function byParity(summands: readonly Summand[], unit: Polynomial): Summand[] {
  return summands.flatMap((summand) => {
    const shift = P.degree(summand.radicand) / 2 + P.degree(expanded(summand.below));
    return [...groupedBy(termsOf(summand.numerator), (term) => (P.degree(term) + shift) % 2)].map(([odd, terms]) => ({
      ...summand,
      numerator: P.sum(terms),
      radicand: odd === 1 ? P.multiply(summand.radicand, unit) : summand.radicand,
    }));
  });
}

/** Where it is √R that the claim divides by, the verifier knows (√R)² to be nonzero, and not R. */
function asAssumed({ hypotheses }: Task, { base, exponent }: Power): Power {
  const own = root(base, 2);
  const isAssumed = hypotheses.some(({ polynomial, signs }) => signs === NE && P.equals(polynomial, own));
  const isPlain = base.terms.every(({ coefficient }) => Q.sign(coefficient) > 0);
  return isAssumed && !isPlain ? { base: own, exponent: 2 * exponent } : { base, exponent };
}

function assembled(
  task: Task,
  start: Pick<Form, "constraints" | "equalities" | "outer">,
  summands: readonly Summand[],
  isHomogeneous: boolean,
): PartedForm | undefined {
  const unit = isHomogeneous ? unitOf(start) : undefined;
  const equality = unit ? undefined : start.equalities[0]?.polynomial;
  const own = isHomogeneous ? raisedConstraints(start.constraints, unit) : start.constraints;
  if (own === undefined || (isHomogeneous && equality && !P.isHomogeneous(equality))) return undefined;
  const [constraints, parts, terms] = [[...own], [] as Part[], [] as Polynomial[]];
  const equations = equality ? [equality] : [];
  const [weights, meanings] = [new Map<string, number>(), new Map<string, Polynomial>()];
  for (const { roots, radicand: stated, numerator, below } of summands) {
    const hasRoot = !P.equals(stated, P.ONE);
    if (!hasRoot && below.length === 0) {
      terms.push(numerator);
      continue;
    }
    const [u, s] = [`#u${parts.length}`, `#s${parts.length}`];
    const even = P.degree(stated) + (P.degree(stated) % 2) * P.degree(unit ?? P.variable(u));
    const denominator = isHomogeneous ? raised(expanded(below), unit) : expanded(below);
    const square = isHomogeneous ? raised(stated, unit, undefined, even) : stated;
    if (denominator === undefined || square === undefined || even % 2 === 1) return undefined;
    const scale = Q.of(P.clearDenominators(square.terms).denominator);
    const radicand = P.scale(square, Q.power(scale, 2));
    const isSubtracted = isPlainlyNonnegative(task, P.negate(numerator));
    parts.push({ u, denominator, root: hasRoot ? { s, radicand, numerator, isSubtracted } : undefined });
    weights.set(u, -P.degree(denominator)).set(s, even / 2);
    constraints.push({ polynomial: P.variable(u), written: inverted(below).map((power) => asAssumed(task, power)) });
    equations.push(P.subtract(P.multiply(P.variable(u), denominator), P.ONE));
    terms.push(P.product([numerator, P.variable(u), hasRoot ? P.scale(P.variable(s), Q.divide(Q.ONE, scale)) : P.ONE]));
    if (!hasRoot) continue;
    meanings.set(s, P.scale(roots, scale));
    constraints.push(asWritten(P.variable(s)));
    equations.push(P.subtract(P.power(P.variable(s), 2), radicand));
  }
  const f = isHomogeneous && terms.length > 0 ? raised(P.sum(terms), unit, weights) : P.sum(terms);
  const equalities = equations.map((polynomial) => ({ polynomial, written: [] }));
  const shape = { parts, own: own.length, equality, isHomogeneous, weights };
  return f && { f, outer: start.outer, constraints, equalities, meanings, ...shape };
}

/** The distinct products of roots in p. */
export function rootsIn(p: Polynomial): Polynomial[] {
  const all = termsOf(withRootsAbove(p)).map(({ variables, terms }) =>
    P.product(variables.filter((name, i) => isRoot(name) && terms[0].exponents[i] % 2 === 1).map(P.variable)),
  );
  return [...new Map(all.map((each) => [encode(each), each])).values()];
}
