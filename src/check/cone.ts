import type { Polynomial } from "../algebra/polynomial";
import * as P from "../algebra/polynomial";
import type { Rational } from "../algebra/rational";
import * as Q from "../algebra/rational";
import type { Claim, ConePart } from "../certificate/proof";
import { badWeight, type Fault, oddPower, type ProductReader, type Summand, summandsOf } from "../certificate/shape";
import type { Square } from "../certificate/squares";
import { solve } from "../solver/solve";
import { boundedProduct, requireWithin } from "../syntax/limits";
import { type Factor, isSum, type Product } from "../syntax/product";
import { childrenOf, type Span, type Tree, withoutBrackets } from "../syntax/tree";

/** weight·base²·Π constraints[i] */
export interface ConeTerm extends Square {
  readonly constraints: readonly number[];
}

/** A summand of a proof: its value, and why that is nonnegative where the assumptions hold. */
export interface ProofSummand {
  readonly polynomial: Polynomial;
  readonly terms: readonly ConeTerm[];
  /** Set when the summand is cofactor·equalities[index], which vanishes there. */
  readonly vanishes?: { readonly index: number; readonly cofactor: Polynomial };
}

export function coneOf(terms: readonly ConeTerm[]): ConePart[] {
  const parts = new Map<string, { constraints: number[]; squares: Square[] }>();
  for (const { constraints, weight, base } of terms) {
    const sorted = constraints.toSorted((a, b) => a - b);
    const part = parts.get(sorted.join()) ?? { constraints: sorted, squares: [] };
    part.squares.push({ weight, base });
    parts.set(sorted.join(), part);
  }
  return [...parts.values()];
}

export function hasAssumptions({ constraints, equalities }: Claim): boolean {
  return constraints.length + equalities.length > 0;
}

/** See `proofReader` for what a summand may be, and for `openSquares`. */
export function proofSummands(tree: Tree, claim: Claim, openSquares = false): Summand<ProofSummand>[] {
  return summandsOf(tree, proofReader(claim, openSquares), hasAssumptions(claim));
}

/** factor = sign·Σ terms */
interface Reason {
  readonly sign: Rational;
  readonly terms: readonly ConeTerm[];
}

/**
 * Reads a product as people write one in a proof: squares, sums of squares and assumptions, multiplied together.
 * This only proposes; `checkProof` decides. With `openSquares`, (1 + x²)² is read as a product of two sums, which shows
 * the positive constant summand that keeps a multiplier from vanishing.
 */
function proofReader(claim: Claim, openSquares: boolean): ProductReader<ProofSummand> {
  const read: ProductReader<ProofSummand> = (product, span) => {
    const polynomial = P.scale(boundedProduct(product.factors, span), product.weight);
    const terms = coneTerms(product, span);
    if (!("reason" in terms)) return { value: { polynomial, terms } };
    const vanishes = multipleOfEquality(product, claim.equalities, span);
    return vanishes === undefined ? { fault: terms } : { value: { polynomial, terms: [], vanishes } };
  };

  const coneTerms = ({ weight, factors }: Product, span: Span): ConeTerm[] | Fault => {
    const reasons: Reason[] = [];
    const bases: Polynomial[] = [];
    const unexplained: Factor[] = [];
    for (const factor of factors) {
      const opened = openSquares && factor.exponent <= MOST_OPENED ? asSum(factor) : undefined;
      if (opened !== undefined) {
        for (let i = 0; i < factor.exponent; i++) reasons.push(opened);
        continue;
      }
      bases.push(P.power(factor.base, Math.floor(factor.exponent / 2)));
      if (factor.exponent % 2 === 0) continue;
      const reason = asConstraint(factor.base, claim) ?? asSum(factor) ?? asConsequence(factor.base, claim);
      if (reason === undefined) unexplained.push(factor);
      else reasons.push(reason);
    }
    if (unexplained.length > 0) {
      // Given ab ≥ 0, neither a nor b has a sign, but their product has.
      const together = asConstraint(P.product(unexplained.map(({ base }) => base)), claim);
      if (together === undefined)
        return unjustified(unexplained.find((factor) => !isSum(factor)) ?? unexplained[0], claim);
      reasons.push(together);
    }
    const signed = reasons.reduce((total, { sign }) => Q.multiply(total, sign), weight);
    if (Q.sign(signed) <= 0) return badWeight(signed, span);
    requireWithin(
      "terms",
      reasons.reduce((count, { terms }) => count * terms.length, 1),
      span,
    );
    return reasons.reduce((terms, reason) => multiplied(terms, reason.terms), [
      { weight: signed, base: P.product(bases), constraints: [] },
    ] as ConeTerm[]);
  };

  const asSum = (factor: Factor): Reason | undefined => {
    if (!isSum(factor)) return undefined;
    const summands = childrenOf(withoutBrackets(factor.tree)).flatMap((term) =>
      summandsOf(term, read, hasAssumptions(claim)),
    );
    if (summands.some(({ fault }) => fault !== undefined)) return undefined;
    return { sign: Q.ONE, terms: summands.flatMap(({ value }) => value?.terms ?? []) };
  };

  return read;
}

