import { z } from "zod";
import { type LiteralObject, toJson } from "../chat/literal";
import { type Episode, type Json, type Player, STOP_REASONS } from "../episode/episode";
import type { Protocol } from "../episode/protocol";
import { problemSchema } from "../tasks/problem-schema";

/** A run file is JSON lines: a header, then one episode to a line. Each episode is whole, so the file can grow. */
const RUN_FILE_VERSION = 1;

const FORMAT = "squarely-run";

export interface RunHeader {
  readonly name: string;
  /** An ISO 8601 time. */
  readonly created?: string;
  readonly player?: Player;
  readonly protocol?: Protocol;
  readonly prompt?: string;
  /** Whatever else made the run: tasks, seed, counts. Never a key. */
  readonly settings?: { readonly [key: string]: Json };
}

/** An episode with what its reader wrote about it. */
export interface NotedEpisode extends Episode {
  readonly note?: string;
  readonly tags?: readonly string[];
}

/** The first line of a run file, without its line break. */
export function headerLine(header: RunHeader): string {
  return JSON.stringify({ format: FORMAT, version: RUN_FILE_VERSION, ...header });
}

/** One further line, without its line break. */
export function episodeLine(episode: NotedEpisode): string {
  return JSON.stringify(episode);
}

/** Only for a line that `episodeLine` wrote. A line from a file goes through `readRunRecord`. */
export function episodeOfLine(line: string): NotedEpisode {
  return JSON.parse(line) as NotedEpisode;
}

export type RunRecord =
  | { readonly kind: "header"; readonly header: RunHeader }
  | { readonly kind: "episode"; readonly episode: NotedEpisode }
  /** A later release wrote the file, so none of it may be read. */
  | { readonly kind: "newer"; readonly message: string }
  | { readonly kind: "damaged"; readonly message: string };

const text = z.string();
const fields = z.record(text, z.custom<Json>());
const count = z.number().nonnegative();

const player = z.object({
  kind: z.enum(["model", "scripted", "greedy", "solver", "person"]),
  name: text,
  settings: fields.optional(),
});

const protocol = z.object({
  name: z.enum(["paper", "feedback"]),
  tools: z.enum(["native", "text", "none"]),
  calls: count,
  attempts: count,
  strikes: count,
  textTurns: count,
  callSeconds: count,
  episodeSeconds: count.nullable(),
});

const header: z.ZodType<RunHeader> = z.object({
  name: text,
  created: text.optional(),
  player: player.optional(),
  protocol: protocol.optional(),
  prompt: text.optional(),
  settings: fields.optional(),
});

const timed = z.object({ at: z.number().optional() });
const usage = z.object({ inputTokens: count, outputTokens: count });

const event = z.discriminatedUnion("kind", [
  timed.extend({ kind: z.literal("message"), role: z.enum(["system", "user"]), text }),
  timed.extend({
    kind: z.literal("turn"),
    text,
    reasoning: text.optional(),
    cutOff: z.boolean().optional(),
    usage: usage.optional(),
  }),
  timed.extend({ kind: z.literal("call"), id: text.optional(), name: text, arguments: text }),
  timed.extend({ kind: z.literal("observation"), call: count.nullable(), text, failed: z.boolean().optional() }),
  timed.extend({ kind: z.literal("stop"), reason: z.enum(STOP_REASONS), detail: text.optional() }),
]);

const episode: z.ZodType<NotedEpisode> = z
  .object({
    id: text,
    target: problemSchema.nullable(),
    targetSource: text.optional(),
    events: z.array(event),
    metadata: fields,
    player: player.optional(),
    protocol: protocol.optional(),
    tools: z.array(text).optional(),
    spent: z.record(text, count).optional(),
    answerPlace: text.optional(),
    note: text.optional(),
    tags: z.array(text).optional(),
  })
  .refine(
    ({ events }) =>
      events.every(
        (each, step) =>
          each.kind !== "observation" || each.call === null || (each.call < step && events[each.call]?.kind === "call"),
      ),
    "an observation points at no earlier call",
  );

/** What one parsed line of a run file holds, or undefined when it is in some other format. */
export function readRunRecord(record: LiteralObject): RunRecord | undefined {
  if (record.format === FORMAT) {
    if (record.version === RUN_FILE_VERSION)
      return checked(header, record, (value) => ({ kind: "header", header: value }));
    if (typeof record.version !== "number") return { kind: "damaged", message: "The header's version is no number." };
    const message = `This run file has version ${record.version}, and this release reads version ${RUN_FILE_VERSION}. Update Squarely to open it.`;
    return { kind: "newer", message };
  }
  if (!Array.isArray(record.events) || record.target === undefined || record.messages !== undefined) return undefined;
  return checked(episode, record, (value) => ({ kind: "episode", episode: value }));
}

/** Fields that bear on no verdict. One that is odd is left out, so that it never costs its line. */
const DISPENSABLE = /^(?:note|tags|player|usage|at|spent|tools|detail|created|prompt|settings|id|metadata)$/;

/** What stands for a required field that is null or left out. */
const EMPTY: Readonly<Record<string, Json>> = { id: "", name: "", text: "", metadata: {} };

/** Passes on the record itself, not zod's copy, so that unknown fields and the order of fields survive an export. */
function checked<T>(schema: z.ZodType<T>, record: LiteralObject, wrap: (value: T) => RunRecord): RunRecord {
  const { format: _format, version: _version, ...value } = toJson(record) as Record<string, Json>;
  const faults = schema.safeParse(value).error?.issues ?? [];
  for (const { path } of faults) mend(value, path.map(String));
  const issue = faults.length === 0 ? undefined : schema.safeParse(value).error?.issues[0];
  if (issue === undefined) return wrap(value as T);
  const place = issue.path.length === 0 ? "" : ` at ${issue.path.join(".")}`;
  return { kind: "damaged", message: `A damaged run file line${place}: ${issue.message}.` };
}

function mend(holder: Record<string, Json>, [key, ...rest]: readonly string[]): void {
  const odd = holder[key];
  if (key === undefined) return;
  if (key === "id" && typeof odd === "number") holder[key] = String(odd);
  else if (odd === null || odd === undefined || DISPENSABLE.test(key)) {
    if (Object.hasOwn(EMPTY, key)) holder[key] = EMPTY[key];
    else delete holder[key];
  } else if (typeof odd === "object") mend(odd as Record<string, Json>, rest);
}
