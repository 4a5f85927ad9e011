import { expect, test } from "vitest";
import { batch, squarely } from "../support/cli";
import { MOTZKIN } from "./claims";

test.each([
  ["2x^4 + 2x^3y - x^2y^2 + 5y^4"],
  ["\\sum_{cyc} a(a-b)(a-c) \\geq 0", "--given", "a, b, c >= 0"],
  ["x + y >= 2", "--given", "x, y >= 0; xy = 1"],
])("verify accepts what solve prints for %s", (polynomial, ...options) => {
  const { status, stdout } = squarely(["solve", polynomial, ...options]);
  expect(status).toBe(0);
  expect(squarely(["verify", polynomial, stdout, ...options]).status).toBe(0);
});

test("a false claim exits 1 with the point, and may start with a minus sign", () => {
  expect(squarely(["solve", "-x^2 + 1"])).toMatchObject({ status: 1, stdout: "x = 2\n" });
});

test.each([[[]], [["sin x"]], [["2x", "--strict"]]])("%j is bad input", (parameters) => {
  expect(squarely(["solve", ...parameters])).toMatchObject({ status: 2, stdout: "" });
});

test("--lower-bound", () => {
  expect(JSON.parse(squarely(["solve", "x^2 - x", "--lower-bound", "--json"]).stdout)).toEqual({
    status: "proved",
    bound: "-1/4",
    shortfall: 0,
    attainedAt: { x: "1/2" },
    certificate: "(2*x - 1)**2/4",
    text: "(2*x - 1)**2/4",
  });
});

test("a time limit gives unknown, not an error", () => {
  const { status, stdout } = squarely([
    "solve",
    "a^3 + b^3 - ab^2",
    "--given",
    "a, b >= 0",
    "--timeout",
    "0.000001",
    "--json",
  ]);
  expect([status, JSON.parse(stdout).reason]).toEqual([1, "timeout"]);
});

test("a batch answers each line in order, in the dialect that it names", () => {
  const answers = batch("solve", [
    { id: 1, polynomial: "rate**2 - 2*rate*x1 + x1**2", strict: true },
    { id: 2, polynomial: "x^2 - 2xy + y^2" },
    { id: 3, polynomial: "x + y - y", constraints: ["x + 1"] },
    { id: 4, polynomial: "b**2 - 4*a*c", equalities: ["a*x**2 + b*x + c"] },
    { id: 5, polynomial: "2x", constraints: ["3x"] },
    { id: 6, polynomial: "x**" },
    { id: 7 },
    { id: 8, polynomial: MOTZKIN },
  ]);
  expect(answers.slice(0, 3)).toMatchObject([
    { id: 1, status: "proved", certificate: "(rate - x1)**2" },
    { id: 2, status: "proved", certificate: "(x - y)**2" },
    { id: 3, status: "negative", point: { x: "-1", y: "0" }, value: "-1" },
  ]);
  expect(answers[3].proof).toEqual({ cone: [{ constraints: [], sos: "(2*a*x + b)**2" }], ideal: ["-4*a"] });
  expect(answers[4].proof).toEqual({ cone: [{ constraints: [0], sos: "2/3" }] });
  expect(answers.slice(5, 7).map(Object.keys)).toEqual([
    ["id", "error"],
    ["id", "error"],
  ]);
  expect(answers[7]).toMatchObject({
    proof: { multiplier: [{ sos: "1 + x**2 + y**2" }] },
    witness: { 1: expect.any(String) },
  });
});
