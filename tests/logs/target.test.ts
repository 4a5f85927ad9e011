import { expect, test } from "vitest";
import { FIRST_USER_TURN } from "../../src/logs/places";
import { targetInProse } from "../../src/logs/target/prose";
import { readStrict } from "../../src/syntax/strict/read";
import { answer, importOne, jsonl, load, says, user } from "../runs/support";

const F = "x**4 - 2*x*y + 1";

test.each([
  `Write ${F} as a sum of squares.`,
  `Is ${F} a sum of squares?`,
  `Is ${F} SOS?`,
  `Show that ${F} >= 0 for all x, y.`,
  `Let f(x, y) = ${F}. Use 3*x**2 as a model.`,
  `The polynomial f ${F} is given`,
  `Certify \`${F}\`, or $x^2$.`,
  `Certify \\(${F}\\).`,
  `Certify \\[ ${F} \\]`,
  `Certify this (namely ${F}) now`,
  `Certify ${F} (it has two variables).`,
  `Certify ${F} (a quartic).`,
  `Prove $${F} \\geq 0$`,
  `(in x and y) ${F}`,
  `Certify **${F}** now`,
  `**Polynomial:** ${F}\n- use * and ** only\n- a certificate exists`,
  `Variables: x, y\nPolynomial: ${F}\nAnswer like 3*(x - y)**2 + 5*(x + y)**2 + 7*(x*y - 1)**2`,
  `Problem 3\n${F}\nI want squares`,
  `1. ${F}\n2. Answer.`,
  `* ${F}`,
  `<polynomial>${F}</polynomial>`,
  `<poly>\n${F}\n</poly>`,
  `Use at most 10 calls.\n\n${F}\n\n10 calls`,
])("finds the polynomial in %j", (prose) => {
  expect(targetInProse(prose)).toMatchObject({ kind: "found", polynomial: F });
});

test.each([
  "-x**2 + 2*x**4",
  "(x + 1)**2 + (y - 1)**2",
  "x1^2 + x_2^2",
  "alpha**2 + 2*alpha*beta + beta",
  "x**2 +\n  y**2\n  + 1",
  "x ** 2 + 1",
  "a**2 + a",
  "u**2/2 + ab**2 + ab",
])("reads %j whole", (polynomial) => {
  expect(targetInProse(`Certify ${polynomial}, please`)).toMatchObject({ kind: "found", polynomial });
});

test.each([
  "sqrt(2)*x**2 + y**4",
  "x**4 + y**4 >= 2*x*y",
  "x**4 + y**4 + ...",
  "- x**4 + y**4",
  "1,000*x**2 + y**4",
  "x^4 + y^4 \\ge x*y",
  "x[1]**2 + y**4 + y**2",
  "Polynomial: x**2 + 1\nPolynomial: y**2 + 2",
])("a part of %j is never taken for the whole", (prose) => {
  expect(targetInProse(prose).kind).toBe("doubtful");
});

test.each([
  ["2x^2 + 3*y^2 + x*y", "2*x**2 + 3*y**2 + x*y"],
  ["0.5*x**2 + y**4", "1/2*x**2 + y**4"],
  ["x² + y⁴ − xy", "x**2 + y**4 - x*y"],
  ["xy + x^2 + y^2", "x*y + x**2 + y**2"],
  ["x^2 + z^2 + 3 xy", "x**2 + z**2 + 3*x*y"],
  ["\\(3\\,x^{2} + 1\\)", "3*x**2 + 1"],
  ["$- 4 x y + \\frac{1}{2} x^{2}$", "-4*x*y + (1)/(2)*x**2"],
  ["$$p(x) = x^2 + 1$$", "x**2 + 1"],
])("%j is read as people type", (written, polynomial) => {
  const prompt = `Write ${written} as a sum of squares $c_1 p_1^2 + c_2 p_2^2 + c_3 p_3^2 + c_4 p_4^2$.`;
  expect(readStrict(targetInProse(prompt).polynomial).value).toEqual(readStrict(polynomial).value);
});

test("a minus that starts a line does not join it to the prose above", () => {
  expect(targetInProse("Variables: x\n-x**2 + x**4").polynomial).toBe("-x**2 + x**4");
});

const messages = [user("Certify x**2 + 1."), answer("x**2 + 1")];

test.each([
  [{}, FIRST_USER_TURN, "x**2 + 1"],
  [{ target: "not-sos" }, FIRST_USER_TURN, "x**2 + 1"],
  [{ target: "y**2", info: { polynomial: "z**2" } }, "info.polynomial", "z**2"],
  [{ metadata: '{"poly": "z**2"}' }, "metadata.poly", "z**2"],
  [{ task: "expansion", problem: { expression: "(x + 1)^2" } }, "problem", "expansion: (x+1)**2"],
  [{ task: "factorization", polynomial: "z**2" }, undefined, null],
  [{ polynomial: "x**2 - x**2 + 1" }, "polynomial", null],
  [{ messages: [user('{"polynomial": "y**2", "example": "x**2 + x**4"}'), messages[1]] }, FIRST_USER_TURN, "y**2"],
  [{ messages: [user("Write x**2 + 1 as a sum of\n  squares."), says("No.")] }, FIRST_USER_TURN, "x**2 + 1"],
  [{ messages: [user("Differentiate x**2 + 1.")] }, undefined, null],
])("the target of a row with %j", async (fields, targetSource, key) => {
  const { summary } = await importOne({ messages, ...fields });
  expect([summary.targetSource, summary.key, summary.outcome === "ungraded"]).toEqual([
    targetSource,
    key,
    key === null,
  ]);
});

