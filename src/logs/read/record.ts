import { isLiteralObject, type Literal, type LiteralObject, literalText } from "../../chat/literal";
import { columnName, isConversationColumn, isConversationItem } from "../columns";
import type { Adapter, Conversation, Joiner, Link, Part } from "../formats/adapter";
import { AGENT_SPANS } from "../formats/agents";
import { readAnthropic } from "../formats/anthropic";
import { BATCH_LINES } from "../formats/batch";
import { readChatml, splitChatml } from "../formats/chatml";
import { readCompletion, readLmEval } from "../formats/completion";
import { isInspectLog, isInspectSample, readInspect, unchunked } from "../formats/inspect";
import { MESSAGE_ROWS } from "../formats/message-rows";
import { isMessageList } from "../formats/messages";
import { readOpenAi } from "../formats/openai";
import { GENAI_SPANS, otlpSpans } from "../formats/otel";
import { RESPONSE_CHAINS, readResponses } from "../formats/responses";
import { readShareGpt } from "../formats/sharegpt";
import { readSmolagents } from "../formats/smolagents";
import { listOf, objectOf, stringOf, textOf, unpacked } from "../formats/values";
import { readVerifiers } from "../formats/verifiers";
import type { Format } from "../receipt";
import { type NotedEpisode, type RunHeader, readRunRecord } from "../run-file";
import { episodeOf, type Place, playerOf } from "./episode";

/** The first that knows a record reads it. */
const ADAPTERS: readonly Adapter[] = [
  readInspect,
  readVerifiers,
  readLmEval,
  readSmolagents,
  readResponses,
  readShareGpt,
  readAnthropic,
  readOpenAi,
  readCompletion,
  readChatml,
];

/** A sample that failed counts only if no retry of it, in this log or a later one, did better. */
const FAILED_SAMPLES: Joiner = {
  format: "inspect",
  linkOf: () => undefined,
  join: (parts) => readInspect(parts[parts.length - 1].record) ?? [],
};

const JOINERS: readonly Joiner[] = [
  BATCH_LINES,
  AGENT_SPANS,
  GENAI_SPANS,
  RESPONSE_CHAINS,
  MESSAGE_ROWS,
  FAILED_SAMPLES,
];

export type RecordReading =
  /** Of records with one `identity`, only the first counts. */
  | {
      readonly kind: "episodes";
      readonly format: Format;
      readonly episodes: readonly NotedEpisode[];
      readonly identity?: string;
      /** Whether the template is seen to have opened the reasoning of a reply. */
      readonly lacksOpener?: boolean;
    }
  | { readonly kind: "part"; readonly format: Format; readonly link: Link; readonly text: string }
  | { readonly kind: "header"; readonly format: Format; readonly header: RunHeader }
  | { readonly kind: "skipped"; readonly cause: string }
  /** Nothing more of this file may be read. */
  | { readonly kind: "refused"; readonly message: string };

/** The records in one parsed value: a list holds several, unless it is one conversation. */
export function recordsIn(value: Literal): Literal[] {
  if (typeof value === "string" && splitChatml(value).length > 0) return splitChatml(value).map((text) => ({ text }));
  if (isLiteralObject(value)) {
    if (value.chunked === true && "sample" in value) return [unchunked(value)];
    const inner = isInspectLog(value) ? listOf(value.samples) : "resourceSpans" in value ? otlpSpans(value) : [];
    return inner.length > 0 ? inner : [value];
  }
  const wrapped = (item: Literal): Literal =>
    listOf(item).slice(0, 2).some(isConversationItem) ? { messages: item } : item;
  return wrapped(value) !== value || listOf(value).length === 0 ? [wrapped(value)] : listOf(value).map(wrapped);
}

