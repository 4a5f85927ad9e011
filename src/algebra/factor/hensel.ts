import * as Z from "../integer";
import type { Dense } from "../modular/dense";
import * as D from "../modular/dense";

/** f ≡ lc(f)·Π factors (mod modulus), with monic factors that are distinct and irreducible modulo the prime. */
export interface ModularFactorization {
  readonly prime: bigint;
  /** A power of the prime. */
  readonly modulus: bigint;
  readonly factors: readonly Dense[];
}

/** The same factorization modulo a power of the prime that has more than `bits` bits. */
export function henselLift(f: Dense, { prime, factors }: ModularFactorization, bits: number): ModularFactorization {
  // Each modulus divides the square of the one before.
  const moduli: bigint[] = [];
  for (let k = Math.ceil((bits + 1) / Math.log2(Number(prime))); k > 1; k = Math.ceil(k / 2)) {
    moduli.unshift(prime ** BigInt(k));
  }
  const steps = moduli.map((modulus) => ({ modulus, f: D.reduce(f, modulus) }));

  // Newton's iteration: with f = h·g + e and s·h ≡ 1 (mod g), g + (s·e mod g) is right to twice as many digits.
  const lift = (start: Dense): Dense => {
    let [g, known] = [D.reduce(start, prime), prime];
    let s: Dense | undefined;
    for (const step of steps) {
      const { quotient, remainder: e } = D.divide(step.f, g, step.modulus);
      const h = D.divide(quotient, g, known).remainder;
      if (s === undefined) s = D.inverseModulo(h, g, prime);
      else s = D.multiplyModulo(s, D.addScaled([2n], -1n, D.multiplyModulo(s, h, g, known)), g, known);
      if (s === undefined) throw new RangeError("Hensel lifting needs factors that are coprime modulo the prime");
      g = D.addScaled(g, 1n, D.multiplyModulo(s, e, g, step.modulus));
      g = D.reduce(g, step.modulus);
      known = step.modulus;
    }
    return g;
  };
  return { prime, modulus: moduli.at(-1) ?? prime, factors: factors.map(lift) };
}

/**
 * Mignotte's bound: for a divisor g of f, every coefficient of g·lc(f)/lc(g) is at most 2^deg g·‖f‖ in size. A modulus
 * with more bits than this tells all such coefficients apart.
 */
export function divisorBits(f: Dense): number {
  return D.degree(f) + Z.bitLength(D.norm1(f)) + 1;
}

/**
 * f = divisor·quotient over Z, if the chosen modular factors are those of a divisor. Requires a primitive f with
 * lc(f) > 0 and f(0) ≠ 0, and a modulus with more than `divisorBits`.
 */
export function splitOff(
  f: Dense,
  chosen: readonly Dense[],
  modulus: bigint,
): { divisor: Dense; quotient: Dense } | undefined {
  const lc = D.leading(f);
  // Nearly every wrong choice already fails on its constant term, for one product of numbers.
  const constant = Z.balancedMod(
    chosen.reduce((product, g) => (product * g[0]) % modulus, lc),
    modulus,
  );
  if (constant === 0n || (lc * f[0]) % constant !== 0n) return undefined;
  const product = chosen.reduce((partial, g) => D.reduce(D.multiply(partial, g), modulus), [lc]);
  const divisor = D.primitivePart(product.map((c) => Z.balancedMod(c, modulus)));
  const quotient = D.exactQuotient(f, divisor);
  return quotient && { divisor, quotient };
}
