import { budgetsByStep, type Marks, type Meter } from "../../episode/budgets";
import type { Episode, StopEvent } from "../../episode/episode";
import type { Kind } from "../../episode/outcome";
import type { Ruling } from "./verdict";

const WITHOUT_ANSWER = {
  "out-of-calls": "The player used all its calls and gave no answer.",
  "out-of-turns": "The player used all its turns and gave no answer.",
  strikes: "Invalid calls in a row ended the episode.",
  time: "Time ran out before the player answered.",
  "cut-off": "The player's reply was cut off before an answer was complete.",
  "no-answer": "The episode ends without an answer.",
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
  if (stop?.reason !== "stopped" && stop?.reason !== "fault") return undefined;
  // In a log from elsewhere, a fault after the answer, such as a scorer's, cut nothing short.
  const lastTurn = episode.events.findLastIndex(({ kind }) => kind === "turn");
  if (episode.protocol === undefined && answerSteps.some((step) => step >= lastTurn)) return undefined;
  const cause =
    stop.reason === "stopped" ? "The episode was stopped by hand." : "A fault outside the player ended the episode.";
  return ungraded("interrupted", cause);
}

/** The harness's own reason if it gave one, else what the events show. */
export function ruleOnSilence(episode: Episode, marks: Marks): Ruling {
  const logged = stopOf(episode)?.reason;
  const kind =
    logged !== undefined && logged in WITHOUT_ANSWER
      ? (logged as keyof typeof WITHOUT_ANSWER)
      : shownBy(episode, marks);
  return { outcome: "premature", kind, diagnosis: WITHOUT_ANSWER[kind] };
}

function shownBy(episode: Episode, marks: Marks): keyof typeof WITHOUT_ANSWER {
  const turn = episode.events.findLast((event) => event.kind === "turn");
  if (turn?.cutOff || turn?.text.includes("<<<")) return "cut-off";
  const end = budgetsByStep(episode, marks).at(-1);
  const isSpent = (meter?: Meter | null): boolean => Boolean(meter?.limit && meter.used >= meter.limit);
  if (isSpent(end?.strikes)) return "strikes";
  if (isSpent(end?.calls)) return "out-of-calls";
  return isSpent(end?.seconds) ? "time" : "no-answer";
}
