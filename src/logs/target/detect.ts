import { isLiteralObject } from "../../chat/literal";
import type { Episode, EpisodeEvent } from "../../episode/episode";
import { TOOL_NAMES } from "../../harness/tool-schemas";
import { TASK_NAMES } from "../../tasks/problem";
import { problemSchema } from "../../tasks/problem-schema";
import { conventionsOf } from "../answer/conventions";
import { type Marked, markedIn } from "../answer/marks";
import { looksNonlinear } from "../formulas";
import { type Leaf, leavesOf } from "../metadata";
import { DETECTED, FIRST_USER_TURN } from "../places";
import { isSure, POLYNOMIAL_NAME, targetAmong } from "./fields";
import { type ProseTarget, targetInProse, targetWritten } from "./prose";
import { targetInOpening } from "./turns";

/** Under these lies an example, or what the player, a tool or a scorer produced. */
const RESULT_PATH =
  /(?:^|[._])(?:output|response|results?|scores|answer|final\w*|prediction|submission|calls?|args|arguments|few_?shot)\./;

const MENTION = new RegExp(
  `sums?[-_\\s]{1,9}of[-_\\s]{1,9}(?:(?:weighted|polynomial|perfect) )*squares|weighted squares|(?:into|as|using|completing the|complete the) (?:\\w+ ){0,4}squares?\\b|\\bcertif|squared (?:polynomials|terms)|\\bsos\\b|SOSPolynomial|${TOOL_NAMES.join("|")}`,
  "i",
);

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

  const { leaf, found } = targetAmong(leaves) ?? {};
  const polynomial = String(leaf?.value);
  const inField = leaf && found && findingOf(found, leaf.path);
  if (inField && isSure(leaf) && !isPlayersOwn(polynomial, events)) return inField;

  // Any other field may hold a reference answer or the player's own work, so what the player was shown comes first.
  const shown = targetInOpening(events);
  if (inField && shown.kind === "none" && !isSure(leaf) && isPlayersOwn(polynomial, events)) {
    return { target: null, targetSource: leaf.path };
  }
  if (inField && !overrules(shown, polynomial, events)) return inField;
  const unread = leaves.find(({ name, value }) => POLYNOMIAL_NAME.test(name) && /[A-Za-z]/.test(String(value)));
  return shown.kind === "none" && unread
    ? { target: null, targetSource: unread.path }
    : findingOf(shown, FIRST_USER_TURN);
}

function overrules(shown: ProseTarget, polynomial: string, events: readonly EpisodeEvent[]): boolean {
  if (shown.kind !== "found") return shown.kind === "doubtful" && isPlayersOwn(polynomial, events);
  return shown.written !== polynomial && (shown.written.includes(polynomial) || !wasShown(polynomial, events));
}

function wasShown(polynomial: string, events: readonly EpisodeEvent[]): boolean {
  const firstTurn = events.findIndex(({ kind }) => kind === "turn");
  const opening = firstTurn < 0 ? events : events.slice(0, firstTurn);
  return opening.some((event) => event.kind === "message" && event.text.includes(polynomial));
}

/** A field that holds the player's certificate, and not what the player was shown, would verify any answer. */
function isPlayersOwn(polynomial: string, events: readonly EpisodeEvent[]): boolean {
  if (wasShown(polynomial, events)) return false;
  return events.some((event) => {
    const text = event.kind === "turn" ? event.text : event.kind === "call" ? event.arguments : "";
    const isSame = ({ payload }: Marked): boolean =>
      payload.split(/\\?["']/).some((part) => part.trim() === polynomial.trim());
    return text.includes(polynomial) && markedIn(text, conventionsOf("")).some(isSame);
  });
}

function pick({ metadata, events }: Episode, field: string): Finding {
  if (field === FIRST_USER_TURN) return inFirstUserTurn(events);
  const leaves = leavesOf(metadata);
  const leaf = leaves.find(({ path }) => path === field) ?? leaves.find(({ path }) => path.endsWith(`.${field}`));
  if (leaf === undefined) return NOTHING;
  const text = String(leaf.value);
  const whole: ProseTarget = /\b[A-Za-z]{2,} /.test(text) ? { kind: "none" } : targetWritten(text);
  const found = whole.kind === "found" ? whole : targetInProse(text);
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

function inFirstUserTurn(events: readonly EpisodeEvent[]): Finding {
  return findingOf(targetInOpening(events), FIRST_USER_TURN);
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
