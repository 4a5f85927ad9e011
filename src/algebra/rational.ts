import * as Z from "./integer";
import { spend } from "./work";

/** In lowest terms with a positive denominator, so equal numbers have equal fields. */
export interface Rational {
  readonly numerator: bigint;
  readonly denominator: bigint;
}

export const ZERO: Rational = { numerator: 0n, denominator: 1n };
export const ONE: Rational = { numerator: 1n, denominator: 1n };
export const MINUS_ONE: Rational = { numerator: -1n, denominator: 1n };

/** numerator / denominator, reduced. A `number` must be an integer. */
export function of(numerator: bigint | number, denominator: bigint | number = 1n): Rational {
  const n = BigInt(numerator);
  const d = BigInt(denominator);
  if (d === 1n) return { numerator: n, denominator: 1n };
  if (d === 0n) throw new RangeError("a rational needs a nonzero denominator");
  const common = d < 0n ? -Z.gcd(n, d) : Z.gcd(n, d);
  if (common === 1n) return { numerator: n, denominator: d };
  return { numerator: n / common, denominator: d / common };
}

export function add(a: Rational, b: Rational): Rational {
  if (isInteger(a) && isInteger(b)) {
    spend(1);
    return { numerator: a.numerator + b.numerator, denominator: 1n };
  }
  spendOnProduct(a, b);
  if (a.denominator === b.denominator) return of(a.numerator + b.numerator, a.denominator);
  // Only a factor that the denominators share can cancel, so both gcds are of shorter numbers (Henrici).
  const shared = Z.gcd(a.denominator, b.denominator);
  const [left, right] = [a.denominator / shared, b.denominator / shared];
  const { numerator, denominator } = of(a.numerator * right + b.numerator * left, shared);
  return { numerator, denominator: denominator * left * right };
}

function spendOnProduct(a: Rational, b: Rational): void {
  spend(Z.productCost(wordsOf(a), wordsOf(b)));
}

function wordsOf({ numerator, denominator }: Rational): number {
  return Z.words(numerator) + (denominator === 1n ? 0 : Z.words(denominator) - 1);
}

export function negate(a: Rational): Rational {
  return { numerator: -a.numerator, denominator: a.denominator };
}

export function subtract(a: Rational, b: Rational): Rational {
  return add(a, negate(b));
}

export function multiply(a: Rational, b: Rational): Rational {
  spendOnProduct(a, b);
  if (a === ONE) return b;
  if (b === ONE) return a;
  if (isInteger(a) && isInteger(b)) return { numerator: a.numerator * b.numerator, denominator: 1n };
  if (wordsOf(a) + wordsOf(b) === 2) return of(a.numerator * b.numerator, a.denominator * b.denominator);
  // Two gcds of short numbers are quicker than one of their products.
  const [left, right] = [of(a.numerator, b.denominator), of(b.numerator, a.denominator)];
  return { numerator: left.numerator * right.numerator, denominator: left.denominator * right.denominator };
}

/** Requires b ≠ 0. */
export function divide(a: Rational, b: Rational): Rational {
  spendOnProduct(a, b);
  return of(a.numerator * b.denominator, a.denominator * b.numerator);
}

/** Requires an integer exponent, and a ≠ 0 when it is negative. */
export function power(a: Rational, exponent: number): Rational {
  if (exponent < 0) return power(divide(ONE, a), -exponent);
  if (exponent === 1 || isOne(a)) return a;
  const half = (exponent * (Z.bitLength(a.numerator) + Z.bitLength(a.denominator) - (isZero(a) ? 1 : 2))) / 128;
  spend(1 + 2 * Z.productCost(half, half));
  return { numerator: a.numerator ** BigInt(exponent), denominator: a.denominator ** BigInt(exponent) };
}

/** The nonnegative rational whose square is a, if there is one. */
export function sqrt(a: Rational): Rational | undefined {
  if (a.numerator < 0n) return undefined;
  const root = { numerator: Z.floorSqrt(a.numerator), denominator: Z.floorSqrt(a.denominator) };
  return equals(power(root, 2), a) ? root : undefined;
}

export function abs(a: Rational): Rational {
  return a.numerator < 0n ? negate(a) : a;
}

export function sign(a: Rational): -1 | 0 | 1 {
  if (a.numerator === 0n) return 0;
  return a.numerator < 0n ? -1 : 1;
}

export function compare(a: Rational, b: Rational): -1 | 0 | 1 {
  spendOnProduct(a, b);
  const difference = a.numerator * b.denominator - b.numerator * a.denominator;
  if (difference === 0n) return 0;
  return difference < 0n ? -1 : 1;
}

export function equals(a: Rational, b: Rational): boolean {
  return a.numerator === b.numerator && a.denominator === b.denominator;
}

export function isZero(a: Rational): boolean {
  return a.numerator === 0n;
}

export function isOne(a: Rational): boolean {
  return a.numerator === 1n && a.denominator === 1n;
}

export function isInteger(a: Rational): boolean {
  return a.denominator === 1n;
}

/** A float within a few units in the last place, even where numerator and denominator each overflow one. */
export function toNumber(a: Rational): number {
  const [n, d] = [Number(a.numerator), Number(a.denominator)];
  if (Number.isFinite(n) && Number.isFinite(d)) return n / d;
  const shift = Z.bitLength(a.numerator) - Z.bitLength(a.denominator);
  const mantissa = Number((a.numerator << BigInt(64 - shift)) / a.denominator) / 2 ** 64;
  return mantissa * 2 ** shift;
}

/** "3" or "-1/2": the form in which coefficients leave a worker. */
export function toText(a: Rational): string {
  return a.denominator === 1n ? `${a.numerator}` : `${a.numerator}/${a.denominator}`;
}
