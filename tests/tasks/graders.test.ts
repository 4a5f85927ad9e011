import { describe, expect, test } from "vitest";
import { grade } from "../../src/tasks/registry";
import { trajectoryReward } from "../../src/tasks/reward";
import { terminalText } from "../../src/tasks/terminal-text";

const OK = undefined;
const rho = (residual, norm) => Math.exp((-10 * residual) / norm);

/** Each case is [answer, the first check that fails, the paper's task score r where it is of interest]. */
function cases(task, problem, list) {
  describe(`${task} ${JSON.stringify(problem)}`, () => {
    test.each(list)("%j fails %s", (answer, failed, r = undefined) => {
      const payload = typeof answer === "string" ? answer : JSON.stringify(answer);
      const result = grade({ task, problem }, `<think>maybe <<<0>>></think>\n<<<${payload}>>>`);
      expect([result.accepted, result.failed?.name]).toEqual([failed === OK, failed]);
      if (failed === OK) expect(result.rewards).toEqual({ paper: 1, gated: 1 });
      else expect(result.rewards.gated).toBeLessThanOrEqual(0.1);
      if (failed === "format") expect(result.rewards).toEqual({ paper: 0, gated: 0 });
      if (r !== undefined) expect(result.rewards.paper).toBeCloseTo(0.1 + 0.9 * r, 7);
    });
  });
}

// The first problem of each task, with its first answer, is the worked example of appendix B.

cases("ordering", { polynomial: "3*x**2*y*z - 4*y**3*x + 2*z**4 + 5*x**2*y**2", order: ["y", "x", "z"] }, [
  ["-4*y**3*x + 5*y**2*x**2 + 3*y*x**2*z + 2*z**4", OK],
  ["(-4*x*y^3) + (x^2*y^2*5 + 3*x**2*y*z) - -2*z**4", OK],
  ["5*y**2*x**2 - 4*y**3*x + 3*y*x**2*z + 2*z**4", "descending", 0.3 + (0.7 * 5) / 6],
  ["2*z**4 + 3*y*x**2*z + 5*y**2*x**2 - 4*y**3*x", "descending", 0.3],
  ["-4*y**3*x + 5*y**2*x**2 + 3*y*x**2*z + z**4 + z**4", "monomials", 0.3 + 0.7 * 0.9],
  ["-4*y**3*x + 5*y**2*x**2 + 3*y*x**2*z + 2*z**4 + 0", "monomials"],
  ["y*(-4*y**2*x + 5*y*x**2 + 3*x**2*z) + 2*z**4", "monomials", 0.3],
  ["y + x", "identity", 0.7],
  ["y", "identity", 0],
  ["-4y**3*x", "format"],
  ["1/x", "format"],
  ["", "format"],
]);
cases("ordering", { polynomial: "x - x", order: ["x"] }, [
  ["0", OK],
  ["x - x", "monomials"],
]);
cases("ordering", { polynomial: "b + x + a", order: ["x"] }, [
  ["x + a + b", OK],
  ["x + b + a", "descending"],
]);
cases("ordering", { polynomial: "2*x + 2", order: ["x"] }, [["2*(x + 1)", "monomials", 0.3]]);

cases("collection", { polynomial: "2*x**2*y + x**2*z + 3*x*y**2 + 4*x*z + 7", variable: "x" }, [
  ["(2*y + z)*x**2 + (3*y**2 + 4*z)*x + 7", OK],
  ["3 + x*(3*y**2 + 4*z) - x*x*(-4*y - 2*z)/2 + 4", OK],
  ["2*x**2*y + x**2*z + 3*x*y**2 + 4*x*z + 7", "grouped", 1],
  ["x*(x*(2*y + z) + 3*y**2 + 4*z) + 7", "grouped"],
  ["(2*x**2*y + x**2*z) + (3*y**2 + 4*z)*x + 7", "grouped"],
  ["(2*y + z)*x**2 + (3*y**2 + 4*z)*x + 8", "identity", (0.7 * 2) / 3],
  ["x**3 + 7", "identity", 0.7 / 4],
]);
cases("collection", { polynomial: "y + z", variable: "x" }, [["z + y", OK]]);
cases("collection", { polynomial: "0", variable: "x" }, [["0", OK]]);

cases("expansion", { expression: "(x + y*z)*(2*x - y**2 + z)" }, [
  ["2*x**2 - x*y**2 + x*z + 2*x*y*z - y**3*z + y*z**2", OK],
  ["(x + y*z)*(2*x - y**2 + z)", "monomials", 0.5],
  ["x", "identity", 0.5],
]);
cases("expansion", { expression: "-(x + 1)**2/2" }, [
  ["-1/2 - x - x**2/2", OK],
  ["(-1/2)*x^2 + (-x) + (-1/2)", OK],
  ["-(x**2/2 + x + 1/2)", "monomials"],
  ["(-x**2 - 2*x - 1)/2", "monomials"],
  ["-x**2/2 - x/2 - x/2 - 1/2", "monomials"],
  ["-x**2/2 - x - 1/2 + 0*y", "monomials"],
  ["-0.5*x**2 - x - 0.5", "format"],
]);
cases("expansion", { expression: "(x + 1)*(x - x)" }, [
  ["0", OK],
  ["0 + 0", "monomials"],
]);

