import { expect, test } from "vitest";
import { answer, call, importOne, says, terminal, user } from "../runs/support";

const PROBLEM = user("Write x**2 + 1 as a sum of squares.");
const RIGHT = answer("x**2 + 1").content;

test.each([
  [says(`[THINK]${RIGHT}[/THINK]`)],
  [says(`<reasoning>${RIGHT}</reasoning>`)],
  [says(`<|channel|>analysis<|message|>${RIGHT}<|end|>`)],
  [says([{ text: RIGHT, thought: true }])],
  [call("think", { thought: `Perhaps ${JSON.stringify(terminal("x**2 + 1"))}` })[0]],
])("an answer in the reasoning of %j is no answer", async (reply) => {
  expect((await importOne({ messages: [PROBLEM, reply, says("No idea.")] })).summary.kind).toBe("answer-not-found");
});

test.each([
  [{ text: RIGHT }, "verified"],
  [{ parts: [{ text: RIGHT }] }, "verified"],
])("a reply with %j in place of content is not taken for silence", async (fields, outcome) => {
  const { summary } = await importOne({ messages: [PROBLEM, { role: "assistant", ...fields }] });
  expect(summary.outcome).toBe(outcome);
});
