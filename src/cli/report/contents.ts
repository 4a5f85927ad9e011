import type { FacetName } from "../../runs/facets";
import { counted, countText } from "../../runs/figures";
import { countValues } from "../../runs/filter";
import { shortfallOf } from "../../runs/shortfall";
import { compareBy, compareRuns, ROLLOUT_RULE } from "../../runs/statistics/compare";
import { overviewOf } from "../../runs/statistics/overview";
import { crossTable, strataBy } from "../../runs/statistics/strata";
import { changedTable, pairedStrataTable, pairedTable } from "../../runs/tables/comparison";
import * as tables from "../../runs/tables/overview";
import { receiptTable } from "../../runs/tables/receipt";
import { crossTableRows, strataTable } from "../../runs/tables/strata";
import { columnsOf, type Table } from "../../runs/tables/table";
import { failedChecksTable, taskScores, taskTables } from "../../runs/tables/tasks";
import { hasDirectTasks, wordingTask } from "../../runs/wording";
import type { LoadedRun } from "./load";

export interface Breakdowns {
  readonly by: readonly FacetName[];
  readonly cross?: readonly [FacetName, FacetName];
}

/** One part of a report, as data and as tables. */
export interface Section {
  readonly heading: string;
  readonly json: object;
  readonly tables: readonly Table[];
}

export function runSection(run: LoadedRun, { by, cross }: Breakdowns): Section {
  const { name, summaries, receipt } = run;
  const overview = overviewOf(summaries);
  const strata = by.map((facet) => [facet, strataBy(summaries, facet)] as const);
  const crossed = cross && crossTable(summaries, ...cross);
  const targetSources = countValues(summaries, "source");
  const shortfall = shortfallOf(receipt);
  const failedChecks = failedChecksTable(summaries);
  return {
    heading: `${name}: ${counted(overview.episodes, "episode")}, ${countText(overview.graded)} graded${shortfall ? `. ${shortfall}` : ""}`,
    json: {
      name,
      ...overview,
      strata: Object.fromEntries(strata),
      cross: crossed,
      ...taskScores(summaries),
      failedChecks: failedChecks.rows.map(([task, check, episodes]) => ({ task, check, episodes })),
      targetSources,
      receipt,
    },
    tables: [
      tables.outcomesTable(overview, wordingTask(summaries)),
      tables.kindsTable(overview),
      failedChecks,
      tables.flagsTable(overview),
      ...strata.map(([facet, rows]) => strataTable(facet, rows)),
      ...(cross && crossed ? [crossTableRows(...cross, crossed)] : []),
      ...(overview.toolCalls > 0 ? [tables.callsTable, tables.callCountsTable, tables.toolsTable] : []).map((table) =>
        table(overview),
      ),
      tables.meansTable(overview),
      {
        title: "Targets",
        columns: columnsOf({ "Found in": "text", Episodes: "count" }),
        rows: targetSources.map(({ value, count }) => [value, count]),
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
  const listed = ({ rows }: Table): object[] => rows.map(([first, second, problem]) => ({ problem, first, second }));
  return {
    heading: "Comparison",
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
