import {
  isLiteralObject,
  type Literal,
  type LiteralObject,
  literalText,
  readLiteral,
  readObject,
} from "../../chat/literal";
import { joinBlocks } from "../../chat/reasoning";
import { readCallBody } from "../../chat/tagged-calls";
import { REPLY_NAMES } from "../columns";
import { langChainMessage } from "./langchain";
import { usageIn } from "./spending";
import { isCutOff, isFault } from "./stops";
import type { LoggedCall, LoggedResult, Transcript } from "./transcript";
import { idOf, type Logged, listOf, objectOf, stringOf, textOf, unpacked, without } from "./values";

/** What a message's content holds, in any provider's parts. */
export interface Content {
  text: string;
  reasoning: string;
  readonly calls: LoggedCall[];
  readonly results: LoggedResult[];
}

export function isMessageList(value: Logged): value is Literal[] {
  return listOf(value).some((item) => typeof messageOf(item).role === "string");
}

export function addMessages(transcript: Transcript, messages: Logged): void {
  for (const item of listOf(messages)) if (item !== null) addMessage(transcript, messageOf(item));
}

/** A Parquet column of mixed messages holds each as JSON text. */
function messageOf(item: Literal): LiteralObject {
  const message = (typeof item === "string" ? readObject(item) : undefined) ?? objectOf(item);
  return message.role === undefined ? (langChainMessage(message) ?? message) : message;
}

/** A list of tool definitions in any provider's shape, or that list as text. */
export function declareTools(transcript: Transcript, definitions: Logged): void {
  for (const item of listOf(unpacked(definitions))) {
    const tool = objectOf(unpacked(item));
    const name = stringOf(objectOf(tool.function).name ?? tool.name ?? item);
    if (name !== undefined) transcript.tools.add(name);
  }
}

/** One choice of a chat or text completion, with what the request used if it is the only one. */
export function addChoice(transcript: Transcript, choice: Logged, completion: LiteralObject): void {
  const { message, text, finish_reason } = objectOf(choice);
  addMessage(transcript, { role: "assistant", content: text, ...objectOf(message), finish_reason });
  if (listOf(completion.choices).length === 1) transcript.spend(usageIn(completion.usage));
}

/** One chat message. The providers agree on roles, and their parts and fields do not clash. */
export function addMessage(transcript: Transcript, message: LiteralObject): void {
  const role = roleOf(message);
  const { text, reasoning, calls, results } = contentOf(message.content ?? message.text ?? message.parts);
  for (const result of results) transcript.result(result);
  if (role === "assistant") {
    const thoughts = message.reasoning_content ?? message.reasoning ?? message.thinking ?? message.thinking_blocks;
    const given = contentOf(thoughts);
    const finishReason = message.finish_reason ?? message.stop_reason;
    const listed = callsIn(message.tool_calls, message.function_call);
    // gpt-oss gives its reasoning a message of its own.
    const isAnalysis = message.channel === "analysis";
    transcript.turn({
      text: isAnalysis ? "" : text || textOf(message.refusal),
      reasoning: [given.text, given.reasoning, reasoning, isAnalysis ? text : ""].reduce(joinBlocks),
      // LangChain gives a provider's calls both as parts and as a list.
      calls: listed.length > 0 ? listed.map(callOf) : calls,
      cutOff: isCutOff(finishReason),
    });
    if (message.usage) transcript.spend(usageIn(message.usage));
    if (finishReason && isFault(finishReason))
      transcript.stop("fault", `The reply ended with “${textOf(finishReason)}”.`);
  } else if (role === "tool") {
    if (results.length > 0) return;
    const id = idOf(message.tool_call_id ?? listOf(message.tool_call_ids)[0]);
    const name = stringOf(message.name ?? message.function);
    const error = message.error ? textOf(objectOf(message.error).message ?? message.error) : undefined;
    transcript.result({
      id,
      name,
      text: text || (error ?? ""),
      failed: error !== undefined || message.status === "error",
    });
  } else if (role === "system") transcript.system(text);
  else transcript.user(text);
  // It may have been the player's answer, so an episode without one can't be held against the player.
  if (role === undefined)
    transcript.stop("fault", `A message has the unknown role “${textOf(message.role).slice(0, 40)}”.`);
}

/** A list, one call, or either as text, the way a table's column holds it. */
function callsIn(given: Logged, oldForm: Logged): Literal[] {
  const reading = typeof given === "string" ? readLiteral(given) : undefined;
  const calls = [reading?.ok ? reading.value : given].flat().filter((call): call is Literal => Boolean(call));
  return calls.length === 0 && oldForm ? [oldForm] : calls;
}

