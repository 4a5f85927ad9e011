import { expect, test } from "vitest";
import { readProblemRow } from "../../src/cli/eval/problem-row";
import { summarizeEpisode } from "../../src/engine/jobs/runs";
import { playable } from "../../src/harness/playable";
import { builtInAgent } from "../../src/harness/players/built-in";
import { outcomeOf } from "../../src/harness/result";
import { generateItem, grade } from "../../src/tasks/registry";
import { play, workbench } from "../harness/play";

const claim = (polynomial, given) => ({ task: "inequality", problem: { polynomial, given } });
const CUBES = "a^3 + b^3 >= a^2 b + a b^2";
const PROOF = "a^3 + b^3 - a^2 b - a b^2 = (a + b)(a - b)^2 >= 0";
const denial = (point) => JSON.stringify({ is_sos: false, point });

test.each([
  ["a, b >= 0", PROOF, "verified", 1],
  ["a, b >= 0", JSON.stringify({ success: true, SOSPolynomial: "(a + b)*(a - b)**2" }), "verified", 1],
  ["", PROOF, "structural", 0.1],
  ["", `Assume a, b >= 0. ${PROOF}`, "structural", 0.1],
  ["a, b >= 0", PROOF.replace("a - b)", "a + b)"), "identity", 0.1],
  ["a, b >= 0", "", "structural", 0.1],
  ["a >= 1; a <= 0", PROOF, "structural", 0.1],
  ["a >= 0", denial({ a: 0, b: "-1/2" }), "verified", 1],
  ["a > 0", denial({ a: 0, b: "-1/2" }), "premature", 0.1],
  ["a >= 0", denial(undefined), "premature", 0],
])("given %j, the answer %j is %s", (given, answer, outcome, reward) => {
  const graded = grade(claim(CUBES, given), `<<<${answer}>>>`);
  expect([outcomeOf(graded) === "verified", graded.rewards.gated]).toEqual([outcome === "verified", reward]);
  if (given !== "") expect(outcomeOf(graded)).toBe(outcome);
});

test("a point at which the claim has no value refutes nothing", () => {
  expect(grade(claim("1/a^2 > 0"), `<<<${denial({ a: 0 })}>>>`).accepted).toBe(false);
});

test("a generated claim's reference is accepted, and no restatement of it is", () => {
  for (let index = 0; index < 4; index++) {
    const item = generateItem("sos", 1, index, { level: "inequalities" });
    const [left, right] = item.problem.polynomial.split(" >= ");
    const restated = [
      `By AM-GM, ${left} >= ${right}`,
      `${left} >= (${left} + ${right})/2 >= ${right}`,
      `(1 + a**2)*(${left} - (${right})) >= 0`,
    ];
    const accepted = [item.reference, ...restated].map((proof) => grade(item, `<<<${proof}>>>`).accepted);
    expect(accepted).toEqual([true, false, false, false]);
  }
});

test("a line with assumptions is a claim, which the solver proves or refutes", async () => {
  for (const given of ["a, b >= 0", "a >= 0"]) {
    const { target, strata } = playable(readProblemRow(JSON.stringify({ polynomial: CUBES, given }), "sos").target);
    expect(strata).toMatchObject({ variables: 2, degree: 3 });
    const episode = await play(builtInAgent("solver", workbench), { target });
    expect(summarizeEpisode(episode, "audit")).toMatchObject({ task: "inequality", outcome: "verified" });
  }
  expect(readProblemRow('{"polynomial": "x", "constraints": ["x"]}', "sos")).toContain('"given"');
});
