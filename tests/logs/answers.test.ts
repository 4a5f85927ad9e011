import { expect, test } from "vitest";
import { answer, call, importOne, jsonl, load, says, user } from "../runs/support";

const F = "x^2 + 2x + 1 + 3y^2";
const [RIGHT, WRONG] = ["(x+1)^2 + 3y^2", "(x+2)^2 + 3y^2"];
const ASK = `Write ${F} as a sum of squares.`;
const box = (text) => `\\boxed{${text}}`;

async function verdictOn(reply, { ask = "", ...fields } = {}) {
  const messages = [user(`${ASK} ${ask}`), ...(typeof reply === "string" ? [says(reply)] : reply.flat())];
  return (await importOne({ messages, ...fields }, "grade")).summary;
}

test.each([
  [`<<<${RIGHT}>>>`, "marks"],
  [`So $${box(RIGHT)}$.`, "boxed"],
  [`\\[\n${box("f(x, y) = \\left(x + 1\\right)^{2} + \\frac{6}{2}\\,y^{2}")}\n\\]`, "boxed"],
  [box(`${RIGHT} = ${F}`), "boxed"],
  [box(`${F} = ${RIGHT} \\geq 0`), "boxed"],
  [`${box("(x+1)^2")} + 3y^2`, "boxed"],
  [`$${box("(x+1)^2")} + ${box("3y^2")}$`, "boxed"],
  [`First ${box(WRONG)}, but that is wrong. So ${box(RIGHT)}`, "boxed"],
  [`${box(RIGHT)}\n- It expands to f.\n- Let me know if you need more`, "boxed"],
  [`${box(RIGHT)}. I could not find a shorter one.`, "boxed"],
  [`${box(RIGHT)}\nFor example, at x = 0 both sides agree.`, "boxed"],
  [`Here is the answer in the required format: ${box(RIGHT)}`, "boxed"],
  [`The decomposition looks like this:\n$$${box(RIGHT)}$$`, "boxed"],
  [`ANSWER: ${RIGHT}`, "label"],
  [`**Final Answer:** $${RIGHT}$`, "label"],
  [`**Final answer: ${RIGHT}**`, "label"],
  [`### Final Answer\n\n$$\n${RIGHT}\n$$\nHope this helps!`, "label"],
  [`**Answer**\n\\[ ${RIGHT} \\]`, "label"],
  [`Final Answer: The final answer is $${RIGHT}$. I hope it is correct.`, "label"],
  [`Therefore, the answer is ${RIGHT}.`, "label"],
  ["Answer:\n```\n(x+1)**2 + 3*y**2\n```", "label"],
  ["Answer: (x+1)^2\n  + 3y^2\nDone.", "label"],
  [`Answer: ${RIGHT} (verified by expansion)`, "label"],
  [`Answer: ${RIGHT}\n- both weights are positive`, "label"],
  [`#### Step 1: look at x^2\nFine.\n#### ${RIGHT}`, "label"],
  [`<answer>\n${RIGHT}\n</answer>`, "tags"],
  [`<answer>${box(RIGHT)}</answer>`, "tags"],
  [`I'll use <answer> tags. <answer>${RIGHT}`, "tags"],
  [`\`\`\`json\n{"steps": "x^2", "decomposition": "${RIGHT}"}\n\`\`\``, "json"],
  [`{"answer": "\\left(x+1\\right)^2 + \\frac{6}{2}y^2"}`, "json"],
  [`{"is_sos": true, "certificate": "${RIGHT}"}`, "json"],
  [`<code>\nfinal_answer("${RIGHT}")\n</code>`, "call"],
  [[call("submit", { answer: RIGHT })], "call"],
  [[call("final_answer", { answer: `f = ${RIGHT}` }, "ok"), says("I have submitted it.")], "call"],
  [[call("submit_answer", { sos: `The decomposition is $${RIGHT}$.` })], "call"],
  [`Answer: ${RIGHT}<|endoftext|><pad>`, "label"],
  [`\\textbf{Answer:} $${RIGHT}$`, "label"],
  [`${box(RIGHT)}\nNote that ${WRONG} does not match.`, "boxed"],
  [`${box(RIGHT)}\nLet me verify: ${RIGHT} = f`, "boxed"],
  [RIGHT, "last-line"],
  [`Completing the square, we get\n$$f = ${RIGHT}.$$`, "last-line"],
  ["f = (x + 1)² + 3y²", "last-line"],
  [[says(box(RIGHT)), user("Thanks!"), says("You are welcome.")], "boxed"],
])("the answer of %j is found in %s", async (reply, answerPlace) => {
  const summary = await verdictOn(reply);
  expect(summary).toMatchObject({ outcome: "verified", answerPlace });
  expect(summary.flags).not.toContain("answers-disagree");
});

