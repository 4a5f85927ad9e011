import * as Z from "./integer";
import type { Exponents } from "./monomial";
import type { Polynomial, Term } from "./polynomial";
import * as P from "./polynomial";
import * as Q from "./rational";
import { spend } from "./work";

/** q with f = q·g, or undefined if g does not divide f. Requires g ≠ 0. */
export function exactQuotient(f: Polynomial, g: Polynomial): Polynomial | undefined {
  if (P.isZero(g)) throw new RangeError("exact division needs a nonzero divisor");
  if (P.isZero(f)) return f;
  if (g.variables.length === 0) return P.scale(f, Q.divide(Q.ONE, g.terms[0].coefficient));
  const { variables } = f;
  const degrees = variables.map((name) => P.degreeIn(f, name));
  const room = variables.map((name, i) => degrees[i] - P.degreeIn(g, name));
  if (room.some((left) => left < 0) || g.variables.some((name) => !variables.includes(name))) return undefined;

  // By Gauss's lemma, a primitive divisor of an integer polynomial leaves an integer quotient.
  const { content, primitive } = P.splitContent(g);
  const dividend = P.clearDenominators(f.terms);
  const [head, ...tail] = P.clearDenominators(P.termsOver(primitive, variables)).terms;
  const scale = Q.divide(Q.of(1n, dividend.denominator), content);

  // Exponents read as the digits of one number, which orders monomials lexicographically and multiplies them by adding.
  const radices = degrees.map((degree) => BigInt(degree + 1));
  const keyOf = (exponents: Exponents): bigint => exponents.reduce((key, e, i) => key * radices[i] + BigInt(e), 0n);
  const steps = tail.map(({ exponents }) => keyOf(exponents) - keyOf(head.exponents));
  const rest = new Map(dividend.terms.map(({ exponents, coefficient }) => [keyOf(exponents), { coefficient }]));
  // A descending list is already a heap.
  const keys = [...rest.keys()];

  const terms: Term[] = [];
  const tailWords = Z.mostWords(tail.map(({ coefficient }) => coefficient));
  while (keys.length > 0) {
    const key = popLargest(keys);
    const top = rest.get(key)?.coefficient ?? 0n;
    rest.delete(key);
    if (top === 0n) continue;
    spend(3 * radices.length + tail.length * (1 + Z.productCost(Z.words(top), tailWords)));
    const exponents = room.slice();
    for (let i = radices.length - 1, digits = key; i >= 0; digits /= radices[i--]) {
      exponents[i] = Number(digits % radices[i]) - head.exponents[i];
      if (exponents[i] < 0 || exponents[i] > room[i]) return undefined;
    }
    const q = top / head.coefficient;
    if (q * head.coefficient !== top) return undefined;
    terms.push({ exponents, coefficient: Q.multiply(Q.of(q), scale) });
    for (let j = 0; j < tail.length; j++) {
      const lower = key + steps[j];
      const entry = rest.get(lower);
      if (entry !== undefined) entry.coefficient -= q * tail[j].coefficient;
      else {
        rest.set(lower, { coefficient: -q * tail[j].coefficient });
        push(keys, lower);
      }
    }
  }
  return P.fromTerms(variables, terms);
}

/** f/g, where g is known to divide f. */
export function cofactor(f: Polynomial, g: Polynomial): Polynomial {
  const quotient = exactQuotient(f, g);
  if (quotient === undefined) throw new RangeError("a division that had to be exact left a remainder");
  return quotient;
}

function push(heap: bigint[], key: bigint): void {
  let i = heap.length;
  for (; i > 0 && heap[(i - 1) >> 1] < key; i = (i - 1) >> 1) heap[i] = heap[(i - 1) >> 1];
  heap[i] = key;
}

function popLargest(heap: bigint[]): bigint {
  const [largest, last] = [heap[0], heap[heap.length - 1]];
  let i = 0;
  for (let child = 1; child < heap.length; child = 2 * i + 1) {
    if (child + 1 < heap.length && heap[child + 1] > heap[child]) child++;
    if (heap[child] <= last) break;
    heap[i] = heap[child];
    i = child;
  }
  heap[i] = last;
  heap.pop();
  return largest;
}
