import fc from "fast-check";
import { expect, test } from "vitest";
import { multiplyIntegerTerms } from "../../src/algebra/integer-product";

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
  const terms = multiplyIntegerTerms(a, b).map(({ exponents, coefficient }) => `${exponents}: ${coefficient}`);
  expect(terms.sort()).toEqual(naiveProduct(a, b));
}

const coefficients = fc.oneof(fc.constantFrom(1n, -1n), fc.bigInt()).filter((c) => c !== 0n);

function termLists(variables, exponent, minLength, maxLength) {
  const exponents = fc.array(exponent, { minLength: variables, maxLength: variables });
  const selector = (term) => term.exponents.join();
  return fc.uniqueArray(fc.record({ exponents, coefficient: coefficients }), { minLength, maxLength, selector });
}

test.each([
  ["exponents packed into one number", termLists(3, fc.nat(4), 1, 12)],
  ["exponents too wide to pack", termLists(6, fc.constantFrom(4000, 4001), 1, 12)],
  ["Kronecker substitution", termLists(2, fc.nat(8), 46, 55)],
])("%s agrees with the naive product", (_, lists) => {
  fc.assert(
    fc.property(lists, lists, (a, b) => {
      expectNaiveProduct(a, b);
      expectNaiveProduct(a, a);
    }),
    { numRuns: 15 },
  );
});

test("Kronecker digits don't spill over when every coefficient is as large as its width allows", () => {
  const run = (coefficientAt) =>
    Array.from({ length: 63 }, (_, i) => ({ exponents: [i], coefficient: coefficientAt(i) }));
  for (let bits = 1n; bits <= 8n; bits++) {
    const positive = run(() => 2n ** bits - 1n);
    for (const other of [() => 7n, () => -7n, (i) => (i % 2 ? 1n : -1n)]) expectNaiveProduct(positive, run(other));
  }
});
