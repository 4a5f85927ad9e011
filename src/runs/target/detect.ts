import { isLiteralObject, readObject, toJson } from "../../chat/literal";
import type { Episode, EpisodeEvent, Json } from "../../episode/episode";
import { TOOL_NAMES } from "../../harness/tool-schemas";
import { parseStrict } from "../../syntax/strict";
import { TASK_NAMES } from "../../tasks/problem";
import { problemSchema } from "../../tasks/problem-schema";
import { type Leaf, leavesOf } from "../metadata";
import { FIRST_USER_TURN } from "../summary";
import { isStrictTarget, looksNonlinear, type ProseTarget, targetInProse } from "./prose";

/** Names of fields that hold the target, the surest first. */
const FIELD_NAMES = [
  /^(?:(?:target|input)_?)?poly(?:nomial)?(?:_?(?:str|text|expr))?$/,
  /^f$/,
  /^(?:target|problem|question|input)(?:_?expr(?:ession)?)?$|^expr(?:ession)?$/,
];

/** Under these lies what the player or a scorer produced. */
const RESULT_PATH = /^(?:output|response|results?|scores|answer|final\w*|prediction)\./;

const MENTION = new RegExp(
  `sums?[- ]of[- ](?:(?:weighted|polynomial|perfect) )*squares|weighted squares|\\bsos\\b|SOSPolynomial|${TOOL_NAMES.join("|")}`,
  "i",
);

/** A source with no target means that what was found there is doubtful. */
type Finding = Pick<Episode, "target" | "targetSource">;

const NOTHING: Finding = { target: null };

/** The episode with its target detected or, given a path or FIRST_USER_TURN, taken from there. */
export function withTarget<E extends Episode>(episode: E, field?: string): E {
  const { targetSource, ...rest } = episode;
  // An episode that was played here knows its problem, and keeps it nowhere else.
  if (episode.target !== null && targetSource === undefined) return episode;
  return { ...rest, ...(field === undefined ? detect(episode) : pick(episode, field)) } as E;
}

/** The fields that `withTarget` could be pointed at. */
export function targetFieldsOf(leaves: readonly Leaf[]): string[] {
  return leaves.filter(({ value }) => typeof value === "string" && looksNonlinear(value)).map(({ path }) => path);
}

function detect(episode: Episode): Finding {
  const { metadata, events } = episode;
  const stated = statedProblem(metadata);
  if (stated !== undefined) return stated;
  const leaves = leavesOf(metadata).filter(({ path }) => !RESULT_PATH.test(path));
  const task = leaves.find(({ name }) => name === "task")?.value;
  if (task !== "sos" && (TASK_NAMES.some((name) => name === task) || !mentionsSos(episode))) return NOTHING;

  const inField = targetAmong(leaves);
  if (inField !== undefined) return findingOf({ kind: "found", polynomial: String(inField.value) }, inField.path);
  const inTurn = inFirstUserTurn(events);
  const unread = leaves.find(({ name, value }) => FIELD_NAMES[0].test(name) && /[A-Za-z]/.test(String(value)));
  return inTurn.targetSource === undefined && unread ? { target: null, targetSource: unread.path } : inTurn;
}

function pick({ metadata, events }: Episode, field: string): Finding {
  if (field === FIRST_USER_TURN) return inFirstUserTurn(events);
  const leaves = leavesOf(metadata);
  const leaf = leaves.find(({ path }) => path === field) ?? leaves.find(({ path }) => path.endsWith(`.${field}`));
  if (leaf === undefined) return NOTHING;
  const text = String(leaf.value);
  const found: ProseTarget = parseStrict(text).ok ? { kind: "found", polynomial: text } : targetInProse(text);
  return findingOf(found.kind === "none" ? { kind: "doubtful" } : found, leaf.path);
}

/** `{task, problem}`, as `squarely generate` writes them, at the top or in the row's own metadata. */
function statedProblem(metadata: Episode["metadata"]): Finding | undefined {
  for (const [prefix, holder] of Object.entries({
    "": metadata,
    "metadata.": metadata.metadata,
    "info.": metadata.info,
  })) {
    const target = isLiteralObject(holder) && "problem" in holder ? problemSchema.safeParse(holder).data : undefined;
    if (target !== undefined) return { target, targetSource: `${prefix}problem` };
  }
  return undefined;
}

function targetAmong(leaves: readonly Leaf[]): Leaf | undefined {
  for (const pattern of FIELD_NAMES) {
    const leaf = leaves.find(({ name, value }) => pattern.test(name) && isStrictTarget(String(value)));
    if (leaf !== undefined) return leaf;
  }
  return undefined;
}

function inFirstUserTurn(events: readonly EpisodeEvent[]): Finding {
  const turn = events.find((event) => event.kind === "message" && event.role === "user");
  if (turn?.kind !== "message") return NOTHING;
  const inField = targetAmong(leavesOf(toJson(readObject(turn.text) ?? {}) as Record<string, Json>));
  const found: ProseTarget = inField ? { kind: "found", polynomial: String(inField.value) } : targetInProse(turn.text);
  return findingOf(found, FIRST_USER_TURN);
}

function findingOf(found: ProseTarget, targetSource: string): Finding {
  if (found.kind === "found")
    return { target: { task: "sos", problem: { polynomial: found.polynomial } }, targetSource };
  return found.kind === "none" ? NOTHING : { target: null, targetSource };
}

function mentionsSos({ events, metadata }: Episode): boolean {
  const inEvents = events.some((event) =>
    event.kind === "call" ? MENTION.test(event.name + event.arguments) : "text" in event && MENTION.test(event.text),
  );
  return inEvents || MENTION.test(JSON.stringify(metadata));
}
