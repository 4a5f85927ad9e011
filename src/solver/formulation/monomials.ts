import { type Exponents, monomialKey, multiplyMonomials } from "../../algebra/monomial";
import type { Polynomial } from "../../algebra/polynomial";
import * as P from "../../algebra/polynomial";
import type { Rational } from "../../algebra/rational";
import * as Q from "../../algebra/rational";
import { spend } from "../../algebra/work";
import { addEntry, type SparseVector } from "../exact/echelon";
import { type Group, permuteMonomial } from "../symmetry/group";

/**
 * Numbers monomials in the order that they are met. Under a group an orbit has one number, so two polynomials have the
 * same vector just when their sums over the group are equal.
 */
export class MonomialIndex {
  readonly monomials: Exponents[] = [];
  private readonly places = new Map<number | string, number>();

  constructor(
    readonly variables: readonly string[],
    private readonly group: Group = [],
  ) {}

  placeOf(monomial: Exponents): number {
    spend(1 + monomial.length / 5);
    const key = monomialKey(monomial);
    const known = this.places.get(key);
    if (known !== undefined) return known;
    const place = this.monomials.push(monomial) - 1;
    spend(2 * this.group.length);
    this.places.set(key, place);
    for (const g of this.group.slice(1)) this.places.set(monomialKey(permuteMonomial(monomial, g.variables)), place);
    return place;
  }

  /** The coefficients of shift·p, which must be integers. */
  vectorOf(p: Polynomial, shift?: Exponents): SparseVector {
    const vector: SparseVector = new Map();
    for (const { exponents, coefficient } of P.termsOver(p, this.variables)) {
      const place = this.placeOf(shift === undefined ? exponents : multiplyMonomials(exponents, shift));
      addEntry(vector, place, coefficient.numerator);
    }
    return vector;
  }
}

/** By ascending degree, from `least` to `most`. */
export function monomialsOfDegree(variables: number, least: number, most: number): Exponents[] {
  const exactly = (count: number, degree: number): Exponents[] => {
    spend(3 + count);
    if (count <= 1) return count === 1 ? [[degree]] : degree === 0 ? [[]] : [];
    return Array.from({ length: degree + 1 }, (_, rest) =>
      exactly(count - 1, rest).map((tail) => [degree - rest, ...tail]),
    ).flat();
  };
  return Array.from({ length: Math.max(0, most - least + 1) }, (_, k) => exactly(variables, least + k)).flat();
}

/** How many `monomialsOfDegree` would list. */
export function countMonomials(variables: number, least: number, most: number): number {
  const upTo = (degree: number): number => {
    let count = degree < 0 ? 0 : 1;
    for (let i = 1; i <= variables; i++) count = (count * (degree + i)) / i;
    return Math.round(count);
  };
  return upTo(most) === Infinity ? Infinity : upTo(most) - upTo(least - 1);
}

/** p = scale·integral, where the scale is positive and the integer coefficients are coprime. */
export function withIntegerCoefficients(p: Polynomial): { scale: Rational; integral: Polynomial } {
  const { content, primitive } = P.splitContent(p);
  if (Q.isZero(content)) return { scale: Q.ONE, integral: p };
  return { scale: Q.abs(content), integral: Q.sign(content) < 0 ? P.negate(primitive) : primitive };
}
