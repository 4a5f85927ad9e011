import fc from "fast-check";
import { expect, test } from "vitest";
import { literalText, readLiteral, readLiteralAt, toJson } from "../../src/chat/literal";
import { readStrict } from "../../src/syntax/strict/read";
import { lastAnswer } from "../../src/tasks/answer";
import { judgeTerminal, readTerminal } from "../../src/tasks/terminal";

test.each([
  [`{'a': True, 'b': None, 'c': (1, 2,), 3: "it's"}`, { a: true, b: null, c: [1, 2], 3: "it's" }],
  ["[NaN, -Infinity, inf, 1e-3]", [NaN, -Infinity, Infinity, 0.001]],
  [String.raw`'\x41\u00e9\U0001f600\n\d\''`, "Aé😀\n\\d'"],
  ['{"n": -123456789012345678901234567890}', { n: -123456789012345678901234567890n }],
  ["9007199254740993", 9007199254740993n],
])("reads %s", (text, value) => {
  expect(readLiteral(text).value).toEqual(value);
});

test("the slow reader agrees with JSON.parse", () =>
  fc.assert(
    fc.property(fc.json(), (text) => {
      const { value } = readLiteralAt(text, 0);
      expect(readLiteral(literalText(value)).ok).toBe(true);
      if (!/\d{16}/.test(text)) expect(toJson(value)).toEqual(JSON.parse(text));
    }),
  ));

test("a fault is located, and nesting is limited", () => {
  expect(readLiteral('{"a": 1 "b"}')).toMatchObject({ ok: false, at: 8 });
  expect(readLiteral('{"a": "unclosed')).toMatchObject({ ok: false, at: 15 });
  expect(readLiteral("[".repeat(50_000) + "]".repeat(50_000)).message).toMatch(/nest/);
  expect(Object.getPrototypeOf(readLiteral("{'__proto__': {'a': 1}}").value)).toBe(Object.prototype);
});

test.each([
  ["<<<a>>> then <<< b >>>", "b"],
  ["<<<a>>> then <<<b", "a"],
  ["<think><<<a>>></think>", undefined],
  ["<<<a>>></think> no opener", undefined],
  ["<<<a>>><think>cut off <<<b>>>", "a"],
  ["I end with <<< like so: <<<a>>>", "a"],
  ["<<<a>>>\n>>> expand(f)", "a"],
  ['<<<{"reason": "a >>> b <<< c"}>>>', '{"reason": "a >>> b <<< c"}'],
])("the answer in %j", (response, payload) => {
  expect(lastAnswer(response)).toBe(payload);
});

test.each([
  [`<<<{'success': True, 'is_sos': True, 'SOSPolynomial': '(x+1)**2'}>>>`, "verified"],
  ['<<<{"success": true, "is_sos": false, "SOSPolynomial": "(x+1)**2"}>>>', "premature"],
  ['<<<{"success": false}>>>', "premature"],
  ["(x+1)**2", "premature"],
  ["<<<(x+1)**2>>>", "structural"],
  ['<<<{"success": "true", "SOSPolynomial": "(x+1)**2"}>>>', "structural"],
  ['<<<{"success": true, "SOSPolynomial": "x**2+2*x+1"}>>>', "structural"],
  ['<<<{"success": true, "SOSPolynomial": "(x+y+z)**99998"}>>>', "structural"],
  ['<<<{"success": true, "SOSPolynomial": "(x-1)**2"}>>>', "identity"],
])("the outcome of %s", (response, outcome) => {
  expect(judgeTerminal(readStrict("x**2+2*x+1").value, readTerminal(response)).outcome).toBe(outcome);
});
