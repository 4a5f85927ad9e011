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
 * Mignotte's bound: for a divisor g of f, ‖g·lc(f)/lc(g)‖₁ ≤ 2^deg g·‖f‖₁. A modulus with more bits than this
 * recovers the coefficients of such a multiple, and their sum, from their residues.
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
  // A divisor's value divides f's. Nearly every wrong choice fails this at 0 or 1, for one product of numbers.
  const mayDivide = (value: bigint, at: bigint): boolean => value === 0n || (lc * D.valueAt(f, at)) % value === 0n;
  for (const at of [0n, 1n]) {
    const residue = chosen.reduce((product, g) => (product * D.valueAt(g, at)) % modulus, lc);
    if (!mayDivide(Z.balancedMod(residue, modulus), at)) return undefined;
  }
  const product = chosen.reduce((partial, g) => D.reduce(D.multiply(partial, g), modulus), [lc]);
  const divisor = D.primitivePart(product.map((c) => Z.balancedMod(c, modulus)));
  // Products of roots of unity can pass both, and a division that fails makes huge numbers on its way.
  const quotient = mayDivide(D.valueAt(divisor, 7n), 7n) ? D.exactQuotient(f, divisor) : undefined;
  return quotient && { divisor, quotient };
}
