import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import * as P from "../../src/algebra/polynomial";
import * as Q from "../../src/algebra/rational";
import { abs, inverse, isAtom, max, root } from "../../src/kernel/atoms";
import { Proved, Refuted } from "../../src/kernel/claim";
import { ANY, EQ, GE, GT, NE } from "../../src/kernel/signs";
import { Theorem } from "../../src/kernel/theorem";
import { holds, orNone } from "../support/exact";
import { tally, trials } from "../support/trials";

const [x, y] = ["x", "y"].map(P.variable);
const number = (n, d) => P.constant(Q.of(n, d));
const VALUES = [0, 0, 0, 1, 1, -1, -1, 2, 4, -8, 9].map((n) => Q.of(n)).concat(Q.of(1, 4));

function expression(random, depth = 2) {
  const inner = () => expression(random, depth - 1);
  if (depth === 0) return random.pick([x, y, x, y, number(1), number(-1), number(2), number(0), number(4)]);
  return random.pick([
    inner,
    inner,
    inner,
    () => P.add(inner(), inner()),
    () => P.subtract(inner(), inner()),
    () => P.multiply(inner(), inner()),
    () => inverse(inner()),
    () => root(inner(), random.pick([2, 2, 3])),
    () => abs(inner()),
    () => max([inner(), inner(), inner()]),
  ])();
}

/** Each applies one rule to what has been derived, with premises made to fit where the rule demands it. */
function rules(random, known) {
  const [any, p] = [() => random.pick(known), () => expression(random)];
  const fact = (polynomial = p()) => ({ polynomial, signs: random.integer(1, 6) });
  const hypothesisOf = ({ hypotheses }) => (hypotheses.size > 0 ? random.pick([...hypotheses.values()]) : fact());
  const about = (polynomial) =>
    random.pick([...known.filter((each) => P.equals(each.polynomial, polynomial)), Theorem.assume(fact(polynomial))]);
  const [a, f] = [any(), p()];
  return {
    assume: () => Theorem.assume(fact()),
    value: () => Theorem.value(f),
    square: () => Theorem.square(f),
    sum: () => Theorem.sum([a, any()]),
    product: () => Theorem.product(a, any()),
    both: () => Theorem.both(a, about(a.polynomial)),
    cancel: () => Theorem.cancel(about(P.multiply(a.polynomial, f)), a, f),
    cases: () => Theorem.cases(hypothesisOf(a), a, about(a.polynomial)),
    discharge: () => {
      const hypothesis = hypothesisOf(a);
      const proof = about(hypothesis.polynomial);
      return proof.shows(hypothesis) ? Theorem.discharge(a, hypothesis, proof) : undefined;
    },
    instance: () =>
      Theorem.instance(
        a,
        new Map([
          ["x", f],
          ["y", random.pick([x, y])],
        ]),
      ),
    rewrite: () =>
      Theorem.rewrite(a.polynomial, new Map([["x", Theorem.assume({ polynomial: P.subtract(x, f), signs: EQ })]])),
    normalForm: () => Theorem.normalForm(P.multiply(a.polynomial, f)).equation,
    definition: () => random.pick([undefined, ...f.variables.filter(isAtom).flatMap(Theorem.definition)]),
    continuity: () => {
      const nonzero = expression(random, 1);
      const divided = Theorem.cancel(
        about(P.multiply(nonzero, f)),
        Theorem.assume({ polynomial: nonzero, signs: NE }),
        f,
      );
      const theorem = random.pick([a, divided]);
      const witness = new Map(["x", "y"].map((name) => [name, random.pick(VALUES)]));
      return Theorem.continuity(theorem, theorem === a ? hypothesisOf(a).polynomial : nonzero, witness);
    },
  };
}

test("every theorem of a random derivation holds wherever its hypotheses do", { timeout: 0 }, () => {
  const counts = { derivations: 0, theorems: 0, evaluations: 0 };
  const used = new Set();
  for (const random of trials("kernel", 2000)) {
    const known = [Theorem.value(P.ONE)];
    const points = Array.from({ length: 4 }, () => ({ x: random.pick(VALUES), y: random.pick(VALUES) }));
    counts.derivations++;
    for (let step = 0; step < 8; step++) {
      const [rule, apply] = random.pick(Object.entries(rules(random, known)));
      const theorem = apply();
      if (theorem === undefined || theorem.polynomial.terms.length > 12) continue;
      known.push(theorem);
      counts.theorems++;
      for (const point of theorem.signs === ANY ? [] : points) {
        const applies = orNone(() => [...theorem.hypotheses.values()].every((each) => holds(each, point)));
        const isTrue = applies ? orNone(() => holds(theorem, point)) : undefined;
        if (isTrue === false) expect.fail(`${rule} fails in derivation ${counts.derivations}`);
        if (isTrue) used.add(rule);
        if (isTrue) counts.evaluations++;
      }
    }
  }
  tally("kernel", counts);
  expect(used.size).toBe(14);
});

test("a rule refuses premises that do not fit", () => {
  const [first, second] = [x, y].map((polynomial) => Theorem.assume({ polynomial, signs: GE }));
  expect(() => Theorem.both(first, second)).toThrow("both");
  expect(() => Theorem.cancel(first, second, x)).toThrow("cancel");
  expect(() => Theorem.cases(first, first, second)).toThrow("cases");
  expect(() => Theorem.discharge(first, { polynomial: x, signs: GT }, first)).toThrow("discharge");
  expect(() => Theorem.rewrite(x, new Map([["x", first]]))).toThrow("rewrite");
  expect(() => Theorem.instance(first, new Map([[abs(x).variables[0], y]]))).toThrow("instance");
});

test("a claim is proved only under its own hypotheses, and refuted only where they hold", () => {
  const [weak, strict] = [GE, GT].map((signs) => ({ polynomial: x, signs }));
  expect(Proved.of({ hypotheses: [weak], goals: [weak] }, [Theorem.assume(weak)])).toBeDefined();
  expect(Proved.of({ hypotheses: [], goals: [weak] }, [Theorem.assume(weak)])).toBeUndefined();
  expect(Proved.of({ hypotheses: [weak], goals: [strict] }, [Theorem.assume(weak)])).toBeUndefined();
  expect(Proved.of({ hypotheses: [weak], goals: [weak, strict] }, [Theorem.assume(weak)])).toBeUndefined();
  const [goals, origin] = [[{ polynomial: number(-1), signs: GE }], new Map([["x", Q.ZERO]])];
  expect(Refuted.of({ hypotheses: [weak], goals }, origin)).toBeDefined();
  expect(Refuted.of({ hypotheses: [strict], goals }, origin)).toBeUndefined();
});

test("the kernel can be read in one sitting", () => {
  const source = readdirSync("src/kernel").map((file) => readFileSync(`src/kernel/${file}`, "utf8"));
  expect(source.join("").split("\n").length).toBeLessThan(800);
});
