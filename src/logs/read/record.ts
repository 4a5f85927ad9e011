import { isLiteralObject, type Literal, type LiteralObject, readLiteral, readObject, toJson } from "../../chat/literal";
import type { Episode, Player, StopReason } from "../../episode/episode";
import type { Adapter, Conversation } from "../formats/adapter";
import { readAnthropic } from "../formats/anthropic";
import { readChatml, splitChatml } from "../formats/chatml";
import { readCompletion } from "../formats/completion";
import { readInspect } from "../formats/inspect";
import { isCutOff, isMessageList } from "../formats/messages";
import { LIST_NAMES, readOpenAi } from "../formats/openai";
import { readResponses } from "../formats/responses";
import { readShareGpt } from "../formats/sharegpt";
import { idOf, listOf, objectOf, stringOf, textOf } from "../formats/values";
import type { Format } from "../receipt";
import { type NotedEpisode, type RunHeader, readRunRecord } from "../run-file";
import { withTarget } from "../target/detect";

/** The first that knows a record reads it. */
const ADAPTERS: readonly Adapter[] = [
  readInspect,
  readResponses,
  readShareGpt,
  readAnthropic,
  readOpenAi,
  readCompletion,
  readChatml,
];

export type RecordReading =
  | { readonly kind: "episodes"; readonly format: Format; readonly episodes: readonly NotedEpisode[] }
  | { readonly kind: "header"; readonly format: Format; readonly header: RunHeader }
  | { readonly kind: "skipped"; readonly cause: string }
  /** Nothing more of this file may be read. */
  | { readonly kind: "refused"; readonly message: string };

/** The records in one parsed value: a list holds several, unless it is one conversation's messages. */
export function recordsIn(value: Literal): Literal[] {
  if (typeof value === "string" && splitChatml(value).length > 0) return splitChatml(value).map((text) => ({ text }));
  if (isMessageList(value)) return [{ messages: value }];
  if (!Array.isArray(value) || value.length === 0) return [value];
  return value.map((item) => (isMessageList(item) ? { messages: item } : item));
}

/** `place` names an episode that has no id. */
export function readRecord(record: Literal, place: string): RecordReading {
  if (!isLiteralObject(record)) return { kind: "skipped", cause: "Not an object, so not an episode." };
  const own = readRunRecord(record);
  if (own?.kind === "header") return { kind: "header", format: "squarely", header: own.header };
  if (own?.kind === "episode") return { kind: "episodes", format: "squarely", episodes: [own.episode] };
  if (own?.kind === "newer") return { kind: "refused", message: own.message };
  if (own?.kind === "damaged") return { kind: "skipped", cause: own.message };

  const unpacked = withListsRead(record);
  for (const adapter of ADAPTERS) {
    const conversations = adapter(unpacked);
    if (conversations === undefined) continue;
    const episodes = conversations.map((conversation) => episodeOf(conversation, place));
    if (!episodes.some(({ events }) => events.length > 0)) return { kind: "skipped", cause: "It holds no messages." };
    return { kind: "episodes", format: conversations[0].format, episodes };
  }
  // The metadata.json beside verifiers' results is the only place that names the model.
  if (typeof record.model === "string" && "rollouts_per_example" in record) {
    return { kind: "header", format: "completion", header: { name: record.model, player: playerOf(record.model) } };
  }
  return { kind: "skipped", cause: whyUnknown(record) };
}

/** A table with fixed columns may keep a list of messages as text. */
function withListsRead(record: LiteralObject): LiteralObject {
  const lists = [...LIST_NAMES, "prompt", "completion"].flatMap((name) => {
    const text = stringOf(record[name]);
    const reading = text?.startsWith("[{") ? readLiteral(text) : undefined;
    const first = reading?.ok ? objectOf(listOf(reading.value)[0]) : {};
    return reading?.ok && ("role" in first || "from" in first) ? [[name, reading.value]] : [];
  });
  return lists.length === 0 ? record : { ...record, ...Object.fromEntries(lists) };
}

function episodeOf({ format, transcript, fields }: Conversation, place: string): Episode {
  const reason = loggedStop(fields);
  if (reason !== undefined) transcript.stop(reason);
  // A home-made loop may also put its verdict in `error`, so there it is a fault only where a reply is missing.
  const mayBeFault = format === "completion" || transcript.events.at(-1)?.kind !== "turn";
  if (fields.error && mayBeFault) transcript.stop("fault", textOf(objectOf(fields.error).message ?? fields.error));

  const model = stringOf(fields.model ?? objectOf(fields.metadata).model);
  const metadata = Object.entries(fields).map(([key, value]) => {
    // Tables with fixed columns keep their free-form fields as JSON text.
    const isPacked = typeof value === "string" && /^(?:metadata|meta|info|extra_info|problem)$/.test(key);
    return [key, toJson(isPacked ? (readObject(value) ?? value) : value)];
  });
  return withTarget({
    id: idOf(fields.id ?? fields.example_id ?? fields.episode_id ?? fields.problem_id ?? fields.task_id) ?? place,
    target: null,
    events: transcript.finish(),
    metadata: Object.fromEntries(metadata),
    ...(model && { player: playerOf(model) }),
  });
}

function playerOf(name: string): Player {
  return { kind: /^(?:scripted|mockllm)\b/.test(name) ? "scripted" : "model", name };
}

const STOP_PHRASES: readonly (readonly [RegExp, StopReason])[] = [
  [/time_?out|time[-_ ]limit|^time$/, "time"],
  [/strike|invalid/, "strikes"],
  [/(?:max|out[-_ ]of)[-_ ]?(?:tool[-_ ])?calls|call[-_ ](?:limit|budget)/, "out-of-calls"],
  [/(?:max|out[-_ ]of)[-_ ]?(?:turns|steps)|turn[-_ ]limit/, "out-of-turns"],
  [/truncat|too[-_ ]long|cut[-_ ]off/, "cut-off"],
];

function loggedStop(fields: LiteralObject): StopReason | undefined {
  const given = fields.stop_reason ?? fields.finish_reason ?? fields.stop_condition ?? fields.termination_reason;
  const phrase = stringOf(given)?.toLowerCase() ?? "";
  if (isCutOff(phrase) || fields.is_truncated === true) return "cut-off";
  return STOP_PHRASES.find(([pattern]) => pattern.test(phrase))?.[1];
}

function whyUnknown(record: LiteralObject): string {
  const unsupported = (name: string): string => `This is ${name}, which Squarely does not read.`;
  if (textOf(record.schema_version).startsWith("ATIF") || record.type === "meta") return unsupported("ATIF");
  if (Array.isArray(record.traces ?? record.nodes)) return unsupported("a verifiers trace");
  if ("custom_id" in record) return unsupported("a line of a batch job");
  if ("gts" in record && "output" in record) return unsupported("a verl rollout");
  const names = Object.keys(record).map((name) => name.slice(0, 30));
  return `No conversation in it. Its fields: ${names.slice(0, 8).join(", ") || "none"}.`;
}