/** Where the messages end with the player to move, its reply may lie beside them. Gives the fields that are left. */
export function addReply(transcript: Transcript, fields: LiteralObject): LiteralObject {
  const { events } = transcript;
  const last = events.at(-1)?.kind;
  if (last === "turn" || last === "call") return fields;
  const turns = events.filter((event) => event.kind === "turn");
  // Beside a conversation under way, the other names may hold a reference answer, or the same turns again.
  const names = turns.length > 0 ? ["response"] : REPLY_NAMES;
  const name = names.find((key) => stringOf(fields[key]) || isMessageList([fields[key] ?? null].flat()));
  if (name === undefined) return fields;
  const reply = fields[name] ?? null;
  const replies = typeof reply === "string" ? [{ role: "assistant", content: reply }] : [reply].flat();
  const text = contentOf(objectOf(replies[0]).content).text.trim();
  const mayRepeat = replies.length > 1 || text === "" || text.includes("<tool_call>");
  if (turns.some((turn) => mayRepeat || turn.text === text)) return fields;
  addMessages(transcript, replies);
  return without(fields, name);
}

const ROLES = Object.entries({
  assistant: /^(?:assistant|gpt|chatgpt|ai|model|agent|bot)$/,
  tool: /^(?:tool|function|observation|ipython|tool_response|tool_result|function_response|environment)$/,
  system: /^(?:system|developer)$/,
  user: /^(?:user|human)$/,
});

function roleOf({ role, tool_calls, tool_call_id }: LiteralObject): string | undefined {
  const name = textOf(role).trim().toLowerCase();
  const known = ROLES.find(([, pattern]) => pattern.test(name))?.[0];
  return known ?? (listOf(tool_calls).length > 0 ? "assistant" : tool_call_id ? "tool" : undefined);
}

export function contentOf(value: Logged): Content {
  if (isLiteralObject(value) && value.type === "text") return contentOf([value]);
  if (!Array.isArray(value)) return { text: textOf(value), reasoning: "", calls: [], results: [] };
  const content: Content = { text: "", reasoning: "", calls: [], results: [] };
  const texts: string[] = [];
  for (const item of value) {
    const part = objectOf(item);
    const type = textOf(part.type);
    // Gemini's parts have no type.
    const [call, result] = [
      part.functionCall ?? part.function_call,
      objectOf(part.functionResponse ?? part.function_response),
    ];
    if (part.thought === true) content.reasoning = joinBlocks(content.reasoning, reasoningOf(part));
    else if (call) content.calls.push(callOf(call));
    else if (result.name) content.results.push({ name: textOf(result.name), text: textOf(result.response) });
    else if (type === "") texts.push(textOf(part.text ?? item));
    else if (type.endsWith("text") || type === "refusal")
      texts.push(textOf(part.text ?? part.value ?? part.content ?? part.refusal));
    else if (/thinking|reasoning/.test(type)) content.reasoning = joinBlocks(content.reasoning, reasoningOf(part));
    else if (type === "tool_call") content.calls.push(callOf(part.value ?? part));
    // Without `input` it is Inspect's record of a tool that the provider ran, which is no call of the harness.
    else if (type === "tool_use" && "input" in part) content.calls.push(callOf(part));
    else if (type === "tool_call_response")
      content.results.push({ id: idOf(part.id), text: textOf(part.response ?? part.result) });
    else if (type === "tool_result") {
      const text = contentOf(part.content).text;
      content.results.push({ id: idOf(part.tool_use_id), text, failed: part.is_error === true });
    } else texts.push(`[${type}]`);
  }
  return { ...content, text: texts.join("\n") };
}

function reasoningOf(part: LiteralObject): string {
  return textOf(
    part.redacted === true
      ? part.summary
      : (part.thinking ?? part.reasoning ?? part.text ?? part.value ?? part.content),
  );
}

/** A call that is nested, flat, or a JSON string of either. Arguments given as text are kept to the letter. */
export function callOf(value: Literal): LoggedCall {
  const call = typeof value === "string" ? readObject(value) : objectOf(value);
  if (call === undefined) return readCallBody(textOf(value));
  const inner = [call.function, call.custom].find(isLiteralObject) ?? call;
  const given = inner.arguments ?? inner.input ?? inner.args ?? inner.parameters;
  return {
    id: idOf(call.call_id ?? call.id),
    name: textOf(inner.name ?? call.function),
    // Inspect empties arguments that did not parse, and quotes them in its complaint.
    arguments: stringOf(call.parse_error) ?? (typeof given === "string" ? given : literalText(given ?? {})),
  };
}
