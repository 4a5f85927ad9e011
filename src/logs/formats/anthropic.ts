import type { LiteralObject } from "../../chat/literal";
import type { Conversation } from "./adapter";
import { addMessage, addMessages, addReply, contentOf, isMessageList } from "./messages";
import { Transcript } from "./transcript";
import { listOf, objectOf, textOf, without } from "./values";

const BLOCKS = /^(?:tool_use|tool_result|thinking|redacted_thinking)$/;

/** A request body, alone or with its response. The system text lies outside the list. */
export function readAnthropic(record: LiteralObject): Conversation[] | undefined {
  const request = { ...objectOf(record.request), ...record };
  const { messages, system } = request;
  if (!isMessageList(messages)) return undefined;
  const response = objectOf(record.response);
  const hasResponse = response.role === "assistant" && (response.type === "message" || Array.isArray(response.content));
  const hasBlocks = messages.some((message) =>
    listOf(objectOf(message).content).some((block) => BLOCKS.test(textOf(objectOf(block).type))),
  );
  if (!hasBlocks && !hasResponse && (!system || "choices" in response)) return undefined;

  const transcript = new Transcript();
  transcript.system(contentOf(system).text);
  addMessages(transcript, messages);
  if (hasResponse) addMessage(transcript, response);
  const fields = without(request, "messages", "system", "request");
  return [
    {
      format: "anthropic",
      transcript,
      fields: hasResponse ? { ...fields, response: without(response, "content") } : addReply(transcript, fields),
    },
  ];
}
