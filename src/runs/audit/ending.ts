import { saidIn } from "../../chat/reasoning";
import type { Marks } from "../../episode/budgets";
import type { Episode, StopEvent, TurnEvent } from "../../episode/episode";
import type { Kind } from "../../episode/outcome";
import { givesUp, saysNotSos } from "../../logs/answer/reply";
import { endOfExamples } from "../../logs/target/turns";
import type { Ruling } from "./verdict";

const WITHOUT_ANSWER = {
  "out-of-calls": "The player used all its calls and gave no answer.",
  "out-of-turns": "The player used all its turns and gave no answer.",
  strikes: "Invalid calls in a row ended the episode.",
  time: "Time ran out before the player answered.",
  "cut-off": "The player's reply was cut off before an answer was complete.",
} satisfies Partial<Record<Kind, string>>;

export function stopOf({ events }: Episode): StopEvent | undefined {
  return events.findLast((event) => event.kind === "stop");
}

/** A log from another harness needs no stop event to be over. */
export function isFinished(episode: Episode): boolean {
  return episode.protocol === undefined || stopOf(episode) !== undefined;
}

export function ungraded(kind: Kind, diagnosis: string): Ruling {
  return { outcome: "ungraded", kind, diagnosis };
}

/** The ruling on an episode that is not the verifier's to judge, because its play was not played out. */
export function ruleOnInterruption(episode: Episode, { answerSteps }: Marks): Ruling | undefined {
  if (!isFinished(episode)) return ungraded("unfinished", "The episode is not over.");
  const stop = stopOf(episode);
  if (stop?.reason !== "stopped" && stop?.reason !== "fault") {
    const isSilent =
      stop === undefined && episode.protocol === undefined && answerSteps.length === 0 && lacksReply(episode);
    return isSilent ? ungraded("no-reply", "The log has no reply from the player, and does not say why.") : undefined;
  }
  // In a log from elsewhere, a fault after the answer, such as a scorer's, cut nothing short.
  const lastTurn = episode.events.findLastIndex(({ kind }) => kind === "turn");
  if (episode.protocol === undefined && answerSteps.some((step) => step >= lastTurn)) return undefined;
  const cause =
    stop.reason === "stopped" ? "The episode was stopped by hand." : "A fault outside the player ended the episode.";
  return ungraded("interrupted", cause);
}

/** No turn but those of worked examples, or a last one with nothing in it. */
function lacksReply({ events, target }: Episode): boolean {
  const last = events.findLastIndex(({ kind }) => kind === "turn");
  if (target?.task === "sos" && last < endOfExamples(events, target.problem.polynomial)) return true;
  const turn = events[last];
  return (
    turn?.kind !== "turn" || (turn.text === "" && !turn.reasoning && !turn.cutOff && events[last + 1]?.kind !== "call")
  );
}

/** The harness's own reason if it gave one, else the player's own words. No cause is guessed from the events. */
export function ruleOnSilence(episode: Episode, { followsPaper }: Marks): Ruling {
  const premature = (kind: Kind, diagnosis: string): Ruling => ({ outcome: "premature", kind, diagnosis });
  const last = episode.events.findLastIndex(({ kind }) => kind === "turn");
  const turn = episode.events[last] as TurnEvent | undefined;
  const logged = stopOf(episode)?.reason ?? (turn?.cutOff ? "cut-off" : "");
  if (logged in WITHOUT_ANSWER) return premature(logged as Kind, WITHOUT_ANSWER[logged as keyof typeof WITHOUT_ANSWER]);
  if (episode.protocol !== undefined) return premature("no-answer", "The episode ends without an answer.");

  const said = turn === undefined || episode.events[last + 1]?.kind === "call" ? "" : saidIn(turn);
  if (saysNotSos(said)) return premature("said-not-sos", "The player said that “f” is not a sum of squares.");
  if (givesUp(said)) return premature("gave-up", "The player gave up.");
  if (said === "" || (followsPaper && episode.answerPlace === undefined)) {
    return premature("no-answer", "The episode ends without an answer, and the log does not say why.");
  }
  return premature(
    "answer-not-found",
    "No answer was found in the last reply. If it holds one, pick its place under Answer.",
  );
}