export function readRecord(record: Literal, place: Place): RecordReading {
  if (!isLiteralObject(record)) return { kind: "skipped", cause: "Not an object, so not an episode." };
  const own = readRunRecord(record);
  if (own?.kind === "header") return { kind: "header", format: "squarely", header: own.header };
  if (own?.kind === "episode") return { kind: "episodes", format: "squarely", episodes: [own.episode] };
  if (own?.kind === "newer") return { kind: "refused", message: own.message };
  if (own?.kind === "damaged") return { kind: "skipped", cause: own.message };

  const identity = identityOf(record, place);
  if (identity !== undefined && isInspectSample(record) && (record.error || record.invalidation)) {
    return { kind: "part", format: "inspect", link: { key: identity }, text: literalText(record) };
  }
  for (const { format, linkOf } of JOINERS) {
    const link = linkOf(record, place.file);
    if (link !== undefined) return { kind: "part", format, link, text: link.isDispensable ? "" : literalText(record) };
  }
  const row = withListsRead(record);
  for (const adapter of ADAPTERS) {
    const conversations = adapter(row);
    if (conversations !== undefined) return readingOf(conversations, place, identity);
  }
  const renamed = Object.entries(record).map(([name, value]) => [columnName(name), value] as const);
  if (renamed.some(([name]) => !(name in record))) return readRecord(Object.fromEntries(renamed), place);
  // The metadata.json beside verifiers' results is the only place that names the model.
  if (typeof record.model === "string" && "rollouts_per_example" in record) {
    return { kind: "header", format: "completion", header: { name: record.model, player: playerOf(record.model) } };
  }
  return { kind: "skipped", cause: whyUnknown(record) };
}

/** Reads `{format, parts}`: the records that `Gatherer` found to belong together. */
export function readJoined(joined: Literal, place: Place): RecordReading {
  const { format, parts } = objectOf(joined);
  const records = listOf(parts).map(
    (part): Part => ({ file: textOf(objectOf(part).file), record: objectOf(objectOf(part).record) }),
  );
  return readingOf(JOINERS.find((joiner) => joiner.format === format)?.join(records) ?? [], place);
}

function readingOf(conversations: readonly Conversation[], place: Place, identity?: string): RecordReading {
  const episodes = conversations.map((conversation) => episodeOf(conversation, place));
  if (!episodes.some(({ events }) => events.length > 0)) return { kind: "skipped", cause: "It holds no messages." };
  const lacksOpener = conversations.some(({ transcript }) => transcript.lacksOpener);
  return { kind: "episodes", format: conversations[0].format, episodes, identity, lacksOpener };
}

/** For the formats that write one episode twice: a retried Inspect log, lm-eval's filters and prime-rl's subsets. */
function identityOf(record: LiteralObject, { file, task }: Place): string | undefined {
  const { id, epoch, uuid, doc_id, doc_hash, resps } = record;
  // Samples that were taken out of their logs may share an id by chance, as may those of files that were joined.
  if (isInspectSample(record)) return task === undefined ? stringOf(uuid) : [task, id, epoch].map(textOf).join("\0");
  if (doc_id !== undefined && resps !== undefined) {
    const replies = textOf(resps);
    return [file, doc_id, doc_hash, replies.length, replies.slice(-60)].map(textOf).join("\0");
  }
  return Array.isArray(record.traces) && textOf(id).length >= 16 ? textOf(id) : undefined;
}

/** A table with fixed columns may keep a list of messages, or of replies, as text. */
function withListsRead(record: LiteralObject): LiteralObject {
  const lists = Object.keys(record)
    .filter(isConversationColumn)
    .flatMap((name) => {
      const list = /^\s*\[\s*[{["']/.test(stringOf(record[name])?.slice(0, 40) ?? "")
        ? listOf(unpacked(record[name]))
        : [];
      const isList = "from" in objectOf(list[0]) || (list.length > 0 && name.endsWith("s")) || isMessageList(list);
      return isList ? [[name, list]] : [];
    });
  return lists.length === 0 ? record : { ...record, ...Object.fromEntries(lists) };
}

function whyUnknown(record: LiteralObject): string {
  if (isInspectLog(record)) return "It holds no messages.";
  if (textOf(record.schema_version).startsWith("ATIF") || record.type === "meta")
    return "This is ATIF, which Squarely does not read.";
  const names = Object.keys(record).map((name) => name.slice(0, 30));
  return `No conversation in it. Its fields: ${names.slice(0, 8).join(", ") || "none"}.`;
}
