import fc from "fast-check";
import { expect, test } from "vitest";
import { TASK_NAMES } from "../../src/tasks/problem";
import { generateItem, grade } from "../../src/tasks/registry";
import { terminalText } from "../../src/tasks/terminal-text";

const rewardOf = (item, payload) => grade(item, `<<<${payload}>>>`).rewards.gated;

/** What can be written without any algebra. */
function idleExpressions({ polynomial, expression, f, g }) {
  const posed = polynomial ?? expression ?? f;
  const reversed = posed.replaceAll(" - ", " + -").split(" + ").toReversed().join(" + ");
  return [posed, `(${posed})`, `1*(${posed}) + 0`, `x + ${posed} - x`, reversed, g ?? "e1", "0", "1", "x", "1**2"];
}

function lazyAnswers({ task, problem }) {
  const idle = idleExpressions(problem);
  if (task === "division") return idle.flatMap((r) => ["0", "1"].map((q) => JSON.stringify({ q, r })));
  if (task === "gcd") return idle.flatMap((d) => ["00", "10", "01"].map(([a, b]) => JSON.stringify({ d, a, b })));
  if (task !== "sos") return idle;
  return [...idle.map((text) => terminalText(text)), '{"success": false}', '{"is_sos": false}', '{"success": true}'];
}

/** The reference, with one number changed. */
function slipIn({ task, reference }) {
  if (task === "sos") return terminalText(`${JSON.parse(reference).SOSPolynomial} + 1`);
  return reference.startsWith("{") ? reference.replace(/"}$/, ' + 1"}') : `${reference} + 1`;
}

test("no lazy player earns more than a slip, unless its answer happens to be right", () => {
  const items = fc.tuple(fc.constantFrom(...TASK_NAMES), fc.nat()).map(([task, index]) => generateItem(task, 9, index));
  fc.assert(
    fc.property(items, (item) => {
      const slip = rewardOf(item, slipIn(item));
      expect(slip).toBe(0.1);
      for (const payload of lazyAnswers(item)) {
        const { accepted, rewards } = grade(item, `<<<${payload}>>>`);
        if (!accepted) expect(rewards.gated, payload).toBeLessThanOrEqual(slip);
      }
    }),
  );
});

test.each([
  [{ x: "1/2", y: 0 }, 1],
  [{ x: 0, y: "-1/3", unused: "anything" }, 1],
  [{ x: 1, y: 0 }, 0.1],
  [{ x: 0 }, 0.1],
  [{ x: 0.5, y: 0 }, 0.1],
  [{ x: "y", y: 0 }, 0.1],
  [{ x: "sqrt(-1)", y: 0 }, 0.1],
  [{ x: "1/0", y: 0 }, 0.1],
  [{ x: false, y: null }, 0.1],
  [{ x: "1/10**200", y: 0 }, 0.1],
  [[0, 0], 0.1],
  [{}, 0],
  [null, 0],
  [undefined, 0],
])("a denial with the point %j earns %d", (point, reward) => {
  const disc = { task: "sos", problem: { polynomial: "x**2 + y**2 - 1" } };
  expect(rewardOf(disc, JSON.stringify({ success: false, is_sos: false, point }))).toBe(reward);
});

test("an answer that takes too much work is refused by the count, with no clock", () => {
  const problem = { task: "symmetric", problem: { polynomial: "a", variables: [..."abcdfghi"] } };
  const heavy = Array.from({ length: 3000 }, (_, k) => `e4*e3*e2*t${k % 30}**${1 + Math.floor(k / 30)}`).join(" + ");
  expect(grade(problem, `<<<${heavy}>>>`)).toMatchObject({ failed: { name: "limits" }, rewards: { gated: 0 } });
});