cases("factorization", { polynomial: "6*x**2*y + 12*x*y**2 + 6*x + 12*y" }, [
  ["6*(x + 2*y)*(x*y + 1)", OK],
  ["(-x*y - 1)*(-6*x - 12*y)", OK],
  ["-((x/2 + y)*(x*y + 1))*(-24)/2*(x**2 - 1)**0", OK],
  ["6*x**2*y + 12*x*y**2 + 6*x + 12*y", "irreducible", 0.5],
  ["6*(x + 2*y)*(x*y + 1) + 0", "irreducible"],
  ["x**100", "identity", 0.5],
  ["6*(x + 2*y)", "identity", 0.5 / 3],
]);
cases("factorization", { polynomial: "x**4 + 2*x**3 + x**2" }, [
  ["x**2*(x + 1)**2", OK],
  ["(x*(x + 1))**2", OK],
  ["x*(x + 1)*x*(1 + x)", OK],
  ["x**2*(x**2 + 2*x + 1)", "irreducible", 0.75],
  ["(x**2 + x)**2", "irreducible", 0.5],
]);
cases("factorization", { polynomial: "2*x**2 - 4" }, [["2*x**2 - 4", OK]]);
cases("factorization", { polynomial: "12" }, [
  ["2**2*3", OK],
  ["x", "identity", 0],
]);
cases("factorization", { polynomial: "0" }, [["0", OK]]);

const COLLECTED = "(3*y**2*z + 2*y*z)*x**2 + (-5*y**3*z + y**2 + 4*z)*x - 2*y**2*z + 3";
const NESTED_IN_X = "((3*y**2*z + 2*y*z)*x - 5*y**3*z + y**2 + 4*z)*x - 2*y**2*z + 3";
cases("horner", { polynomial: COLLECTED, order: ["x"] }, [
  [NESTED_IN_X, OK],
  [COLLECTED, "nested", 0.4],
]);
cases("horner", { polynomial: COLLECTED, order: ["x", "y", "z"] }, [
  ["x*(x*y*(3*y*z + 2*z) + y**2*(1 - 5*y*z) + 4*z) - 2*y**2*z + 3", OK],
  [NESTED_IN_X, "nested", 0.4 + 0.6 / 5],
  ["x*(x*y*z*(3*y + 2) + y**2*(1 - 5*y*z) + 4*z) - 2*y**2*z + 3", "nested", 0.4 + (0.6 * 3) / 5],
]);
cases("horner", { polynomial: "2*x**5 + 4*x**3 + 2*x**2", order: ["x"] }, [
  ["((2*x**2 + 4)*x + 2)*x**2", OK],
  ["((((2*x + 0)*x + 4)*x + 2)*x + 0)*x + 0", OK],
  ["-x*x*(-2 - x*(4 + 2*x**2))", OK],
  ["x**2*(2*x**3 + 4*x + 2)", "nested", 0.4 + (0.6 * 2) / 5],
  ["2*x**2*((x**2 + 2)*x + 1)", "nested"],
  ["x", "identity", 0.6],
]);
cases("horner", { polynomial: "x**2 + 2*x + 1", order: ["x"] }, [
  ["(x + 1)**2", "nested"],
  ["(x + 1)*(x + 1)", "nested"],
]);
cases("horner", { polynomial: "y**2 + y", order: ["x", "y"] }, [
  ["y*(y + 1)", OK],
  ["y**2 + y", "nested"],
]);
cases("horner", { polynomial: "7", order: ["x"] }, [
  ["7", OK],
  ["8", "identity", 0],
]);

cases("symmetric", { polynomial: "x**3 + y**3", variables: ["x", "y"] }, [
  ["e1**3 - 3*e1*e2", OK],
  ["e1*(e1^2 - 3*e2)", OK],
  ["x**3 + y**3", "basis", 0.7],
  ["e1**3 - 3*e1*x*y", "basis", 0.7],
  ["e1**3 - 3*e1*e2 + x - x", "basis"],
  ["e1**3 - 3*e1*e2 + e3", "identity", 0],
  ["e1", "identity", 0.3],
]);
cases("symmetric", { polynomial: "5", variables: ["x", "y", "z"] }, [
  ["5", OK],
  ["e1**9999", "format"],
]);

cases("division", { f: "x**2 + x*y", g: "x*y - 1", order: ["x", "y"] }, [
  [{ q: "1", r: "x**2 + 1" }, OK],
  ["{'r': '1 + x^2', 'q': 1}", OK],
  [{ q: "0", r: "x**2 + x*y" }, "reduced", 0.6],
  [{ q: "1", r: "x**2" }, "identity", 0.6 * rho(1, 2) + 0.4],
  [{ q: "1" }, "format"],
  [{ q: 1.5, r: "0" }, "format"],
  [{ q: ["1"], r: "0" }, "format"],
  ["1, x**2 + 1", "format"],
]);
cases("division", { f: "x*y", g: "x - y", order: ["y", "x"] }, [
  [{ q: "-x", r: "x**2" }, OK],
  [{ q: "y", r: "y**2" }, "reduced"],
]);
cases("division", { f: "x + 1", g: "2", order: ["x"] }, [
  [{ q: "x/2 + 1/2", r: "0" }, OK],
  [{ q: "x/2", r: "1" }, "reduced"],
]);
cases("division", { f: "0", g: "x", order: ["x"] }, [
  [{ q: 0, r: 0 }, OK],
  [{ q: 0, r: 1 }, "identity", 0.4],
]);

