import * as Z from "../integer";
import type { Polynomial } from "../polynomial";
import * as P from "../polynomial";
import * as Q from "../rational";
import { spend } from "../work";

/**
 * A polynomial in one variable over Z: the coefficient of xⁱ is at index i, and the last is not zero.
 * Functions that take a modulus m return coefficients in [0, m); the others are exact.
 */
export type Dense = readonly bigint[];

/** Requires integer coefficients and at most one variable. */
export function fromPolynomial(p: Polynomial): Dense {
  const f = zeros(P.isZero(p) ? 0 : P.degree(p) + 1);
  for (const { exponents, coefficient } of p.terms) f[exponents[0] ?? 0] = coefficient.numerator;
  return f;
}

export function toPolynomial(f: Dense, name: string): Polynomial {
  const terms = f.map((coefficient, i) => ({ exponents: [i], coefficient: Q.of(coefficient) }));
  return P.fromTerms([name], terms.reverse());
}

export function zeros(length: number): bigint[] {
  spend(length / 10);
  const f: bigint[] = [];
  for (let i = 0; i < length; i++) f.push(0n);
  return f;
}

export function degree(f: Dense): number {
  return f.length - 1;
}

export function leading(f: Dense): bigint {
  return f[f.length - 1];
}

/** The units of work in one product of residues. */
export function costModulo(m: bigint): number {
  const size = Z.words(m);
  return Z.productCost(size, size);
}

function trimmed(f: bigint[]): Dense {
  while (f.length > 0 && f[f.length - 1] === 0n) f.pop();
  return f;
}

export function reduce(f: Dense, m: bigint): Dense {
  spend(f.length * costModulo(m));
  return trimmed(f.map((c) => Z.mod(c, m)));
}

/** f + c·g */
export function addScaled(f: Dense, c: bigint, g: Dense): Dense {
  spend(g.length * Z.productCost(Z.words(c), Z.words(g.at(-1) ?? 0n)));
  const total = f.slice();
  for (let i = 0; i < g.length; i++) total[i] = i < f.length ? f[i] + c * g[i] : c * g[i];
  return trimmed(total);
}

export function multiply(f: Dense, g: Dense): Dense {
  if (f.length === 0 || g.length === 0) return [];
  const product = zeros(f.length + g.length - 1);
  const rowCost = g.length * Z.productCost(Z.mostWords(f), Z.mostWords(g));
  for (let i = 0; i < f.length; i++) {
    if (f[i] === 0n) continue;
    spend(rowCost);
    for (let j = 0; j < g.length; j++) if (g[j] !== 0n) product[i + j] += f[i] * g[j];
  }
  return product;
}

export function derivative(f: Dense): Dense {
  return f.slice(1).map((c, i) => c * BigInt(i + 1));
}

export function valueAt(f: Dense, x: bigint): bigint {
  spend(x === 0n ? 1 : f.length * (1 + f.length / 500));
  return x === 0n ? (f[0] ?? 0n) : f.reduceRight((partial, c) => partial * x + c, 0n);
}

export function norm1(f: Dense): bigint {
  return f.reduce((total, c) => total + Z.abs(c), 0n);
}

/** f over the gcd of its coefficients. */
export function primitivePart(f: Dense): Dense {
  const content = f.reduce((common, c) => Z.gcd(c, common), 0n);
  return f.map((c) => c / content);
}

/** q with f = q·g over Z, if there is one. Requires g ≠ 0. */
export function exactQuotient(f: Dense, g: Dense): Dense | undefined {
  const rest = f.slice();
  const quotient = zeros(f.length - degree(g));
  const size = Z.mostWords(g);
  for (let i = degree(quotient); i >= 0; i--) {
    const top = rest[i + degree(g)];
    if (top === 0n) continue;
    spend(g.length * Z.productCost(Z.words(top), size));
    if (top % leading(g) !== 0n) return undefined;
    quotient[i] = top / leading(g);
    for (let j = 0; j < g.length; j++) if (g[j] !== 0n) rest[i + j] -= quotient[i] * g[j];
  }
  return rest.every((c) => c === 0n) ? quotient : undefined;
}

export function scale(f: Dense, c: bigint, m: bigint): Dense {
  spend(2 * f.length * costModulo(m));
  return trimmed(f.map((coefficient) => Z.mod(coefficient * c, m)));
}

/** Requires a leading coefficient that is invertible modulo m. */
export function monic(f: Dense, m: bigint): Dense {
  return scale(f, Z.inverseMod(leading(f), m), m);
}

/** f ≡ quotient·g + remainder (mod m), with deg remainder < deg g. Requires a monic g. */
export function divide(f: Dense, g: Dense, m: bigint): { quotient: Dense; remainder: Dense } {
  const d = degree(g);
  const rowCost = g.length * costModulo(m);
  const rest = f.slice();
  for (let i = degree(f); i >= d; i--) {
    const q = Z.mod(rest[i], m);
    rest[i] = q;
    if (q === 0n) continue;
    spend(rowCost);
    for (let j = 0; j < d; j++) if (g[j] !== 0n) rest[i - d + j] -= q * g[j];
  }
  return { quotient: trimmed(rest.slice(d)), remainder: reduce(rest.slice(0, d), m) };
}

/** a·b modulo both m and the monic g. */
export function multiplyModulo(a: Dense, b: Dense, g: Dense, m: bigint): Dense {
  return divide(multiply(a, b), g, m).remainder;
}

/** The monic gcd modulo a prime. Requires reduced arguments; gcd(0, 0) = 0. */
export function gcd(f: Dense, g: Dense, prime: bigint): Dense {
  if (g.length === 0) return f.length === 0 ? f : monic(f, prime);
  let [a, b] = [f, g];
  while (b.length > 1) {
    const divisor = monic(b, prime);
    b = divide(a, divisor, prime).remainder;
    a = divisor;
  }
  return b.length === 0 ? a : [1n];
}

/** s with s·h ≡ 1 modulo both the prime and the monic g, if h and g are coprime. */
export function inverseModulo(h: Dense, g: Dense, prime: bigint): Dense | undefined {
  // Euclid's algorithm, keeping s·h ≡ r (mod g) for both pairs.
  let previous: { r: Dense; s: Dense } = { r: g, s: [] };
  let [r, s]: Dense[] = [divide(h, g, prime).remainder, [1n]];
  while (r.length > 0) {
    const unit = Z.inverseMod(leading(r), prime);
    const current = { r: scale(r, unit, prime), s: scale(s, unit, prime) };
    if (r.length === 1) return current.s;
    const { quotient, remainder } = divide(previous.r, current.r, prime);
    r = remainder;
    s = addScaled(previous.s, -1n, multiply(quotient, current.s));
    previous = current;
  }
  return undefined;
}
