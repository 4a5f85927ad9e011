import { expect, test } from "vitest";
import { dot } from "../../src/algebra/lattice";
import * as P from "../../src/algebra/polynomial";
import { substitute } from "../../src/algebra/substitution";
import { checkProof, expandCone } from "../../src/proving/certificate/cone-proof";
import { sizeOf } from "../../src/solver/formulation/formulate";
import { monomialsOfDegree } from "../../src/solver/formulation/monomials";
import { vanishingParts } from "../../src/solver/formulation/rays";
import { Symmetries } from "../../src/solver/formulation/symmetries";
import { tightRays } from "../../src/solver/points/tight-rays";
import { solve } from "../../src/solver/polynomial/solve";
import { claimOf, UNHURRIED } from "./claims";

const ABC = ["a", "b", "c"];
const SCHUR = "a*(a - b)*(a - c) + b*(b - c)*(b - a) + c*(c - a)*(c - b)";

test.each([
  [6, SCHUR, ABC],
  [3, "a**2*b + b**2*c + c**2*a", ABC],
  [2, SCHUR, ["a", "b"]],
  [1, SCHUR, ["a - b", "b - c"]],
  [2, "a*b", ["a", "a", "b", "b"], ["a - b"]],
  [1, "a*b", ["a", "a", "b"]],
  [1, "a - b"],
  [8, "a*b + b*c + c*d + d*a"],
  [48, "a*x + b*y + c*z"],
  [120, "a + b + c + d + e + f + g"],
])("finds %i symmetries of %s", (order, ...texts) => {
  expect(new Symmetries(claimOf(...texts)).group).toHaveLength(order);
});

test.each([
  ["a + b + c", 3, [1, 3, 3]],
  ["a**2*b + b**2*c + c**2*a", 3, [4, 6]],
  ["a + b + c + d", 4, [2, 3, 5, 6]],
])("the group of %s cuts the forms of degree %i to one slice for each representation", (f, degree, sizes) => {
  const symmetries = new Symmetries(claimOf(f));
  const spans = symmetries.spans([], monomialsOfDegree(symmetries.variables.length, degree, degree));
  expect(spans.map(sizeOf).sort()).toEqual(sizes);
});

test.each([
  [SCHUR, ABC],
  ["4*(a + b + c)**3 - 27*(a**2*b + b**2*c + c**2*a + a*b*c)", ABC],
  ["a**4 + b**4 + c**4 + d**4 - 4*a*b*c*d"],
  ["(a**2 + b**2 + c**2)**2 - 3*(a**3*b + b**3*c + c**3*a)"],
  ["a**2 + b**2 + c**2 + a*b*c - 4", ABC, ["a + b + c - 3"]],
  ["a**4*b**2 + b**4*c**2 + c**4*a**2 - 3*a**2*b**2*c**2"],
  ["(a + b + c + d + e)**2*(a**2 + b**2 + c**2 + d**2 + e**2 - a*b - b*c - c*d - d*e - e*a)"],
])("the orbits of a proof of %s add up to it", (...texts) => {
  const claim = claimOf(...texts);
  const { squares, proof = { cone: [{ constraints: [], squares }] }, orbits } = solve(claim, UNHURRIED);
  expect(checkProof(claim, proof).kind).toBe("accepted");
  const renamed = (p, renaming) => substitute(p, new Map([...renaming].map(([from, to]) => [from, P.variable(to)])));
  for (const side of proof.multiplier ? ["cone", "multiplier"] : ["cone"]) {
    const sum = P.sum(orbits.group.map((g) => renamed(expandCone(orbits[side], claim.constraints), g)));
    expect(sum).toEqual(expandCone(proof[side], claim.constraints));
  }
});

test("symmetry brings a basis of up to 500 monomials within the limit for one matrix", () => {
  const spans = (f, degree) => new Symmetries(claimOf(f)).spans([], monomialsOfDegree(4, 0, degree));
  expect(spans("a + 2*b + 3*c + 4*d", 8)).toBeUndefined();
  expect(Math.max(...spans("a + b + c + d", 8).map(sizeOf))).toBeLessThan(100);
  expect(spans("a + b + c + d", 9)).toBeUndefined();
});

test("a base vanishes at f's zeros, as far as the constraints beside it don't", () => {
  const rays = tightRays(claimOf(SCHUR, ABC));
  const basis = monomialsOfDegree(3, 1, 1);
  const rowsBeside = (constraints) => vanishingParts([{ basis }], rays, constraints)[0].rows;
  expect(rowsBeside([])).toEqual([]);
  // Beside a·b·c, only the zero at a = b = c is left.
  expect(rowsBeside([0, 1, 2]).map((row) => dot(row, [1, 1, 1]))).toEqual([0, 0]);
});

test("a value that floats can't tell from 0 is no zero", () => {
  expect(tightRays(claimOf("10**20*(x - 1)**2 + 1", ["x"]))).toEqual([]);
});
