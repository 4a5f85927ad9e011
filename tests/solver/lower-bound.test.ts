import { expect, test } from "vitest";
import * as P from "../../src/algebra/polynomial";
import * as Q from "../../src/algebra/rational";
import { valueAt } from "../../src/algebra/substitution";
import { checkProof } from "../../src/proving/certificate/cone-proof";
import { lowerBound } from "../../src/solver/lower-bound";
import { claimOf, MOTZKIN, UNHURRIED } from "./claims";

function checkedBound(...texts) {
  const claim = claimOf(...texts);
  const result = lowerBound(claim, UNHURRIED);
  const shifted = { ...claim, f: P.subtract(claim.f, P.constant(result.bound)) };
  expect(checkProof(shifted, result.proof).kind).toBe("accepted");
  if (result.attainedAt) expect(valueAt(claim.f, result.attainedAt)).toEqual(result.bound);
  return result;
}

test.each([
  ["-6", true, "x**4 - 4*x**3 - 2*x**2 + 12*x + 3"],
  ["26/3", true, "x**2 + x*y + y**2 + x + 9"],
  ["7", true, "7"],
  ["-1/36", false, "x**4 - x**2/3"],
  ["0", false, "x**2 + (x*y - 1)**2"],
  // The minimum is 0, but sums of squares reach only this far.
  ["-729/4096", false, "x**4 + x**2 + z**6 - 3*x**2*z**2"],
  ["0", true, MOTZKIN],
  ["-1/27", true, "-a*b*c", ["a", "b", "c"], ["a + b + c - 1"]],
  ["-1/4000000000000", true, "(x**2 + x)/10**12"],
])("the bound is exactly %s (attained: %s) for %s", (expected, isAttained, ...texts) => {
  const { bound, attainedAt } = checkedBound(...texts);
  expect([Q.toText(bound), attainedAt !== undefined]).toEqual([expected, isAttained]);
});

test.each([
  [-0.75 * 0.25 ** (1 / 3), "x**4 + x"],
  [17 - 2250000 * 0.75 ** (1 / 3), "1000000*x**4 - 3000000*x + 17"],
  [-1.0316284534898774, "4*x**2 - 21*x**4/10 + x**6/3 + x*y - 4*y**2 + 4*y**4"],
  [-Math.SQRT2, "x + y", [], ["x**2 + y**2 - 1"]],
])("the bound is within 1e-6 of %d for %s", (least, ...texts) => {
  const gap = least - Q.toNumber(checkedBound(...texts).bound);
  expect(gap).toBeGreaterThan(0);
  expect(gap).toBeLessThan(1e-6);
});

test.each([["x**3"], ["x*y", ["x"]]])("%s has no bound", (...texts) => {
  expect(lowerBound(claimOf(...texts), UNHURRIED)).toMatchObject({ kind: "unknown", reason: "not-found" });
});
