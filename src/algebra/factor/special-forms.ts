import * as Z from "../integer";
import type { Dense } from "../modular/dense";
import * as D from "../modular/dense";
import { leastPrimeFactor, nextPrime } from "../modular/primes";

/**
 * The irreducible factors of f where a theorem gives them at once. Requires a primitive square-free f with lc(f) > 0
 * and f(0) ≠ 0.
 */
export function factorSpecialForm(f: Dense): Dense[] | undefined {
  const n = D.degree(f);
  if (n === 1) return [f];
  if (n === 2) return factorQuadratic(f);
  if (f[n] === 1n && D.norm1(f) === 2n) return cyclotomicFactors(n, f[0] < 0n);
  return isCyclotomic(f) || isEisenstein(f) || isEisenstein(f.toReversed()) ? [f] : undefined;
}

/** 4a·(ax² + bx + c) = (2ax + b)² − discriminant */
function factorQuadratic(f: Dense): Dense[] {
  const [c, b, a] = f;
  const discriminant = b * b - 4n * a * c;
  const root = Z.floorSqrt(Z.abs(discriminant));
  return root * root === discriminant ? [root, -root].map((r) => D.primitivePart([b + r, 2n * a])) : [f];
}

/** xⁿ − 1 = Π Φ_d over d | n, and xⁿ + 1 = (x²ⁿ − 1)/(xⁿ − 1). Every Φ_d is irreducible. */
function cyclotomicFactors(n: number, minusOne: boolean): Dense[] {
  const factors: Dense[] = [];
  for (let d = 1; d <= 2 * n; d++) {
    if (minusOne ? n % d === 0 : (2 * n) % d === 0 && n % d !== 0) factors.push(cyclotomic(d));
  }
  return factors;
}

/** For a prime p, Φ_pm(x) is Φ_m(xᵖ) if p divides m, and Φ_m(xᵖ)/Φ_m(x) if not. */
function cyclotomic(n: number): Dense {
  if (n === 1) return [-1n, 1n];
  const p = leastPrimeFactor(n);
  const smaller = cyclotomic(n / p);
  const stretched = D.zeros(p * D.degree(smaller) + 1).map((_, i) => (i % p === 0 ? smaller[i / p] : 0n));
  const result = n % (p * p) === 0 ? stretched : D.exactQuotient(stretched, smaller);
  if (result === undefined) throw new RangeError(`the cyclotomic polynomial of order ${n} came out inexact`);
  return result;
}

/** Φ_n has degree φ(n), and n < 6·φ(n) for every n below 2·10⁸. */
function isCyclotomic(f: Dense): boolean {
  const degree = D.degree(f);
  if (f[0] !== 1n || f.some((c, i) => c !== f[degree - i])) return false;
  for (let n = degree + 1; n < 6 * degree; n++) {
    if (totient(n) === degree && cyclotomic(n).every((c, i) => c === f[i])) return true;
  }
  return false;
}

function totient(n: number): number {
  if (n === 1) return 1;
  const p = leastPrimeFactor(n);
  return totient(n / p) * (n % (p * p) === 0 ? p : p - 1);
}

const LARGEST_EISENSTEIN_PRIME = 100;

/** A primitive f is irreducible if a prime divides all its coefficients but the leading one, and f(0) only once. */
function isEisenstein(f: Dense): boolean {
  const common = f.slice(0, -1).reduce((divisor, c) => Z.gcd(c, divisor), 0n);
  for (let p = 2; p <= common && p < LARGEST_EISENSTEIN_PRIME; p = nextPrime(p)) {
    if (common % BigInt(p) === 0n && f[0] % BigInt(p * p) !== 0n) return true;
  }
  return false;
}
