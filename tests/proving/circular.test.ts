import { expect, test } from "vitest";
import { reportOn } from "../../src/explain/report";

const verdictOn = (certificate) => reportOn({ polynomial: "x + 1/x >= 2", given: "x > 0", certificate });

test.each([
  "Assume x + 1/x >= 2. Then (x-1)^2 >= 0, which is true.",
  "If x + 1/x >= 2, then (x-1)^2 >= 0, which is true.",
])("to assume the claim is no proof of it: %s", (certificate) => {
  expect(verdictOn(certificate)).toMatchObject({
    verdict: "unjustified",
    message: expect.stringMatching(/over again/),
  });
});

test("a sign that is said of a chain is checked", () => {
  expect(verdictOn("f = (x-1)^2/x is negative.").verdict).toBe("false_step");
});
