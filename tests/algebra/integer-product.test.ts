import fc from "fast-check";
import { expect, test } from "vitest";
import { multiplyIntegerTerms } from "../../src/algebra/integer-product";
import { compareLex } from "../../src/algebra/monomial";

function naiveProduct(a, b) {
  const sums = new Map();
  for (const left of a) {
    for (const right of b) {
      const key = left.exponents.map((e, i) => e + right.exponents[i]).join();
      sums.set(key, (sums.get(key) ?? 0n) + left.coefficient * right.coefficient);
    }
  }
  return [...sums].flatMap(([key, coefficient]) => (coefficient === 0n ? [] : `${key}: ${coefficient}`)).sort();
}

function expectNaiveProduct(a, b) {
  const terms = multiplyIntegerTerms(a, b);
  expect(terms.every((term, i) => i === 0 || compareLex(terms[i - 1].exponents, term.exponents) > 0)).toBe(true);
  expect(terms.map(({ exponents, coefficient }) => `${exponents}: ${coefficient}`).sort()).toEqual(naiveProduct(a, b));
}

const coefficients = fc.oneof(fc.constantFrom(1n, -1n), fc.bigInt()).filter((c) => c !== 0n);

function termLists(variables, exponent, minLength, maxLength, coefficient = coefficients) {
  const exponents = fc.array(exponent, { minLength: variables, maxLength: variables });
  const selector = (term) => term.exponents.join();
  return fc.uniqueArray(fc.record({ exponents, coefficient }), { minLength, maxLength, selector });
}

test.each([
  ["a table of few terms", termLists(3, fc.nat(4), 1, 12)],
  ["a table of many", termLists(6, fc.constantFrom(4000, 4001), 15, 30)],
  ["Kronecker substitution", termLists(1, fc.nat(70), 46, 55)],
  ["floats", termLists(2, fc.nat(8), 46, 55, fc.bigInt(-(2n ** 40n), 2n ** 40n).filter(Boolean))],
  [
    "floats, on forms",
    termLists(2, fc.nat(5), 15, 25, fc.bigInt(1n, 99n)).map((terms) =>
      terms.map((term) => ({ ...term, exponents: [...term.exponents, 10 - term.exponents[0] - term.exponents[1]] })),
    ),
  ],
])("%s agrees with the naive product", (_, lists) => {
  fc.assert(
    fc.property(lists, lists, (a, b) => {
      expectNaiveProduct(a, b);
      expectNaiveProduct(a, a);
    }),
    { numRuns: 15 },
  );
});

test("limbs and Kronecker digits don't spill over when every coefficient is as large as its width allows", () => {
  const run = (coefficientAt) =>
    Array.from({ length: 63 }, (_, i) => ({ exponents: [i], coefficient: coefficientAt(i) }));
  for (const bits of [1, 8, 22, 23, 24, 25, 42, 44, 45, 46, 47, 63, 64, 201, 202, 203, 204].map(BigInt)) {
    const positive = run(() => 2n ** bits - 1n);
    for (const other of [() => 1n - 2n ** bits, () => 2n ** 23n - 1n, () => -7n, (i) => (i % 2 ? 1n : -1n)])
      expectNaiveProduct(positive, run(other));
  }
});
