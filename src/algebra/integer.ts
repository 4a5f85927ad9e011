import { spend } from "./work";

export function abs(a: bigint): bigint {
  return a < 0n ? -a : a;
}

/** About how many 64-bit words a takes: at least 1, and at most half as many again as it needs. */
export function words(a: bigint): number {
  if (BigInt.asIntN(64, a) === a) return 1;
  let count = 2;
  while (BigInt.asIntN(64 * count, a) !== a) count += count >> 1;
  return count;
}

export function mostWords(values: readonly bigint[]): number {
  let most = 1;
  for (const value of values) most = Math.max(most, words(value));
  return most;
}

/** The units of work in a product or a quotient of numbers with so many words. Engines beat m·n on long ones. */
export function productCost(m: number, n: number): number {
  const shorter = Math.min(m, n);
  return 0.5 + (m + n) / 40 + (Math.max(m, n) * (shorter < 36 ? shorter : Math.min(6 * Math.sqrt(shorter), 400))) / 80;
}

/** Nonnegative, with gcd(0, 0) = 0. */
export function gcd(a: bigint, b: bigint): bigint {
  let [x, y] = [abs(a), abs(b)];
  const [m, n] = [words(x), words(y)];
  spend(productCost(m, n));
  const stepCost = 1 + Math.min(m, n) / 20;
  while (y !== 0n) {
    spend(stepCost);
    const rest = x % y;
    x = y;
    y = rest;
  }
  return x;
}

/** Requires a, b > 0. */
export function lcm(a: bigint, b: bigint): bigint {
  return a === b || b === 1n ? a : (a / gcd(a, b)) * b;
}

/** The residue in [0, m). `%` alone keeps the sign of a negative a. */
export function mod(a: bigint, m: bigint): bigint {
  const rest = a % m;
  return rest < 0n ? rest + m : rest;
}

/** The number of binary digits of |a|; 0 for 0. */
export function bitLength(a: bigint): number {
  const size = abs(a);
  if (size <= 0xffffffffn) return 32 - Math.clz32(Number(size));
  const hex = size.toString(16);
  return 4 * (hex.length - 1) + 32 - Math.clz32(Number.parseInt(hex.charAt(0), 16));
}

/** ⌊√a⌋, by Newton's iteration from above. Requires a ≥ 0. */
export function floorSqrt(a: bigint): bigint {
  if (a < 2n) return a;
  let root = 1n << BigInt((bitLength(a) + 1) >> 1);
  for (;;) {
    spend(3 * productCost(words(root), words(root)));
    const next = (root + a / root) >> 1n;
    if (next >= root) return root;
    root = next;
  }
}

/** The residue of least absolute value, which is the integer itself when that is below m/2 in size. */
export function balancedMod(a: bigint, m: bigint): bigint {
  const rest = mod(a, m);
  return 2n * rest > m ? rest - m : rest;
}

/** b in [0, m) with a·b ≡ 1 (mod m). Requires gcd(a, m) = 1. */
export function inverseMod(a: bigint, m: bigint): bigint {
  let [r0, r1, s0, s1] = [m, mod(a, m), 0n, 1n];
  const stepCost = 2 + words(m) / 10;
  while (r1 > 1n) {
    spend(stepCost);
    const q = r0 / r1;
    const r = r0 - q * r1;
    const s = s0 - q * s1;
    r0 = r1;
    r1 = r;
    s0 = s1;
    s1 = s;
  }
  if (r1 === 0n) throw new RangeError(`${a} has no inverse modulo ${m}`);
  return mod(s1, m);
}