const MOST_OPENED = 6;

function multiplied(left: readonly ConeTerm[], right: readonly ConeTerm[]): ConeTerm[] {
  return left.flatMap((a) =>
    right.map((b) => ({
      weight: Q.multiply(a.weight, b.weight),
      base: P.multiply(a.base, b.base),
      constraints: [...a.constraints, ...b.constraints],
    })),
  );
}

/** The index of a polynomial in the list that p is a rational multiple of, and that multiple. */
function multipleOf(p: Polynomial, list: readonly Polynomial[]): { index: number; ratio: Rational } | undefined {
  const matches = list.flatMap((g, index) => {
    if (P.isZero(g) || g.terms.length !== p.terms.length) return [];
    const ratio = Q.divide(p.terms[0].coefficient, g.terms[0].coefficient);
    return P.equals(P.scale(g, ratio), p) ? { index, ratio } : [];
  });
  return matches.find(({ ratio }) => Q.sign(ratio) > 0) ?? matches[0];
}

function asConstraint(p: Polynomial, { constraints }: Claim): Reason | undefined {
  const match = multipleOf(p, constraints);
  if (match === undefined) return undefined;
  const term = { weight: Q.abs(match.ratio), base: P.ONE, constraints: [match.index] };
  return { sign: Q.of(Q.sign(match.ratio)), terms: [term] };
}

/** People use a + b − c ≥ 0 without remark when a ≥ b ≥ c ≥ 0, so a linear factor may follow from the assumptions. */
function asConsequence(p: Polynomial, claim: Claim): Reason | undefined {
  if (P.degree(p) !== 1 || claim.constraints.length === 0) return undefined;
  const isLinear = (g: Polynomial): boolean => P.degree(g) <= 1;
  const linear = {
    constraints: claim.constraints.map((g) => (isLinear(g) ? g : P.ONE)),
    equalities: claim.equalities.filter(isLinear),
  };
  for (const sign of [Q.ONE, Q.MINUS_ONE]) {
    const solution = solve({ ...linear, f: P.scale(p, sign) }, { now: Date.now, seconds: 1 });
    if (solution.kind !== "proof" || solution.proof.multiplier !== undefined) continue;
    const terms = solution.proof.cone.flatMap(({ constraints, squares }) => {
      const used = constraints.filter((index) => isLinear(claim.constraints[index]));
      return squares.map((square) => ({ ...square, constraints: used }));
    });
    return { sign, terms };
  }
  return undefined;
}

function multipleOfEquality(
  { weight, factors }: Product,
  equalities: readonly Polynomial[],
  span: Span,
): ProofSummand["vanishes"] {
  for (const factor of factors) {
    const match = multipleOf(factor.base, equalities);
    if (match === undefined) continue;
    const others = factors.map((other) => (other === factor ? { ...other, exponent: other.exponent - 1 } : other));
    return { index: match.index, cofactor: P.scale(boundedProduct(others, span), Q.multiply(weight, match.ratio)) };
  }
  return undefined;
}

function unjustified(factor: Factor, { constraints }: Claim): Fault {
  const fault = oddPower(factor);
  if (constraints.length === 0) return fault;
  return { ...fault, message: `${fault.message} Nothing given shows that it is nonnegative.` };
}
