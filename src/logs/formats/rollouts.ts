import type { Literal, LiteralObject } from "../../chat/literal";
import type { Format } from "../receipt";
import type { Conversation } from "./adapter";
import { CHATML_START, chatmlTranscript } from "./chatml";
import { addChoice, addMessage, addMessages, isMessageList } from "./messages";
import type { Transcript } from "./transcript";
import { type Logged, listOf, objectOf, textOf, without } from "./values";

/** With special tokens removed, a turn's start survives only as a line that names its role. */
const ROLE_LINE = /^(system|user|assistant|tool)\r?$/m;

/** Plural fields that give a value for each rollout, with the name that each value then takes. */
const PER_ROLLOUT = /^(reward|score|finish_reason|stop_reason|error)s$/;

/**
 * A conversation for each reply in a row's field: its only one, or each of a list. A list of messages is one reply.
 * A field that is a list of the same length is dealt out among them.
 */
export function rolloutsIn(
  row: LiteralObject,
  name: string,
  format: Format,
  opening: () => Transcript,
): Conversation[] {
  const given = row[name] ?? null;
  const listed = listOf(objectOf(given).choices ?? given);
  const isSeveralAssistants = listed.length > 1 && listed.every((item) => isPlainReply(objectOf(item)));
  const isOne = listed.length === 0 || (isMessageList(given) && !(isSeveralAssistants && name.endsWith("s")));
  const replies = isOne ? [given] : listed;
  return replies.map((reply, n) => {
    const transcript = opening();
    addOutput(transcript, reply, objectOf(given));
    const fields = Object.entries(without(row, name)).map(([key, value]): [string, Logged] =>
      !isOne && Array.isArray(value) && value.length === replies.length
        ? [key.replace(PER_ROLLOUT, "$1"), value[n]]
        : [key, value],
    );
    return { format, transcript, fields: Object.fromEntries(fields) };
  });
}

function isPlainReply({ role, tool_calls }: LiteralObject): boolean {
  return role === "assistant" && listOf(tool_calls).length === 0;
}

function addOutput(transcript: Transcript, reply: Literal, completion: LiteralObject): void {
  const fields = objectOf(reply);
  if (typeof reply === "string" || typeof reply === "number") addText(transcript, String(reply), "assistant");
  else if (Array.isArray(reply)) addMessages(transcript, reply);
  else if ("message" in fields) addChoice(transcript, reply, completion);
  else if ("content" in fields || "text" in fields || "role" in fields)
    addMessage(transcript, { role: "assistant", ...fields });
  else if (fields.error) transcript.stop("fault", textOf(objectOf(fields.error).message ?? fields.error));
  // A structured output, parsed before it was logged.
  else if (reply !== null) addMessage(transcript, { role: "assistant", content: reply });
}

/** Decoded text, with or without its special tokens. What comes before any role is `firstRole`'s. */
export function addText(transcript: Transcript, text: string, firstRole: string): void {
  if (text.includes(CHATML_START) || text.includes("<|im_end|>")) {
    const start = text.trimStart().startsWith(CHATML_START) ? "" : `${CHATML_START}${firstRole}\n`;
    chatmlTranscript(start + text, transcript);
    return;
  }
  const parts = [firstRole, ...text.split(ROLE_LINE)];
  for (let i = 0; i < parts.length; i += 2) {
    // Results may follow their calls with no role line between.
    for (const [n, content] of parts[i + 1].split(/(<tool_response>.*?(?:<\/tool_response>|$))/s).entries()) {
      const isResult = n % 2 === 1 && transcript.events.some(({ kind }) => kind === "turn");
      if (content.trim() !== "") addMessage(transcript, { role: isResult ? "tool" : parts[i], content });
    }
  }
}
