import type { Exponents } from "../../algebra/monomial";
import type { Polynomial } from "../../algebra/polynomial";
import * as P from "../../algebra/polynomial";
import type { Claim, ConePart } from "../../proving/certificate/cone-proof";
import type { Square } from "../../proving/certificate/squares";
import { type Piece, type Span, sizeOf } from "../formulation/formulate";
import { TruncatedIdeal } from "../formulation/ideal";
import { countMonomials, MonomialIndex, monomialsOfDegree } from "../formulation/monomials";
import { type TightRay, vanishingParts } from "../formulation/rays";
import type { Symmetries } from "../formulation/symmetries";
import { MOST_EQUATIONS } from "../sdp/program";

const MOST_PRODUCTS = 400;
/** Entries of all the Gram matrices together. */
const MOST_ENTRIES = 40_000;

/** A sum of squares times the listed constraints, whose product is the factor. */
export interface ConePiece extends Piece {
  readonly constraints: readonly number[];
}

/** A claim with what is known of it before any search. */
export interface Setting {
  readonly claim: Claim;
  readonly symmetries: Symmetries;
  readonly rays: readonly TightRay[];
}

/** The equations of one attempt. */
export interface Space {
  readonly setting: Setting;
  readonly index: MonomialIndex;
  readonly idealOfOrbits: TruncatedIdeal;
  /** Without it, the proof comes with no multiples of the equalities. */
  readonly ideal?: TruncatedIdeal;
  /** The sizes of its terms guide the scaling, in place of f's. */
  readonly guide?: Polynomial;
}

/** Where the parts of a proof of one degree are sought. */
export class ProofSpace implements Space {
  /** By orbit, as the equations are. */
  readonly index: MonomialIndex;
  readonly idealOfOrbits: TruncatedIdeal;
  readonly ideal: TruncatedIdeal;
  /** By degree and product of constraints. */
  private readonly known = new Map<string, Span[]>();

  /** Undefined when the degree is past the size limits, which is known before any monomial is listed. */
  static of(setting: Setting, degree: number, isHomogeneous: boolean): ProofSpace | undefined {
    const { variables, group } = setting.symmetries;
    const count = countMonomials(variables.length, isHomogeneous ? degree : 0, degree);
    return count > 2 * MOST_EQUATIONS * Math.min(group.length, 6)
      ? undefined
      : new ProofSpace(setting, degree, isHomogeneous);
  }

  private constructor(
    readonly setting: Setting,
    private readonly degree: number,
    private readonly isHomogeneous: boolean,
  ) {
    const { variables, group } = setting.symmetries;
    const idealOver = (index: MonomialIndex): TruncatedIdeal =>
      new TruncatedIdeal(index, setting.claim.equalities, (h) => this.monomials(degree - P.degree(h)));
    this.index = new MonomialIndex(variables, group);
    this.idealOfOrbits = idealOver(this.index);
    this.ideal = group.length === 1 ? this.idealOfOrbits : idealOver(new MonomialIndex(variables));
  }

  /**
   * The cone up to a degree, on products of up to `most` constraints. Undefined past the size limits. Under the space's
   * own degree it is a multiplier's, which need not vanish where f does.
   */
  pieces(degree: number, most: number): ConePiece[] | undefined {
    const rays = degree === this.degree ? this.setting.rays : [];
    return this.piecesOver(degree, most, (constraints, factor) => {
      const room = degree - P.degree(factor);
      if (this.isHomogeneous && room % 2 === 1) return [];
      const key = `${degree}:${constraints}`;
      const spans = this.known.get(key) ?? this.spans(constraints, this.basis(room >> 1), rays);
      if (spans !== undefined) this.known.set(key, spans);
      return spans;
    });
  }

  /** Like `pieces`, with no variable in a higher power than the next even one above its degree in f. */
  piecesWithinBox(degree: number): ConePiece[] | undefined {
    const { claim, symmetries, rays } = this.setting;
    return this.piecesOver(degree, Infinity, (constraints, factor) => {
      const room = symmetries.variables.map(
        (name) => 2 * Math.ceil(P.degreeIn(claim.f, name) / 2) - P.degreeIn(factor, name),
      );
      const basis = this.basis((degree - P.degree(factor)) >> 1).filter((m) => m.every((e, i) => 2 * e <= room[i]));
      return this.spans(constraints, basis, rays);
    });
  }

  private piecesOver(
    degree: number,
    most: number,
    spansOf: (constraints: readonly number[], factor: Polynomial) => Span[] | undefined,
  ): ConePiece[] | undefined {
    const products = productsOf(this.setting.claim.constraints, degree, most);
    const pieces: ConePiece[] = [];
    let entries = 0;
    for (const product of products ?? []) {
      const spans = spansOf(product.constraints, product.factor);
      entries += spans?.reduce((sum, span) => sum + sizeOf(span) ** 2, 0) ?? Infinity;
      if (spans === undefined || entries > MOST_ENTRIES) return undefined;
      pieces.push(...spans.map((span) => ({ ...product, ...span })));
    }
    return products && pieces;
  }

  private spans(
    constraints: readonly number[],
    basis: readonly Exponents[],
    rays: readonly TightRay[],
  ): Span[] | undefined {
    const spans = this.setting.symmetries.spans(constraints, basis, this.ideal);
    return spans && vanishingParts(spans, rays, constraints).filter((span) => sizeOf(span) > 0);
  }

  /** Given a + b + c = 1, the monomials of top degree span as much as 1, b, c do, and treat the variables alike. */
  private basis(degree: number): Exponents[] {
    const { equalities } = this.setting.claim;
    const isAffine = (h: Polynomial): boolean => P.degree(h) === 1 && !P.isHomogeneous(h) && h.variables.length > 2;
    return equalities.every(isAffine) && equalities.length > 0
      ? this.monomials(degree).reverse()
      : this.monomials(degree);
  }

  private monomials(degree: number): Exponents[] {
    return degree < 0
      ? []
      : monomialsOfDegree(this.setting.symmetries.variables.length, this.isHomogeneous ? degree : 0, degree);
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

export function productsOf(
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
