import { spend } from "../work";

/** By trial division. Requires n ≥ 2. */
export function leastPrimeFactor(n: number): number {
  spend(Math.sqrt(n) / 100);
  for (let divisor = 2; divisor * divisor <= n; divisor++) if (n % divisor === 0) return divisor;
  return n;
}

/** The least prime above n. Requires n ≥ 1. */
export function nextPrime(n: number): number {
  let candidate = n + 1;
  while (leastPrimeFactor(candidate) < candidate) candidate++;
  return candidate;
}

/** Exponents of Mersenne primes 2ᵏ − 1, which are known far beyond the sizes where searching for a prime is practical. */
const MERSENNE_EXPONENTS = [
  31, 61, 89, 127, 521, 607, 1279, 2203, 3217, 4423, 9689, 11213, 19937, 23209, 44497, 86243, 132049, 216091, 756839,
];

/** Primes 2ᵏ − c as [k, c], ascending. The first three fill the gap between 2¹²⁷ and 2⁵²¹. */
const LARGE_PRIMES = [[192, 237], [255, 19], [384, 317], ...MERSENNE_EXPONENTS.map((k) => [k, 1])].sort(
  ([a], [b]) => a - b,
);

/** A divisor's coefficients rarely pass its multiple's by this many bits. When they do, a later attempt has room. */
const SPARE_BITS = 16;

/**
 * A prime modulo which to look for a divisor of a polynomial whose coefficients have `bits` bits. Every second attempt
 * moves to a larger one, which cures both a prime that is too small and one that is unlucky.
 */
export function largePrime(bits: number, attempt: number): bigint {
  const entry = LARGE_PRIMES.filter(([k]) => k > bits + SPARE_BITS).at(attempt >> 1);
  if (entry === undefined) throw new RangeError("gave up, because no prime at hand is large enough");
  return (1n << BigInt(entry[0])) - BigInt(entry[1]);
}