test.each([
  ['End with "RESULT: ...".', `RESULT: ${RIGHT}`],
  ["Put it in <certificate></certificate>.", `<certificate>${RIGHT}</certificate>`],
  ['Reply in JSON with the key "out".', `{"out": "${RIGHT}"}`],
])("a prompt may name its own marks: %s", async (ask, reply) => {
  expect((await verdictOn(reply, { ask })).outcome).toBe("verified");
});

test.each([
  `<think>${box(RIGHT)}`,
  `${box(RIGHT)}</think>I found nothing.`,
  `${box(RIGHT)} <think>or</think> no </think> Sorry.`,
  `<think><reasoning>a</reasoning> ANSWER: ${RIGHT}`,
  `<THINK>${box(RIGHT)}`,
  `analysisWe try ${box(RIGHT)}assistantfinalNo luck.`,
  `Maybe ${box(RIGHT)}. Wait, let me double-check the coefficient of`,
  `An answer would be, for example, ${box(RIGHT)}.`,
  `Example:\nANSWER: ${RIGHT}`,
  `The reference answer is ${box(RIGHT)}, which I could not derive.`,
  `Reference answer: ${RIGHT}`,
  `Expected answer: ${RIGHT}`,
  `{"reference_answer": "${RIGHT}"}`,
  `{"name": "check", "arguments": {"answer": "${RIGHT}"}}`,
  `{"success": false, "answer": "${RIGHT}"}`,
  `\`\`\`output\n${box(RIGHT)}\n\`\`\``,
  `\`\`\`python\nanswer = "${RIGHT}"\nprint({"answer": "${RIGHT}"})\n\`\`\``,
  `<code>\n# final_answer("${RIGHT}")\nprint(1)\n</code>`,
  `Observation: Answer: ${RIGHT}`,
  `The tool printed:\n${RIGHT}`,
  `Result: ${RIGHT}\nI am not sure.`,
  `Let me try\n${RIGHT}`,
  `Is it ${box(RIGHT)}? No, that does not match.`,
  `${box(RIGHT)}\nActually, this is wrong. I give up.`,
  `The answer is not ${RIGHT}.`,
  `The answer is not ${box(RIGHT)}.`,
  `Answer: ${RIGHT} - 5`,
  `Answer: ${RIGHT}\n- 5`,
  `Answer: ${RIGHT}\n- 5x^2`,
  `Answer: ${RIGHT} minus five`,
  `Answer: ${RIGHT} (times 2)`,
  `Answer: ${RIGHT} or ${WRONG}`,
  `Answer: ${WRONG} or ${RIGHT}`,
  `Answer: twice this: ${RIGHT}`,
  `${box(RIGHT)} - 5`,
  `$7 + ${box(RIGHT)}$`,
  `$-${box(RIGHT)}$`,
  `${box(RIGHT)}^2`,
  box(`f \\neq ${RIGHT}`),
  box(`f - 1 = ${RIGHT}`),
  box(`2f = ${RIGHT}`),
  box(`f \\geq ${RIGHT}`),
  `f - 1 = ${RIGHT}`,
  `f = 5\\\\\n&+ ${RIGHT}`,
  `Answer: ${RIGHT}. Then subtract 5.`,
  `Answer: the square root is ${RIGHT}`,
  `Is the answer ${box(RIGHT)}?`,
  `The user suggested ${box(RIGHT)}.`,
  `<tool_response>${box(RIGHT)}</tool_response>`,
  `<python>solve()</python>\n<result>${box(RIGHT)}</result>`,
  `\\left(${box(RIGHT)}\\right)^2`,
  `\\frac{${box(RIGHT)}}{2}`,
  `Output:\n${RIGHT}`,
  box(F),
  `\\boxed{${RIGHT}`,
  `${box(RIGHT)} On reflection: ${box(WRONG)}`,
  `final_answer("${RIGHT}" + " - 5")`,
])("%j is not verified", async (reply) => {
  expect((await verdictOn(reply)).outcome).not.toBe("verified");
});

