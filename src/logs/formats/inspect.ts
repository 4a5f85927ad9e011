import { isLiteralObject, type Literal, type LiteralObject } from "../../chat/literal";
import type { StopReason } from "../../episode/episode";
import type { Conversation } from "./adapter";
import { addMessages, isCutOff } from "./messages";
import { Transcript } from "./transcript";
import { listOf, objectOf, textOf, without } from "./values";

const LIMIT_REASONS = new Map<string, StopReason>([
  ["time", "time"],
  ["working", "time"],
  ["token", "cut-off"],
  ["context", "cut-off"],
  ["operator", "stopped"],
]);

/** A whole .json log, or one sample of either kind of log. */
export function readInspect(record: LiteralObject): Conversation[] | undefined {
  if (isLiteralObject(record.eval) && "version" in record && "status" in record) {
    return listOf(record.samples).map((sample) => readSample(objectOf(sample)));
  }
  const isSample = "epoch" in record && "input" in record && "target" in record && Array.isArray(record.messages);
  return isSample ? [readSample(record)] : undefined;
}

function readSample(logged: LiteralObject): Conversation {
  const kept = without(logged, "events", "events_data", "timelines", "attachments");
  const sample = objectOf(resolved(kept, objectOf(logged.attachments)));
  const transcript = new Transcript();
  if (listOf(sample.messages).length > 0) addMessages(transcript, sample.messages);
  else if (typeof sample.input === "string") transcript.user(sample.input);
  else addMessages(transcript, sample.input);

  const { model, choices } = objectOf(sample.output);
  const limit = textOf(objectOf(sample.limit).type);
  if (sample.error) transcript.stop("fault", textOf(objectOf(sample.error).message));
  if (limit !== "") transcript.stop(LIMIT_REASONS.get(limit) ?? "out-of-turns", `Inspect's ${limit} limit`);
  if (isCutOff(objectOf(listOf(choices)[0]).stop_reason)) transcript.stop("cut-off");

  const rest = without(sample, "messages", "output", "error", ...(typeof sample.input === "string" ? [] : ["input"]));
  return { format: "inspect", transcript, fields: { ...(model && { model }), ...rest } };
}

/** A string that is wholly a reference stands for an attachment. An unknown one stays visible. */
function resolved(value: Literal | undefined, attachments: LiteralObject): Literal {
  if (Array.isArray(value)) return value.map((item) => resolved(item, attachments));
  if (isLiteralObject(value)) {
    return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, resolved(inner, attachments)]));
  }
  const key = typeof value === "string" ? /^(?:attachment|tc):\/\/(\w+)$/.exec(value)?.[1] : undefined;
  return (key !== undefined && Object.hasOwn(attachments, key) ? attachments[key] : value) ?? null;
}
