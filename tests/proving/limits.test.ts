import { expect, test } from "vitest";
import { explain } from "../../src/explain/explanation";

const nested = (depth) => `${"(".repeat(depth)}x${")".repeat(depth)}`;
const variables = (count) => Array.from({ length: count }, (_, i) => `x${i}`).join("+");
const given = (count) => ({ polynomial: "x", given: "x ≥ 0;".repeat(count) });

test.each([
  ["characters", { polynomial: "x".padEnd(2_000_000) }, { polynomial: "x".padEnd(2_000_001) }],
  ["levels", { polynomial: nested(200) }, { polynomial: nested(201) }],
  ["variables", { polynomial: variables(100) }, { polynomial: variables(101) }],
  ["degree", { polynomial: "x^10000" }, { polynomial: "x^10000 x" }],
  ["digits", { polynomial: `${"9".repeat(10_000)} - 1` }, { polynomial: `${"9".repeat(10_000)} + 1` }],
  ["assumptions", given(200), given(201)],
])("the limit on %s is exact", (phrase, within, past) => {
  expect(explain({ ...within, certificate: "" }).target).toBeDefined();
  const { verdict, fault } = explain({ ...past, certificate: "" });
  expect([verdict, fault.message]).toEqual(["too_large", expect.stringContaining(phrase)]);
});

test.each([
  ["exponents", `x${"^1".repeat(20_000)}`, "1"],
  ["fractions", `${"\\frac".repeat(20_000)}1`, "1"],
  ["symmetric sums", `f(a,b,c,d,e,g,h) = ${"\\sum_{sym} ab + ".repeat(1000)}a`, "1"],
  ["a multiplier times f", "(1 + x + y + z)^20", "(1 + a + b + c)^20 f = 1"],
])("too much in %s is refused", (_, polynomial, certificate) => {
  expect(explain({ polynomial, certificate }).verdict).toBe("too_large");
});

test("sums nested under assumptions are each read once", () => {
  const certificate = `${"2(x - ".repeat(50)}y${")".repeat(50)}`;
  expect(explain({ polynomial: "x", certificate, given: "x, y ≥ 0" }).verdict).toBe("structural");
});

test("a long product is typeset in part", () => {
  expect(explain({ polynomial: "1", certificate: `${"1*".repeat(5000)}1` }).identity.length).toBeLessThan(2000);
});
