import { describe, expect, test } from "vitest";
import { refutesSquares } from "../../src/kernel/witness";
import { checkProof, refutes } from "../../src/proving/certificate/cone-proof";
import { certifies } from "../../src/proving/certificate/squares";
import { solve } from "../../src/solver/polynomial/solve";
import { generateSos } from "../../src/tasks/sos-generator";
import { CLASSICS, claimOf, MOTZKIN, SCHEIDERER, UNHURRIED } from "./claims";

test.each(CLASSICS)("$id is $expect", ({ polynomial, constraints, equalities, expect: truth }) => {
  const claim = claimOf(polynomial, constraints, equalities);
  const solution = solve(claim, UNHURRIED);
  if (truth === "sos") expect(certifies(solution.squares, claim.f)).toBe(true);
  else if (truth === "negative") expect(refutes(solution.point, claim)).toBe(true);
  else expect(checkProof(claim, solution.proof).kind).toBe("accepted");
  if (truth === "nonnegative" && !constraints && !equalities)
    expect(refutesSquares(solution.witness, claim.f)).toBe(true);
});

test("solves generated problems", () => {
  const unsolved = Array.from({ length: 100 }, (_, index) => generateSos(11, index).target).filter(
    (f) => solve({ f, constraints: [], equalities: [] }, UNHURRIED).kind !== "squares",
  );
  expect(unsolved).toEqual([]);
});

test("a sum of squares gets a plain certificate, whatever is assumed", () => {
  expect(solve(claimOf("x**2 - x*y + y**2", ["x"], ["x*y - 1"]), UNHURRIED).kind).toBe("squares");
});

test("assumptions that say nothing do no harm", () => {
  const claim = claimOf("x**3", ["0", "2", "x", "x"], ["0"]);
  expect(checkProof(claim, solve(claim, UNHURRIED).proof).kind).toBe("accepted");
});

test("assumptions that nothing satisfies prove anything", () => {
  const claim = claimOf("z", ["-3"]);
  expect(checkProof(claim, solve(claim, UNHURRIED).proof).kind).toBe("accepted");
});

test("Scheiderer's quartic is proved, and never called not a sum of squares", () => {
  const claim = claimOf(SCHEIDERER);
  expect(solve(claim, UNHURRIED)).toMatchObject({ kind: "proof", witness: undefined });
  expect(solve(claim, { ...UNHURRIED, plainOnly: true })).toMatchObject({ kind: "unknown", reason: "not-found" });
});

test("with plainOnly, Motzkin's polynomial is not a sum of squares", () => {
  expect(solve(claimOf(MOTZKIN), { ...UNHURRIED, plainOnly: true })).toMatchObject({
    kind: "unknown",
    reason: "not-sos",
  });
});

test("a claim that fails only at irrational points is unknown", () => {
  expect(solve(claimOf("x", [], ["x**2 - 2"]), UNHURRIED)).toMatchObject({ kind: "unknown", reason: "not-found" });
});

test("the same claim gets the same answer, and progress is reported", () => {
  const stages = [];
  const first = solve(claimOf(MOTZKIN), { ...UNHURRIED, onProgress: ({ stage }) => stages.push(stage) });
  expect(solve(claimOf(MOTZKIN), UNHURRIED)).toEqual(first);
  expect(stages).toEqual(["squares", "counterexample", "witness", "proof"]);
});

describe("limits", () => {
  test.each([0, 1, 3, 10, 30, 100, 300])(
    "a time limit after %i looks at the clock gives a timeout or a proof",
    (looks) => {
      let ticks = 0;
      const claim = claimOf("a*(a - b)*(a - c) + b*(b - c)*(b - a) + c*(c - a)*(c - b)", ["a", "b", "c"]);
      const solution = solve(claim, { now: () => 1000 * ticks++, seconds: looks });
      if (solution.kind === "proof") expect(checkProof(claim, solution.proof).kind).toBe("accepted");
      else expect(solution.reason).toBe("timeout");
      expect(ticks).toBeLessThan(looks + 30);
    },
  );

  test.each([
    ["x**2000 + y**2000 + z**2000 + w**2000 - x*y*z + 5"],
    ["x**400 + x + 1"],
    ["x**300*y + y**301 + x", ["x", "y"]],
  ])("%s is refused", (...texts) => expect(solve(claimOf(...texts), UNHURRIED)).toMatchObject({ reason: "too-large" }));

  test.each(["(x**900 - y**700*z)**2 + (z**500 - 1)**2", "x**4000 + y**2", "(x + y + z + 1)**16*(x**2 - x + 1)"])(
    "%s is solved, though its full basis is past the limit",
    (text) => expect(solve(claimOf(text), UNHURRIED).kind).toBe("squares"),
  );
});
