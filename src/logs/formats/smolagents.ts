import { type LiteralObject, literalText } from "../../chat/literal";
import type { Conversation } from "./adapter";
import { callOf, contentOf } from "./messages";
import { usageIn } from "./spending";
import { isCutOff } from "./stops";
import { Transcript } from "./transcript";
import { listOf, objectOf, stringOf, textOf, without } from "./values";

/** An agent's memory under any name, or a `RunResult`. */
export function readSmolagents(record: LiteralObject): Conversation[] | undefined {
  const name = Object.keys(record).find((key) => isMemory(listOf(record[key]).slice(0, 2).map(objectOf)));
  if (name === undefined) return undefined;
  const transcript = new Transcript();
  const steps = listOf(record[name]).map(objectOf);
  for (const step of steps) {
    if ("task" in step) transcript.user(textOf(step.task));
    else if ("plan" in step) transcript.turn({ text: "", reasoning: textOf(step.plan) });
    else if ("step_number" in step) addAction(transcript, step);
    transcript.spend({ ...usageIn(step.token_usage), ...usageIn(step.timing) });
  }
  const { model } = completionOf(steps.findLast((step) => step.model_output_message) ?? {});
  return [{ format: "smolagents", transcript, fields: { model, ...without(record, name, "output") } }];
}

function isMemory([first, second]: readonly LiteralObject[]): boolean {
  return first !== undefined && "task" in first && ("task_images" in first || "timing" in (second ?? {}));
}

function completionOf(step: LiteralObject): LiteralObject {
  return objectOf(objectOf(step.model_output_message).raw);
}

function addAction(transcript: Transcript, step: LiteralObject): void {
  const { type, message } = objectOf(step.error);
  if (type === "AgentMaxStepsError") {
    // The agent is then asked once more, for its answer alone.
    if (step.action_output) transcript.turn({ text: contentOf(step.action_output).text });
    transcript.stop("out-of-turns");
    return;
  }
  const text = contentOf(step.model_output).text;
  const choice = objectOf(listOf(completionOf(step).choices)[0]);
  if (
    type === "AgentGenerationError" ||
    (!step.model_output_message && text === "" && listOf(step.tool_calls).length === 0)
  ) {
    transcript.stop("fault", textOf(message ?? "The model's reply is missing from a step."));
    return;
  }
  // Code may pass `final_answer` a variable, so only the step's output says what was submitted.
  const isSubmission = step.is_final_answer === true && Boolean(step.code_action);
  const calls = isSubmission
    ? [{ name: "final_answer", arguments: literalText({ answer: step.action_output }) }]
    : listOf(step.tool_calls).map(callOf);
  const reasoning = stringOf(objectOf(choice.message).reasoning_content);
  transcript.turn({ text, reasoning, calls, cutOff: isCutOff(choice.finish_reason) });
  const observed = textOf(message ?? step.observations);
  if (calls.length === 0) transcript.user(observed);
  // Calls that ran together have one observation between them.
  else if (!isSubmission) transcript.result({ text: observed, failed: message !== undefined });
}
