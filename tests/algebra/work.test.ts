import { expect, test } from "vitest";
import { divide } from "../../src/algebra/division";
import { factor } from "../../src/algebra/factor/factor";
import { gcd } from "../../src/algebra/modular/gcd";
import * as P from "../../src/algebra/polynomial";
import * as Q from "../../src/algebra/rational";
import { substitute } from "../../src/algebra/substitution";
import { spend, unmetered, withinWork } from "../../src/algebra/work";
import { read } from "./examples";

const fits = (units, run) => withinWork(units, () => [run()]) !== undefined;

function costOf(run) {
  let [low, high] = [0, 2 ** 20];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (fits(middle, run)) high = middle;
    else low = middle + 1;
  }
  return low;
}

test("an inner budget draws on the outer one, and work that was refused costs nothing", () => {
  const run = () => [fits(10, () => spend(6)), fits(10, () => spend(11)), unmetered(() => fits(99, () => spend(99)))];
  expect(withinWork(6, run)).toEqual([true, false, true]);
  expect(withinWork(5, run)).toBeUndefined();
});

const [f, g] = [read("(x + 2*y - z + 1)**3 + 5"), read("(x*y - z/3)**2 + x")];
const both = P.multiply(f, g);

test.each(
  Object.entries({
    product: () => P.multiply(f, g),
    sum: () => P.add(f, g),
    division: () => divide(both, g),
    substitution: () => substitute(f, new Map([["x", g]])),
    gcd: () => gcd(both, P.multiply(g, g)),
    factoring: () => factor(both),
  }),
)("%s costs the same each time, whatever ran before", (_, run) => {
  const cost = costOf(run);
  spend(2 ** 60);
  expect([fits(cost - 1, run), fits(cost, run), cost > 10]).toEqual([false, true, true]);
});

test("work that would take hours is stopped, whether the terms are many or the numbers long", () => {
  expect(fits(1e6, () => P.power(read("x + y + z + 1"), 5000))).toBe(false);
  expect(fits(1e6, () => Q.power(Q.of(3), 1e9))).toBe(false);
  const sparse = read("x**900 + x + 1");
  expect(fits(1e6, () => factor(P.power(P.subtract(P.power(sparse, 9), P.ONE), 2)))).toBe(false);
});
