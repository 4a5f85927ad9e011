import * as Z from "../../algebra/integer";
import { spend } from "../../algebra/work";

/** Nonzero entries by index. */
export type SparseVector = Map<number, bigint>;

/** target += factor·source */
export function addMultiple(target: SparseVector, factor: bigint, source: ReadonlyMap<number, bigint>): void {
  spend(source.size * (0.5 + Z.productCost(Z.words(factor), Z.words(factor))));
  for (const [index, value] of source) addEntry(target, index, factor * value);
}

export function addEntry(target: SparseVector, index: number, value: bigint): void {
  const sum = (target.get(index) ?? 0n) + value;
  if (sum === 0n) target.delete(index);
  else target.set(index, sum);
}

export interface PivotRow {
  readonly pivot: number;
  readonly row: SparseVector;
}

/** Sparse Gaussian elimination over the integers. No row holds the pivot of an earlier one. */
export class Echelon {
  readonly rows: PivotRow[] = [];
  private readonly places = new Map<number, number>();

  isPivot(index: number): boolean {
    return this.places.has(index);
  }

  /** Clears every pivot from the vector, in place. What is left is a multiple of its remainder. */
  reduce(vector: SparseVector): void {
    for (;;) {
      let first = Infinity;
      spend(vector.size / 3);
      for (const index of vector.keys()) first = Math.min(first, this.places.get(index) ?? Infinity);
      if (first === Infinity) return;
      const { pivot, row } = this.rows[first];
      const [mine, theirs] = [vector.get(pivot) ?? 0n, row.get(pivot) ?? 1n];
      const common = theirs < 0n ? -Z.gcd(mine, theirs) : Z.gcd(mine, theirs);
      const scale = theirs / common;
      if (scale !== 1n) for (const [index, value] of vector) vector.set(index, value * scale);
      addMultiple(vector, -mine / common, row);
      if (scale !== 1n) divideByContent(vector);
    }
  }

  /** Takes ownership of a reduced row, which must hold the pivot. */
  add(pivot: number, row: SparseVector): void {
    this.places.set(pivot, this.rows.length);
    this.rows.push({ pivot, row });
  }
}

function divideByContent(vector: SparseVector): void {
  let content = 0n;
  for (const value of vector.values()) {
    content = Z.gcd(value, content);
    if (content === 1n) return;
  }
  for (const [index, value] of vector) vector.set(index, value / content);
}
