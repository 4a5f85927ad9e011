import type { LiteralObject } from "../../chat/literal";
import { PROMPT_NAMES, REPLY_NAMES } from "../columns";
import type { Conversation } from "./adapter";
import { addMessages, isMessageList } from "./messages";
import { addText, rolloutsIn } from "./rollouts";
import { Transcript } from "./transcript";
import { type Logged, listOf, objectOf, stringOf, unpacked, without } from "./values";

/** A prompt and its replies, each a list of messages or decoded text: TRL, verifiers' results, verl and plain rows. */
export function readCompletion(record: LiteralObject): Conversation[] | undefined {
  const promptName = PROMPT_NAMES.find((name) => isPrompt(record[name]));
  // A reply that failed is null, and the next name may then hold a reference.
  const named = REPLY_NAMES.filter((name) => name in record);
  // A trainer's other columns come from its reward functions.
  const trainers =
    "gts" in record || "advantage" in record ? named.find((name) => /^(?:output|completion)$/.test(name)) : undefined;
  const replyName = trainers ?? named[0] ?? (record.error ? "response" : undefined);
  if (replyName === undefined || (promptName === undefined && !("polynomial" in record))) return undefined;
  const opening = (): Transcript => {
    const transcript = new Transcript();
    transcript.system(stringOf(record.system ?? record.system_prompt) ?? "");
    // Alpaca's rows keep the instruction apart from its input.
    if (promptName === "input") transcript.user(stringOf(record.instruction) ?? "");
    addPrompt(transcript, record[promptName ?? ""]);
    return transcript;
  };
  const row = without(record, "system", "system_prompt", ...(promptName === "problem" ? [] : [promptName ?? ""]));
  return rolloutsIn(row, replyName, "gts" in record ? "verl" : "completion", opening);
}

function isPrompt(value: Logged): boolean {
  return Boolean(stringOf(value)) || isMessageList(value);
}

function addPrompt(transcript: Transcript, prompt: Logged): void {
  if (typeof prompt === "string") addText(transcript, prompt, "user");
  else addMessages(transcript, prompt);
}

/** A document of lm-evaluation-harness, with a rollout for each repeat. `filtered_resps` is only what a filter made of it. */
export function readLmEval(record: LiteralObject): Conversation[] | undefined {
  if (!("doc_id" in record && Array.isArray(record.resps))) return undefined;
  const given = objectOf(objectOf(record.arguments).gen_args_0).arg_0 ?? listOf(listOf(record.arguments)[0])[0];
  // With a chat API, the prompt is a list that holds the messages as one text.
  const [first] = [given].flat();
  const prompt = [unpacked(first), given].find(isMessageList) ?? first;
  const row = without(record, "arguments", "filtered_resps", "doc_hash", "prompt_hash", "target_hash", "metrics");
  return rolloutsIn({ id: record.doc_id, ...row, resps: record.resps[0] }, "resps", "lm-eval", () => {
    const transcript = new Transcript();
    addPrompt(transcript, prompt);
    return transcript;
  });
}
