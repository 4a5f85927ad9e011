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

/** The audit comes first, since it is quick. With `searches`, the episode is then searched for its dead end. */
export function useAnalysis(episode: Episode | undefined, { searches = false } = {}): Analysed {
  const audit = useJob("analyzeEpisode", episode && [episode, "audit"], { keepPrevious: true });
  // When an effort runs out of time, a smaller one still leaves something to show.
  const grade = useJob("analyzeEpisode", episode && audit.isError ? [episode, "audit", "grade"] : undefined);
  const facts = useJob("analyzeEpisode", episode && grade.isError ? [episode, "audit", "facts"] : undefined);
  const lesser = grade.data ?? facts.data;
  const isCurrent = audit.isError ? lesser !== undefined : audit.isSuccess && !audit.isPlaceholderData;
  const summary = isCurrent ? audit.data?.summary : undefined;
  // A player may back out of a dead end and still be verified, but only a call can hold that one.
  const mayHaveOne = summary?.task === "sos" && (summary.outcome === "identity" || summary.calls > 0);
  const isSearched = searches && mayHaveOne && summary.kind !== "unfinished";
  const search = useJob("analyzeEpisode", episode && isSearched ? [episode, "search"] : undefined, {
    pool: "search",
  });
  return { analysis: search.data ?? audit.data ?? lesser, isCurrent, error: audit.error };
}
