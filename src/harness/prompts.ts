// What the harness itself says to a player. It all goes in user turns: some chat templates drop a system message.

import { scanCalls } from "../chat/tagged-calls";
import type { CallEvent } from "../episode/episode";
import type { Protocol } from "../episode/protocol";
import { type InvalidReason, TOOL_SCHEMAS } from "./tool-schemas";

export const NO_CALLS_LEFT = "This call was not run: all the tool calls of this episode are used.";

export const ASK_FOR_ANSWER = "You have no tool calls left. Give your final answer now, between <<< and >>>.";

/** Hermes's convention, which most open models have met in training. */
export const TEXT_PROTOCOL_GUIDE = `These are the tools:
<tools>
${TOOL_SCHEMAS.map((schema) => JSON.stringify(schema.function)).join("\n")}
</tools>
To call one, write its name and arguments as JSON between these tags, and end your reply:
<tool_call>{"name": "expand_polynomial", "arguments": {"expression": "(x + 1)**2"}}</tool_call>
The result comes back between <tool_response> tags.`;

/** The task's own prompt, then the rules. With no tools and one attempt there is nothing to add. */
export function openingMessage(prompt: string, { name, tools, strikes, attempts }: Protocol): string {
  const budget = `${strikes} invalid calls in a row end the episode. Calls in a reply that holds an answer are not run.`;
  return [
    prompt,
    tools !== "none" && budget,
    tools === "text" && TEXT_PROTOCOL_GUIDE,
    name === "feedback" && `You may answer up to ${attempts} times. If an answer is rejected, you will be told why.`,
  ]
    .filter(Boolean)
    .join("\n\n");
}

export function askForMove(mayCall: boolean): string {
  return mayCall
    ? "That reply had neither a tool call nor an answer. Call a tool, or give your final answer between <<< and >>>."
    : "That reply had no answer. Give your final answer between <<< and >>>.";
}

export function rejection(feedback: string, attemptsLeft: number): string {
  return `That answer is rejected. ${feedback}\nYou have ${attemptsLeft} more ${attemptsLeft === 1 ? "attempt" : "attempts"}.`;
}

const LONGEST_ECHO = 300;

/** Arguments that are not JSON are replayed to a model as `{}`, so the result has to show what was sent. */
export function invalidCallMessage(call: CallEvent, fault: { reason: InvalidReason; message: string }): string {
  if (scanCalls(call.arguments).calls.length > 0 && fault.reason === "bad-json") {
    return "This call was written in the reply's text, and did not arrive as a tool call.";
  }
  if (call.name === "") return `The call could not be read: ${call.arguments.slice(0, LONGEST_ECHO)}`;
  if (fault.reason !== "bad-json") return fault.message;
  return `${fault.message} ${call.arguments === "" ? "They were empty." : `They were: ${call.arguments.slice(0, LONGEST_ECHO)}`}`;
}
