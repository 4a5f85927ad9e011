import { expect, test } from "vitest";
import { solveQuestion } from "../../src/engine/jobs/solver";
import { assist } from "../../src/explain/assist/assist";
import { check } from "../../src/explain/check";
import { readClaim } from "../../src/proving/claim";
import { solveClaim } from "../../src/solver/claims";
import { PUBLISHED } from "./published";

/** A clock that stands still, so that a busy machine finds the same. */
const OPTIONS = { now: () => 0, seconds: 5 };

const solved = (polynomial, given, options = {}) =>
  solveClaim(readClaim({ polynomial, given }).value, { ...OPTIONS, ...options });

test.each([
  ...PUBLISHED,
  ["a strict assumption", "x >= 0", "xy >= 0; y > 0"],
  ["a single point", "y >= 0", "x^2+y^2 <= 0"],
  ["a multiplier that must vanish", "y >= x", "y^3 >= x^3"],
  ["a factor that is not 0", "p >= q", "r+s > 0; p(r+s)^2 = q(r+s)^2"],
  ["Heron", "b+c >= a", "a,b,c > 0; (a^2+b^2+c^2)^2 > 2(a^4+b^4+c^4)"],
  ["a tiny gap", "x^2+y^2 >= 1", "x(y-1) = 0; y(y-1) = 0; x^2+y^2 >= 1/10^10"],
  ["a needless assumption", "a^3+b^3+c^3+3abc >= ab(a+b)+bc(b+c)+ca(c+a)", "a,b,c >= 0; ab+bc+ca+abc = 4"],
  ["the same, with roots", "sum_cyc a/sqrt(a^2+8bc) >= 1", "a,b,c > 0; ab+bc+ca+abc = 4"],
  ["a variable called f", "f/g + g/f >= 2", "f, g > 0"],
  ["a strict goal", "a/(a+b) + b/(b+c) + c/(c+a) > 1", "a, b, c > 0"],
  ["two goals", "-1/2 <= x/(1+x^2) <= 1/2", ""],
  ["ordered roots", "a + b >= 2(ab)^(1/2) + (a-b)^2/(4a)", "a >= b > 0"],
])("%s: %s is proved", { timeout: 120_000 }, (_, polynomial, given) => {
  const { text } = solved(polynomial, given);
  expect(check({ polynomial, given, certificate: text ?? "" }).kind).toBe("accepted");
});

test.each([
  ["a/(b+c) + b/(c+a) + c/(a+b) >= 8/5", "a, b, c > 0"],
  ["sqrt(a) + sqrt(b) <= sqrt(a + b)", "a, b > 0"],
  ["|x + y| >= |x| + |y|", ""],
  ["sqrt((x - 12.3)^2 + 1) >= 1.0001", ""],
  ["|x - 100.5| + |y + 7.25| >= 1/100", ""],
  ["sqrt(a) + 2sqrt(b) + 3sqrt(c) <= 3.7416", "a + b + c = 1"],
])("%s is refuted", (polynomial, given) => {
  expect(solved(polynomial, given).kind).toBe("negative");
});

test("a strict claim that fails only at irrational points is unknown", () => {
  expect(solved("(x^2 - 2)^2 > 0", "").kind).toBe("unknown");
});

test("a symmetric proof is written with Σ, and each proof on the way is reported", () => {
  const seen = [];
  const { text } = solved("a/(b+c) + b/(c+a) + c/(a+b) >= 3/2", "a, b, c > 0", { onProof: (each) => seen.push(each) });
  expect(text).toContain("sum_cyc");
  expect(seen.at(-1)).toBe(text);
});

test("the indirect lane proves by itself", () => {
  expect(solved("a/b + b/c + c/a >= 3", "a, b, c > 0", { lane: "indirect" }).text).toMatch(/^(WLOG|Suppose)/);
});

const ask = (question) => solveQuestion(question, 120).answer;

