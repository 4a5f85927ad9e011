import { expect, test } from "vitest";
import * as Q from "../../src/algebra/rational";
import { checkProof, refutes } from "../../src/proving/certificate/cone-proof";
import { readStrict } from "../../src/syntax/strict/read";

const p = (text) => readStrict(text).value;
const claim = (f, constraints = [], equalities = []) => ({
  f: p(f),
  constraints: constraints.map(p),
  equalities: equalities.map(p),
});
const part = (constraints, ...bases) => ({
  constraints,
  squares: bases.map((base) => ({ weight: Q.ONE, base: p(base) })),
});
const point = (coordinates) => new Map(Object.entries(coordinates).map(([name, value]) => [name, Q.of(value)]));

test("accepts constraints, equalities and multipliers", () => {
  expect(checkProof(claim("x*y", ["x", "y"]), { cone: [part([0, 1], "1")] }).kind).toBe("accepted");
  expect(checkProof(claim("x", [], ["x - y**2"]), { cone: [part([], "y")], ideal: [p("1")] }).kind).toBe("accepted");
  expect(checkProof(claim("y**2"), { multiplier: [part([], "x")], cone: [part([], "x*y")] }).kind).toBe("accepted");
  const overX = { multiplier: [part([0], "1")], cone: [part([], "x")] };
  expect(checkProof(claim("x", ["x"]), { ...overX, interior: point({ x: 1 }) }).kind).toBe("accepted");
  expect(checkProof(claim("x", ["x"]), overX).kind).toBe("multiplier-may-vanish");
});

// Each identity below holds, and each claim is false.
test.each([
  ["a zero multiplier", claim("-1"), { multiplier: [part([], "0")], cone: [] }, "multiplier-zero"],
  ["an empty multiplier", claim("-1"), { multiplier: [], cone: [] }, "multiplier-zero"],
  [
    "a multiplier that cancels",
    claim("-1", ["x", "-x"]),
    { multiplier: [part([0], "1"), part([1], "1")], cone: [] },
    "multiplier-zero",
  ],
  [
    "a multiplier that vanishes on an equality",
    claim("-1", [], ["x"]),
    { multiplier: [part([], "x")], cone: [], ideal: [p("-x")] },
    "multiplier-may-vanish",
  ],
  [
    "a multiplier that vanishes on a flat polyhedron",
    claim("-1", ["x", "-x"]),
    { multiplier: [part([0], "1")], cone: [part([1], "1")], interior: point({ x: 0 }) },
    "multiplier-may-vanish",
  ],
  [
    "a multiplier that vanishes at an isolated point of the set",
    claim("x - 1", ["x**2*(x - 1)"]),
    { multiplier: [part([], "x")], cone: [part([0], "1")], interior: point({ x: 2 }) },
    "multiplier-may-vanish",
  ],
  [
    "a zero square posing as a constant summand",
    claim("-1", ["-x**2"]),
    { multiplier: [part([], "0", "x")], cone: [part([0], "1")] },
    "multiplier-may-vanish",
  ],
  ["an unstated constraint", claim("x"), { cone: [part([0], "1")] }, "malformed"],
  ["an unstated equality", claim("x"), { cone: [], ideal: [p("1")] }, "malformed"],
  [
    "a negative weight",
    claim("-x**2"),
    { cone: [{ constraints: [], squares: [{ weight: Q.MINUS_ONE, base: p("x") }] }] },
    "malformed",
  ],
  [
    "a negative multiplier",
    claim("-x**2"),
    { multiplier: [{ constraints: [], squares: [{ weight: Q.MINUS_ONE, base: p("1") }] }], cone: [part([], "x")] },
    "malformed",
  ],
])("rejects %s", (_, falseClaim, proof, kind) => {
  expect(checkProof(falseClaim, proof).kind).toBe(kind);
});

test("reports what is left of a wrong identity", () => {
  expect(checkProof(claim("x**2 + 1"), { cone: [part([], "x")] })).toEqual({ kind: "identity", residual: p("1") });
});

test("a counterexample must satisfy the assumptions", () => {
  expect(refutes(point({ x: 1 }), claim("-x", ["x"], ["x**2 - 1"]))).toBe(true);
  expect(refutes(point({ x: -1 }), claim("x", ["x"]))).toBe(false);
  expect(refutes(point({ x: 2 }), claim("-x", [], ["x**2 - 1"]))).toBe(false);
  expect(refutes(point({ x: 0 }), claim("-x"))).toBe(false);
});
