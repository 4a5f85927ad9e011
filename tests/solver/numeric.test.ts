import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { dot, reduceLattice } from "../../src/algebra/lattice";
import { cholesky, eigenpairs, identity, invert, multiply, norm, solveCholesky } from "../../src/solver/numeric/matrix";
import { findRelations, orthogonalLattice, SURE_GAP } from "../../src/solver/numeric/relations";

const vector = (...entries) => Float64Array.from(entries);
const ones = (n) => new Float64Array(n).fill(1);
const unit = (v) => v.map((entry) => entry / norm(v));
const signless = (rows) => rows.map((row) => [...row].map((x) => x * Math.sign(row.find((y) => y !== 0)) + 0)).sort();

/** B·Bᵀ + I */
const definite = fc.integer({ min: 1, max: 11 }).chain((n) =>
  fc
    .array(fc.array(fc.integer({ min: -5, max: 5 }), { minLength: n, maxLength: n }), { minLength: n, maxLength: n })
    .map((rows) => ({
      n,
      a: identity(n).map((one, cell) => one + dot(rows[Math.floor(cell / n)], rows[cell % n])),
    })),
);

describe("matrices", () => {
  test("a positive definite matrix times its inverse is the identity", () =>
    fc.assert(
      fc.property(definite, ({ n, a }) => {
        const [inverse, product] = [identity(n), identity(n)];
        expect(invert(a, n, identity(n), inverse)).toBe(true);
        multiply(a, inverse, n, n, product);
        expect(norm(product.map((entry, cell) => entry - identity(n)[cell]))).toBeLessThan(1e-10);
      }),
    ));

  test("Cholesky refuses an indefinite matrix, or drops a dependent unknown when asked", () => {
    expect(cholesky(vector(1, 2, 2, 1), 2)).toBe(false);
    const [singular, x] = [vector(1, 1, 1, 1), vector(3, 3)];
    cholesky(singular, 2, 1e-12);
    solveCholesky(singular, 2, x);
    expect([...x]).toEqual([3, 0]);
  });

  test("eigenpairs descend", () => {
    const [first, second] = eigenpairs(vector(2, 1, 1, 2), 2);
    expect([first.value, second.value]).toEqual([expect.closeTo(3, 12), expect.closeTo(1, 12)]);
    expect(first.vector[0]).toBeCloseTo(first.vector[1], 12);
  });
});

describe("lattices", () => {
  test("LLL undoes a skewed basis", () => {
    const rows = [vector(1, 100, 7), vector(3, 301, 25), vector(-2, -195, 7)];
    expect(reduceLattice(rows, (row) => row.slice())).toBe(true);
    expect(signless(rows)).toEqual([
      [0, 0, 1],
      [0, 1, 0],
      [1, 0, 0],
    ]);
  });

  test("finds the one integer relation of an irrational direction, through noise", () => {
    const root = Math.SQRT2 + 1e-11;
    const [best] = findRelations([unit(vector(1, root, root * root))], ones(3)).sort((a, b) => b.gap - a.gap);
    expect(signless(best.vectors)).toEqual([[2, 0, -1]]);
    expect(best.gap).toBeGreaterThan(SURE_GAP);
  });

  test("finds every relation of a rational direction known to five digits", () => {
    const [all] = findRelations([unit(vector(1, 2.00001, 3.99999))], ones(3));
    expect(all.vectors.map((v) => dot(v, [1, 2, 4]))).toEqual([0, 0]);
  });

  test("the orthogonal lattice holds every integer vector, not just multiples", () => {
    expect(signless(orthogonalLattice([vector(2, 4, 6), vector(0, 3, 3)], ones(3)))).toEqual([[1, 1, -1]]);
  });
});