test.each([
  ["a(a-b)(a-c) + b(b-c)(b-a) + c(c-a)(c-b)", "a, b, c >= 0", "0"],
  ["x + 4/x", "x > 0", "4"],
  ["x", "xy >= 0; y > 0", "0"],
  ["|x - 1| + |x + 2|", "", "3"],
])("the minimum of %s is found", (polynomial, given, bound) => {
  expect(ask({ polynomial, given, lowerBound: true })).toMatchObject({ bound, attainedAt: {} });
});

test.each([
  ["x^2", "x > 0", "0"],
  ["x + y", "x > 1; y >= 0", "1"],
  ["x + 1/x", "x > 1", "2"],
])("the bound of %s is not reached where %s", (polynomial, given, bound) => {
  expect(ask({ polynomial, given, lowerBound: true })).toMatchObject({ bound, attainedAt: undefined });
  const { sentence } = assist("bound", { polynomial, given, certificate: "" }, OPTIONS);
  expect(JSON.stringify(sentence)).not.toContain("reached");
});

test.each([
  ["a/(b+c) + b/(c+a) + c/(a+b) >= k", "a, b, c > 0", "3/2", true],
  ["(a+b+c)^2 <= k(a^2+b^2+c^2)", "", "3", false],
  ["a^2 + b^2 >= k ab", "", "2", true],
  ["a^2 + b^2 + c^2 >= k(ab + bc + ca)", "", "1", true],
  ["x^2 + kx + 1 >= 0", "", "-2", false],
])("the best k in %s is found", (polynomial, given, value, isLargest) => {
  expect(ask({ polynomial, given, best: "k" })).toMatchObject({ constant: { value, isLargest }, shortfall: 0 });
});

test.each([
  ["x^2 + 1 > kx", 2],
  ["x + 2/x >= k", Math.sqrt(8)],
  ["x/10^6 + 2/(10^6 x) >= k", Math.sqrt(8) / 1e6],
])("a best k that no fraction reaches is approached in %s", (polynomial, best) => {
  const [numerator, denominator] = ask({ polynomial, given: "x > 0", best: "k" }).constant.value.split("/");
  expect(numerator / denominator / best).toBeCloseTo(1, 4);
});

test.each([{}, { lowerBound: true }])("contradictory assumptions are named, with %o", (mode) => {
  expect(ask({ polynomial: "x", given: "x > 1; x < 0", ...mode })).toMatchObject({ reason: "contradictory" });
});

test.each([
  ["x^2 + |x| >= x", "x^2", "f = x^2 + "],
  ["sqrt(x^2 + 1) + y^2 >= 1", "y^2", "f - (y^2) >= 0"],
])("a proof of %s in several steps keeps what was written", (polynomial, certificate, kept) => {
  const { kind, rewrite } = assist("finish", { polynomial, certificate }, OPTIONS);
  expect(kind).toBe("proved");
  expect(rewrite.certificate).toContain(kept);
});

test("a proof that starts over is only offered", () => {
  const submission = { polynomial: "x^2 + y^2 >= 2xy", certificate: "We have x^2 >= 0." };
  expect(assist("finish", submission, OPTIONS).kind).toBe("other-proof");
});

test.each([
  ["x^4+y^4+z^4-4xyz+x+y+z+3", ""],
  ["a/(b+c) + b/(c+a) + c/(a+b) >= 3/2", "a, b, c > 0"],
  ["y >= x", "y^3 >= x^3"],
])("hints for %s follow one proof to its end", { timeout: 120_000 }, (polynomial, given) => {
  const next = (certificate) => assist("hint", { polynomial, given, certificate }, OPTIONS);
  let hint = next("");
  expect(hint.left).toBeLessThan(15);
  while (hint.left > 0) {
    const { left, certificate } = hint;
    hint = next(certificate);
    expect(hint).toMatchObject({ left: left - 1, restarts: false });
  }
  expect(check({ polynomial, given, certificate: hint.certificate }).kind).toBe("accepted");
});