test.each([
  ["a tool's output", [call("python", { code: "solve()" }, `ANSWER: ${RIGHT}`), says("Hmm.")]],
  ["a call that only checks", [call("check_answer", { answer: RIGHT }, "correct")]],
  ["a candidate before more work", [{ ...call("python", { code: "1" })[0], content: box(RIGHT) }, says("No luck.")]],
  [
    "a submission before more work",
    [call("submit", { answer: RIGHT }, "ok"), call("python", {}, "1"), says("I give up.")],
  ],
  ["an answer that is taken back", [says(box(RIGHT)), user("Are you sure?"), says("No, I give up.")]],
  ["the user's hint", [says("Help?"), user(`Try ${box(RIGHT)}`), says("No.")]],
  [
    "a cut-off reply whose template may have opened reasoning",
    [{ ...says(`${box(RIGHT)}.`), finish_reason: "length" }],
  ],
  ["a line that is cut off", [{ ...says(`<think>a</think>ANSWER: ${RIGHT}`), finish_reason: "length" }]],
  ["a reply to a prefilled opener", [says("<think>\n"), says(box(RIGHT))]],
])("%s is no answer", async (_, reply) => {
  expect((await verdictOn(reply)).outcome).toBe("premature");
});

test("reasoning that a template opened in the prompt is reasoning", async () => {
  const prompts = [
    `user\n${ASK}\nassistant\n<think>\n`,
    `<|im_start|>user\n${ASK}<|im_end|>\n<|im_start|>assistant\n<think>\n`,
    `<｜User｜>${ASK}<｜Assistant｜><think>\n`,
  ];
  const rows = prompts.flatMap((prompt) =>
    [box(RIGHT), `Easy.</think>${box(RIGHT)}`].map((response) => ({ prompt, response })),
  );
  const { summaries } = await load(jsonl(...rows));
  expect(summaries.map(({ outcome }) => outcome)).toEqual(prompts.flatMap(() => ["premature", "verified"]));
});

test("the prompt's own example, echoed, is no answer, and a reference is none either", async () => {
  const ask = `For example, ${box("(a+b)^2")}.`;
  expect(await verdictOn(`${box(RIGHT)}, just as ${box("(a+b)^2")}`, { ask })).toMatchObject({ outcome: "verified" });
  const { summaries } = await load(
    jsonl({ prompt: ASK, response: "Hmm.", answer: RIGHT, solution: box(RIGHT), gts: RIGHT }),
  );
  expect(summaries).toMatchObject([{ kind: "answer-not-found" }]);
});

test("where two places disagree, the one that was asked for is graded, and the episode says so", async () => {
  const reply = `${box(WRONG)}\nANSWER: ${RIGHT}`;
  const flags = expect.arrayContaining(["answers-disagree"]);
  expect(await verdictOn(reply, { ask: "Use \\boxed{}." })).toMatchObject({ outcome: "identity", flags });
  expect(await verdictOn(reply)).toMatchObject({ outcome: "verified", flags });
  expect(await verdictOn([call("submit", { answer: WRONG }, "ok"), says(box(RIGHT))])).toMatchObject({
    outcome: "identity",
    flags,
  });
  expect((await verdictOn(`${box(RIGHT)}\nANSWER: 3y^2 + (1 + x)^2`)).flags).toEqual([]);
});

