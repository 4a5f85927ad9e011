import { isLiteralObject, type Literal } from "../chat/literal";

// The names under which rows hold a conversation or its halves, each list with the surest first.

export const LIST_NAMES = [
  "messages",
  "history",
  "traj",
  "trajectory",
  "conversations",
  "conversation",
  "chat",
  "contents",
];

export const PROMPT_NAMES = [
  ...["prompt", "prompts", "user_prompt", "prompt_text", "input", "input_text", "question", "problem", "query"],
  ...["instruction", "task"],
];

/** A data set keeps its reference under `answer`, `solution` or `target`, and may keep it under one of the last four. */
export const REPLY_NAMES = [
  ...["model_output", "model_outputs", "model_response", "llm_output", "llm_response", "raw_output", "raw_response"],
  ...["generated_text", "generated_responses", "generation", "generations", "response", "responses", "reply"],
  ...["output_text", "model_answer", "prediction", "completion", "completions", "output", "outputs"],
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
