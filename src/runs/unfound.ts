import { distinctOf } from "./columns";
import { counted, countText } from "./figures";
import type { EpisodeSummary } from "./summary";

export function isUnfound({ kind }: EpisodeSummary): boolean {
  return kind === "answer-not-found";
}

/** When most answers were not found, a rate would measure the search and not the player. This is said in its place. */
export function unfoundWarning(unfound: number, graded: number): string | undefined {
  if (2 * unfound <= graded) return undefined;
  return `No answer was found in ${countText(unfound)} of ${counted(graded, "graded episode")}, so no rate is given.`;
}

export function lacksAnswers(summaries: readonly EpisodeSummary[]): boolean {
  const graded = summaries.length - (distinctOf(summaries, "outcome").get("ungraded") ?? 0);
  return unfoundWarning(distinctOf(summaries, "kind").get("answer-not-found") ?? 0, graded) !== undefined;
}

export const UNFOUND_IN_COMPARISON =
  "Most answers of one run were not found, so these figures do not compare the players.";
