import * as Z from "./integer";
import { compareLex, type Exponents, totalDegree } from "./monomial";
import { hashed, type IntegerTerm, TermTable } from "./term-table";
import { spend } from "./work";

type Terms = readonly IntegerTerm[];

/** Up to here, choosing a method costs more than the best one saves. */
const FEW_PAIRS = 200;
/** Past this many bits a packed operand would approach the engines' largest BigInt (2³⁰ bits in V8). */
const MOST_PACKED_BITS = 2 ** 28;
const MOST_FLOATS = 2 ** 23;

/**
 * The product of two nonempty term lists over the same variables, with distinct monomials and nonzero coefficients,
 * lexicographically descending. Of three methods it takes the one that will spend least.
 */
export function multiplyIntegerTerms(a: Terms, b: Terms): IntegerTerm[] {
  const pairs = a.length * b.length;
  const [left, right] = [largestOf(a), largestOf(b)];
  const pairCost = a[0].exponents.length / 50 + Z.productCost(Z.words(left), Z.words(right));
  if (pairs <= FEW_PAIRS) return multiplyInTable(a, b, pairCost);

  const packing = packingFor(a, b);
  const [leftBits, rightBits] = [Z.bitLength(left), Z.bitLength(right)];
  // A coefficient of the product is a sum of at most min(|a|, |b|) products.
  const sumBits = Z.bitLength(BigInt(Math.min(a.length, b.length)));
  const bits = leftBits + rightBits + sumBits + 1;
  const limbs = limbsFor(leftBits, rightBits, 53 - sumBits);
  const floats = packing.slots * (limbs.left + limbs.right - 1);
  const words = (packing.slots * bits) / 64;

  const inFloats = floats > MOST_FLOATS ? Infinity : (pairs * limbs.left * limbs.right + 3 * floats) / 80;
  const inOneInteger =
    64 * words > MOST_PACKED_BITS ? Infinity : packing.slots + 2 * words + Z.productCost(words / 2, words / 2);
  const least = Math.min(inFloats, inOneInteger);
  if (pairs * pairCost < least) return multiplyInTable(a, b, pairCost);
  spend(least + a.length + b.length);
  return least === inFloats
    ? multiplyInFloats(a, b, packing, limbs)
    : multiplyKronecker(a, b, packing, Math.ceil(bits / 4));
}

function largestOf(terms: Terms): bigint {
  let largest = 0n;
  for (const { coefficient } of terms) {
    const size = Z.abs(coefficient);
    if (size > largest) largest = size;
  }
  return largest;
}

function multiplyInTable(a: Terms, b: Terms, pairCost: number): IntegerTerm[] {
  const table = new TermTable();
  const others = b.map(hashed);
  for (const term of a) {
    spend(others.length * pairCost);
    table.addProducts(hashed(term), others);
  }
  return table.entries
    .filter(({ coefficient }) => coefficient !== 0n)
    .sort((p, q) => compareLex(q.exponents, p.exponents));
}

/** Exponents as the digits of one number, so that multiplying monomials is adding numbers, with no carries. */
interface Packing {
  readonly slots: number;
  slotOf(exponents: Exponents): number;
  /** For a monomial of the product. */
  exponentsOf(slot: number): Exponents;
}

function packingFor(a: Terms, b: Terms): Packing {
  const highest = (terms: Terms, i: number): number =>
    terms.reduce((most, { exponents }) => Math.max(most, exponents[i]), 0);
  const [leftDegree, rightDegree] = [a, b].map((terms) => totalDegree(terms[0].exponents));
  const hasDegree = (terms: Terms, degree: number): boolean =>
    terms.every(({ exponents }) => totalDegree(exponents) === degree);
  // In a form, the last exponent follows from the others.
  const areForms = hasDegree(a, leftDegree) && hasDegree(b, rightDegree);
  const radices = a[0].exponents.map((_, i) => highest(a, i) + highest(b, i) + 1);
  const digits = radices.length - (areForms ? 1 : 0);
  return {
    slots: radices.slice(0, digits).reduce((count, radix) => count * radix, 1),
    slotOf(exponents) {
      let slot = 0;
      for (let i = 0; i < digits; i++) slot = slot * radices[i] + exponents[i];
      return slot;
    },
    exponentsOf(slot) {
      const exponents = radices.slice();
      let [rest, missing] = [slot, leftDegree + rightDegree];
      for (let i = digits - 1; i >= 0; i--) {
        exponents[i] = rest % radices[i];
        missing -= exponents[i];
        rest = (rest / radices[i]) | 0;
      }
      if (areForms) exponents[digits] = missing;
      return exponents;
    },
  };
}

