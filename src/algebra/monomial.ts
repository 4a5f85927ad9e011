/** A monomial: one exponent for each name in a list of variables that the context supplies. */
export type Exponents = readonly number[];

/** Lexicographic order: positive when a comes before b in a descending list. */
export function compareLex(a: Exponents, b: Exponents): number {
  for (let i = 0; i < a.length; i++) {
    if (a[i] !== b[i]) return a[i] - b[i];
  }
  return 0;
}

export function totalDegree(monomial: Exponents): number {
  let total = 0;
  for (let i = 0; i < monomial.length; i++) total += monomial[i];
  return total;
}

/** Total degree first, then lexicographic. */
export function compareGraded(a: Exponents, b: Exponents): number {
  return totalDegree(a) - totalDegree(b) || compareLex(a, b);
}

export function multiplyMonomials(a: Exponents, b: Exponents): number[] {
  const product = a.slice();
  for (let i = 0; i < b.length; i++) product[i] += b[i];
  return product;
}

/** For a Map of monomials over the same variables. A number where that fits, as it is several times quicker than text. */
export function monomialKey(monomial: Exponents): number | string {
  const base = monomial.length <= 5 ? 64 : 16;
  let key = 0;
  for (const exponent of monomial) key = exponent < base ? key * base + exponent : Infinity;
  return key <= Number.MAX_SAFE_INTEGER ? key : monomial.join();
}

export function dividesMonomial(divisor: Exponents, monomial: Exponents): boolean {
  return divisor.every((exponent, i) => exponent <= monomial[i]);
}

/** Requires that the divisor divides the monomial. */
export function divideMonomials(monomial: Exponents, divisor: Exponents): number[] {
  return monomial.map((exponent, i) => exponent - divisor[i]);
}

function stemLength(name: string): number {
  let end = name.length;
  while (end > 0 && name.charCodeAt(end - 1) >= 48 && name.charCodeAt(end - 1) <= 57) end--;
  return end;
}

/** Alphabetical by code unit, the same in every locale, except that x2 comes before x10. */
export function compareVariables(a: string, b: string): number {
  if (a === b) return 0;
  if (a.length === 1 && b.length === 1) return a < b ? -1 : 1;
  const stemA = a.slice(0, stemLength(a));
  const stemB = b.slice(0, stemLength(b));
  if (stemA !== stemB) return stemA < stemB ? -1 : 1;
  return a.length - b.length || (a < b ? -1 : 1);
}

export function sortVariables(names: Iterable<string>): string[] {
  return [...new Set(names)].sort(compareVariables);
}
