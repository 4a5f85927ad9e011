import type { EpisodeSummary } from "../../runs/summary";
import type { StoredSummaries } from "./database";

export interface SummaryChunk extends Omit<StoredSummaries, "json"> {
  readonly summaries: readonly EpisodeSummary[];
}

/** All of a run's summaries are in memory at once, so those of a chunk share the parts that they repeat. */
export function summaryChunk({ json, ...chunk }: StoredSummaries): SummaryChunk {
  const summaries = JSON.parse(json) as { -readonly [Key in keyof EpisodeSummary]: EpisodeSummary[Key] }[];
  const lists = new Map<string, readonly string[]>();
  const shared = <List extends readonly string[]>(list: List): List => {
    const key = `${list.length}\0${list.join("\0")}`;
    if (!lists.has(key)) lists.set(key, list);
    return lists.get(key) as List;
  };
  for (const summary of summaries) {
    summary.tools = shared(summary.tools);
    summary.flags = shared(summary.flags);
    summary.targetFields = shared(summary.targetFields);
  }
  return { ...chunk, summaries };
}
