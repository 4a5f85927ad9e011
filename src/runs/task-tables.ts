import { TASK_INFO } from "../tasks/catalog";
import { TASK_NAMES, type TaskName } from "../tasks/problem";
import { mean, type Share } from "./inference";
import { strataBy } from "./strata";
import type { EpisodeSummary } from "./summary";
import type { Cell, Column, Table } from "./table";

export interface NamedRun {
  readonly name: string;
  readonly summaries: readonly EpisodeSummary[];
}

/** Every task weighs the same. An average is null unless the run has graded episodes of each task in it. */
export interface TaskScores {
  readonly tasks: Readonly<Partial<Record<TaskName, Share>>>;
  readonly local: number | null;
  readonly structural: number | null;
  readonly eightTaskMacro: number | null;
  readonly nineTaskMacro: number | null;
}

const DIRECT_TASKS = TASK_NAMES.filter((task) => task !== "sos");

export function hasDirectTasks({ summaries }: NamedRun): boolean {
  return summaries.some(({ task }) => task !== null && task !== "sos");
}

export function taskScores(summaries: readonly EpisodeSummary[]): TaskScores {
  const tasks: TaskScores["tasks"] = Object.fromEntries(
    strataBy(summaries, "task").map(({ value, success }) => [value, success]),
  );
  const average = (names: readonly TaskName[]): number | null => {
    const rates = names.flatMap((name) => tasks[name]?.rate ?? []);
    return rates.length === names.length ? mean(rates) : null;
  };
  return {
    tasks,
    local: average(TASK_NAMES.filter((task) => TASK_INFO[task].family === "local")),
    structural: average(TASK_NAMES.filter((task) => TASK_INFO[task].family === "structural")),
    eightTaskMacro: average(DIRECT_TASKS),
    nineTaskMacro: average(TASK_NAMES),
  };
}

/** The paper's tables 5, 6 and 7, with a column for each run. */
export function taskTables(runs: readonly NamedRun[]): Table[] {
  const scores = runs.map(({ summaries }) => taskScores(summaries));
  const columns = (label: string): Column[] => [
    { label, format: "text" },
    ...runs.map(({ name }): Column => ({ label: name, format: "percent" })),
  ];
  const row = (label: string, read: (run: TaskScores) => number | null): Cell[] => [label, ...scores.map(read)];
  const taskRow = (task: TaskName): Cell[] => row(TASK_INFO[task].title, ({ tasks }) => tasks[task]?.rate ?? null);

  const families = [
    row("Local operations", ({ local }) => local),
    row("Structural algebra", ({ structural }) => structural),
    taskRow("sos"),
  ];
  const gain = (cells: readonly Cell[]): Cell => {
    const [before, after] = cells.slice(-2);
    return typeof before === "number" && typeof after === "number" ? after - before : null;
  };
  const [before, after] = runs.slice(-2);
  return [
    {
      title: "Accuracy on the eight direct tasks (%)",
      columns: columns("Task"),
      rows: [...DIRECT_TASKS.map(taskRow), row("Eight-task macro", (run) => run.eightTaskMacro)],
      note: "An average weighs its tasks equally, and is left out when a run lacks one of them.",
    },
    {
      title: "Weighted SOS and the nine-task macro (%)",
      columns: columns("Metric"),
      rows: [taskRow("sos"), row("Nine-task system macro", (run) => run.nineTaskMacro)],
    },
    after === undefined
      ? { title: "Family averages (%)", columns: columns("Family"), rows: families }
      : {
          title: "Family averages (%)",
          columns: [...columns("Family"), { label: "Δ", format: "points" }],
          rows: families.map((cells) => [...cells, gain(cells)]),
          note: `Δ is ${after.name} minus ${before.name}, in percentage points.`,
        },
  ];
}
