import type { Exponents } from "../../algebra/monomial";
import type { Polynomial } from "../../algebra/polynomial";
import * as P from "../../algebra/polynomial";
import type { Claim, ConePart } from "../../proving/cone-proof";
import type { Square } from "../../proving/squares";
import type { Piece } from "../formulation/formulate";
import { TruncatedIdeal } from "../formulation/ideal";
import { countMonomials, MonomialIndex, monomialsOfDegree } from "../formulation/monomials";
import { signClasses } from "../formulation/sign-classes";
import { MOST_EQUATIONS, MOST_ROWS } from "../sdp/program";

const MOST_PRODUCTS = 400;
/** Entries of all the Gram matrices together. */
const MOST_ENTRIES = 40_000;

/** A sum of squares times the listed constraints, whose product is the factor. */
export interface ConePiece extends Piece {
  readonly constraints: readonly number[];
}

/** Where the parts of a proof of one degree are sought. */
export class ProofSpace {
  readonly index: MonomialIndex;
  readonly ideal: TruncatedIdeal;
  private readonly split: (basis: readonly Exponents[]) => Exponents[][];

  /** Undefined when the degree is past the size limits, which is known before any monomial is listed. */
  static of(claim: Claim, degree: number, isHomogeneous: boolean): ProofSpace | undefined {
    const { length } = variablesOfClaim(claim);
    const count = countMonomials(length, isHomogeneous ? degree : 0, degree);
    return count > 2 * MOST_EQUATIONS ? undefined : new ProofSpace(claim, degree, isHomogeneous);
  }

  private constructor(
    private readonly claim: Claim,
    degree: number,
    private readonly isHomogeneous: boolean,
  ) {
    const { f, constraints, equalities } = claim;
    this.index = new MonomialIndex(variablesOfClaim(claim));
    this.ideal = new TruncatedIdeal(this.index, equalities, (h) => this.monomials(degree - P.degree(h)));
    this.split = signClasses([f, ...constraints, ...equalities], this.index.variables);
  }

  /** The cone up to a degree, on products of up to `most` constraints. Undefined past the size limits. */
  pieces(degree: number, most: number): ConePiece[] | undefined {
    const products = productsOf(this.claim.constraints, degree, most);
    const bases = new Map<number, Exponents[][]>();
    const pieces = products?.flatMap(({ constraints, factor }) => {
      const room = degree - P.degree(factor);
      if (this.isHomogeneous && room % 2 === 1) return [];
      if (!bases.has(room >> 1)) bases.set(room >> 1, this.split(this.basis(room >> 1)));
      return (bases.get(room >> 1) ?? []).map((basis) => ({ constraints, factor, basis }));
    });
    return withinLimits(pieces);
  }

  /** Like `pieces`, with no variable in a higher power than the next even one above its degree in f. */
  piecesWithinBox(degree: number): ConePiece[] | undefined {
    const { f, constraints } = this.claim;
    const { variables } = this.index;
    const pieces = productsOf(constraints, degree, Infinity)?.flatMap(({ constraints, factor }) => {
      const room = variables.map((name) => 2 * Math.ceil(P.degreeIn(f, name) / 2) - P.degreeIn(factor, name));
      const basis = this.basis((degree - P.degree(factor)) >> 1).filter((m) => m.every((e, i) => 2 * e <= room[i]));
      return this.split(basis).map((part) => ({ constraints, factor, basis: part }));
    });
    return withinLimits(pieces);
  }

  /** Given a + b + c = 1, the monomials of top degree span as much as 1, b, c do, and treat the variables alike. */
  private basis(degree: number): Exponents[] {
    const monomials = this.monomials(degree);
    const isAffine = (h: Polynomial): boolean => P.degree(h) === 1 && !P.isHomogeneous(h) && h.variables.length > 2;
    return this.ideal.independent(
      this.claim.equalities.every(isAffine) && this.claim.equalities.length > 0 ? monomials.reverse() : monomials,
    );
  }

  private monomials(degree: number): Exponents[] {
    return degree < 0 ? [] : monomialsOfDegree(this.index.variables.length, this.isHomogeneous ? degree : 0, degree);
  }
}

export function variablesOfClaim({ f, constraints, equalities }: Claim): readonly string[] {
  return P.variablesOf([f, ...constraints, ...equalities]);
}

/** Squares for each piece, gathered by their product of constraints. */
export function conePartsOf(pieces: readonly ConePiece[], squares: readonly (readonly Square[])[]): ConePart[] {
  const parts = new Map<string, ConePart>();
  pieces.forEach(({ constraints }, b) => {
    if (squares[b].length === 0) return;
    const earlier = parts.get(constraints.join())?.squares ?? [];
    parts.set(constraints.join(), { constraints, squares: [...earlier, ...squares[b]] });
  });
  return [...parts.values()];
}

function productsOf(
  constraints: readonly Polynomial[],
  degree: number,
  most: number,
): Omit<ConePiece, "basis">[] | undefined {
  const products = [{ constraints: [] as number[], factor: P.ONE }];
  for (const { constraints: used, factor } of products) {
    for (let k = (used.at(-1) ?? -1) + 1; k < constraints.length && used.length < most; k++) {
      if (P.isZero(constraints[k]) || P.degree(factor) + P.degree(constraints[k]) > degree) continue;
      products.push({ constraints: [...used, k], factor: P.multiply(factor, constraints[k]) });
    }
    if (products.length > MOST_PRODUCTS) return undefined;
  }
  return products;
}

function withinLimits(pieces: ConePiece[] | undefined): ConePiece[] | undefined {
  const entries = pieces?.reduce((sum, { basis }) => sum + basis.length ** 2, 0) ?? Infinity;
  return entries > MOST_ENTRIES || pieces?.some(({ basis }) => basis.length > MOST_ROWS) ? undefined : pieces;
}
