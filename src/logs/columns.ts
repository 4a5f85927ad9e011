import { isLiteralObject, type Literal } from "../chat/literal";

// The names under which rows hold a conversation or its halves, each list with the surest first.

export const LIST_NAMES = ["messages", "history", "traj", "trajectory", "conversations", "conversation", "chat"];

export const PROMPT_NAMES = [
  ...["prompt", "prompts", "user_prompt", "prompt_text", "input", "input_text", "question", "problem", "query"],
  ...["instruction", "task"],
];

/** `answer`, `solution` and `target` are not among them: in a data set they hold the reference. */
export const REPLY_NAMES = [
  ...["completion", "completions", "response", "responses", "model_output", "model_outputs", "model_response"],
  ...["generated_text", "generation", "generations", "generated_responses", "raw_output", "raw_response"],
  ...["llm_output", "llm_response", "reply", "output_text", "output", "outputs", "prediction", "model_answer"],
];

const CONVERSATION_COLUMNS = new Set([...LIST_NAMES, ...PROMPT_NAMES, ...REPLY_NAMES, "role", "content", "polynomial"]);

export function isConversationColumn(name: string): boolean {
  return CONVERSATION_COLUMNS.has(name);
}

/** A heading as people write it, "Model Output", as the name that it stands for. Any other stays as it is. */
export function columnName(heading: string): string {
  const name = heading
    .trim()
    .toLowerCase()
    .replace(/[\s-]+/g, "_");
  return isConversationColumn(name) ? name : heading.trim();
}

/** The columns by which a table with a row for each message tells its conversations apart. */
export const THREAD_NAME =
  /^(?:conversation|conv|episode|session|thread|trace|trajectory|rollout|run|sample|chat)_?id$/i;

/** Whether a list that starts so is one conversation, of messages or of smolagents' steps, and no list of records. */
export function isConversationItem(item: Literal | undefined): boolean {
  if (!isLiteralObject(item) || Object.keys(item).some((key) => THREAD_NAME.test(key))) return false;
  return "role" in item || "lc" in item || "task_images" in item || item.type === "human" || item.type === "system";
}
