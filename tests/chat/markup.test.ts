import fc from "fast-check";
import { expect, test } from "vitest";
import { ReasoningSplitter, splitReasoning } from "../../src/chat/reasoning";
import { scanCalls, scanResponses } from "../../src/chat/tagged-calls";

test.each([
  ["x < y", "x < y", "", false],
  ["<think>a</think>\nb", "b", "a", false],
  ["<think>\n\n</think>b", "b", "", false],
  ["a</think>b", "b", "a", false],
  ["b<think>a <<<1>>>", "b", "a <<<1>>>", true],
  ["<think>a</think>b<think>c</think>d", "bd", "a\n\nc", false],
])("reasoning is split from %j", (content, text, reasoning, unclosed) => {
  expect(splitReasoning(content)).toEqual({ text, reasoning, unclosed });
});

test("the split does not depend on where chunks end, and no draft shows half a tag", () => {
  const contents = fc
    .array(fc.constantFrom("<think>", "</think>", "a", " ", "<", "<<<", "</t"))
    .map((parts) => parts.join(""));
  fc.assert(
    fc.property(contents, fc.integer({ min: 1, max: 9 }), (content, size) => {
      const splitter = new ReasoningSplitter();
      for (let i = 0; i < content.length; i += size) {
        splitter.push(content.slice(i, i + size));
        expect(JSON.stringify(splitter.snapshot())).not.toContain("<th");
      }
      expect(splitter.finish()).toEqual(splitReasoning(content));
    }),
  );
});

test.each([
  ['{"arguments": {"expression": "x<1"}, "name": "f"}', "json"],
  ['{"name": "f", "arguments": "{\\"expression\\": \\"x<1\\"}"}', "json"],
  ['{"name": "f", "parameters": {"expression": "x<1"}}', "json"],
  ["{'name': 'f', 'arguments': {'expression': 'x<1'}}", "python"],
  ["<function=f>\n<parameter=expression>\nx<1\n</parameter>\n</function>", "elements"],
  ["f\n<arg_key>expression</arg_key>\n<arg_value>x<1</arg_value>", "elements"],
])("a call is read from %j", (body, reading) => {
  const { text, calls } = scanCalls(`Next.\n<tool_call>\n${body}\n</tool_call>`);
  expect(text).toBe("Next.");
  expect(calls).toMatchObject([{ name: "f", reading, unclosed: false }]);
  expect(JSON.parse(calls[0].arguments)).toEqual({ expression: "x<1" });
});

test("malformed and unclosed calls are kept as written", () => {
  const [broken, cut] = ['{"name": "f", "arguments": {x}}', '{"na'];
  expect(
    scanCalls(`<tool_call>${broken}</tool_call>[TOOL_REQUEST]?[END_TOOL_REQUEST]<tool_call>${cut}`).calls,
  ).toMatchObject([
    { name: "f", arguments: broken, reading: "malformed", unclosed: false },
    { name: "", arguments: "?", reading: "malformed", unclosed: false },
    { name: "", arguments: cut, reading: "malformed", unclosed: true },
  ]);
});

test("results are read wrapped or bare", () => {
  const wrapped =
    '<tool_response>{"tool_call_id": "a", "name": "f", "content": {"n": 12345678901234567890}}</tool_response>';
  expect(scanResponses(`${wrapped}\n<tool_response>\nx + 1\n</tool_response>`)).toEqual({
    text: "",
    responses: [{ id: "a", name: "f", text: '{"n": 12345678901234567890}' }, { text: "x + 1" }],
  });
});
