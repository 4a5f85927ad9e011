import { readLiteral } from "../../chat/literal";
import type { CallEvent, Episode, ObservationEvent } from "../../episode/episode";
import { isToolName } from "../../harness/tool-schemas";
import { type Conventions, conventionsOf } from "../../logs/answer/conventions";
import { isSubmission } from "./answers";

/** What the harness says before the player's first turn. */
export function conventionsIn({ events }: Episode): Conventions {
  const firstTurn = events.findIndex(({ kind }) => kind === "turn");
  const opening = firstTurn < 0 ? events : events.slice(0, firstTurn);
  return conventionsOf(opening.map((event) => (event.kind === "message" ? event.text : "")).join("\n\n"));
}

/** A log is of the paper's protocol when it speaks of the terminal object, and declares no tool that the paper lacks. */
export function followsPaper({ events, tools = [] }: Episode, { asksTerminal }: Conventions): boolean {
  const speaksOfIt =
    asksTerminal || events.some((event) => event.kind === "turn" && event.text.includes("SOSPolynomial"));
  return speaksOfIt && tools.every((name) => isToolName(name) || isSubmission(name));
}

const UNKNOWN_TOOL =
  /\b(?:unknown|no such|invalid|unsupported) (?:tool|function)|not a valid tool|\b(?:tool|function) \S+ (?:was )?(?:not found|does not exist)/i;

/** Why a call is invalid by the rules of the harness that logged it. A call that it answered without an error is valid. */
export function faultByOwnRules(
  { name, arguments: given }: CallEvent,
  result: ObservationEvent | undefined,
  hasFailed: boolean,
  declared: readonly string[] | undefined,
): string | undefined {
  const isRefused = UNKNOWN_TOOL.test(result?.text.slice(0, 200) ?? "");
  if (result !== undefined && !hasFailed && !isRefused) return undefined;
  if (name === "") return "The call names no tool.";
  if (declared ? !declared.includes(name) : isRefused) return `The log has no tool “${name.slice(0, 60)}”.`;
  // Some tools take code or free text.
  return given.trimStart().startsWith("{") && !readLiteral(given).ok ? "The arguments are not JSON." : undefined;
}