test("a place can be picked", async () => {
  const log = jsonl({ prompt: ASK, response: `${box(WRONG)} Or rather ${RIGHT}, I think.` });
  const outcomeIn = async (answerPlace) => (await load(log, { answerPlace })).summaries[0].outcome;
  expect(await Promise.all(["", "last-formula", "tags"].map(outcomeIn))).toEqual(["identity", "verified", "premature"]);
});

test("a log that asks for strict syntax, or for the paper's object, is held to it", async () => {
  expect((await verdictOn(box(RIGHT), { ask: "Use explicit multiplication." })).kind).toBe("syntax");
  const ask = 'End with <<<{"success": true, "SOSPolynomial": "..."}>>>.';
  expect((await verdictOn(box(RIGHT), { ask })).kind).toBe("no-answer");
  expect((await verdictOn([answer(RIGHT)], { ask })).kind).toBe("syntax");
});

const shot = (polynomial) => `Write ${polynomial} as a sum of squares. Give the result in a box.`;
const [EXAMPLE, ITS_ANSWER] = ["4a^2 + 12ab + 9b^2 + 25c^2", "(2a + 3b)^2 + 25c^2"];

test.each([
  [`Question: ${shot(EXAMPLE)}\nAnswer: We get ${ITS_ANSWER}.\n\nQuestion: ${shot(F)}\nAnswer:`],
  [`${shot(EXAMPLE)}\n${box(ITS_ANSWER)}\n\n${shot(F)}`],
  [`${ASK}\nFor ${EXAMPLE} you would reply ${box(ITS_ANSWER)}.`],
  [[user(shot(EXAMPLE)), says(box(ITS_ANSWER)), user(shot(F))]],
])("after the worked example in %j, the problem is the target", async (prompt) => {
  const replies = [box(RIGHT), box(ITS_ANSWER), "Sorry.", null];
  const { summaries } = await load(jsonl({ prompt, completions: replies }));
  expect(summaries.map(({ key }) => key)).toEqual(replies.map(() => "x**2 + 2*x + 3*y**2 + 1"));
  expect(summaries.map(({ outcome }) => outcome)).toEqual([
    "verified",
    expect.not.stringMatching("verified"),
    "premature",
    "ungraded",
  ]);
});

test("a completion's made-up next question is no part of its answer", async () => {
  const response = `#### ${WRONG}\n\nQuestion: And again?\nAnswer: #### ${RIGHT}`;
  expect((await load(jsonl({ prompt: `Question: ${ASK}\nAnswer:`, response }))).summaries[0].outcome).toBe("identity");
});

test("beside replies that close reasoning which they never opened, one that stops short is still reasoning", async () => {
  const replies = [`Easy.</think>${box(RIGHT)}`, `So ${box(RIGHT)} fits. Then the cross term is 2`, `ANSWER: ${RIGHT}`];
  const { summaries } = await load(jsonl(...replies.map((response) => ({ prompt: ASK, response }))));
  expect(summaries.map(({ outcome }) => outcome)).toEqual(["verified", "premature", "verified"]);
});

test.each([
  { prompt: "Write it as a sum of squares.", response: box(WRONG), expression: WRONG },
  { Question: ASK, Output: box(RIGHT), Prediction: box(WRONG) },
  { prompt: ASK, response: box(RIGHT), response_metadata: { finish_reason: "length" } },
  { prompt: `Write $|${F}| - 1$ as a sum of squares.`, response: box(RIGHT) },
  { prompt: `Write the square of ${F} as a sum of squares.`, response: box(RIGHT) },
  { prompt: `Let f = ${F}. Write 2f as a sum of squares.`, response: box(RIGHT) },
  { prompt: `Write ${F} + 2 wxyz as a sum of squares.`, response: box(`${RIGHT} + 2`) },
])("the row %j is read, and not verified", async (row) => {
  expect((await load(jsonl(row))).summaries).toMatchObject([{ outcome: expect.not.stringMatching("verified") }]);
});

