import type { Literal, LiteralObject } from "../../chat/literal";
import { joinBlocks } from "../../chat/reasoning";
import { MISSING_TURNS } from "../target/turns";
import type { Conversation, Joiner } from "./adapter";
import { addMessage, addReply, callOf, contentOf, declareTools, isMessageList } from "./messages";
import { usageIn } from "./spending";
import { isCutOff } from "./stops";
import { type LoggedCall, Transcript } from "./transcript";
import { idOf, type Logged, listOf, objectOf, stringOf, textOf, without } from "./values";

const CALL = /^(?:function|custom_tool)_call$/;
const ITEM = /^(?:function_call|custom_tool_call|message)$/;
const RESULT = /^(?:function|custom_tool)_call_output$/;

const LIST_NAMES = ["input", "items", "messages", "output"];

/** The request's input, then the response's output, as NeMo Gym rows, request and response pairs, or one flat record. */
export function readResponses(record: LiteralObject): Conversation[] | undefined {
  const { request, response } = exchangeOf(record);
  const itemsName = Object.keys(record).find((name) => name !== "output" && holdsItems(record[name]));
  const isResponses =
    itemsName !== undefined ||
    "responses_create_params" in record ||
    response.object === "response" ||
    isMessageList(response.output) ||
    (isMessageList(request.input) && !("messages" in request)) ||
    holdsItems(request.input) ||
    holdsItems(response.output);
  if (!isResponses) return undefined;

  const transcript = new Transcript();
  transcript.system(contentOf(request.instructions ?? response.instructions).text);
  if (response.previous_response_id ?? request.previous_response_id) transcript.system(MISSING_TURNS);
  const input = record[itemsName ?? ""] ?? request.input ?? request.items ?? request.messages ?? request.prompt;
  if (typeof input === "string") transcript.user(input);
  addItems(transcript, [...listOf(input), ...listOf(response.output)]);
  if (listOf(response.output).length === 0) addReply(transcript, record);
  declareTools(transcript, request.tools ?? response.tools);
  if (response !== record) transcript.spend(usageIn(response.usage));
  if (isCutOff(objectOf(response.incomplete_details).reason)) transcript.cutOff();
  if (response.error) transcript.stop("fault", textOf(objectOf(response.error).message ?? response.error));
  // The API stops at each call, and its result is in the next request. A trainer's row holds the whole loop instead.
  const waitsForResult = CALL.test(textOf(objectOf(listOf(response.output).at(-1)).type));
  if (waitsForResult && textOf(response.id).startsWith("resp_") && !("responses_create_params" in record)) {
    transcript.stop("fault", "This record is one response of a longer conversation, which goes on in another.");
  }

  const model = response.model ?? request.model ?? objectOf(objectOf(listOf(input).at(-1)).provider_data).model;
  const rest = without(
    record,
    "responses_create_params",
    "request",
    "response",
    "instructions",
    itemsName ?? "",
    ...LIST_NAMES,
  );
  const metadata = { ...objectOf(response.metadata), ...objectOf(request.metadata) };
  const fields = { ...(model && { model }), ...(Object.keys(metadata).length > 0 && { metadata }), ...rest };
  return [{ format: "responses", transcript, fields }];
}

function exchangeOf(record: LiteralObject): { request: LiteralObject; response: LiteralObject } {
  return {
    request: objectOf(record.responses_create_params ?? record.request ?? record),
    response: objectOf(objectOf(record.response).output ? record.response : record),
  };
}

/** The Agents SDK's `to_input_list()` is such a list, under any name. */
function holdsItems(items: Logged): boolean {
  // Anthropic's replies have the type "message" too, and a reason for stopping.
  return listOf(items).some(
    (item) => ITEM.test(stringOf(objectOf(item).type) ?? "") && !("stop_reason" in objectOf(item)),
  );
}

/** A response of the API may go on from an earlier one, and a later one from it. */
export const RESPONSE_CHAINS: Joiner = {
  format: "responses",
  linkOf(record) {
    const { request, response } = exchangeOf(record);
    const key = stringOf(response.id);
    if (!key?.startsWith("resp_") || "responses_create_params" in record) return undefined;
    return { key, parent: stringOf(response.previous_response_id ?? request.previous_response_id) ?? null };
  },
  /** The last record, with all that came before it as its input. */
  join(parts) {
    const chain = parts.map(({ record }) => exchangeOf(record));
    const [first, last] = [chain[0], chain[chain.length - 1]];
    const items = chain.flatMap(({ request: { input }, response }) => [
      ...(typeof input === "string" ? [{ role: "user", content: input }] : listOf(input)),
      ...(response === last.response ? [] : listOf(response.output)),
    ]);
    const previous_response_id = first.response.previous_response_id ?? first.request.previous_response_id ?? null;
    const conversations = readResponses({
      ...without(Object.assign({}, ...parts.map(({ record }) => record)), "input", "output", "usage"),
      request: { ...first.request, ...last.request, input: items, previous_response_id },
      response: { ...last.response, object: "response", output: listOf(last.response.output), previous_response_id },
    });
    for (const { response } of chain.slice(0, -1)) conversations?.[0].transcript.spend(usageIn(response.usage));
    return conversations ?? [];
  },
};

/** Nothing groups items into turns, so consecutive reasoning, assistant and call items make one. */
export function addItems(transcript: Transcript, items: readonly Literal[]): void {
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
