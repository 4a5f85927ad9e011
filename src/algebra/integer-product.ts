import * as Z from "./integer";
import { type Exponents, multiplyMonomials } from "./monomial";
import { spend } from "./work";

export interface IntegerTerm {
  readonly exponents: Exponents;
  readonly coefficient: bigint;
}

/** Past this many bits a packed operand would approach the engines' largest BigInt (2³⁰ bits in V8). */
const MOST_PACKED_BITS = 2 ** 28;

/**
 * The product of two nonempty term lists over the same variables: distinct monomials, nonzero coefficients, any order.
 *
 * Each exponent of the product is below its radix, so reading exponents as the digits of one number turns multiplying
 * monomials into adding numbers, with no carries.
 */
export function multiplyIntegerTerms(a: readonly IntegerTerm[], b: readonly IntegerTerm[]): IntegerTerm[] {
  const radices = a[0].exponents.map((_, i) => highestExponent(a, i) + highestExponent(b, i) + 1);
  const slots = radices.reduce((count, radix) => count * radix, 1);
  if (slots > Number.MAX_SAFE_INTEGER) return multiplyUnpacked(a, b);
  const pairs = a.length * b.length;
  if (pairs > 2000 && pairs > 4 * slots) {
    // |coefficient| ≤ min(|a|, |b|)·‖a‖∞·‖b‖∞; one more bit holds the sign.
    const bits = heightBits(a) + heightBits(b) + Z.bitLength(BigInt(Math.min(a.length, b.length))) + 1;
    if (slots * bits < MOST_PACKED_BITS) return multiplyKronecker(a, b, radices, Math.ceil(bits / 4));
  }
  return multiplyPacked(a, b, radices);
}

function highestExponent(terms: readonly IntegerTerm[], variable: number): number {
  let highest = 0;
  for (const { exponents } of terms) highest = Math.max(highest, exponents[variable]);
  return highest;
}

function pairCost(a: readonly IntegerTerm[], b: readonly IntegerTerm[]): number {
  const [m, n] = [a, b].map((terms) => Z.mostWords(terms.map(({ coefficient }) => coefficient)));
  return Z.productCost(m, n);
}

function heightBits(terms: readonly IntegerTerm[]): number {
  return terms.reduce((bits, { coefficient }) => Math.max(bits, Z.bitLength(coefficient)), 0);
}

function slotOf(exponents: Exponents, radices: readonly number[]): number {
  let slot = 0;
  for (let i = 0; i < radices.length; i++) slot = slot * radices[i] + exponents[i];
  return slot;
}

function exponentsOf(slot: number, radices: readonly number[]): number[] {
  const exponents = radices.slice();
  let rest = slot;
  for (let i = radices.length - 1; i >= 0; i--) {
    exponents[i] = rest % radices[i];
    rest = (rest - exponents[i]) / radices[i];
  }
  return exponents;
}

function multiplyPacked(a: readonly IntegerTerm[], b: readonly IntegerTerm[], radices: number[]): IntegerTerm[] {
  const rowCost = b.length * (0.5 + pairCost(a, b));
  const slotsOfB = b.map(({ exponents }) => slotOf(exponents, radices));
  const sums = new Map<number, bigint>();
  for (const { exponents, coefficient } of a) {
    spend(rowCost);
    const base = slotOf(exponents, radices);
    for (let j = 0; j < b.length; j++) {
      const slot = base + slotsOfB[j];
      sums.set(slot, (sums.get(slot) ?? 0n) + coefficient * b[j].coefficient);
    }
  }
  const terms: IntegerTerm[] = [];
  for (const [slot, coefficient] of sums) {
    if (coefficient !== 0n) terms.push({ exponents: exponentsOf(slot, radices), coefficient });
  }
  return terms;
}

function multiplyUnpacked(a: readonly IntegerTerm[], b: readonly IntegerTerm[]): IntegerTerm[] {
  const sums = new Map<string, IntegerTerm>();
  const rowCost = b.length * (5 + a[0].exponents.length / 2 + pairCost(a, b));
  for (const left of a) {
    spend(rowCost);
    for (const right of b) {
      const exponents = multiplyMonomials(left.exponents, right.exponents);
      const key = exponents.join();
      const earlier = sums.get(key)?.coefficient ?? 0n;
      sums.set(key, { exponents, coefficient: earlier + left.coefficient * right.coefficient });
    }
  }
  return [...sums.values()].filter(({ coefficient }) => coefficient !== 0n);
}

/**
 * Kronecker substitution: with B = 16^width, a polynomial becomes the integer Σ coefficient·B^slot, and one BigInt
 * product does the work. Adding B/2 to every digit makes them all positive, so they can be cut from the hex string.
 */
function multiplyKronecker(
  a: readonly IntegerTerm[],
  b: readonly IntegerTerm[],
  radices: number[],
  width: number,
): IntegerTerm[] {
  const length = (radices.reduce((count, radix) => count * radix) * width) / 16;
  spend(2 * length + Z.productCost(length / 2, length / 2));
  const zeroDigit = "8".padEnd(width, "0");
  const half = BigInt(`0x${zeroDigit}`);
  const bias = (count: number): bigint => BigInt(`0x${zeroDigit.repeat(count)}`);
  const pack = (terms: readonly IntegerTerm[]): { value: bigint; top: number } => {
    const slots = terms.map(({ exponents }) => slotOf(exponents, radices));
    const top = slots.reduce((highest, slot) => Math.max(highest, slot));
    const digits = new Array<string>(top + 1).fill(zeroDigit);
    terms.forEach(({ coefficient }, i) => {
      digits[top - slots[i]] = (coefficient + half).toString(16).padStart(width, "0");
    });
    return { value: BigInt(`0x${digits.join("")}`) - bias(top + 1), top };
  };

  const left = pack(a);
  const right = a === b ? left : pack(b);
  const top = left.top + right.top;
  const hex = (left.value * right.value + bias(top + 1)).toString(16).padStart((top + 1) * width, "0");
  const terms: IntegerTerm[] = [];
  for (let slot = top, start = 0; slot >= 0; slot--, start += width) {
    if (hex.startsWith(zeroDigit, start)) continue;
    const coefficient = BigInt(`0x${hex.slice(start, start + width)}`) - half;
    terms.push({ exponents: exponentsOf(slot, radices), coefficient });
  }
  return terms;
}
