import type { LiteralObject } from "../../chat/literal";
import { LIST_NAMES, REPLY_NAMES } from "../columns";
import type { Conversation } from "./adapter";
import { langChainMessage } from "./langchain";
import { addChoice, addMessages, addReply, isMessageList } from "./messages";
import { rolloutsIn } from "./rollouts";
import { Transcript } from "./transcript";
import { listOf, objectOf, stringOf, without } from "./values";

/** A list of chat messages, LangChain's too, or a saved request with its completion, where each choice is a rollout. */
export function readOpenAi(record: LiteralObject): Conversation[] | undefined {
  const request = { ...objectOf(record.request), ...record };
  const listName = LIST_NAMES.find((name) => isMessageList(request[name]));
  if (listName === undefined) return undefined;
  const last = objectOf(listOf(request[listName]).at(-1));
  const ofLangChain = last.role === undefined ? langChainMessage(last) : undefined;
  const format = ofLangChain === undefined ? "openai" : "langchain";
  const opening = (): Transcript => {
    const transcript = new Transcript();
    transcript.system(stringOf(request.system) ?? "");
    addMessages(transcript, request[listName]);
    return transcript;
  };
  const fields = {
    ...(ofLangChain?.model && { model: ofLangChain.model }),
    ...without(request, listName, "request", "system"),
  };

  // A question set also has `choices`, with no message in them.
  const completion = listOf(record.choices).some((choice) => objectOf(choice).message)
    ? record
    : objectOf(record.response);
  if (listOf(completion.choices).length > 0) {
    return listOf(completion.choices).map((choice) => {
      const transcript = opening();
      addChoice(transcript, choice, completion);
      return { format, transcript, fields: without(fields, "response", "choices", "usage") };
    });
  }
  const transcript = opening();
  const isUnanswered = !transcript.events.some(({ kind }) => kind === "turn");
  const listed = REPLY_NAMES.find((name) => listOf(record[name]).length > 0 && !isMessageList(record[name]));
  if (isUnanswered && listed !== undefined) return rolloutsIn(fields, listed, format, opening);
  return [{ format, transcript, fields: addReply(transcript, fields) }];
}
