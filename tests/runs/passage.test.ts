import { expect, test } from "vitest";
import { passageOf } from "../../src/runs/replay/passage";

const marked = (text) =>
  passageOf(text)
    .filter(({ kind }) => kind !== "text")
    .map(({ kind, written }) => `${kind} ${written}`);

test.each([
  ["Take x**4 + 2*x**2 and 3*y**2 now.", ["math x**4 + 2*x**2", "math 3*y**2"]],
  [
    "**Step 1.** It is *nearly* $x^2$, or `x**2`.",
    ["strong **Step 1.**", "emphasis *nearly*", "math $x^2$", "code `x**2`"],
  ],
  ["## Plan\n\\[\n\\boxed{x^{2}}\n\\]", ["strong ## Plan", "display \\[\n\\boxed{x^{2}}\n\\]"]],
  ["```python\nx**2 * y**2\n```", ["block ```python\nx**2 * y**2\n```"]],
  ["It costs $5 or $6. [a](http://b) ![c](d) <img src=e>", []],
])("in %j, only these are set apart", (text, parts) => {
  expect(marked(text)).toEqual(parts);
  expect(
    passageOf(text)
      .map(({ written }) => written)
      .join(""),
  ).toBe(text);
});

test.each(["x**a + y**b", "x **n + y** 2", "2*alpha*beta", "(a)**two + (b)**two", "a *beta* c + ("])(
  "%j has no emphasis",
  (text) => {
    expect(marked(text).filter((part) => /^(?:strong|emphasis)/.test(part))).toEqual([]);
  },
);
