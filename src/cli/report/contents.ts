import { type FacetName, valueWord } from "../../runs/facets";
import { counted, countText } from "../../runs/figures";
import { countValues } from "../../runs/filter";
import { openRange, rangeText, shortfallOf } from "../../runs/shortfall";
import { compareBy, compareRuns, ROLLOUT_RULE } from "../../runs/statistics/compare";
import { overviewOf } from "../../runs/statistics/overview";
import { crossTable, strataBy } from "../../runs/statistics/strata";
import { trainingCurve } from "../../runs/statistics/training";
import { changedTable, pairedStrataTable, pairedTable } from "../../runs/tables/comparison";
import * as tables from "../../runs/tables/overview";
import { receiptTable } from "../../runs/tables/receipt";
import { passTable, spendingTable, trainingKindsTable, trainingTable } from "../../runs/tables/rollouts";
import { crossTableRows, strataTable } from "../../runs/tables/strata";
import { columnsOf, type Table } from "../../runs/tables/table";
import { failedChecksTable, taskScores, taskTables } from "../../runs/tables/tasks";
import { lacksAnswers, UNFOUND_IN_COMPARISON } from "../../runs/unfound";
import { hasDirectTasks, wordingTask } from "../../runs/wording";
import type { LoadedRun } from "./load";

export interface Breakdowns {
  readonly by: readonly FacetName[];
  readonly cross?: readonly [FacetName, FacetName];
}

/** One part of a report, as data and as tables. */
export interface Section {
  readonly heading: string;
  /** What must be read before any figure. */
  readonly warning?: string;
  readonly json: object;
  readonly tables: readonly Table[];
}

export function runSection(run: LoadedRun, { by, cross }: Breakdowns): Section {
  const { name, summaries, receipt } = run;
  const overview = overviewOf(summaries);
  const strata = by.map((facet) => [facet, strataBy(summaries, facet)] as const);
  const crossed = cross && crossTable(summaries, ...cross);
  const targetSources = countValues(summaries, "source");
  const answerPlaces = countValues(summaries, "answer");
  const [task, training] = [wordingTask(summaries), trainingCurve(summaries)];
  const shortfall = shortfallOf(receipt);
  const range = openRange(overview.outcomes, receipt);
  const failedChecks = failedChecksTable(summaries);
  const rates = [
    passTable(overview),
    ...strata.map(([facet, rows]) => strataTable(facet, rows)),
    ...(cross && crossed ? [crossTableRows(...cross, crossed)] : []),
    trainingTable(training, task),
    trainingKindsTable(training),
    ...(overview.toolCalls > 0 ? [tables.callsTable, tables.callCountsTable, tables.toolsTable] : []).map((table) =>
      table(overview),
    ),
    tables.meansTable(overview),
  ];
  return {
    heading: `${name}: ${counted(overview.episodes, "episode")}, ${countText(overview.graded)} graded${shortfall ? `. ${shortfall}` : ""}`,
    warning: overview.warning ? `${overview.warning} Say where the answers are with --answer-in.` : rangeText(range),
    json: {
      name,
      ...overview,
      range,
      strata: Object.fromEntries(strata),
      cross: crossed,
      ...taskScores(summaries),
      failedChecks: failedChecks.rows.map(([task, check, episodes]) => ({ task, check, episodes })),
      training,
      targetSources,
      answerPlaces,
      receipt,
    },
    tables: [
      tables.outcomesTable(overview, task),
      tables.kindsTable(overview),
      failedChecks,
      tables.flagsTable(overview),
      ...(overview.warning === undefined ? rates : []),
      spendingTable(overview, task),
      {
        title: "Targets",
        columns: columnsOf({ "Found in": "text", Episodes: "count" }),
        rows: targetSources.map(({ value, count }) => [value, count]),
      },
      {
        title: "Answers",
        columns: columnsOf({ "Found in": "text", Episodes: "count" }),
        rows: answerPlaces.map(({ value, count }) => [valueWord("answer", value), count]),
      },
      receiptTable(receipt),
    ],
  };
}

export function comparisonSection(a: LoadedRun, b: LoadedRun, { by }: Breakdowns): Section {
  const comparison = compareRuns(a.summaries, b.summaries);
  const { pairs: _pairs, ...counts } = comparison;
  const facets: readonly FacetName[] = hasDirectTasks(a.summaries) ? [...new Set<FacetName>(["task", ...by])] : by;
  const strata = facets.map((facet) => [facet, compareBy(a.summaries, b.summaries, comparison, facet)] as const);
  const [fixed, regressed] = (["fixed", "regressed"] as const).map((change) =>
    changedTable(a.summaries, b.summaries, comparison, change),
  );
  const listed = ({ rows }: Table): object[] =>
    rows.map(([first, second, , , problem]) => ({ problem, first, second }));
  return {
    heading: "Comparison",
    warning: [a, b].some(({ summaries }) => lacksAnswers(summaries)) ? UNFOUND_IN_COMPARISON : undefined,
    json: {
      ...counts,
      rolloutRule: ROLLOUT_RULE,
      strata: Object.fromEntries(strata),
      fixedProblems: listed(fixed),
      regressedProblems: listed(regressed),
    },
    tables: [
      pairedTable(comparison, a.name, b.name),
      ...strata.map(([facet, rows]) => pairedStrataTable(facet, rows)),
      fixed,
      regressed,
    ],
  };
}

/** Side by side, for any number of runs. Its figures are in each run's own data. */
export function tasksSection(runs: readonly LoadedRun[]): Section {
  return { heading: "Tasks", json: {}, tables: taskTables(runs) };
}
