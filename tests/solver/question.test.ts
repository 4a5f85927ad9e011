import { expect, test } from "vitest";
import { solveQuestion } from "../../src/engine/jobs/solver";

const ask = (polynomial: string, given?: string) => solveQuestion({ polynomial, given }, 60);

test("a run of letters is a product unless stars or the dialect say otherwise, and names keep their spelling", () => {
  expect(ask("x^2 + xy + y^2")).toMatchObject({ answer: { status: "proved" } });
  expect(ask("x_1**2 + alpha**2")).toMatchObject({ answer: { certificate: expect.stringContaining("x_1**2") } });
  expect(ask("rate**2 + 2*eps**2")).toMatchObject({ answer: { status: "proved" } });
  expect(ask("xy^2").answer.status).toBe("negative");
  expect(solveQuestion({ polynomial: "xy^2", dialect: "strict" }, 60).answer.status).toBe("proved");
});

test("an equation is refused, but a label is not", () => {
  expect(ask("a^2 + b^2 = 2ab")).toEqual({ error: expect.stringContaining("equation") });
  expect(ask("f(a, b) = a^2 + b^2")).toMatchObject({ answer: { status: "proved" } });
});

test("a counterexample meets strict assumptions as written", () => {
  expect(ask("x - 1", "x^2(x - 1) >= 0")).toMatchObject({ answer: { status: "negative", point: { x: "0" } } });
  expect(ask("x - 1", "x^2(x - 1) > 0")).toMatchObject({ answer: { status: "proved" } });
  const positive = expect.stringMatching(/^[1-9]/);
  expect(ask("ab - 1", "a, b > 0")).toMatchObject({
    answer: { status: "negative", point: { a: positive, b: positive } },
  });
});
