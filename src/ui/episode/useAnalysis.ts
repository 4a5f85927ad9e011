import type { Episode } from "../../episode/episode";
import type { EpisodeAnalysis } from "../../runs/analysis";
import { useJob } from "../engine";

export interface Analysed {
  /** While an episode grows, this may describe all but its last few events. */
  readonly analysis: EpisodeAnalysis | undefined;
  /** Whether `analysis` is of exactly these events. Only then may its verdict be shown. */
  readonly isCurrent: boolean;
  readonly error: Error | null;
}

/** The audit comes first, since it is quick. A failed episode is then searched for its dead end. */
export function useAnalysis(episode: Episode | undefined): Analysed {
  const audit = useJob("analyzeEpisode", episode && [episode, "audit"], { keepPrevious: true });
  // An audit that runs out of time still leaves a verdict to show.
  const grade = useJob("analyzeEpisode", episode && audit.isError ? [episode, "grade"] : undefined);
  const isCurrent = audit.isError ? grade.isSuccess : audit.isSuccess && !audit.isPlaceholderData;
  const outcome = isCurrent ? audit.data?.summary.outcome : undefined;
  const isFailure = outcome !== undefined && outcome !== "verified" && outcome !== "ungraded";
  const search = useJob("analyzeEpisode", episode && isFailure ? [episode, "search"] : undefined);
  return { analysis: search.data ?? audit.data ?? grade.data, isCurrent, error: grade.error ?? audit.error };
}
