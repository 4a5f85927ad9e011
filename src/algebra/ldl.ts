import * as Z from "./integer";
import type { Rational } from "./rational";
import * as Q from "./rational";
import { spend } from "./work";

/** The symmetric rational matrix scale·entries, with a positive scale. */
export interface ExactMatrix {
  readonly scale: Rational;
  readonly entries: readonly (readonly bigint[])[];
}

/** weight·vector·vectorᵀ, with coprime entries in the vector. */
export interface RankOne {
  readonly weight: Rational;
  readonly vector: readonly bigint[];
}

export function contentOf(values: readonly bigint[], start = 0n): bigint {
  let content = start;
  for (let i = 0; i < values.length && content !== 1n; i++) {
    if (values[i] !== 0n) content = Z.gcd(values[i], content);
  }
  return content;
}

/** The matrix whose entry at i ≤ j is `entry(i, j)`. */
export function exactMatrix(size: number, entry: (i: number, j: number) => Rational): ExactMatrix {
  const upper = Array.from({ length: size }, (_, j) => Array.from({ length: j + 1 }, (_, i) => entry(i, j)));
  const common = upper.flat().reduce((multiple, { denominator }) => Z.lcm(multiple, denominator), 1n);
  const cleared = upper.map((row) => row.map(({ numerator, denominator }) => numerator * (common / denominator)));
  const entries = cleared.map((_, i) => cleared.map((_, j) => (i < j ? cleared[j][i] : cleared[i][j])));
  return { scale: Q.of(1n, common), entries };
}

/** The term of LDLᵀ that clears row k. Requires a positive diagonal entry there. */
export function pivotTerm({ scale, entries }: ExactMatrix, k: number): RankOne {
  const content = contentOf(entries[k]);
  const vector = content === 1n ? entries[k] : entries[k].map((value) => value / content);
  return { weight: Q.of(scale.numerator * content, scale.denominator * vector[k]), vector };
}

export function subtractTerm({ scale, entries }: ExactMatrix, { weight, vector }: RankOne): ExactMatrix {
  const { numerator, denominator } = Q.divide(weight, scale);
  const rest = entries.map((row) => row.slice());
  const size = Z.mostWords(vector);
  const rowCost = rest.length * Z.productCost(size, size);
  let content = 0n;
  for (let i = 0; i < rest.length; i++) {
    const factor = numerator * vector[i];
    spend(rowCost);
    for (let j = i; j < rest.length; j++) {
      let value = rest[i][j];
      if (value !== 0n && denominator !== 1n) value *= denominator;
      if (factor !== 0n && vector[j] !== 0n) value -= factor * vector[j];
      rest[i][j] = rest[j][i] = value;
    }
    content = contentOf(rest[i], content);
  }
  if (content === 0n) return { scale, entries: rest };
  return {
    scale: Q.of(scale.numerator * content, scale.denominator * denominator),
    entries: content === 1n ? rest : rest.map((row) => row.map((value) => (value === 0n ? 0n : value / content))),
  };
}

/**
 * Exact LDLᵀ: the matrix as a sum of rank-one terms with positive weights, or undefined when it is not positive
 * semidefinite. A zero pivot is allowed with a zero row. The sparsest row goes first, which keeps the others sparse.
 */
export function ldl(matrix: ExactMatrix): RankOne[] | undefined {
  const terms: RankOne[] = [];
  for (let rest = matrix; ; ) {
    let [pivot, fewest] = [-1, Infinity];
    for (const [k, row] of rest.entries.entries()) {
      const count = row.reduce((total, value) => (value === 0n ? total : total + 1), 0);
      if (count > 0 && row[k] <= 0n) return undefined;
      if (count > 0 && count < fewest) [pivot, fewest] = [k, count];
    }
    if (pivot < 0) return terms;
    terms.push(pivotTerm(rest, pivot));
    rest = subtractTerm(rest, terms[terms.length - 1]);
  }
}

/** The inverse of `ldl`. */
export function sumOfTerms(size: number, terms: readonly RankOne[]): ExactMatrix {
  const zero = exactMatrix(size, () => Q.ZERO);
  return terms.reduce((sum, { weight, vector }) => subtractTerm(sum, { weight: Q.negate(weight), vector }), zero);
}
