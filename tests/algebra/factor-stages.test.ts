import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { distinctDegree, equalDegree } from "../../src/algebra/factor/cantor-zassenhaus";
import { factor } from "../../src/algebra/factor/factor";
import { divisorBits, henselLift } from "../../src/algebra/factor/hensel";
import { dropLongVectors, reduceBasis } from "../../src/algebra/factor/lattice";
import { leadingCoefficientFinder } from "../../src/algebra/factor/leading-coefficient";
import { factorMultivariate } from "../../src/algebra/factor/multivariate";
import { SmallField } from "../../src/algebra/factor/small-field";
import { factorSpecialForm } from "../../src/algebra/factor/special-forms";
import { squareFreeDecomposition } from "../../src/algebra/factor/square-free";
import { recombineByLattice } from "../../src/algebra/factor/van-hoeij";
import { recombine } from "../../src/algebra/factor/zassenhaus";
import * as Z from "../../src/algebra/integer";
import { liftBivariate } from "../../src/algebra/modular/bivariate-lift";
import * as D from "../../src/algebra/modular/dense";
import { largePrime } from "../../src/algebra/modular/primes";
import { imageOf, liftDivisor } from "../../src/algebra/modular/sparse-lift";
import * as P from "../../src/algebra/polynomial";
import { seededRandom } from "../../src/algebra/random";
import { polynomialText } from "../../src/syntax/print/text";
import { read } from "./examples";

const dense = (text) => D.fromPolynomial(read(text));
const texts = (factors) => factors.map((f) => polynomialText(D.toPolynomial(f, "x"))).sort();
const PRIME = 2n ** 61n - 1n;

function factorModulo(f, p) {
  const field = new SmallField(p);
  const classes = distinctDegree(field.monic(field.from(f)), field);
  const factors = classes.flatMap((part) => equalDegree(part, field, seededRandom(1))).map((g) => g.map(BigInt));
  return { prime: BigInt(p), modulus: BigInt(p), factors };
}

test("square-free decomposition groups factors by multiplicity", () => {
  expect(squareFreeDecomposition(read("(x + y)*(x - 1)*(2*x*y + 1)**2*(x**2 + 1)**5"), "x")).toEqual([
    { factor: read("(x + y)*(x - 1)"), multiplicity: 1 },
    { factor: read("2*x*y + 1"), multiplicity: 2 },
    { factor: read("x**2 + 1"), multiplicity: 5 },
  ]);
});

test("modulo 3, x⁸¹ − x is the product of the 3 + 3 + 18 irreducibles of degrees 1, 2 and 4", () => {
  const f = dense("x**81 - x");
  const { factors } = factorModulo(f, 3);
  expect([1, 2, 4].map((d) => factors.filter((g) => D.degree(g) === d).length)).toEqual([3, 3, 18]);
  expect(D.reduce(factors.reduce(D.multiply), 3n)).toEqual(D.reduce(f, 3n));
});

test("Hensel lifting keeps the factorization, to the precision asked for", () => {
  const f = dense("6*x**7 - 5*x**4 + 11*x - 1000");
  const start = factorModulo(f, 13);
  expect(start.factors.length).toBeGreaterThan(1);
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 400 }), (bits) => {
      const { modulus, factors } = henselLift(f, start, bits);
      expect(Z.bitLength(modulus)).toBeGreaterThan(bits);
      expect(D.reduce(factors.reduce(D.multiply, [6n]), modulus)).toEqual(D.reduce(f, modulus));
      expect(factors.map((g) => D.reduce(g, 13n))).toEqual(start.factors);
    }),
  );
});

describe.each([
  ["subsets", (f, lifted) => recombine(f, lifted, -1n)],
  ["lattice reduction", recombineByLattice],
])("recombination by %s", (_, run) => {
  test.each([[["x**4 - 10*x**2 + 1"]], [["3*x - 1", "x**4 + 1", "x**4 - 10*x**2 + 1", "x**8 - x**4 + 1"]]])(
    "finds %s",
    (expected) => {
      const f = expected.map(dense).reduce(D.multiply);
      const lifted = henselLift(f, factorModulo(f, 73), divisorBits(f));
      expect(lifted.factors.length).toBeGreaterThan(expected.length);
      expect(texts(run(f, lifted))).toEqual(expected);
    },
  );
});

