import * as Z from "../../algebra/integer";
import { compareGraded, type Exponents } from "../../algebra/monomial";
import type { Polynomial } from "../../algebra/polynomial";
import * as P from "../../algebra/polynomial";
import type { Rational } from "../../algebra/rational";
import * as Q from "../../algebra/rational";
import { addMultiple, Echelon, type SparseVector } from "../exact/echelon";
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
  private readonly remainders = new Map<number, Remainder>();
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

  get hasEqualities(): boolean {
    return this.equalities.length > 0;
  }

  /** Those monomials that are no combination of earlier ones. The others would only add unbounded directions to G. */
  independent(monomials: readonly Exponents[]): Exponents[] {
    return this.independentOf(monomials, (monomial) => new Map([[this.index.placeOf(monomial), 1n]]));
  }

  /** The same for combinations of the monomials. */
  independentRows(monomials: readonly Exponents[], rows: readonly Float64Array[]): Float64Array[] {
    return this.independentOf(
      rows,
      (row) =>
        new Map(
          monomials.flatMap((monomial, i) => (row[i] === 0 ? [] : [[this.index.placeOf(monomial), BigInt(row[i])]])),
        ),
    );
  }

  private independentOf<T>(items: readonly T[], columnOf: (item: T) => Column): T[] {
    if (!this.hasEqualities) return [...items];
    const span = new Echelon();
    return items.filter((item) => {
      const { vector } = this.remainder(columnOf(item));
      span.reduce(vector);
      const [pivot] = vector.keys();
      if (pivot !== undefined) span.add(pivot, vector);
      return pivot !== undefined;
    });
  }

  /** The program whose equations need only hold modulo the ideal. */
  quotient(program: Program): Program {
    if (!this.hasEqualities) return program;
    const columns = new Set([program.target]);
    for (const block of new Set(program.blocks))
      for (const row of block.columns) for (const column of row) columns.add(column);
    const remainders = [...columns].map((column) => ({ column, ...this.remainder(column) }));
    const common = remainders.reduce((multiple, { denominator }) => Z.lcm(multiple, denominator), 1n);
    const images = new Map<Column, Column>();
    for (const { column, vector, denominator } of remainders) {
      const factor = common / denominator;
      if (factor !== 1n) for (const [place, value] of vector) vector.set(place, value * factor);
      images.set(column, vector);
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

  /** column ≡ vector/denominator, as a sum of the remainders of its monomials, each of which is found once. */
  private remainder(column: Column): Remainder {
    let denominator = 1n;
    for (const place of column.keys()) denominator = Z.lcm(denominator, this.remainderAt(place).denominator);
    const vector: SparseVector = new Map();
    for (const [place, value] of column) {
      const part = this.remainderAt(place);
      addMultiple(vector, value * (denominator / part.denominator), part.vector);
    }
    return { vector, denominator };
  }

  private remainderAt(place: number): Remainder {
    const known = this.remainders.get(place);
    if (known !== undefined) return known;
    const row = new Map([
      [place, 1n],
      [SCALE, 1n],
    ]);
    this.echelon.reduce(row);
    const remainder = { vector: new Map([...row].filter(([key]) => key >= 0)), denominator: row.get(SCALE) ?? 1n };
    this.remainders.set(place, remainder);
    return remainder;
  }
}

/** The denominator is positive. */
interface Remainder {
  readonly vector: SparseVector;
  readonly denominator: bigint;
}
