import { describe, expect, test } from "vitest";
import { check } from "../../src/explain/check";
import { explain } from "../../src/explain/explanation";
import { EXAMPLES } from "../../src/ui/check/examples";
import { FLAWED, TEXTBOOK } from "./textbook";
import { WRITTEN_PROOFS } from "./written-proofs";

test.each(WRITTEN_PROOFS)("accepts $certificate", (submission) => {
  expect(check(submission).kind).toBe("accepted");
});

test.each([
  ["an unstated constraint", "a(b - c)^2", "a(b - c)^2", "b ≥ 0", "odd-power"],
  ["a constraint with the wrong sign", "-a b^2", "-a b^2", "a ≥ 0", "negative-weight"],
  ["a factor that follows from nothing", "(a - b)c^2", "(a - b)c^2", "a, b ≥ 0", "odd-power"],
  ["a denominator of unknown sign", "x", "x^2/x", "", "multiplier"],
  ["a negative denominator", "-1", "x^2/(-x^2)", "", "negative-weight"],
  ["a zero denominator", "-1", "0/(x - x)^2", "", "not-polynomial"],
  ["a zero multiplier", "-1", "0 f = 0", "", "multiplier"],
  ["a multiplier that vanishes on an equality", "-1", "x^2 f = 0", "x = 0", "multiplier"],
  ["a multiplier that vanishes on the whole set", "-1", "(x - y) f = (y - x)", "x ≥ y, x ≤ y", "multiplier"],
  ["a multiplier that vanishes at a stray point", "x - 1", "(x^3 - x^2)/x^2", "x^3 - x^2 ≥ 0", "multiplier"],
])("rejects %s", (_, polynomial, certificate, given, reason) => {
  const { verdict, fault } = explain({ polynomial, certificate, given });
  expect([verdict, fault.reason]).toEqual(["structural", reason]);
});

test("strict syntax takes no assumptions and no denominators", () => {
  expect(check({ polynomial: "x", certificate: "x", given: "x >= 0", strict: true }).kind).toBe("structural");
  expect(check({ polynomial: "1", certificate: "x**2/x**2", strict: true }).kind).toBe("structural");
});

describe("derivations", () => {
  const polynomial = "x^2 + 2x + 2";

  test("the first wrong link is named, even when the squares are right", () => {
    const certificate = "f = x(x + 2) + 2 = x^2 + x + 2 = x^2 + 2 = (x + 1)^2 + 1";
    const { verdict, steps, identity } = explain({ polynomial, certificate });
    expect([verdict, identity]).toEqual(["identity", undefined]);
    const wrong = steps.find(({ mark }) => mark !== "holds");
    expect(certificate.slice(wrong.span.start, wrong.span.end)).toBe("x^2 + x + 2");
    expect(wrong.difference.residual.text).toBe("x");
  });

  test("a pasted identity must be about the polynomial in the other box", () => {
    expect(check({ polynomial, certificate: "x^2 + 2x + 1 = (x + 1)^2" }).kind).toBe("identity");
  });

  test("a wrong proof under a multiplier is compared with M·f", () => {
    const { difference, multiplier } = explain({ polynomial, certificate: "(x^2 (x + 1)^2 + 2x^2)/x^2" });
    expect([multiplier, difference.residual.text]).toEqual(["x^{2}", "-x**2"]);
  });
});

test("an identity failure lists each monomial, its sources, and a point", () => {
  const { difference } = explain({ polynomial: "3x^2 + y^2", certificate: "(x + y)^2 + x^2" });
  expect(
    difference.rows.map(({ monomial, left, right, sources }) => [
      monomial.text,
      left.text,
      right.text,
      sources.map(({ index }) => index),
    ]),
  ).toEqual([
    ["x**2", "3", "2", [0, 1]],
    ["x*y", "0", "2", [0]],
  ]);
  const { at, left, right } = difference.point;
  expect([at, left, right].map(({ text }) => text)).toEqual(["x = 1, y = 0", "3", "2"]);
});

test("under an equality, a difference is reduced, and its point is on the set", () => {
  const { difference } = explain({
    polynomial: "a^2 + b^2 ≥ 1/2",
    certificate: "(a - b)^2/2 + 1/6",
    given: "a + b = 1",
  });
  expect([difference.reduced.text, difference.point.at.text]).toEqual(["-1/6", "a = 1, b = 0"]);
});

test.each(["(x - y)^2 +", "(x - y)^2 + 2(y", "(x - y)^2\n3y^", "(x - y)^2 + 2xy"])(
  "the remainder follows %j",
  (certificate) => {
    expect(explain({ polynomial: "x^2 - 2xy + 3y^2", certificate }).remainder.text).toBe("2*y**2");
  },
);

test.each(EXAMPLES)("the example “$title” is what its group says", ({ group, draft }) => {
  const isRight = group !== "Wrong" && draft.certificate !== "";
  expect(check(draft).kind === "accepted").toBe(isRight);
});

describe("written proofs", () => {
  test.each(TEXTBOOK)("$polynomial, by $certificate", (submission) => {
    expect(check(submission).kind).toBe("accepted");
  });

  test.each(FLAWED)("$polynomial is not shown by $certificate", ({ rest: [verdict, missing], ...submission }) => {
    const { kind, steps } = check(submission);
    expect(kind).toBe(verdict);
    if (missing) expect(steps.map(({ status }) => status.missing?.kind)).toContain(missing);
  });
});

test("the search for the sign of a nested atom ends, whatever is learnt on the way", () => {
  const submission = {
    polynomial: "sqrt(max(c, t))",
    given: "a, b, c >= 0",
    certificate: "(ab)^2 f(a, b, c, d) = e^2",
  };
  expect(check(submission).kind).toBe("unjustified");
});
