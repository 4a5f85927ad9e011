import type { Literal, LiteralObject } from "../../chat/literal";
import { joinBlocks } from "../../chat/reasoning";
import { MISSING_TURNS } from "../target/turns";
import type { Conversation } from "./adapter";
import { addMessage, addReply, callOf, contentOf, isCutOff, isMessageList } from "./messages";
import { type LoggedCall, Transcript } from "./transcript";
import { idOf, type Logged, listOf, objectOf, textOf, without } from "./values";

const CALL = /^(?:function|custom_tool)_call$/;
const RESULT = /^(?:function|custom_tool)_call_output$/;

const LIST_NAMES = ["input", "items", "messages", "output"];

/** The request's input, then the response's output, as NeMo Gym rows, request and response pairs, or one flat record. */
export function readResponses(record: LiteralObject): Conversation[] | undefined {
  const request = objectOf(record.responses_create_params ?? record.request ?? record);
  const response = objectOf(objectOf(record.response).output ? record.response : record);
  const isResponses =
    "responses_create_params" in record ||
    response.object === "response" ||
    isMessageList(response.output) ||
    (isMessageList(request.input) && !("messages" in request)) ||
    LIST_NAMES.some((name) => holdsCalls(request[name]) || holdsCalls(response[name]));
  if (!isResponses) return undefined;

  const transcript = new Transcript();
  transcript.system(contentOf(request.instructions ?? response.instructions).text);
  if (response.previous_response_id ?? request.previous_response_id) transcript.system(MISSING_TURNS);
  const input = request.input ?? request.items ?? request.messages;
  if (typeof input === "string") transcript.user(input);
  addItems(transcript, [...listOf(input), ...listOf(response.output)]);
  if (listOf(response.output).length === 0) addReply(transcript, record);
  if (isCutOff(objectOf(response.incomplete_details).reason)) transcript.stop("cut-off");
  if (response.error) transcript.stop("fault", textOf(objectOf(response.error).message ?? response.error));
  // The API stops at each call, and its result is in the next request. A trainer's row holds the whole loop instead.
  const waitsForResult = CALL.test(textOf(objectOf(listOf(response.output).at(-1)).type));
  if (waitsForResult && textOf(response.id).startsWith("resp_") && !("responses_create_params" in record)) {
    transcript.stop("fault", "This record is one response of a longer conversation, which goes on in another.");
  }

  const model = response.model ?? request.model;
  const rest = without(record, "responses_create_params", "request", "response", "instructions", ...LIST_NAMES);
  const metadata = { ...objectOf(response.metadata), ...objectOf(request.metadata) };
  const fields = { ...(model && { model }), ...(Object.keys(metadata).length > 0 && { metadata }), ...rest };
  return [{ format: "responses", transcript, fields }];
}

function holdsCalls(items: Logged): boolean {
  return listOf(items).some((item) => CALL.test(textOf(objectOf(item).type)));
}

/** Nothing groups items into turns, so consecutive reasoning, assistant and call items make one. */
function addItems(transcript: Transcript, items: readonly Literal[]): void {
  let turn: { text: string; reasoning: string; calls: LoggedCall[] } | undefined;
  for (const item of items.map(objectOf)) {
    const type = textOf(item.type);
    if (type === "reasoning" || CALL.test(type) || item.role === "assistant") {
      turn ??= { text: "", reasoning: "", calls: [] };
      const { text } = contentOf(item.content);
      if (CALL.test(type)) turn.calls.push(callOf(item));
      else if (type === "reasoning") turn.reasoning = joinBlocks(turn.reasoning, text || contentOf(item.summary).text);
      else turn.text = joinBlocks(turn.text, text);
      continue;
    }
    if (!RESULT.test(type) && item.role === undefined) continue;
    if (turn !== undefined) transcript.turn(turn);
    turn = undefined;
    if (RESULT.test(type)) transcript.result({ id: idOf(item.call_id), text: contentOf(item.output).text });
    else addMessage(transcript, item);
  }
  if (turn !== undefined) transcript.turn(turn);
}
