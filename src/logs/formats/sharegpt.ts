import { type LiteralObject, readLiteral } from "../../chat/literal";
import { LIST_NAMES } from "../columns";
import type { Conversation } from "./adapter";
import { addMessage, callOf } from "./messages";
import { Transcript } from "./transcript";
import { listOf, objectOf, textOf, without } from "./values";

/** `{from, value}` turns. Hermes's tags inside them are the transcript's to read. */
export function readShareGpt(record: LiteralObject): Conversation[] | undefined {
  const listName = LIST_NAMES.find((name) => "from" in objectOf(listOf(record[name])[0]));
  if (listName === undefined) return undefined;
  const transcript = new Transcript();
  transcript.system(textOf(record.system));
  for (const turn of listOf(record[listName]).map(objectOf)) {
    if (turn.from !== "function_call") {
      addMessage(transcript, { ...turn, role: turn.from, content: turn.value });
      continue;
    }
    const body = textOf(turn.value);
    const reading = readLiteral(body);
    if (body.includes("<tool_call>")) transcript.turn({ text: body });
    else transcript.turn({ text: "", calls: (reading.ok ? [reading.value].flat() : [body]).map(callOf) });
  }
  return [{ format: "sharegpt", transcript, fields: without(record, listName, "system") }];
}