describe("lattices", () => {
  test("reduction finds the one short relation among three numbers", () => {
    const numbers = [123456789, 987654321, 2 * 123456789 - 3 * 987654321];
    const basis = numbers.map((n, i) => [...numbers.map((_, j) => Number(i === j)), n]);
    const kept = dropLongVectors(reduceBasis(basis), 100);
    expect(kept.map((row) => row.map(Math.abs))).toEqual([[2, 3, 1, 0]]);
  });

  test("a vector exactly as long as the bound is kept", () => {
    const basis = [1, 5, 6].map((length, i) => [0, 0, 0].with(i, length));
    expect(dropLongVectors(basis, 25)).toEqual(basis.slice(0, 2));
  });
});

test("special forms are settled by their theorems, and near misses are not", () => {
  const settled = (text) => factorSpecialForm(dense(text)) && texts(factorSpecialForm(dense(text)));
  expect(settled("6*x**2 + x - 1")).toEqual(["2*x + 1", "3*x - 1"]);
  expect(settled("x**6 + 1")).toEqual(["x**2 + 1", "x**4 - x**2 + 1"]);
  for (const text of ["x**2 + 4", "x**5000 - 2", "3*x**7 + 1", "x**8 - x**4 + 1"])
    expect(settled(text)).toEqual([text]);
  for (const text of ["x**4 + 4", "x**4 + x**2 + 1", "x**3 - 8"]) expect(settled(text)).toBeUndefined();
});

test("Wang's markers share out a leading coefficient, unless a factor has no prime of its own", () => {
  const leading = factor(read("4*y*z**2*(y + z)**2*(y - z)"));
  const at = (y, z) => leadingCoefficientFinder(leading, 1n, { variables: ["x", "y", "z"], values: [0n, y, z] });
  expect(at(17n, 3n)(3n * 3n * 20n)).toEqual(read("4*z**2*(y + z)"));
  expect(at(17n, 3n)(17n * 14n)).toEqual(read("4*y*(y - z)"));
  expect([at(5n, 3n), at(3n, 3n)]).toEqual([undefined, undefined]);
});

describe("lifting", () => {
  test("a bivariate image lifts to its divisor, and a chance divisor of the image to nothing", () => {
    // (y·x + 1)(x + y²) and x² − y, as rows by power of y.
    const product = [[0n, 1n], [0n, 0n, 1n], [1n], [0n, 1n]];
    expect(liftBivariate(product, [[], [1n]], [1n, 5n], 5n, PRIME)).toEqual([[1n], [0n, 1n]]);
    expect(liftBivariate([[0n, 0n, 1n], [-1n]], [[1n]], [3n, 1n], 9n, PRIME)).toBeUndefined();
  });

  test("a sparse divisor is rebuilt from one image and its leading coefficient", () => {
    const divisor = read("3*b*c*a**2 - a*b**7*d**2 + 5*a*c*d - c**4 + b*d - 11");
    const evaluation = { variables: ["a", "b", "c", "d"], values: [0n, 5n, 7n, 13n] };
    const multiple = P.multiply(divisor, read("(b + d)*a**3 + c**9*d - 1"));
    const sought = { multiple, leading: read("3*b*c"), image: imageOf(divisor, evaluation) };
    expect(liftDivisor(sought, evaluation, PRIME, seededRandom(1))).toEqual(divisor);
  });

  // A first draw of 0 puts y at 17.
  test.each([
    ["an image that splits by chance", ["x**2 - y - 8"]],
    ["one image that splits beside one that does not", ["x**2 - y - 8", "x**3 + y"]],
    ["two factors with one image", ["x + y", "x + 2*y - 17"]],
    ["a vanishing leading coefficient", ["x*y - 17*x + 1", "x + y"]],
  ])("recovers from %s", (_, expected) => {
    const random = seededRandom(1);
    let draws = 0;
    const unlucky = { ...random, integer: (least, most) => (draws++ === 0 ? 0 : random.integer(least, most)) };
    const found = factorMultivariate(P.product(expected.map(read)), "x", factor, unlucky);
    expect(found.map(({ factor }) => polynomialText(factor)).sort()).toEqual(expected.toSorted());
  });

  test("the large moduli pass Fermat's test, and running out of them is an error", () => {
    for (let attempt = 0; attempt < 22; attempt += 2) {
      const p = largePrime(0, attempt);
      const power = [...(p - 1n).toString(2)].reduce((x, bit) => (x * x * (bit === "1" ? 3n : 1n)) % p, 1n);
      expect(power).toBe(1n);
    }
    expect(() => largePrime(0, 100)).toThrow("gave up");
  });
});
