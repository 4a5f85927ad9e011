import * as Z from "./integer";
import type { Polynomial } from "./polynomial";
import * as P from "./polynomial";
import type { Rational } from "./rational";
import * as Q from "./rational";
import { spend } from "./work";

/**
 * Some λ ≥ 0 with Σ λⱼ·columns[j] = target, with few entries that are not 0, or undefined if there is none.
 * This is phase one of the simplex method on an integer tableau, with Bland's rule so that it ends.
 */
export function conicCombination(target: Polynomial, columns: readonly Polynomial[]): Rational[] | undefined {
  const all = [...columns, target];
  const variables = P.variablesOf(all);
  const entries = new Map<string, Map<number, Rational>>();
  all.forEach((p, j) => {
    for (const { exponents, coefficient } of P.termsOver(p, variables)) {
      const key = exponents.join();
      entries.set(key, (entries.get(key) ?? new Map()).set(j, coefficient));
    }
  });
  const last = columns.length;
  if (!dropUnusable([...entries.values()], last)) return undefined;
  const rows = [...entries.values()].filter(({ size }) => size > 0).map((row) => integerRow(row, last));
  // Until a row has a column in the basis, it has an artificial variable, whose sum is brought down to 0.
  const basis = rows.map(() => -1);
  let cost = all.map((_, j) => rows.reduce((total, row) => total + row[j], 0n));
  while (cost[last] !== 0n) {
    const entering = cost.findIndex((value, j) => value > 0n && j < last);
    if (entering < 0) return undefined;
    let leaving = -1;
    rows.forEach((row, i) => {
      if (row[entering] <= 0n) return;
      const gap = leaving < 0 ? -1n : row[last] * rows[leaving][entering] - rows[leaving][last] * row[entering];
      if (gap < 0n || (gap === 0n && basis[i] < basis[leaving])) leaving = i;
    });
    const pivot = rows[leaving];
    const reduced = (row: bigint[]): bigint[] =>
      row === pivot || row[entering] === 0n ? row : eliminated(row, pivot, entering);
    cost = reduced(cost);
    for (const [i, row] of rows.entries()) rows[i] = reduced(row);
    basis[leaving] = entering;
  }
  const weights = columns.map(() => Q.ZERO);
  for (const [i, j] of basis.entries()) if (j >= 0) weights[j] = Q.of(rows[i][last], rows[i][j]);
  return weights;
}

/** A row with one sign throughout rules its columns out if its target is 0, and everything out if that has the other sign. */
function dropUnusable(rows: readonly Map<number, Rational>[], last: number): boolean {
  for (let hasChanged = true; hasChanged; ) {
    hasChanged = false;
    spend(rows.length);
    for (const row of rows) {
      const signs = new Set([...row].flatMap(([j, value]) => (j === last ? [] : Q.sign(value))));
      const wanted = Q.sign(row.get(last) ?? Q.ZERO);
      if (wanted !== 0 && !signs.has(wanted)) return false;
      if (wanted !== 0 || signs.size !== 1) continue;
      for (const j of [...row.keys()]) for (const other of rows) other.delete(j);
      hasChanged = true;
    }
  }
  return true;
}

function integerRow(row: ReadonlyMap<number, Rational>, last: number): bigint[] {
  const sign = Q.sign(row.get(last) ?? Q.ONE) < 0 ? -1n : 1n;
  const common = sign * [...row.values()].reduce((multiple, { denominator }) => Z.lcm(multiple, denominator), 1n);
  const integers = new Array<bigint>(last + 1).fill(0n);
  spend(last);
  for (const [j, { numerator, denominator }] of row) integers[j] = numerator * (common / denominator);
  return integers;
}

function eliminated(row: readonly bigint[], pivot: readonly bigint[], column: number): bigint[] {
  spend(row.length * (1 + Z.bitLength(pivot[column]) / 16));
  const next = row.map((value, j) => value * pivot[column] - row[column] * pivot[j]);
  const content = next.reduce((common, value) => (common === 1n || value === 0n ? common : Z.gcd(value, common)), 0n);
  return content > 1n ? next.map((value) => value / content) : next;
}
