import { expect, test } from "vitest";
import { explain } from "../../src/explain/explanation";

test.each([
  ["F(x, y) = 2x4 + 2x3y − x2y2 + 5y4", "F(x, y) = 1\n2 (2x2 − 3y2 + xy)2 + 1\n2 (y2 + 3xy)2"],
  ["2x4 + 2x3y − x2y2 + 5y4", "1\n2\n(2x2 − 3y2 + xy)2 + 1\n2\n(y2 + 3xy)2."],
  ["2x\n4 + 2x\n3\ny − x\n2\ny\n2 + 5y\n4", "1\n2\n(2x\n2 − 3y\n2 + xy)\n2 +\n1\n2\n(y\n2 + 3xy)\n2\n."],
  ["𝑥4 − 2𝑥2𝑦 + 𝑦2", "(𝑥2 − 𝑦)2"],
  ["a2 + b2 ≥ 2ab", "(a - b)^2"],
  ["x4 + 2x2 + 1 = (x2 + 1)2", ""],
  ["x10 + y2", "(x5)2\ny2"],
])("%j from a PDF is verified only once its exponents are restored", (polynomial, certificate) => {
  const { verdict, unflattened } = explain({ polynomial, certificate });
  expect(verdict).not.toBe("accepted");
  expect(explain(unflattened).verdict).toBe("accepted");
});

test.each([
  ["x1 x2 + x3", ""],
  ["x2 + x3", "x2^2"],
  ["x y", "\\frac12 x"],
  ["x_2 x_2", "x2 x2"],
  ["x2*x3", ""],
  ["x + y", "x"],
])("nothing is offered for %j and %j", (polynomial, certificate) => {
  expect(explain({ polynomial, certificate }).unflattened).toBeUndefined();
});
