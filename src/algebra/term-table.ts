import { type Exponents, multiplyMonomials } from "./monomial";

export interface IntegerTerm {
  readonly exponents: Exponents;
  readonly coefficient: bigint;
}

export interface HashedTerm extends IntegerTerm {
  readonly hash: number;
}

export interface Entry extends HashedTerm {
  coefficient: bigint;
  /** In the same bucket. */
  next: Entry | undefined;
}

/** The hash is linear in the exponents, so a product's is the sum of its factors', and its monomial need not be built. */
export function hashed({ exponents, coefficient }: IntegerTerm): HashedTerm {
  let hash = 0;
  for (let i = 0; i < exponents.length; i++) hash = Math.imul(hash + exponents[i], 0x9e3779b1);
  // Thirty bits are stored without allocation in every engine.
  return { exponents, coefficient, hash: hash & HASH_MASK };
}

const HASH_BITS = 30;
const HASH_MASK = 2 ** HASH_BITS - 1;

/** A sum of products of terms, collected by monomial. */
export class TermTable {
  /** In the order that their monomials were first met. A coefficient may have cancelled to 0. */
  readonly entries: Entry[] = [];
  private buckets = new Array<Entry | undefined>(32);
  private shift = HASH_BITS - 5;

  /** Adds term·others. */
  addProducts(term: HashedTerm, others: readonly HashedTerm[]): void {
    for (const other of others) {
      const hash = (term.hash + other.hash) & HASH_MASK;
      const coefficient = term.coefficient * other.coefficient;
      let entry = this.buckets[hash >> this.shift];
      while (
        entry !== undefined &&
        !(entry.hash === hash && isProduct(entry.exponents, term.exponents, other.exponents))
      ) {
        entry = entry.next;
      }
      if (entry !== undefined) entry.coefficient += coefficient;
      else
        this.insert({
          exponents: multiplyMonomials(term.exponents, other.exponents),
          coefficient,
          hash,
          next: undefined,
        });
    }
  }

  private insert(entry: Entry): void {
    if (2 * this.entries.length > this.buckets.length) {
      this.buckets = new Array(4 * this.buckets.length);
      this.shift -= 2;
      for (const earlier of this.entries) this.link(earlier);
    }
    this.entries.push(entry);
    this.link(entry);
  }

  private link(entry: Entry): void {
    entry.next = this.buckets[entry.hash >> this.shift];
    this.buckets[entry.hash >> this.shift] = entry;
  }
}

function isProduct(product: Exponents, a: Exponents, b: Exponents): boolean {
  for (let i = 0; i < product.length; i++) if (product[i] !== a[i] + b[i]) return false;
  return true;
}
