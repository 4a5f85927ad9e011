import * as Z from "./integer";
import type { Rational } from "./rational";
import * as Q from "./rational";
import { spend } from "./work";

/** ⌊a^(1/n)⌋, by Newton's iteration from above. Requires a ≥ 0 and n ≥ 1. */
export function floorRoot(a: bigint, n: number): bigint {
  if (a < 2n) return a;
  const [k, bits] = [BigInt(n), Z.bitLength(a)];
  for (let root = 1n << BigInt(Math.ceil(bits / n)); ; ) {
    spend((bits / 64) ** 1.6);
    const next = ((k - 1n) * root + a / root ** (k - 1n)) / k;
    if (next >= root) return root;
    root = next;
  }
}

/** Numbers below and above a^(1/n), at most 2⁻ᵇⁱᵗˢ apart, and equal if the root is rational. Requires a ≥ 0. */
export function rootBounds({ numerator, denominator }: Rational, n: number, bits: number): [Rational, Rational] {
  const scale = denominator << BigInt(bits);
  const scaled = (numerator * scale ** BigInt(n)) / denominator;
  const low = floorRoot(scaled, n);
  return [Q.of(low, scale), Q.of(low ** BigInt(n) === scaled ? low : low + 1n, scale)];
}

/** base^(exponent/index), in lowest terms and below 1 in that power. */
interface Radical {
  readonly base: Rational;
  readonly exponent: number;
  readonly index: number;
}

/** A larger factor stays in one piece, so two spellings of such a root may not be seen to be equal. */
const LARGEST_TRIAL_DIVISOR = 1000n;

/** a^(1/n) = whole·Π radicals, with a radical for each prime. Requires a > 0. */
export function splitPower(a: Rational, n: number): { whole: Rational; radicals: Radical[] } {
  let whole = Q.ONE;
  const radicals: Radical[] = [];
  const include = (base: bigint, power: number): void => {
    const rest = ((power % n) + n) % n;
    const common = Number(Z.gcd(BigInt(rest), BigInt(n)));
    whole = Q.multiply(whole, Q.power(Q.of(base), (power - rest) / n));
    if (rest > 0) radicals.push({ base: Q.of(base), exponent: rest / common, index: n / common });
  };
  for (const [part, sign] of [
    [a.numerator, 1],
    [a.denominator, -1],
  ] as const) {
    let rest = part;
    for (let p = 2n; p <= LARGEST_TRIAL_DIVISOR && rest > 1n; p++) {
      let power = 0;
      for (; rest % p === 0n; rest /= p) power++;
      if (power > 0) include(p, sign * power);
    }
    spend(1000 + Z.bitLength(part) ** 2 / 64);
    const root = floorRoot(rest, n);
    if (root ** BigInt(n) === rest) include(root, sign * n);
    else include(rest, sign);
  }
  return { whole, radicals };
}
