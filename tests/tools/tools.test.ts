import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  answerOf,
  parseCall,
  RESULT_FIELDS,
  repeatKey,
  TOOL_NAMES,
  TOOL_SCHEMAS,
} from "../../src/harness/tool-schemas";
import { runTool } from "../../src/harness/tools";
import { polynomialText } from "../../src/syntax/print/text";
import { read } from "../algebra/examples";
import { polynomials } from "../support/arbitraries";

describe("results", () => {
  test.each([
    ["expand_polynomial", "(x + y)^2/2", {}, { expanded: "x**2/2 + x*y + y**2/2" }],
    ["expand_polynomial", "(x + 1)**2 - x**2 - 2*x - 1", {}, { expanded: "0" }],
    ["collect_terms", "(x + y + 1)**2", {}, { collected: "x**2 + x*(2*y + 2) + y**2 + 2*y + 1" }],
    ["collect_terms", "y*(x + 1) - 3*x*y**2", { variable: "y" }, { collected: "-3*y**2*x + y*(x + 1)" }],
    ["collect_terms", "x + 1", { variable: "t" }, { collected: "x + 1" }],
    ["collect_terms", "7", {}, { collected: "7" }],
    ["reorder_polynomial", "1 + y**2 + x", {}, { reordered: "x + y**2 + 1", order: ["x", "y"] }],
    ["reorder_polynomial", "x + y + z", { order: ["z", "t", "z"] }, { reordered: "z + x + y", order: ["z", "x", "y"] }],
    ["factorize_polynomial", "x**4 - y**4", {}, { factorized: "(x - y)*(x + y)*(x**2 + y**2)" }],
    ["factorize_polynomial", "-3/2*x**3 - 3*x**2 - 3/2*x", {}, { factorized: "-3*x*(x + 1)**2/2" }],
    ["factorize_polynomial", "x**2 + 1", {}, { factorized: "x**2 + 1" }],
    ["factorize_polynomial", "1 - x", {}, { factorized: "-(x - 1)" }],
    ["factorize_polynomial", "0", {}, { factorized: "0" }],
    ["factorize_polynomial", "-12/8", {}, { factorized: "-3/2" }],
  ])("%s of %s with %j", (name, expression, options, answer) => {
    expect(runTool({ name, expression, ...options })).toEqual({ status: "success", original: expression, ...answer });
  });

  test.each(TOOL_NAMES)("%s keeps the value, in its own field", (name) =>
    fc.assert(
      fc.property(polynomials, (p) => {
        const result = runTool({ name, expression: polynomialText(p) });
        expect(answerOf(result)).toBe(result[RESULT_FIELDS[name]]);
        expect(read(answerOf(result))).toEqual(p);
      }),
    ),
  );

  test.each([
    [{ name: "expand_polynomial", expression: "2x + (3" }, "column 2"],
    [{ name: "factorize_polynomial", expression: "9**9**9" }, "too large"],
    [{ name: "collect_terms", expression: "x*y", variable: "x*y" }, "not the name of a variable"],
    [{ name: "reorder_polynomial", expression: "x", order: ["x", "2"] }, "not the name of a variable"],
  ])("%j is an execution error", (call, words) => {
    expect(runTool(call)).toEqual({ status: "error", message: expect.stringContaining(words) });
  });
});

describe("calls", () => {
  test("the schemas declare the paper's fields and no others", () => {
    const declared = TOOL_SCHEMAS.map(({ function: { name, parameters } }) => [
      name,
      Object.keys(parameters.properties),
    ]);
    expect(Object.fromEntries(declared)).toEqual({
      expand_polynomial: ["expression"],
      collect_terms: ["expression", "variable"],
      reorder_polynomial: ["expression", "order"],
      factorize_polynomial: ["expression"],
    });
  });

  test.each([
    ["complete_square", '{"expression": "x"}', "unknown-function"],
    ["constructor", "{}", "unknown-function"],
    ["expand_polynomial", '{"expression": "x"', "bad-json"],
    ["expand_polynomial", "", "bad-json"],
    ["expand_polynomial", '{"expr": "x"}', "missing-field"],
    ["expand_polynomial", '{"expression": "x", "variable": "x"}', "undeclared-field"],
    ["expand_polynomial", '{"expression": "x", "__proto__": 1}', "undeclared-field"],
    ["expand_polynomial", '["x"]', "wrong-type"],
    ["expand_polynomial", '{"expression": 4}', "wrong-type"],
    ["collect_terms", '{"expression": "x", "variable": ["x"]}', "wrong-type"],
    ["reorder_polynomial", '{"expression": "x", "order": [1]}', "wrong-type"],
  ])("%s(%s) is invalid: %s", (name, raw, reason) => {
    expect(parseCall(name, raw)).toMatchObject({ kind: "invalid", reason });
  });

  test.each([
    [
      ["y", "x"],
      ["y", "x"],
    ],
    ["y, x", ["y", "x"]],
    ["y > x", ["y", "x"]],
    ["['y', 'x']", ["y", "x"]],
    [null, undefined],
  ])("the order %j is read as %j", (order, expected) => {
    const { call } = parseCall("reorder_polynomial", JSON.stringify({ expression: "2x +", order }));
    expect(call).toEqual({ name: "reorder_polynomial", expression: "2x +", order: expected });
  });

  test("a repeat ignores key order and white space, and nothing else", () => {
    const key = repeatKey("collect_terms", '{"expression": "x + y", "variable": "y"}');
    expect(repeatKey("collect_terms", '{ "variable":"y",\n"expression":"x+\\ny" }')).toBe(key);
    expect(repeatKey("collect_terms", '{"expression": "y + x", "variable": "y"}')).not.toBe(key);
    expect(repeatKey("collect", '{"expression": "x + y", "variable": "y"}')).not.toBe(key);
    expect(repeatKey("f", '{"order": ["x", "y"]}')).not.toBe(repeatKey("f", '{"order": ["y", "x"]}'));
    expect(repeatKey("f", "{not json")).toBe(repeatKey("f", "{ not  json"));
    expect(repeatKey("f", "[".repeat(100_000) + "]".repeat(100_000))).toContain("…");
  });
});
