import type { Polynomial } from "../algebra/polynomial";
import * as P from "../algebra/polynomial";
import * as Q from "../algebra/rational";
import type { Claim, ConePart } from "../proving/cone-proof";
import type { Square } from "../proving/squares";
import { badWeight, type Fault, oddPower, type ProductReader, type Summand, summandsOf } from "../proving/summands";
import { boundedProduct, requireWithin } from "../syntax/limits";
import { polynomialText } from "../syntax/print/text";
import { type Factor, isSum, type Product } from "../syntax/product";
import { childrenOf, type Span, type Tree, withoutBrackets } from "../syntax/tree";
import { asConsequence, asConstraint, type Reason, takeOut } from "./assumed";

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

/**
 * Reads a product as people write one in a proof: squares, sums of squares and assumptions, multiplied together.
 * This only proposes; `checkProof` decides. With `openSquares`, (1 + x²)² is read as a product of two sums, which shows
 * the positive constant summand that keeps a multiplier from vanishing.
 */
function proofReader(claim: Claim, openSquares: boolean): ProductReader<ProofSummand> {
  const read: ProductReader<ProofSummand> = (product, span) => {
    const polynomial = P.scale(boundedProduct(product.factors, span), product.weight);
    const terms = withProductConstraints(product, span);
    if (!("reason" in terms)) return { value: { polynomial, terms } };
    const vanishes = multipleOfEquality(product, claim.equalities, span);
    return vanishes === undefined ? { fault: terms } : { value: { polynomial, terms: [], vanishes } };
  };

  /** Given ab ≥ 0, neither a nor b has a sign, but their product has. Tries each choice of such constraints. */
  const withProductConstraints = (product: Product, span: Span, from = 0): ConeTerm[] | Fault => {
    const plain = coneTerms(product, span);
    if (!("reason" in plain) || plain.reason !== "odd-power") return plain;
    for (let index = from; index < claim.constraints.length; index++) {
      const g = claim.constraints[index];
      const isWritten = product.factors.some(({ base }) => asConstraint(base, { ...claim, constraints: [g] }));
      const rest = isWritten ? undefined : takeOut(g, product);
      const terms = rest && withProductConstraints(rest, span, index + 1);
      if (terms && !("reason" in terms))
        return multiplied(terms, [{ weight: Q.ONE, base: P.ONE, constraints: [index] }]);
    }
    return plain;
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
      const reason = asConstraint(factor.base, claim) ?? asSum(factor) ?? asKnownConsequence(factor.base);
      if (reason === undefined) unexplained.push(factor);
      else reasons.push(reason);
    }
    if (unexplained.length > 0)
      return unjustified(unexplained.find((factor) => !isSum(factor)) ?? unexplained[0], claim);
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

  // A sum is asked about by every sum around it, which without a memory doubles the work at each level.
  const sums = new Map<Tree, Reason | undefined>();
  const asSum = (factor: Factor): Reason | undefined => {
    if (!isSum(factor)) return undefined;
    const sum = withoutBrackets(factor.tree);
    if (!sums.has(sum)) {
      const summands = childrenOf(sum).flatMap((term) => summandsOf(term, read, hasAssumptions(claim)));
      const terms = summands.flatMap(({ value }) => value?.terms ?? []);
      sums.set(sum, summands.some(({ fault }) => fault !== undefined) ? undefined : { sign: Q.ONE, terms });
    }
    return sums.get(sum);
  };

  const consequences = new Map<string, Reason | undefined>();
  const asKnownConsequence = (p: Polynomial): Reason | undefined => {
    if (P.degree(p) !== 1 || claim.constraints.length === 0) return undefined;
    const key = polynomialText(p);
    if (!consequences.has(key)) consequences.set(key, asConsequence(p, claim));
    return consequences.get(key);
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

function multipleOfEquality(product: Product, equalities: readonly Polynomial[], span: Span): ProofSummand["vanishes"] {
  for (const [index, h] of equalities.entries()) {
    const rest = takeOut(h, product);
    if (rest !== undefined) return { index, cofactor: P.scale(boundedProduct(rest.factors, span), rest.weight) };
  }
  return undefined;
}

function unjustified(factor: Factor, { constraints }: Claim): Fault {
  const fault = oddPower(factor);
  if (constraints.length === 0) return fault;
  return { ...fault, message: `${fault.message} Nothing given shows that it is nonnegative.` };
}
