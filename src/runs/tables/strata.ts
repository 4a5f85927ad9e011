import { type FacetName, facetNamed, valueWord } from "../facets";
import { type CrossTable, type Stratum, strataBy } from "../statistics/strata";
import type { EpisodeSummary } from "../summary";
import { columnsOf, facetColumn, INTERVAL, shareCells, type Table } from "./table";

export function strataTable(name: FacetName, strata: readonly Stratum[]): Table {
  const figures = { Episodes: "count", Graded: "count", Verified: "count", "Success %": "percent" } as const;
  return {
    title: `Success by “${facetNamed(name).label}”`,
    columns: [facetColumn(name), ...columnsOf({ ...figures, ...INTERVAL, "Mean calls": "decimal" })],
    rows: strata.map(({ value, episodes, success, meanCalls }) => [
      valueWord(name, value),
      episodes,
      success.total,
      success.count,
      ...shareCells(success),
      meanCalls,
    ]),
  };
}

/** Several breakdowns, one under another. */
export function stackedStrataTable(summaries: readonly EpisodeSummary[], names: readonly FacetName[]): Table {
  const tables = names.map((name) => strataTable(name, strataBy(summaries, name)));
  if (tables.length === 1) return tables[0];
  return {
    title: "Success by stratum",
    columns: [{ label: "Stratum", format: "text" }, { label: "Value", format: "text" }, ...tables[0].columns.slice(1)],
    rows: tables.flatMap(({ columns, rows }) => rows.map((row) => [columns[0].label, ...row])),
  };
}

/** A heat map's figures, a row to a cell. */
export function crossTableRows(down: FacetName, across: FacetName, { cells }: CrossTable): Table {
  const { columns, rows } = strataTable(
    across,
    cells.map((cell) => ({ ...cell, value: cell.column })),
  );
  return {
    title: `Success by “${facetNamed(down).label}” and “${facetNamed(across).label}”`,
    columns: [facetColumn(down), ...columns],
    rows: rows.map((row, i) => [valueWord(down, cells[i].row), ...row]),
  };
}