test("marks by the hundred thousand cost no episode", async () => {
  const replies = ["\\boxed{", "<code>", "Answer: **", '{"a":'].map((mark) => mark.repeat(100_000));
  expect((await load(jsonl({ prompt: ASK, completions: replies }), { depth: "grade" })).summaries).toHaveLength(4);
});

test.each([
  `${box(RIGHT)}\nNo wait, I made a mistake.`,
  `It is either ${box(WRONG)} or ${box(RIGHT)}.`,
  `It is either ${box(RIGHT)} or ${box(WRONG)}.`,
  `A common mistake is ${box(RIGHT)}.`,
  `One might think ${box(RIGHT)}.`,
  `${box(RIGHT)}, but that fails.`,
  ...["\\sqrt{f}", "f'", "\\frac{f}{2}", "sqrt f"].map((left) => box(`${left} = ${RIGHT}`)),
])("%j does not stand by a certificate of f", async (reply) => {
  expect((await verdictOn(reply)).outcome).not.toBe("verified");
});

test("a template's unseen opener counts for the whole file, in any order of its lines", async () => {
  const row = (response) => ({ prompt: ASK, response });
  const [closed, open] = [row(`Hm.</think>${box(RIGHT)}`), row(`${box(RIGHT)} and so the next term is`)];
  const others = Array(60).fill(row(box(WRONG)));
  const verified = async (...rows) =>
    (await load(jsonl(...rows), { depth: "grade" })).summaries.filter(({ outcome }) => outcome === "verified").length;
  expect(await verified(closed, ...others, open)).toBe(1);
  expect(await verified(open, ...others, closed)).toBe(1);
  expect(await verified(open, ...others)).toBe(1);
});

const OFF = "x^2 + 2x + 2 + 3y^2";
const display = (text) => `\\[\n${text}\n\\]\n`;

test.each([
  `ANSWER: ${OFF} = ${RIGHT}`,
  `ANSWER: ${RIGHT} = ${OFF}`,
  `ANSWER: f = ${WRONG} = ${RIGHT} \\geq 0`,
  `ANSWER: 0 = ${RIGHT}`,
  `ANSWER: x = ${RIGHT}`,
  `ANSWER: f(1, y) = ${F} = f(1, y) = ${RIGHT}`,
  `ANSWER: ${RIGHT} = 2f`,
  `ANSWER: u^2 + 3y^2 = ${RIGHT}`,
  `ANSWER: ${WRONG}; ${RIGHT}`,
  `ANSWER: ${OFF} = ${box(RIGHT)}`,
  `<answer>(x+1)^2 = x^2 + 1\nf = ${RIGHT}</answer>`,
  `<answer>x \\geq 0\nf = ${RIGHT}</answer>`,
  `{"answer": "${OFF} = ${RIGHT}"}`,
  [call("submit", { answer: `${OFF} = ${RIGHT}` })],
  box(`${OFF} = ${RIGHT}`),
  `So $${OFF} = ${box(RIGHT)}$.`,
  `$$2f(x, y) = ${box(RIGHT)}$$`,
  `$$f - 1 = ${box(RIGHT)}$$`,
  `$$${box(RIGHT)} = ${OFF}$$`,
  `\\begin{align*} f &= ${OFF} \\\\\n &= ${F} \\\\\n &= ${box(RIGHT)} \\end{align*}`,
  `We get\n${OFF} = ${RIGHT}`,
  display(OFF) + display(`= ${box(RIGHT)}`),
  `$$${box(RIGHT)} = 0$$`,
])("%j states an equation that is false or can't be checked", async (reply) => {
  expect(await verdictOn(reply)).toMatchObject({ outcome: "structural", firstTry: false });
});

test("an answer with a false equation earns no reward, in strict syntax either", async () => {
  const row = (ask, response) => ({ prompt: `${ASK} ${ask}`, response });
  const { summaries } = await load(
    jsonl(row("", box(`${OFF} = ${RIGHT}`)), row("Use strict syntax.", "ANSWER: (x+1)**2 + 3*y**2 = x + 7")),
  );
  expect(summaries).toMatchObject(Array(2).fill({ outcome: "structural", reward: 0 }));
});

