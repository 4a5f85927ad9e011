import { KINDS, OUTCOMES, outcomeWord } from "../episode/outcome";
import type { TaskName } from "../tasks/problem";
import { columnOf } from "./columns";
import { type FacetName, valueWord } from "./facets";
import type { EpisodeSummary } from "./summary";

/** The task whose words name a run's outcomes: "not a sum of squares" is wrong once there is a direct task. */
export function wordingTask(summaries: readonly EpisodeSummary[]): TaskName {
  const tasks = columnOf(summaries, "task").sets.flat() as TaskName[];
  return tasks.find((task) => task !== "sos") ?? "sos";
}

export function hasDirectTasks(summaries: readonly EpisodeSummary[]): boolean {
  return columnOf(summaries, "task")
    .sets.flat()
    .some((task) => task !== "sos" && task !== "inequality");
}

export function facetWord(name: FacetName, value: string, task: TaskName): string {
  const outcome = name === "outcome" ? OUTCOMES.find((each) => each === value) : undefined;
  return outcome === undefined ? valueWord(name, value) : outcomeWord(outcome, task);
}

/** The most exact word for what went wrong. Empty for a verified episode. */
export function failureWord({ outcome, kind, task, failedCheck }: EpisodeSummary): string {
  if (outcome === "verified") return "";
  if (kind === "failed-check") return `Failed: ${failedCheck}`;
  return kind === null ? outcomeWord(outcome, task) : KINDS[kind];
}
