import { TASK_INFO } from "../../tasks/catalog";
import { TASK_NAMES, type TaskName } from "../../tasks/problem";
import { countValues } from "../filter";
import { mean, type Share } from "../statistics/inference";
import { groupBy, strataBy } from "../statistics/strata";
import type { EpisodeSummary } from "../summary";
import { type Cell, type Column, columnsOf, type Table } from "./table";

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
const LOCAL_TASKS = TASK_NAMES.filter((task) => TASK_INFO[task].family === "local");
const STRUCTURAL_TASKS = TASK_NAMES.filter((task) => TASK_INFO[task].family === "structural");

function average(tasks: TaskScores["tasks"], names: readonly TaskName[]): number | null {
  const rates = names.flatMap((name) => tasks[name]?.rate ?? []);
  return rates.length === names.length ? mean(rates) : null;
}

export function taskScores(summaries: readonly EpisodeSummary[]): TaskScores {
  const tasks = Object.fromEntries(strataBy(summaries, "task").map(({ value, success }) => [value, success]));
  return {
    tasks,
    local: average(tasks, LOCAL_TASKS),
    structural: average(tasks, STRUCTURAL_TASKS),
    eightTaskMacro: average(tasks, DIRECT_TASKS),
    nineTaskMacro: average(tasks, TASK_NAMES),
  };
}

export interface TaskTable extends Table {
  /** For each row, the tasks that it averages. */
  readonly tasks: readonly (readonly TaskName[])[];
}

type Row = readonly [label: string, tasks: readonly TaskName[]];

/** The paper's tables 5, 6 and 7, with a column for each run. */
export function taskTables(runs: readonly NamedRun[]): TaskTable[] {
  const scores = runs.map(({ summaries }) => taskScores(summaries).tasks);
  const table = (title: string, label: string, rows: readonly Row[]): TaskTable => ({
    title,
    columns: [{ label, format: "text" }, ...runs.map(({ name }): Column => ({ label: name, format: "percent" }))],
    rows: rows.map(([name, tasks]) => [name, ...scores.map((run) => average(run, tasks))]),
    tasks: rows.map(([, tasks]) => tasks),
  });
  const taskRow = (task: TaskName): Row => [TASK_INFO[task].title, [task]];
  const families = table("Family averages (%)", "Family", [
    ["Local operations", LOCAL_TASKS],
    ["Structural algebra", STRUCTURAL_TASKS],
    taskRow("sos"),
  ]);
  return [
    {
      ...table("Accuracy on the eight direct tasks (%)", "Task", [
        ...DIRECT_TASKS.map(taskRow),
        ["Eight-task macro", DIRECT_TASKS],
      ]),
      note: "An average weighs its tasks equally, and is left out when a run lacks one of them.",
    },
    table("Weighted SOS and the nine-task macro (%)", "Metric", [
      taskRow("sos"),
      ["Nine-task system macro", TASK_NAMES],
    ]),
    runs.length < 2 ? families : withGain(families),
  ];
}

/** Adds the last run minus the one before it. */
function withGain(table: TaskTable): TaskTable {
  const gain = ([before, after]: readonly Cell[]): Cell =>
    typeof before === "number" && typeof after === "number" ? after - before : null;
  const [before, after] = table.columns.slice(-2);
  return {
    ...table,
    columns: [...table.columns, { label: "Δ", format: "points" }],
    rows: table.rows.map((cells) => [...cells, gain(cells.slice(-2))]),
    note: `Δ is ${after.label} minus ${before.label}, in percentage points.`,
  };
}

export function failedChecksTable(summaries: readonly EpisodeSummary[]): Table {
  return {
    title: "Failed checks",
    columns: columnsOf({ Task: "text", "First failed check": "text", Episodes: "count" }),
    rows: groupBy(summaries, "task").flatMap(([task, group]) =>
      countValues(summaries, "check", group)
        .filter(({ count }) => count > 0)
        .map(({ value, count }) => [TASK_INFO[task as TaskName].title, value, count]),
    ),
  };
}