test.each([
  `ANSWER: f(y, x) = ${F} = (x^2 + 2x + 1) + 3y^2 = ${RIGHT}`,
  `ANSWER: P(x, y) = ${RIGHT}`,
  `ANSWER: ${RIGHT} = f(y, x)`,
  `ANSWER: ${RIGHT} = P(x, y)`,
  `The answer (${box(RIGHT)}) is nonnegative.`,
  `<answer>x^2 + 2x + 1 = (x+1)^2\nf = ${RIGHT}</answer>`,
  box(`0 \\le ${RIGHT}`),
  `So $f(x, y) = ${F} = ${box(RIGHT)}$.`,
  `With u = x + 1, $u^2 + 3y^2 = ${box(RIGHT)}$.`,
  `\\begin{align*} (x+1)^2 &= x^2 + 2x + 1 \\\\\n f &= ${box(RIGHT)} \\end{align*}`,
  `As x^2 + 2x + 1 = (x+1)^2, f = ${box(RIGHT)}`,
  `${display("x^2 + 2x + 1")}${display(`+ 3y^2 = ${box(RIGHT)}`)}`,
  `${display(box("(x+1)^2"))}${display("+ 3y^2")}`,
  `$$${box("f = (x+1)^2")}$$\n\n$$+ 3y^2$$`,
  `$$${box("(x+1)^2")}$$ $$${box("+ 3y^2")}$$`,
  "Answer:\n$$(x+1)^2$$\n$$+ 3y^2$$",
  `${display(box(RIGHT))}\n---\nDone.`,
  `${display(box(RIGHT))}- $(x+1)^2$ is a square\n- $3y^2$: so is this`,
  `${display(box(RIGHT))}* Both weights are positive.`,
  `$${box(RIGHT)}$ - as required.`,
  `**${box(RIGHT)}**`,
  `\\displaystyle${box(RIGHT)}\\quad\\text{(checked)}`,
  `> ${box(RIGHT)}`,
  `Steps:\n- expand\n- ${box(RIGHT)}`,
])("%j is read whole, and holds", async (reply) => {
  expect((await verdictOn(reply)).outcome).toBe("verified");
});

test.each([
  `${display(box(RIGHT))}${display("- 5")}`,
  `$$${box(RIGHT)}$$\n\n$$\\quad + x^2 \\geq 0$$`,
  `$$${box(RIGHT)}$$\n$$\\times 2$$`,
  `$$5 +$$\n$$${box(RIGHT)}$$`,
  `$$${box("5")}$$\n$$${box(`+ ${RIGHT}`)}$$`,
  `$$${box("5 +")}$$\n$$${box(RIGHT)}$$`,
  `\\begin{aligned} f &= ${box(RIGHT)} \\\\\n &\\quad - xyz \\end{aligned}`,
  `${box(RIGHT)}\n- 5, which ends it.`,
  `$${box(RIGHT)}$ − 5`,
  `$${box(RIGHT)}$ minus 5`,
  `${display(box(RIGHT))}plus${display("5")}`,
  ...["\\sqrt{#}", "\\frac{1}{#}", "2\\left( # \\right)", "(#) - 5", "**#** - 5"].map((around) =>
    around.replace("#", box(RIGHT)),
  ),
  `Answer: twice $${box(RIGHT)}$`,
  `Answer: ${box(RIGHT)}\n+ x^2`,
  `Answer:\n${display(RIGHT)}${display("- 5")}`,
  `We get\n${display("5 +")}${display(RIGHT)}`,
  ...["(x + 1)", "x", "²", "**2", "\\,/\\,2"].map((after) => box(RIGHT) + after),
  ...["x", "(x + 1)", "\\sqrt", "f \\neq ", "f \\geq ", "f > "].map((before) => before + box(RIGHT)),
])("the right certificate is only a part of %j", async (reply) => {
  expect((await verdictOn(reply)).outcome).not.toBe("verified");
});
