import * as Z from "./integer";
import { compareLex, divideMonomials, dividesMonomial } from "./monomial";
import type { Term } from "./polynomial";
import * as P from "./polynomial";
import * as Q from "./rational";
import { type Entry, hashed, TermTable } from "./term-table";
import { spend } from "./work";

/** Takes the next term of the quotient or of the remainder, and returns whether to go on. */
type Visit = (term: Term, isInQuotient: boolean) => boolean;

/**
 * Divides f by g, both lexicographically descending over the same variables, from the greatest monomial down. What is
 * left of f is kept as integers over one denominator, and a heap finds its leading term. False if `visit` stopped it.
 */
export function longDivision(f: readonly Term[], g: readonly Term[], visit: Visit): boolean {
  const [dividend, divisor] = [P.clearDenominators(f), P.clearDenominators(g)];
  const [head, ...tail] = divisor.terms.map(hashed);
  const size = Z.mostWords(divisor.terms.map(({ coefficient }) => coefficient));
  const rest = new TermTable();
  spend(3 + 2 * f.length);
  rest.addProducts(hashed({ exponents: head.exponents.map(() => 0), coefficient: 1n }), dividend.terms.map(hashed));
  // A descending list is already a heap.
  const heap = rest.entries.slice();
  for (let { denominator } = dividend; heap.length > 0; ) {
    const { exponents, coefficient } = popGreatest(heap);
    if (coefficient === 0n) continue;
    spend(3 + exponents.length / 5);
    if (!dividesMonomial(head.exponents, exponents)) {
      if (!visit({ exponents, coefficient: Q.of(coefficient, denominator) }, false)) return false;
      continue;
    }
    const { numerator, denominator: missing } = Q.of(coefficient, head.coefficient);
    denominator *= missing;
    const step = divideMonomials(exponents, head.exponents);
    if (!visit({ exponents: step, coefficient: Q.of(numerator * divisor.denominator, denominator) }, true))
      return false;
    const cost = Z.productCost(Z.words(numerator), size) + step.length / 50;
    spend(cost * (tail.length + (missing === 1n ? 0 : heap.length)));
    if (missing !== 1n) for (const entry of heap) entry.coefficient *= missing;
    const known = rest.entries.length;
    rest.addProducts(hashed({ exponents: step, coefficient: -numerator }), tail);
    for (let i = known; i < rest.entries.length; i++) push(heap, rest.entries[i]);
  }
  return true;
}

function isBelow(a: Entry, b: Entry): boolean {
  return compareLex(a.exponents, b.exponents) < 0;
}

function push(heap: Entry[], entry: Entry): void {
  let i = heap.length;
  for (; i > 0 && isBelow(heap[(i - 1) >> 1], entry); i = (i - 1) >> 1) heap[i] = heap[(i - 1) >> 1];
  heap[i] = entry;
}

function popGreatest(heap: Entry[]): Entry {
  const [greatest, last] = [heap[0], heap[heap.length - 1]];
  let i = 0;
  for (let child = 1; child < heap.length; child = 2 * i + 1) {
    if (child + 1 < heap.length && isBelow(heap[child], heap[child + 1])) child++;
    if (!isBelow(last, heap[child])) break;
    heap[i] = heap[child];
    i = child;
  }
  heap[i] = last;
  heap.pop();
  return greatest;
}
