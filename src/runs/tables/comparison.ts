import { type FacetName, facetNamed, valueWord } from "../facets";
import { type Comparison, type PairedCounts, pairingNote } from "../statistics/compare";
import type { EpisodeSummary } from "../summary";
import { type Cell, columnsOf, facetColumn, type Table } from "./table";

const PAIRED = columnsOf({
  Problems: "count",
  Both: "count",
  Fixed: "count",
  Regressed: "count",
  Neither: "count",
  "Δ points": "points",
  "McNemar p": "probability",
});

function pairedCells({ problems, both, fixed, regressed, neither, difference, p }: PairedCounts): Cell[] {
  return [problems, both, fixed, regressed, neither, difference, problems === 0 ? null : p];
}

export function pairedTable(comparison: Comparison, a: string, b: string): Table {
  return {
    title: `From ${a} to ${b}`,
    columns: PAIRED,
    rows: [pairedCells(comparison)],
    note: `Fixed: verified only in ${b}. ${pairingNote(comparison, a, b)}`,
  };
}

export function pairedStrataTable(name: FacetName, strata: readonly (PairedCounts & { value: string })[]): Table {
  return {
    title: `Change by “${facetNamed(name).label}”`,
    columns: [facetColumn(name), ...PAIRED],
    rows: strata.map((stratum) => [valueWord(name, stratum.value), ...pairedCells(stratum)]),
  };
}

export function changedTable(
  a: readonly EpisodeSummary[],
  b: readonly EpisodeSummary[],
  { pairs }: Comparison,
  change: "fixed" | "regressed",
): Table {
  return {
    title: change === "fixed" ? "Fixed problems" : "Regressed problems",
    columns: columnsOf({ "First id": "text", "Second id": "text", Problem: "problem" }),
    rows: pairs[change].map((pair) => [a[pair.a].id, b[pair.b].id, pair.key]),
  };
}
