import * as Z from "../../algebra/integer";
import { compareGraded, type Exponents } from "../../algebra/monomial";
import type { Polynomial } from "../../algebra/polynomial";
import * as P from "../../algebra/polynomial";
import type { Rational } from "../../algebra/rational";
import * as Q from "../../algebra/rational";
import { Echelon, type SparseVector } from "../exact/echelon";
import type { Column, Program } from "../sdp/program";
import { type MonomialIndex, withIntegerCoefficients } from "./monomials";

/** Places below 0 in a vector keep accounts: this one of the factor that elimination brought in, the rest of shifts. */
const SCALE = -1;

/**
 * The span of the equalities times given monomials. Its coefficients are the program's free variables. Working modulo
 * the span removes them exactly, before floats see the program, and `factorsOf` recovers them afterwards.
 */
export class TruncatedIdeal {
  private readonly echelon = new Echelon();
  private readonly shifts: { equality: number; exponents: Exponents; scale: Rational }[] = [];

  constructor(
    private readonly index: MonomialIndex,
    private readonly equalities: readonly Polynomial[],
    shiftsFor: (equality: Polynomial) => readonly Exponents[],
  ) {
    equalities.forEach((h, equality) => {
      const { scale, integral } = withIntegerCoefficients(h);
      for (const exponents of shiftsFor(h)) {
        const row = index
          .vectorOf(integral, exponents)
          .set(SCALE - this.shifts.push({ equality, exponents, scale }), 1n);
        this.echelon.reduce(row);
        const [leading] = [...row.keys()]
          .filter((place) => place >= 0)
          .sort((a, b) => compareGraded(index.monomials[b], index.monomials[a]));
        if (leading !== undefined) this.echelon.add(leading, row);
      }
    });
  }

  /** Those monomials that are no combination of earlier ones. The others would only add unbounded directions to G. */
  independent(monomials: readonly Exponents[]): Exponents[] {
    if (this.equalities.length === 0) return [...monomials];
    const span = new Echelon();
    return monomials.filter((monomial) => {
      const { vector } = this.remainder(new Map([[this.index.placeOf(monomial), 1n]]));
      span.reduce(vector);
      const [pivot] = vector.keys();
      if (pivot !== undefined) span.add(pivot, vector);
      return pivot !== undefined;
    });
  }

  /** The program whose equations need only hold modulo the ideal. */
  quotient(program: Program): Program {
    if (this.equalities.length === 0) return program;
    const columns = new Set([program.target, ...program.blocks.flatMap((block) => block.columns.flat())]);
    const remainders = [...columns].map((column) => ({ column, ...this.remainder(column) }));
    const common = remainders.reduce((multiple, { denominator }) => Z.lcm(multiple, Z.abs(denominator)), 1n);
    const images = new Map<Column, Column>();
    for (const { column, vector, denominator } of remainders) {
      images.set(column, new Map([...vector].map(([place, value]) => [place, (value * common) / denominator])));
    }
    const imageOf = (column: Column): Column => images.get(column) ?? column;
    return {
      equations: this.index.monomials.length,
      target: imageOf(program.target),
      blocks: program.blocks.map((block) => ({ ...block, columns: block.columns.map((row) => row.map(imageOf)) })),
    };
  }

  /** member = Σ factors[k]·equalities[k]. Requires a member of the span. */
  factorsOf(member: Polynomial): Polynomial[] {
    const { scale, integral } = withIntegerCoefficients(member);
    const row = this.index.vectorOf(integral).set(SCALE, 1n);
    this.echelon.reduce(row);
    const unit = Q.divide(scale, Q.of(-(row.get(SCALE) ?? 1n)));
    const terms = this.shifts.map((shift, k) => ({
      ...shift,
      coefficient: Q.divide(Q.multiply(unit, Q.of(row.get(SCALE - 1 - k) ?? 0n)), shift.scale),
    }));
    return this.equalities.map((_, k) =>
      P.fromTerms(
        this.index.variables,
        terms.filter(({ equality }) => equality === k),
      ),
    );
  }

  private remainder(column: Column): { vector: SparseVector; denominator: bigint } {
    const row = new Map(column).set(SCALE, 1n);
    this.echelon.reduce(row);
    return { vector: new Map([...row].filter(([place]) => place >= 0)), denominator: row.get(SCALE) ?? 1n };
  }
}
