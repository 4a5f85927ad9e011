import { describe, expect, test } from "vitest";
import * as P from "../../src/algebra/polynomial";
import { balancingExponents } from "../../src/solver/formulation/balance";
import { TruncatedIdeal } from "../../src/solver/formulation/ideal";
import { countMonomials, MonomialIndex, monomialsOfDegree } from "../../src/solver/formulation/monomials";
import { Symmetries } from "../../src/solver/formulation/symmetries";
import { withoutSquareFactor } from "../../src/solver/plain/shortcuts";
import { linkedGroups, rootsOfTerms } from "../../src/solver/plain/sparse";
import { shapesFor } from "../../src/solver/proofs/shapes";
import { signClasses } from "../../src/solver/symmetry/sign-classes";
import { claimOf, read } from "./claims";

test.each([
  [0, 0, 3],
  [1, 0, 4],
  [3, 0, 3],
  [4, 2, 2],
  [3, 1, 5],
])("counts the monomials that it lists: %i variables, degree %i to %i", (n, least, most) => {
  expect(new Set(monomialsOfDegree(n, least, most).map(String)).size).toBe(countMonomials(n, least, most));
});

test("balancing sees the scale of each variable", () => {
  const [x, y] = balancingExponents(read("(1024*x)**4 + (y/32)**4 + (1024*x*y/32)**2 + 1"), ["x", "y"]);
  expect(Math.abs(x - 10) + Math.abs(y + 5)).toBeLessThanOrEqual(2);
});

test("sign classes follow the symmetries that f has", () => {
  const sizes = (text) => signClasses([read(text)], ["x", "y"])(monomialsOfDegree(2, 0, 2)).map(({ length }) => length);
  expect([sizes("x**4 + y**4"), sizes("x**4 + x*y"), sizes("x**3 + y")]).toEqual([[3, 1, 1, 1], [4, 2], [6]]);
});

test("term sparsity separates squares that share no monomial", () => {
  const f = read("(x**2 - y)**2 + (x*z + 1)**2");
  expect(linkedGroups(rootsOfTerms(f), f).map((group) => group.map(String))).toEqual([
    ["2,0,0", "0,1,0"],
    ["1,0,1", "0,0,0"],
  ]);
});

test("a square factor is taken out, whichever variables it has", () => {
  expect(withoutSquareFactor(read("-3*(x - y)**3*(y + 2)**4*(x**2 + 1)"))).toEqual({
    root: read("(x - y)*(y + 2)**2"),
    rest: read("-3*(x - y)*(x**2 + 1)"),
  });
  expect(withoutSquareFactor(read("x**2 + y**2"))).toBeUndefined();
});

describe("the truncated ideal", () => {
  const equalities = [read("x**2/2 + y**2/2 - 1/2"), read("3*x*y - 1")];
  const ideal = new TruncatedIdeal(new MonomialIndex(["x", "y"]), equalities, () => monomialsOfDegree(2, 0, 2));

  test("leaves one monomial for each of the four common zeros", () => {
    expect(ideal.independent(monomialsOfDegree(2, 0, 4))).toHaveLength(4);
  });

  test("writes a member in terms of the equalities", () => {
    const member = read("(x - 7/5)*(x**2 + y**2 - 1) + y**2*(3*x*y - 1)/4");
    expect(P.sum(ideal.factorsOf(member).map((factor, k) => P.multiply(factor, equalities[k])))).toEqual(member);
  });
});

test("shapes rise in degree, and none lets the multiplier vanish unless that is allowed", () => {
  const claim = claimOf("x + y", ["x", "y", "1 - x*y"]);
  const shapes = [
    ...shapesFor({ claim, symmetries: new Symmetries(claim), rays: [] }, { isHomogeneous: false, mayVanish: false }),
  ];
  const degrees = shapes.map(({ degree }) => degree);
  expect(degrees).toEqual(degrees.toSorted((a, b) => a - b));
  expect(shapes[0]).toMatchObject({ degree: 1, unknown: [] });
  expect(shapes.filter(({ known }) => known.length === 0)).toEqual([]);
});
