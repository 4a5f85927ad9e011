import { isLiteralObject, readObject, toJson } from "../../chat/literal";
import type { Episode, EpisodeEvent, Json } from "../../episode/episode";
import { TOOL_NAMES } from "../../harness/tool-schemas";
import { parseStrict } from "../../syntax/strict";
import { TASK_NAMES } from "../../tasks/problem";
import { problemSchema } from "../../tasks/problem-schema";
import { type Leaf, leavesOf } from "../metadata";
import { DETECTED, FIRST_USER_TURN } from "../summary";
import { isStrictTarget, looksNonlinear, type ProseTarget, targetInProse } from "./prose";

/** Names of fields that hold the target, the surest first. */
const FIELD_NAMES = [
  /^(?:(?:target|input)_?)?poly(?:nomial)?(?:_?(?:str|text|expr))?$/,
  /^f$/,
  /^(?:target|problem|question|input)(?:_?expr(?:ession)?)?$|^expr(?:ession)?$/,
];

/** Under these lies an example, or what the player, a tool or a scorer produced. */
const RESULT_PATH =
  /(?:^|[._])(?:output|response|results?|scores|answer|final\w*|prediction|submission|calls?|args|arguments|few_?shot)\./;

const CERTIFICATE = /SOSPolynomial\\?["']\s*:\s*\\?["']([^"'\\]*)/g;

const MENTION = new RegExp(
  `sums?[- ]of[- ](?:(?:weighted|polynomial|perfect) )*squares|weighted squares|\\bsos\\b|SOSPolynomial|${TOOL_NAMES.join("|")}`,
  "i",
);

const FEEDBACK = /residual|remainder|difference|differs|expands|expanded|result|observation|incorrect|wrong|error/i;

/** A source with no target means that what was found there is doubtful. */
type Finding = Pick<Episode, "target" | "targetSource">;

const NOTHING: Finding = { target: null };

/** The episode with its target detected or, given a path or FIRST_USER_TURN, taken from there. */
export function withTarget<E extends Episode>(episode: E, field = DETECTED): E {
  const { targetSource, ...rest } = episode;
  // An episode that was played here knows its problem, and keeps it nowhere else.
  if (episode.target !== null && targetSource === undefined) return episode;
  return { ...rest, ...(field === DETECTED ? detect(episode) : pick(episode, field)) } as E;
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
  const polynomial = String(inField?.value);
  if (inField !== undefined && !isPlayersOwn(polynomial, events)) {
    return findingOf({ kind: "found", polynomial }, inField.path);
  }
  const inTurn = inFirstUserTurn(events);
  if (inField !== undefined && inTurn.targetSource === undefined) {
    return findingOf({ kind: "found", polynomial }, inField.path);
  }
  const unread = leaves.find(({ name, value }) => FIELD_NAMES[0].test(name) && /[A-Za-z]/.test(String(value)));
  return inTurn.targetSource === undefined && unread ? { target: null, targetSource: unread.path } : inTurn;
}

/** A field that holds the player's certificate, and not what the player was shown, would verify any answer. */
function isPlayersOwn(polynomial: string, events: readonly EpisodeEvent[]): boolean {
  if (events.some((event) => event.kind === "message" && event.text.includes(polynomial))) return false;
  return events.some((event) => {
    const text = event.kind === "turn" ? event.text : event.kind === "call" ? event.arguments : "";
    return [...text.matchAll(CERTIFICATE)].some(([, certificate]) => certificate.trim() === polynomial.trim());
  });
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
  const [first, ...later] = events.flatMap((event) =>
    event.kind === "message" && event.role === "user" ? [event.text] : [],
  );
  if (first === undefined) return NOTHING;
  const found = targetInTurn(first);
  const isExample = found.kind === "found" && later.some((text) => posesAnother(text, first, found.polynomial));
  return findingOf(isExample ? { kind: "doubtful" } : found, FIRST_USER_TURN);
}

function targetInTurn(text: string): ProseTarget {
  const inField = targetAmong(leavesOf(toJson(readObject(text) ?? {}) as Record<string, Json>));
  return inField ? { kind: "found", polynomial: String(inField.value) } : targetInProse(text);
}

/** After a worked example, the real problem comes in the same words. Feedback on an answer comes in others. */
function posesAnother(text: string, first: string, polynomial: string): boolean {
  const other = targetInTurn(text);
  if (other.kind !== "found" || text.includes(polynomial)) return false;
  const wordBefore = (turn: string, formula: string): string =>
    (turn.slice(0, turn.indexOf(formula)).match(/[A-Za-z]{2,}/g) ?? []).at(-1)?.toLowerCase() ?? "";
  const word = wordBefore(text, other.polynomial);
  return word === wordBefore(first, polynomial) && !FEEDBACK.test(text);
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
