import * as Z from "./integer";
import type { Polynomial } from "./polynomial";
import * as P from "./polynomial";
import * as Q from "./rational";
import { spend } from "./work";

/** a·f + b·g = d */
export interface Bezout {
  readonly d: Polynomial;
  readonly a: Polynomial;
  readonly b: Polynomial;
}

/** Integer coefficients by rising power, with no zero at the end. */
type Dense = readonly bigint[];

/** [r, s, t] with r = s·f + t·g. Whole rows are scaled, so that no step needs a fraction. */
type Row = readonly Dense[];

/**
 * Equation A9: d is the monic gcd, or 0 when f = g = 0, and a and b have the least degrees.
 * Requires that f and g together have at most one variable.
 */
export function extendedGcd(f: Polynomial, g: Polynomial): Bezout {
  const variables = P.variablesOf([f, g]);
  if (variables.length > 1) throw new RangeError(`Euclid's algorithm needs one variable, not ${variables.join(", ")}`);
  if (P.isZero(f) && P.isZero(g)) return { d: P.ZERO, a: P.ZERO, b: P.ZERO };
  const [left, right] = [toDense(f), toDense(g)];
  let previous: Row = [left.dense, [left.denominator], []];
  let current: Row = [right.dense, [], [right.denominator]];
  while (current[0].length > 0) [previous, current] = [current, reduce(previous, current)];
  const leading = leadingOf(previous);
  const [d, a, b] = previous.map((dense) =>
    P.fromTerms(
      variables,
      dense.map((value, power) => ({ exponents: variables.map(() => power), coefficient: Q.of(value, leading) })),
    ),
  );
  return { d, a, b };
}

function toDense(p: Polynomial): { dense: Dense; denominator: bigint } {
  const { terms, denominator } = P.clearDenominators(p.terms);
  const dense = new Array<bigint>(P.isZero(p) ? 0 : P.degree(p) + 1).fill(0n);
  for (const { exponents, coefficient } of terms) dense[exponents[0] ?? 0] = coefficient;
  return { dense, denominator };
}

function leadingOf([r]: Row): bigint {
  return r[r.length - 1];
}

/** The row of the pseudo-remainder, divided by its content, which keeps coefficients from growing exponentially. */
function reduce(dividend: Row, divisor: Row): Row {
  let row = dividend;
  while (row[0].length >= divisor[0].length) {
    const [shift, leading] = [row[0].length - divisor[0].length, leadingOf(row)];
    row = row.map((dense, i) => combine(leadingOf(divisor), dense, leading, shift, divisor[i]));
  }
  let content = 0n;
  for (const dense of row) for (const value of dense) if (content !== 1n) content = Z.gcd(value, content);
  return content === 1n ? row : row.map((dense) => dense.map((value) => value / content));
}

/** m·u − n·x^shift·v */
function combine(m: bigint, u: Dense, n: bigint, shift: number, v: Dense): Dense {
  spend((u.length + v.length + shift) * Z.productCost(Z.words(m), Z.words(n)));
  const result = u.map((value) => m * value);
  while (result.length < v.length + shift) result.push(0n);
  for (let i = 0; i < v.length; i++) result[i + shift] -= n * v[i];
  while (result.at(-1) === 0n) result.pop();
  return result;
}
