import { isLiteralObject, type Literal, type LiteralObject } from "../../chat/literal";
import type { StopReason } from "../../episode/episode";
import type { Conversation } from "./adapter";
import { addMessages, contentOf, declareTools } from "./messages";
import { usageIn } from "./spending";
import { isCutOff } from "./stops";
import { Transcript } from "./transcript";
import { type Logged, listOf, objectOf, textOf, without } from "./values";

const LIMIT_REASONS = new Map<string, StopReason>([
  ["time", "time"],
  ["working", "time"],
  ["token", "cut-off"],
  ["context", "cut-off"],
  ["operator", "stopped"],
]);

export function isInspectLog(record: LiteralObject): boolean {
  return isLiteralObject(record.eval) && "version" in record && "status" in record;
}

export function isInspectSample(record: LiteralObject): boolean {
  return "epoch" in record && "input" in record && "target" in record && Array.isArray(record.messages);
}

/** A chunked sample, which framing gives as its parts by name, as the sample that it was made from. */
export function unchunked(parts: LiteralObject): LiteralObject {
  const sequence = (name: string): Literal[] =>
    Object.keys(parts)
      .filter((key) => key.startsWith(`${name}/`))
      .sort((a, b) => Number(a.slice(name.length + 1)) - Number(b.slice(name.length + 1)))
      .flatMap((key) => listOf(parts[key]));
  const { message_refs, ...shell } = objectOf(parts.sample);
  const pool = sequence("messages");
  return {
    ...shell,
    metadata: parts.metadata ?? {},
    messages: listOf(message_refs).flatMap((range) => pool.slice(...listOf(range).map(Number))),
    events: sequence("events"),
    attachments: Object.fromEntries(sequence("attachments").entries()),
  };
}

/** One sample of either kind of log. Attempts that failed and were made again lie in `error_retries`, unread. */
export function readInspect(logged: LiteralObject): Conversation[] | undefined {
  if (!isInspectSample(logged)) return undefined;
  const attachments = objectOf(logged.attachments);
  const kept = without(logged, "events", "events_data", "timelines", "attachments", "error_retries");
  const sample = objectOf(resolved(kept, attachments));
  const requests = listOf(logged.events)
    .map(objectOf)
    .filter(({ event }) => event === "model");
  const replies = requests.map(({ output }) => objectOf(listOf(objectOf(output).choices)[0]));
  const { model, choices } = objectOf(sample.output);

  const transcript = new Transcript();
  if (listOf(sample.messages).length > 0) {
    addMessages(transcript, withSubmission(listOf(sample.messages), replies, attachments));
  } else if (typeof sample.input === "string") transcript.user(sample.input);
  else addMessages(transcript, sample.input);
  for (const { tools } of requests) declareTools(transcript, tools);
  for (const usage of Object.values(objectOf(sample.model_usage))) transcript.spend(usageIn(usage));

  const limit = textOf(objectOf(sample.limit).type);
  if (sample.error) transcript.stop("fault", textOf(objectOf(sample.error).message));
  if (limit !== "") transcript.stop(LIMIT_REASONS.get(limit) ?? "out-of-turns", `Inspect's ${limit} limit`);
  if (isCutOff(objectOf(listOf(choices)[0]).stop_reason)) transcript.cutOff();

  const rest = without(sample, "messages", "output", "error", ...(typeof sample.input === "string" ? [] : ["input"]));
  return [{ format: "inspect", transcript, fields: { ...(model && { model }), ...rest } }];
}

/**
 * A `react()` agent takes its submissions out of the messages, and appends the last to the text unmarked. The model's
 * own events still have each reply as it was.
 */
function withSubmission(
  messages: readonly Literal[],
  replies: readonly LiteralObject[],
  attachments: LiteralObject,
): Literal[] {
  const originals = replies
    .map(({ message }) => objectOf(message))
    .filter(({ tool_calls }) => listOf(tool_calls).length > 0);
  const last = messages.findLastIndex((message) => objectOf(message).role === "assistant");
  return messages.map((item, index) => {
    const message = objectOf(item);
    if (message.role !== "assistant") return item;
    const found =
      originals.find(({ id }) => id !== undefined && id === message.id) ??
      (index === last ? originals.at(-1) : undefined);
    if (found === undefined || listOf(found.tool_calls).length <= listOf(message.tool_calls).length) return item;
    const original = objectOf(resolved(found, attachments));
    const submitted = listOf(original.tool_calls).map((call) =>
      textOf(objectOf(objectOf(call).arguments).answer).trim(),
    );
    const isAppended = submitted.some(
      (answer) => answer !== "" && contentOf(message.content).text.trimEnd().endsWith(answer),
    );
    return original.id === message.id || isAppended ? original : item;
  });
}

/** A string that is wholly a reference stands for an attachment. An unknown one stays visible. */
function resolved(value: Logged, attachments: LiteralObject): Literal {
  if (Array.isArray(value)) return value.map((item) => resolved(item, attachments));
  if (isLiteralObject(value)) {
    return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, resolved(inner, attachments)]));
  }
  const key = typeof value === "string" ? /^(?:attachment|tc):\/\/(\w+)$/.exec(value)?.[1] : undefined;
  return (key !== undefined && Object.hasOwn(attachments, key) ? attachments[key] : value) ?? null;
}
