import fc from "fast-check";
import { expect, test } from "vitest";
import * as P from "../../src/algebra/polynomial";
import * as Q from "../../src/algebra/rational";
import { substitute, valueAt } from "../../src/algebra/substitution";
import { expandSquares } from "../../src/proving/certificate/squares";
import { solve } from "../../src/solver/polynomial/solve";
import { generateSos } from "../../src/tasks/sos-generator";
import { CLASSICS, claimOf, read, UNHURRIED } from "./claims";

const RUNS = { numRuns: Math.ceil(fc.readConfigureGlobal().numRuns / 4) };
const plain = (f) => ({ f, constraints: [], equalities: [] });
const generated = fc.nat().map((index) => generateSos(5, index));

const QUICK_CLASSICS = ["motzkin", "robinson", "schur-degree-3", "hol-leon-sotelo", "near-miss-motzkin", "nesbitt"];
const claims = fc.oneof(
  generated.map(({ target }) => plain(target)),
  fc.tuple(generated, generated).map(([a, b]) => plain(P.subtract(a.target, b.target))),
  fc
    .constantFrom(...CLASSICS.filter(({ id }) => QUICK_CLASSICS.includes(id)))
    .map(({ polynomial, constraints, equalities }) => claimOf(polynomial, constraints, equalities)),
);

test("the status doesn't change with the variables' names or order", () =>
  fc.assert(
    fc.property(claims, fc.shuffledSubarray(["z", "k2", "alpha", "k10", "A"], { minLength: 5 }), (claim, names) => {
      const { f, constraints, equalities } = claim;
      const images = new Map(
        P.variablesOf([f, ...constraints, ...equalities]).map((name, i) => [name, P.variable(names[i])]),
      );
      const rename = (p) => substitute(p, images);
      const renamed = { f: rename(f), constraints: constraints.map(rename), equalities: equalities.map(rename) };
      expect(solve(renamed, UNHURRIED).kind).toBe(solve(claim, UNHURRIED).kind);
    }),
    RUNS,
  ));

test("the status doesn't change when f is scaled by 10^±12", () =>
  fc.assert(
    fc.property(claims, fc.constantFrom(12, -12), (claim, exponent) => {
      const scaled = { ...claim, f: P.scale(claim.f, Q.power(Q.of(10), exponent)) };
      expect(solve(scaled, UNHURRIED).kind).toBe(solve(claim, UNHURRIED).kind);
    }),
    RUNS,
  ));

const tiny = fc.constantFrom(6, 12, 18, 40).map((digits) => P.constant(Q.power(Q.of(10), -digits)));

/** A false claim may be searched without end, so the clock counts looks at it. */
function statusWithin(looks, f) {
  let ticks = 0;
  return solve(plain(f), { now: () => 1000 * ticks++, seconds: looks }).kind;
}

test("f minus a tiny constant is never proved, where f has a rational zero", () =>
  fc.assert(
    fc.property(
      generated,
      fc.array(fc.integer({ min: -6, max: 6 }), { minLength: 3, maxLength: 3 }),
      tiny,
      ({ hidden, target }, thirds, epsilon) => {
        const zero = new Map(target.variables.map((name, i) => [name, Q.of(thirds[i], 3)]));
        const squares = hidden.map(({ weight, base }) => ({
          weight,
          base: P.subtract(base, P.constant(valueAt(base, zero))),
        }));
        expect(["negative", "unknown"]).toContain(statusWithin(100, P.subtract(expandSquares(squares), epsilon)));
      },
    ),
    RUNS,
  ));

test("f minus a tiny constant is never proved, where f has an irrational zero", () =>
  fc.assert(
    fc.property(fc.constantFrom(2, 3, 5, 7), fc.constantFrom(2, 3), tiny, (n, power, epsilon) => {
      const f = read(`(x**${power} - ${n})**2 + (y - x**2)**2`);
      expect(["negative", "unknown"]).toContain(statusWithin(100, P.subtract(f, epsilon)));
    }),
    { numRuns: Math.ceil(RUNS.numRuns / 3) },
  ));
