import type { LiteralObject } from "../../chat/literal";
import type { Conversation } from "./adapter";
import { addMessage, addMessages, addReply, isMessageList } from "./messages";
import { Transcript } from "./transcript";
import { listOf, objectOf, stringOf, without } from "./values";

export const LIST_NAMES = ["messages", "history", "traj", "trajectory", "conversations", "conversation"];

/** A list of chat messages, or a saved request with its completion, where each choice is a rollout. */
export function readOpenAi(record: LiteralObject): Conversation[] | undefined {
  const request = { ...objectOf(record.request), ...record };
  const listName = LIST_NAMES.find((name) => isMessageList(request[name]));
  if (listName === undefined) return undefined;
  // A question set also has `choices`, with no message in them.
  const isCompletion = listOf(record.choices).some((choice) => objectOf(choice).message);
  const choices = listOf(objectOf(record.response).choices ?? (isCompletion ? record.choices : null));
  const fields = without(
    request,
    listName,
    "request",
    "system",
    ...(choices.length > 0 ? ["response", "choices"] : []),
  );
  return (choices.length > 0 ? choices : [null]).map((choice) => {
    const transcript = new Transcript();
    transcript.system(stringOf(request.system) ?? "");
    addMessages(transcript, request[listName]);
    const { message, finish_reason } = objectOf(choice);
    if (message) addMessage(transcript, { role: "assistant", ...objectOf(message), finish_reason });
    return { format: "openai", transcript, fields: message ? fields : addReply(transcript, fields) };
  });
}
