import { type Exponents, multiplyMonomials } from "../../algebra/monomial";
import type { Polynomial } from "../../algebra/polynomial";
import * as P from "../../algebra/polynomial";
import * as Q from "../../algebra/rational";
import type { Square } from "../../certificate/squares";
import type { SparseVector } from "../exact/echelon";
import type { RankOne } from "../exact/ldl";
import type { Block, Column, Program } from "../gram/program";
import { balancingExponents, log2Of } from "./balance";

/** factor·zᵀGz, for the monomials z of the basis and an unknown G ⪰ 0. The factor has integer coefficients. */
export interface Piece {
  readonly factor: Polynomial;
  readonly basis: readonly Exponents[];
}

/** Numbers monomials in the order that they are met. */
export class MonomialIndex {
  readonly monomials: Exponents[] = [];
  private readonly places = new Map<string, number>();

  constructor(readonly variables: readonly string[]) {}

  placeOf(monomial: Exponents): number {
    const key = monomial.join();
    const place = this.places.get(key) ?? this.monomials.push(monomial) - 1;
    this.places.set(key, place);
    return place;
  }

  /** The coefficients of shift·p, which must be integers. */
  vectorOf(p: Polynomial, shift?: Exponents): SparseVector {
    const vector: SparseVector = new Map();
    for (const { exponents, coefficient } of P.termsOver(p, this.variables)) {
      vector.set(
        this.placeOf(shift === undefined ? exponents : multiplyMonomials(exponents, shift)),
        coefficient.numerator,
      );
    }
    return vector;
  }
}

/** target = Σ pieces, as one equation for each monomial of the index. The sizes of f's terms guide the scaling. */
export function formulate(index: MonomialIndex, target: Polynomial, pieces: readonly Piece[], f = target): Program {
  const { variables } = index;
  const slopes = balancingExponents(f, variables);
  const bitsAt = (monomial: Exponents): number => monomial.reduce((sum, e, i) => sum + e * slopes[i], 0);
  const blocks = pieces.map(({ factor, basis }): Block => {
    const known = new Map<string, Column>();
    const columnOf = (product: Exponents): Column => {
      const key = product.join();
      const column = known.get(key) ?? index.vectorOf(factor, product);
      known.set(key, column);
      return column;
    };
    const factorBits = P.termsOver(factor, variables).reduce(
      (most, { exponents, coefficient }) => Math.max(most, log2Of(coefficient) - bitsAt(exponents)),
      -Infinity,
    );
    return {
      columns: basis.map((b, j) => basis.slice(0, j + 1).map((a) => columnOf(multiplyMonomials(a, b)))),
      scales: Float64Array.from(basis, (monomial) => 2 ** (bitsAt(monomial) - factorBits / 2)),
    };
  });
  return { target: index.vectorOf(target), blocks, equations: index.monomials.length };
}

export function squareOf(
  { weight, vector }: RankOne,
  basis: readonly Exponents[],
  variables: readonly string[],
): Square {
  const terms = basis.flatMap((exponents, i) =>
    vector[i] === 0n ? [] : [{ exponents, coefficient: Q.of(vector[i]) }],
  );
  const base = P.fromTerms(variables, terms);
  return { weight, base: Q.sign(base.terms[0].coefficient) < 0 ? P.negate(base) : base };
}

/** p = scale·integral, where the scale is positive and the integer coefficients are coprime. Requires p ≠ 0. */
export function withIntegerCoefficients(p: Polynomial): { scale: Q.Rational; integral: Polynomial } {
  const { content, primitive } = P.splitContent(p);
  return { scale: Q.abs(content), integral: Q.sign(content) < 0 ? P.negate(primitive) : primitive };
}
