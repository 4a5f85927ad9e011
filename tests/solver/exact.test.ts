import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { simplestNear } from "../../src/algebra/approximate";
import { exactMatrix, ldl, sumOfTerms } from "../../src/algebra/ldl";
import * as Q from "../../src/algebra/rational";
import { Echelon } from "../../src/solver/exact/echelon";
import { positiveRationals } from "../support/arbitraries";

const matrixOf = (rows) => exactMatrix(rows.length, (i, j) => Q.of(rows[i][j]));
const valuesOf = ({ scale, entries }) => entries.map((row) => row.map((x) => Q.toText(Q.multiply(scale, Q.of(x)))));
const sparse = (...entries) => new Map(entries.flatMap((x, i) => (x === 0 ? [] : [[i, BigInt(x)]])));

test.each([
  [Math.PI, 2e-3, "22/7"],
  [Math.PI, 1e-6, "355/113"],
  [-0.333333, 1e-4, "-1/3"],
  [0.04, 0.1, "0"],
  [0.75, 0, "3/4"],
])("the simplest fraction near %d, within %d, is %s", (x, tolerance, text) => {
  expect(Q.toText(simplestNear(x, tolerance))).toBe(text);
});

test("elimination clears exactly the span of its rows", () => {
  const echelon = new Echelon();
  for (const [pivot, row] of [sparse(2, 3, 1), sparse(4, 1, 0)].entries()) {
    echelon.reduce(row);
    echelon.add(pivot, row);
  }
  const [inside, outside] = [sparse(0, 5, 2), sparse(0, 5, 3)];
  for (const row of [inside, outside]) echelon.reduce(row);
  expect([[...inside.keys()], [...outside.keys()]]).toEqual([[], [2]]);
});

describe("LDLᵀ", () => {
  const entries = fc.array(fc.bigInt({ min: -4n, max: 4n }), { minLength: 4, maxLength: 4 });
  const terms = fc.array(fc.record({ weight: positiveRationals, vector: entries }), { maxLength: 6 });

  test("rebuilds any semidefinite matrix, singular or not, with positive weights", () =>
    fc.assert(
      fc.property(terms, (list) => {
        const matrix = sumOfTerms(4, list);
        const found = ldl(matrix);
        expect(found.length).toBeLessThanOrEqual(Math.min(4, list.length));
        expect(found.every(({ weight }) => Q.sign(weight) > 0)).toBe(true);
        expect(valuesOf(sumOfTerms(4, found))).toEqual(valuesOf(matrix));
      }),
    ));

  test.each([
    [
      "a negative pivot",
      [
        [1, 2],
        [2, 3],
      ],
    ],
    [
      "a zero pivot in a nonzero row",
      [
        [0, 1],
        [1, 5],
      ],
    ],
    [
      "a margin that floats would miss",
      [
        [10n ** 30n, 10n ** 30n],
        [10n ** 30n, 10n ** 30n - 1n],
      ],
    ],
  ])("refuses %s", (_, rows) => expect(ldl(matrixOf(rows))).toBeUndefined());
});
