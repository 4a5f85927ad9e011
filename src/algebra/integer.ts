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

const LARGEST_SAFE = BigInt(Number.MAX_SAFE_INTEGER);

/** Nonnegative, with gcd(0, 0) = 0. */
export function gcd(a: bigint, b: bigint): bigint {
  let m = Math.abs(Number(a));
  let n = Math.abs(Number(b));
  if (m === 1 || n === 1) return 1n;
  if (m > Number.MAX_SAFE_INTEGER || n > Number.MAX_SAFE_INTEGER) {
    let [x, y] = [abs(a), abs(b)];
    spend(2 + productCost(words(x), words(y)));
    if (y === 0n) return x;
    [x, y] = [y, x % y];
    if (y > LARGEST_SAFE) [x, y] = lehmer(x, y);
    if (y === 0n) return x;
    [m, n] = [Number(x % y), Number(y)];
  }
  let steps = 0;
  for (; n !== 0; steps++) {
    // A remainder of floats takes several times as long as one of 32-bit integers.
    const rest = m < 2 ** 31 && n < 2 ** 31 ? (m | 0) % (n | 0) : m % n;
    m = n;
    n = rest;
  }
  spend(1 + steps / 5);
  return m === 1 ? 1n : BigInt(m);
}

/**
 * Euclid's steps on x > y until y is a safe integer, many at a time (Lehmer; Knuth's algorithm 4.5.2L). The leading bits
 * decide the quotients. The steps form a matrix of determinant ±1, so they keep the gcd whatever floats make of them.
 */
function lehmer(first: bigint, second: bigint): [bigint, bigint] {
  let [x, y] = [first, second];
  for (let shift = bitLength(x) - 50; y > LARGEST_SAFE; ) {
    spend(10 + shift / 400);
    let u = Number(x >> BigInt(shift));
    if (u < 2 ** 49) {
      shift = u === 0 ? bitLength(x) - 50 : shift - 49 + Math.floor(Math.log2(u));
      u = Number(x >> BigInt(shift));
    }
    let v = Number(y >> BigInt(shift));
    let a = 1;
    let b = 0;
    let c = 0;
    let d = 1;
    while (v + c > 0 && v + d > 0) {
      const q = Math.floor((u + a) / (v + c));
      if (q !== Math.floor((u + b) / (v + d))) break;
      const nextC = a - q * c;
      const nextD = b - q * d;
      const nextV = u - q * v;
      a = c;
      b = d;
      u = v;
      c = nextC;
      d = nextD;
      v = nextV;
    }
    [x, y] = b === 0 ? [y, x % y] : [abs(BigInt(a) * x + BigInt(b) * y), abs(BigInt(c) * x + BigInt(d) * y)];
  }
  return [x, y];
}

/** Requires a, b > 0. */
export function lcm(a: bigint, b: bigint): bigint {
  return a === b || b === 1n ? a : a * (b / gcd(a, b));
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
  if (m < 0x80000000n) return BigInt(smallInverse(Number(mod(a, m)), Number(m)));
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

/** The same in 32-bit integers, which is many times faster. Requires a ≥ 0. */
function smallInverse(a: number, m: number): number {
  spend(2);
  let [previous, current] = [0, 1];
  for (let above = m, rest = a; rest !== 1; ) {
    if (rest === 0) throw new RangeError(`${a} has no inverse modulo ${m}`);
    const q = (above / rest) | 0;
    const next = previous - q * current;
    const left = above - q * rest;
    previous = current;
    current = next;
    above = rest;
    rest = left;
  }
  return current < 0 ? current + m : current;
}
