import { expect, test } from "vitest";
import { analyzeEpisode } from "../../src/engine/jobs/runs";
import { abbreviated } from "../../src/ui/episode/abbreviate";

function shownAnswer(payload) {
  const target = { task: "division", problem: { f: "x**2 + 1", g: "x", order: ["x"] } };
  const episode = { id: "a", target, events: [{ kind: "turn", text: `<<<${payload}>>>` }], metadata: {} };
  return analyzeEpisode(episode, "grade").steps[0].formula.latex;
}

test("an answer of several fields is typeset only when that hides nothing", () => {
  expect(shownAnswer('{"q": "x", "r": 1}')).toMatch(/^q = x,.*r = 1$/);
  expect(shownAnswer('{"q": "x", "r": "1 +"}')).toBeNull();
  expect(shownAnswer('{"q": "x", "r": "1", "\\\\href": "2"}')).toBeNull();
});

test("f stands for the target only where the whole of it is one operand", () => {
  const polynomial = "x**4 + 2*x**2*y**2 + y**4 + 1";
  const shown = (expression) => {
    const call = { kind: "call", name: "expand_polynomial", arguments: JSON.stringify({ expression }) };
    const episode = { id: "a", target: { task: "sos", problem: { polynomial } }, events: [call], metadata: {} };
    const { steps, problem } = analyzeEpisode(episode, "grade");
    return abbreviated(steps[0].expression, problem[0].formula).latex;
  };
  expect(shown(polynomial)).toBe("f");
  expect(shown(`(${polynomial}) - 1`)).toBe("{f} - 1");
  for (const other of [`-${polynomial}`, `(${polynomial}0)*x`, `(${polynomial}) - f`])
    expect(shown(other)).toContain("x^{4}");
});
