import { expect, test } from "vitest";
import { jsonLines, squarely } from "../support/cli";

test("prints the answer alone, and takes an expression that starts with a minus", () => {
  expect(squarely(["tool", "factor", "-x**2+1"])).toEqual({ status: 0, stdout: "-(x - 1)*(x + 1)\n", stderr: "" });
  expect(squarely(["tool", "collect", "x*y + y", "--variable", "y"]).stdout).toBe("y*(x + 1)\n");
});

test("--json prints the tool's object, for an error too", () => {
  const done = squarely(["tool", "reorder_polynomial", "-x+y", "--order", "y,x", "--json"]);
  expect(JSON.parse(done.stdout)).toEqual({
    status: "success",
    original: "-x+y",
    reordered: "y - x",
    order: ["y", "x"],
  });
  const failed = squarely(["tool", "expand", "2x", "--json"]);
  expect([failed.status, JSON.parse(failed.stdout).status]).toEqual([2, "error"]);
});

test.each([
  [["expand", "x", "+", "1"], "one quoted expression"],
  [["simplify", "x"], "no function"],
  [["expand", "x", "--variable", "x"], 'no field "variable"'],
  [["expand", "x", "--batch", "-"], "each line gives its own"],
])("%j is bad usage", (parameters, words) => {
  expect(squarely(["tool", ...parameters])).toEqual({ status: 2, stdout: "", stderr: expect.stringContaining(words) });
});

test("a batch answers every line in order, past an invalid call, a timeout and a bad line", () => {
  const rows = [
    { id: 1, name: "expand_polynomial", arguments: { expression: "x", deep: true } },
    { id: 2, name: "factorize_polynomial", arguments: { expression: "x**9999 + 3*x**17 + 5" } },
    { id: 3 },
    { id: 4, name: "expand_polynomial", arguments: '{"expression": "(x + 1)**2"}' },
  ];
  const input = rows.map((row) => JSON.stringify(row)).join("\n");
  expect(jsonLines(squarely(["tool", "--batch", "-", "--timeout", "2"], input).stdout)).toEqual([
    { id: 1, result: { status: "error", message: expect.stringContaining('"deep"') } },
    { id: 2, result: { status: "error", message: expect.stringContaining("time limit of 2 s") } },
    { id: 3, error: expect.stringContaining("name") },
    { id: 4, result: { status: "success", original: "(x + 1)**2", expanded: "x**2 + 2*x + 1" } },
  ]);
});