test("another field can be picked", async () => {
  const log = jsonl({ messages, polynomial: "y**2", extra: { goal: "1 + x**2" } });
  expect((await load(log)).summaries).toMatchObject([
    { outcome: "identity", targetFields: ["polynomial", "extra.goal"] },
  ]);
  for (const targetField of ["extra.goal", "goal", FIRST_USER_TURN]) {
    expect((await load(log, { targetField })).summaries).toMatchObject([{ outcome: "verified" }]);
  }
});

test.each([
  "x**4 + y**4 + z**4 \\\n  - 4*x*y",
  "x^4 + y^4 + z^4 \\\\\n &- 4*x*y",
  "x^4 - 4*y \\\\ &+ y^4 + z^4 + x^2",
  "x**4 + y**4 + z**4\n\n- 4*x*y",
  "x**4 + y**4 + z**4 — 4*x*y",
  "x**4 + y**4 + 2⋅x",
  "x**4 + y**4\u200b - 1",
  "x**4 + y**4 + z[1]",
  "Polynomial: x + 1\nAnswer like 3*(x - y)**2",
])("no target is cut out of %j", (prose) => {
  expect(targetInProse(prose).kind).toBe("doubtful");
});

test.each([`${F} — a quartic`, `Problem 3 — ${F}`, `${F}\n\n- 10 calls`, `\\(${F}\\) \\(x\\)`])(
  "prose beside the target in %j is no part of it",
  (prose) => expect(targetInProse(prose)).toMatchObject({ kind: "found", polynomial: F }),
);

test.each([{ expression: "(x + 1)**2" }, { parsed: { polynomial: "(x + 1)**2" } }, { last_call: { expr: "x**4" } }])(
  "the player's own work in %j is not the target",
  async (fields) => {
    const { summary } = await importOne({ messages: [messages[0], answer("(x + 1)**2")], ...fields });
    expect(summary).toMatchObject({ outcome: "identity", key: "x**2 + 1" });
  },
);

test.each([
  ["Certify y**4 - 1.", "ungraded"],
  ["Your answer leaves the residual 2*x*y.", "verified"],
  ["Certify x**2 + 1. Try 3*(x - y)**2 + y**2.", "verified"],
])("with a later user turn %j the episode is %s", async (later, outcome) => {
  expect((await importOne({ messages: [...messages, user(later)] })).summary.outcome).toBe(outcome);
});

const LONG = "(a + 2*b)**2 + 3*(a - b + 7*c)**2";

test.each([
  `Certify ${F}. Answer like ${answer(LONG).content}`,
  `Write ${F} as a sum of squares, e.g. ${LONG}.`,
  `Example: 4*a**2 + 4*a*b + b**2 + 9*c**2 = (2*a + b)**2 + (3*c)**2. Now certify ${F}.`,
  `Example: 4*a**2 + 4*a*b + b**2 has the certificate (2*a + b)**2\nCertify ${F}`,
  `Example: (a + b)**2\nCertify ${F}`,
  `Write ${F} as c_1*p_1**2 + c_2*p_2**2 + c_3*p_3**2`,
  `Let f = ${F}. Expand f - 2*q**2 to check your work.`,
])("the example in %j is not the target", (prose) => {
  expect(targetInProse(prose)).toMatchObject({ kind: "found", polynomial: F });
});

test.each([
  `Find a sum of squares, as in ${LONG}`,
  `Is x**2 + 1 or y**2 + 2 a sum such as ${LONG}?`,
  "x**2 + y**2 minus 3*x*y",
  "x**2 + y**2 ... - z",
  "-[x**2 + y**2]",
  "[x**2 + y**2]**2 - 1",
  "Let f = x**2 + 4*y**2. Write f - 1 as a sum of squares.",
])("%j poses no formula for sure", (prose) => {
  expect(targetInProse(prose).kind).toBe("doubtful");
});

test.each([{ target: "(x + 1)**2" }, { parsed: { polynomial: "x**2 + 2*x + 1" } }, { state: { expr: "(x + 1)**2" } }])(
  "what the player was shown overrules %j",
  async (fields) => {
    const { summary } = await importOne({
      messages: [user("Certify x**2 + 2*x + 1 - y"), answer("(1 + x)**2")],
      ...fields,
    });
    expect(summary).toMatchObject({ outcome: "identity", targetSource: FIRST_USER_TURN });
  },
);

test("a field that the system turn shows is not overruled", async () => {
  const opening = [{ role: "system", content: "Certify x**2 + 1" }, user("A power is written y**2.")];
  const { summary } = await importOne({ messages: [...opening, answer("x**2 + 1")], problem: "x**2 + 1" });
  expect(summary).toMatchObject({ outcome: "verified", targetSource: "problem" });
});

test("user messages in a row are one turn", async () => {
  const { summary } = await importOne({ messages: [user("Write y**2 for a square."), ...messages] });
  expect(summary).toMatchObject({ outcome: "verified", key: "x**2 + 1" });
});

test.each([
  [{}, "doubtful-target"],
  [{ polynomial: "y**4 + 2" }, "no-answer"],
])("a worked example's answer is not the player's, with %j", async (fields, kind) => {
  const { summary } = await importOne({
    messages: [...messages, user("Your turn: y**4 + 2"), says("Hmm.")],
    ...fields,
  });
  expect(summary.kind).toBe(kind);
});

test("a response that continues another takes no target from its feedback", async () => {
  const record = { previous_response_id: "resp_1", input: [user("Left: 4*x**2")], output: [answer("4*x**2")] };
  expect((await importOne(record)).summary.kind).toBe("no-target");
  expect((await importOne({ ...record, metadata: { polynomial: "4*x**2" } })).summary.outcome).toBe("verified");
});
