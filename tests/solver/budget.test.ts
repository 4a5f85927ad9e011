import { expect, test } from "vitest";
import { withinWork } from "../../src/algebra/work";
import { lowerBound } from "../../src/solver/lower-bound";
import { solve } from "../../src/solver/polynomial/solve";
import { MOTZKIN, read, UNHURRIED } from "./claims";

const plain = (text) => ({ f: read(text), constraints: [], equalities: [] });

test("a budget around the solver stops it or leaves its answer alone", () => {
  const claim = plain(MOTZKIN);
  const answers = [1e2, 1e3, 1e4, 1e5, 1e6, 1e8].map((units) => withinWork(units, () => solve(claim, UNHURRIED)));
  expect(answers[0]).toBeUndefined();
  expect(answers.at(-1).kind).toBe("proof");
  for (const answer of answers.filter(Boolean)) expect(answer).toEqual(answers.at(-1));
});

test.each([solve, lowerBound])("the clock is read throughout a search of high degree", (search) => {
  const claim = plain("(x + 1)**200*(x - 3)**80 + x**2 + 2");
  let looks = 0;
  // A look comes every 50,000 units, so the budget is ample unless some stage ignores the clock.
  expect(withinWork(5e6, () => search(claim, { now: () => 100 * looks++, seconds: 1 })).reason).toBe("timeout");
});
