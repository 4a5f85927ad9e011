import { saidIn } from "../chat/reasoning";
import type { EpisodeEvent } from "../episode/episode";
import type { Outcome } from "../episode/outcome";
import { answerOfTurn } from "../tasks/answer";
import type { Graded } from "../tasks/grade";

/** What is graded of an episode that is over: its last turn with an answer, or nothing. */
export function finalResponse(events: readonly EpisodeEvent[]): string {
  const turn = events.findLast((event) => event.kind === "turn" && answerOfTurn(event) !== undefined);
  return turn?.kind === "turn" ? saidIn(turn) : "";
}

/** The checks that a player fails by offering no certificate. */
const WITHOUT_ANSWER = ["wrapper", "claimed", "negative"];

export function outcomeOf({ failed, checks }: Graded): Outcome {
  if (failed === undefined) return "verified";
  if (WITHOUT_ANSWER.includes(failed.name)) return "premature";
  return checks.some(({ name, passed }) => name === "identity" && !passed) ? "identity" : "structural";
}