/** Each side's coefficients are cut into so many pieces of `width` bits. */
interface Limbs {
  readonly width: number;
  readonly left: number;
  readonly right: number;
}

/** The widest limbs for which all the limb products of one pair that share a place add up to less than 2^room. */
function limbsFor(leftBits: number, rightBits: number, room: number): Limbs {
  const shorter = Math.min(leftBits, rightBits);
  const width =
    leftBits + rightBits <= room || 2 * shorter <= room
      ? room - shorter
      : (room - Z.bitLength(BigInt(shorter >> 1))) >> 1;
  return width < 2
    ? { width, left: Infinity, right: Infinity }
    : { width, left: Math.ceil(leftBits / width), right: Math.ceil(rightBits / width) };
}

/** The limbs of a polynomial, padded with zeros to a multiple of four. */
interface Cut {
  readonly places: Int32Array;
  readonly values: Float64Array;
}

/** Every sum is an integer below 2⁵³, so floats hold it exactly. The limb's place is one more digit of the slot. */
function multiplyInFloats(a: Terms, b: Terms, packing: Packing, { width, left, right }: Limbs): IntegerTerm[] {
  const stride = left + right - 1;
  const shift = BigInt(width);
  const cut = (terms: Terms, most: number): Cut => {
    const [places, values] = [new Int32Array(terms.length * most + 3), new Float64Array(terms.length * most + 3)];
    let count = 0;
    for (const { exponents, coefficient } of terms) {
      const sign = coefficient < 0n ? -1 : 1;
      for (let rest = Z.abs(coefficient), place = packing.slotOf(exponents) * stride; rest > 0n; rest >>= shift) {
        places[count] = place++;
        values[count++] = sign * Number(BigInt.asUintN(width, rest));
      }
    }
    return { places: places.subarray(0, 4 * Math.ceil(count / 4)), values };
  };
  const sums = new Float64Array(packing.slots * stride);
  addProducts(sums, cut(a, left), cut(b, right));

  const terms: IntegerTerm[] = [];
  for (let slot = packing.slots - 1; slot >= 0; slot--) {
    let place = (slot + 1) * stride - 1;
    while (place >= slot * stride && sums[place] === 0) place--;
    if (place < slot * stride) continue;
    let coefficient = BigInt(sums[place]);
    while (--place >= slot * stride) coefficient = (coefficient << shift) + BigInt(sums[place]);
    if (coefficient !== 0n) terms.push({ exponents: packing.exponentsOf(slot), coefficient });
  }
  spend(terms.length * stride);
  return terms;
}

/** Four rows share each load from the columns, which triples the speed. */
function addProducts(sums: Float64Array, rows: Cut, { places, values }: Cut): void {
  for (let i = 0; i < rows.places.length; i += 4) {
    const p0 = rows.places[i];
    const p1 = rows.places[i + 1];
    const p2 = rows.places[i + 2];
    const p3 = rows.places[i + 3];
    const v0 = rows.values[i];
    const v1 = rows.values[i + 1];
    const v2 = rows.values[i + 2];
    const v3 = rows.values[i + 3];
    for (let j = 0; j < places.length; j++) {
      const place = places[j];
      const value = values[j];
      sums[(p0 + place) | 0] += v0 * value;
      sums[(p1 + place) | 0] += v1 * value;
      sums[(p2 + place) | 0] += v2 * value;
      sums[(p3 + place) | 0] += v3 * value;
    }
  }
}

/**
 * Kronecker substitution: with B = 16^width, a polynomial becomes the integer Σ coefficient·B^slot, and one BigInt
 * product does the work. Adding B/2 to every digit makes them all positive, so they can be cut from the hex string.
 */
function multiplyKronecker(a: Terms, b: Terms, packing: Packing, width: number): IntegerTerm[] {
  const zeroDigit = "8".padEnd(width, "0");
  const half = BigInt(`0x${zeroDigit}`);
  const bias = (count: number): bigint => BigInt(`0x${zeroDigit.repeat(count)}`);
  const pack = (terms: Terms): { value: bigint; top: number } => {
    const slots = terms.map(({ exponents }) => packing.slotOf(exponents));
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
    terms.push({ exponents: packing.exponentsOf(slot), coefficient });
  }
  return terms;
}
