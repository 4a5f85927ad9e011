import type { EpisodeEvent } from "../episode/episode";
import type { Protocol } from "../episode/protocol";
import { TEXT_PROTOCOL_GUIDE } from "./prompts";

/**
 * The events up to `step`, to go on from, with `edited` in that step's place. A turn brings its calls, which are run
 * again. A last turn that was cut off is played anew, unless it is edited. Requires an edit of the step's own kind.
 */
export function forkPrefix(events: readonly EpisodeEvent[], step: number, edited?: EpisodeEvent): EpisodeEvent[] {
  let end = step + 1;
  while (events[step].kind === "turn" && events[end]?.kind === "call") end++;
  const prefix = events.slice(0, end).with(step, edited ?? events[step]);
  const at = prefix.findLastIndex(({ kind }) => kind !== "call" && kind !== "stop");
  const last = prefix[at];
  if (last?.kind !== "turn" || !last.cutOff) return prefix;
  return edited === undefined ? prefix.slice(0, at) : prefix.with(at, { ...last, cutOff: undefined });
}

/** One model's signatures and encrypted reasoning are refused by any other. */
export function withoutEchoes(events: readonly EpisodeEvent[]): EpisodeEvent[] {
  return events.map((event) => {
    if (event.kind !== "turn") return event;
    const { echo: _, ...turn } = event;
    return turn;
  });
}

/**
 * The events that play starts from: the prefix, with the opening message if it has none, and with the tools described
 * if the new protocol needs that. Its times and token counts are dropped, since they are another episode's.
 */
export function startingEvents(prefix: readonly EpisodeEvent[], opening: string, protocol: Protocol): EpisodeEvent[] {
  const end = prefix.findIndex(({ kind }) => kind === "stop");
  const events = prefix.slice(0, end < 0 ? undefined : end).map(({ at: _, ...event }): EpisodeEvent => {
    if (event.kind !== "turn") return event;
    const { usage: _usage, ...turn } = event;
    return turn;
  });
  const isAsked = (event: EpisodeEvent): boolean => event.kind === "message" && event.role === "user";
  const firstMove = events.findIndex(({ kind }) => kind !== "message");
  const preamble = events.slice(0, firstMove < 0 ? undefined : firstMove);

  if (!preamble.some(isAsked)) {
    const moves = events
      .slice(preamble.length)
      .map((event) =>
        event.kind === "observation" && event.call !== null ? { ...event, call: event.call + 1 } : event,
      );
    return [...preamble, { kind: "message", role: "user", text: opening }, ...moves];
  }
  const isGuided = preamble.some((event) => event.kind === "message" && event.text.includes("<tool_call>"));
  if (protocol.tools !== "text" || isGuided) return events;
  const asked = preamble.findLast(isAsked);
  return events.map((event) =>
    event === asked && event.kind === "message" ? { ...event, text: `${event.text}\n\n${TEXT_PROTOCOL_GUIDE}` } : event,
  );
}