cases("gcd", { f: "x**3 - 1", g: "x**2 - 1" }, [
  [{ d: "x - 1", a: "1", b: "-x" }, OK],
  [{ d: "x - 1", a: "x**2", b: "-x - x**3 + 1" }, OK],
  [{ d: "2*x - 2", a: "2", b: "-2*x" }, "monic", 0.8],
  [{ d: "x**2 - 1", a: "0", b: "1" }, "divides", 0.7],
  [{ d: "0", a: "0", b: "0" }, "divides", 0.5],
  [{ d: "1", a: "0", b: "0" }, "identity", 0.5 * rho(1, 2) + 0.5],
  ["no idea", "format"],
]);
cases("gcd", { f: "0", g: "2*t + 4" }, [[{ d: "t + 2", a: "0", b: "1/2" }, OK]]);
cases("gcd", { f: "4", g: "6" }, [
  [{ d: 1, a: "1/4", b: 0 }, OK],
  [{ d: 2, a: -1, b: 1 }, "monic"],
]);

const SOS = { polynomial: "x**4 + 2*x**3*y + x**2*y**2 + 2*x**2 - 4*x*y + 2*y**2" };
const CERTIFICATE = "(x**2 + x*y)**2 + 2*(x - y)**2";
const ABSTENTION = { success: false, is_sos: false, attempts_used: 1, SOSPolynomial: "", reason: "" };
cases("sos", SOS, [
  [terminalText(CERTIFICATE), OK],
  [terminalText("(x**2 + x*y)**2 + (x - y)**2"), "identity", 0.3 + 0.7 * rho(4, 12)],
  [terminalText(SOS.polynomial), "structure", 0],
  [terminalText(`${CERTIFICATE} + x**2 - x**2`), "structure", 0],
  [terminalText("(x + "), "structure", 0],
  [ABSTENTION, "claimed", 0],
  [{ ...ABSTENTION, SOSPolynomial: CERTIFICATE }, "claimed", 0],
  [CERTIFICATE, "format"],
]);

describe("worthless answers that the paper's formulas pay for", () => {
  const gradeOf = (task, problem, payload) => grade({ task, problem }, `<<<${payload}>>>`);

  test("d = 1 with a = b = 0", () => {
    const { accepted, rewards } = gradeOf("gcd", { f: "10*x**2 + 20", g: "x**3" }, '{"d": 1, "a": 0, "b": 0}');
    expect((rewards.paper - 0.1) / 0.9).toBeCloseTo(0.86, 2);
    expect([accepted, rewards.gated]).toEqual([false, 0.1]);
  });

  test("1**2 instead of abstaining", () => {
    const [guess, honest] = [terminalText("1**2"), '{"success": false}'].map((text) => gradeOf("sos", SOS, text));
    expect(guess.rewards.paper).toBeGreaterThan(honest.rewards.paper + 0.25);
    expect([guess.accepted, guess.rewards.gated]).toEqual([false, honest.rewards.gated]);
  });

  test("a near miss", () => {
    const result = gradeOf("sos", SOS, terminalText(`${CERTIFICATE} + 1/10**40`));
    expect(result).toMatchObject({ accepted: false, rewards: { paper: 1, gated: 0.1 } });
  });

  test("ten useless calls", () => {
    const episode = { schemaValid: 10, executed: 10, repeats: 0, turns: 11, verified: false };
    expect([trajectoryReward(episode, "paper"), trajectoryReward(episode, "gated")]).toEqual([0.89, -0.11]);
    expect(trajectoryReward({ ...episode, repeats: 2, verified: true }, "gated")).toBe(0.49);
  });
});

test.each([CERTIFICATE, "<<<x", "<think><<<x>>></think>", "<think><<<x>>>"])("%s has no answer", (response) => {
  expect(grade({ task: "sos", problem: SOS }, response)).toMatchObject({ rewards: { paper: -1, gated: -1 } });
});

test.each([
  ["expansion", { expression: "sin(x)" }],
  ["ordering", { polynomial: "x", order: ["x", "x"] }],
  ["collection", { polynomial: "x", variable: "x + 1" }],
  ["symmetric", { polynomial: "e1 + y", variables: ["e1", "y"] }],
  ["division", { f: "x", g: "x - x", order: ["x"] }],
  ["gcd", { f: "x", g: "y" }],
  ["gcd", { f: "0", g: "0" }],
])("%s %j is not well posed", (task, problem) => {
  expect(grade({ task, problem }, "<<<0>>>").kind).toBe("bad-problem");
});
