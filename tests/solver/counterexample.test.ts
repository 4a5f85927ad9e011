import { expect, test } from "vitest";
import * as Q from "../../src/algebra/rational";
import { valueAt } from "../../src/algebra/substitution";
import { refutes } from "../../src/proving/certificate/cone-proof";
import { findNegativePoint, THOROUGH } from "../../src/solver/points/counterexample";
import { interiorPoint } from "../../src/solver/points/interior";
import { claimOf, MOTZKIN } from "./claims";

const coordinates = (point) => [...point.values()].map(Q.toText);

test.each([
  ["a small point", "x**2 - 3*x*y + y**2", ["1", "1"]],
  ["a constant", "-2", []],
  ["a narrow dip", "(7*x - 3)**2 - 1/10**9", ["3/7"]],
  ["a dip too shallow for floats", `${MOTZKIN} - 1/10**40`, ["1", "1"]],
  ["a form, in integers", "(5*x - 7*y)**2 - y**2/10**6", ["7", "5"]],
])("gives a simple point for %s", (_, text, expected) => {
  expect(coordinates(findNegativePoint(claimOf(text))).map((x) => x.replace("-", ""))).toEqual(expected);
});

test.each([
  ["far away", "(x - 1000)**2 + (x*y - 7)**2 - 1/1000"],
  ["along a valley", "x**2 + (x*y - 1)**2 - 1/10000"],
  ["only towards infinity", "x**4 + y**4 + 1 - x**5*y/10**30"],
  ["beside an irrational zero", "(x**2 - 2)**2 + (y**2 - x)**2 - 1/10**20"],
  ["with coefficients beyond floats", "10**400*(x**2 - 3*x + 2)"],
  ["in a thin strip", "x*y - 1/1000", ["x - 100", "101 - x", "y"]],
  ["on a plane", "333/1000 - a*b - b*c - c*a", ["a", "b", "c"], ["a + b + c - 1"]],
  ["on a hyperbola", "x + y - 63/10", ["x", "y"], ["x*y - 9"]],
  ["on a circle", "7/5 - x - y", [], ["x**2 + y**2 - 1"]],
  ["on a sphere cut by a plane", "11/10 - a*b*c", [], ["a + b + c - 4", "a**2 + b**2 + c**2 - 6"]],
])("finds an exact point %s", (_, ...texts) => {
  const claim = claimOf(...texts);
  expect(refutes(findNegativePoint(claim, THOROUGH), claim)).toBe(true);
});

test.each([
  ["0"],
  [MOTZKIN],
  ["(x/3 - y/7)**2*(x**2 - 2)**2"],
  ["x*y", ["x", "y"]],
  // The only points that satisfy it are irrational.
  ["x", [], ["x**2 - 2"]],
])("finds nothing for %s", (...texts) => expect(findNegativePoint(claimOf(...texts))).toBeUndefined());

test("an interior point is strictly inside, and a flat set has none", () => {
  const triangle = claimOf("1", ["x - 5", "y", "51/10 - x - y"]);
  const point = interiorPoint(triangle);
  expect(triangle.constraints.map((g) => Q.sign(valueAt(g, point)))).toEqual([1, 1, 1]);
  expect(interiorPoint(claimOf("1", ["x", "-x"]))).toBeUndefined();
});
