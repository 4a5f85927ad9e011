import { compareBy, compareRuns, ROLLOUT_RULE } from "../../runs/compare";
import type { FacetName } from "../../runs/facets";
import { countValues } from "../../runs/filter";
import { overviewOf } from "../../runs/overview";
import * as tables from "../../runs/report-tables";
import { crossTable, strataBy } from "../../runs/strata";
import { columnsOf, type Table } from "../../runs/table";
import { hasDirectTasks, taskScores, taskTables } from "../../runs/task-tables";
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
  const failedChecks = tables.failedChecksTable(summaries);
  return {
    heading: `${name}: ${overview.episodes} episodes, ${overview.graded} graded`,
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
      tables.outcomesTable(overview, hasDirectTasks(run)),
      tables.kindsTable(overview),
      failedChecks,
      tables.flagsTable(overview),
      ...strata.map(([facet, rows]) => tables.strataTable(facet, rows)),
      ...(cross && crossed ? [tables.crossTableRows(...cross, crossed)] : []),
      ...(overview.toolCalls > 0 ? [tables.callsTable, tables.callCountsTable, tables.toolsTable] : []).map((table) =>
        table(overview),
      ),
      tables.meansTable(overview),
      {
        title: "Targets",
        columns: columnsOf({ "Found in": "text", Episodes: "count" }),
        rows: targetSources.map(({ value, count }) => [value, count]),
      },
      tables.receiptTable(receipt),
    ],
  };
}

export function comparisonSection(a: LoadedRun, b: LoadedRun, { by }: Breakdowns): Section {
  const comparison = compareRuns(a.summaries, b.summaries);
  const { pairs, ...counts } = comparison;
  const facets: readonly FacetName[] = hasDirectTasks(a) ? [...new Set<FacetName>(["task", ...by])] : by;
  const strata = facets.map((facet) => [facet, compareBy(a.summaries, b.summaries, comparison, facet)] as const);
  const listed = (change: "fixed" | "regressed"): { problem: string; first: string; second: string }[] =>
    pairs[change].map((pair) => ({ problem: pair.key, first: a.summaries[pair.a].id, second: b.summaries[pair.b].id }));
  const [fixedProblems, regressedProblems] = [listed("fixed"), listed("regressed")];
  const listTable = (title: string, problems: typeof fixedProblems): Table => ({
    title,
    columns: columnsOf({ "First id": "text", "Second id": "text", Problem: "text" }),
    rows: problems.map(({ first, second, problem }) => [first, second, problem]),
  });
  return {
    heading: "Comparison",
    json: {
      ...counts,
      rolloutRule: ROLLOUT_RULE,
      strata: Object.fromEntries(strata),
      fixedProblems,
      regressedProblems,
    },
    tables: [
      tables.pairedTable(comparison, a.name, b.name),
      ...strata.map(([facet, rows]) => tables.pairedStrataTable(facet, rows)),
      listTable("Fixed problems", fixedProblems),
      listTable("Regressed problems", regressedProblems),
    ],
  };
}

/** Side by side, for any number of runs. Its figures are in each run's own data. */
export function tasksSection(runs: readonly LoadedRun[]): Section {
  return { heading: "Tasks", json: {}, tables: taskTables(runs) };
}
