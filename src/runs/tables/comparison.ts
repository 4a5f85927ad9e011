import { type FacetName, facetNamed, valueWord } from "../facets";
import { type Comparison, type PairedCounts, type PairedStratum, pairingNote, type Side } from "../statistics/compare";
import { TESTS } from "../statistics/inference";
import type { EpisodeSummary } from "../summary";
import { type Cell, columnsOf, facetColumn, type Table } from "./table";

const PAIRED = columnsOf({
  Problems: "count",
  Both: "count",
  Fixed: "count",
  Regressed: "count",
  Neither: "count",
  "Δ points": "points",
  "95% low": "points",
  "95% high": "points",
  p: "probability",
});

function pairedCells({ problems, both, fixed, regressed, neither, difference, low, high, p }: PairedCounts): Cell[] {
  return [problems, both, fixed, regressed, neither, difference, low, high, problems === 0 ? null : p];
}

export function pairedTable(comparison: Comparison, a: string, b: string): Table {
  return {
    title: `From ${a} to ${b}`,
    columns: PAIRED,
    rows: [pairedCells(comparison)],
    note: `Δ is ${b} minus ${a}. ${TESTS[comparison.test]}. ${pairingNote(comparison, a, b)}`,
  };
}

export function pairedStrataTable(name: FacetName, strata: readonly PairedStratum[]): Table {
  return {
    title: `Change by “${facetNamed(name).label}”`,
    columns: [facetColumn(name), ...PAIRED, { label: "Holm p", format: "probability" }],
    rows: strata.map((stratum) => [valueWord(name, stratum.value), ...pairedCells(stratum), stratum.adjustedP]),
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
    columns: columnsOf({
      "First id": "text",
      "Second id": "text",
      "Verified first": "text",
      "Verified second": "text",
      Problem: "problem",
    }),
    rows: pairs[change].map((pair) => [a[pair.a].id, b[pair.b].id, tally(pair.sides.a), tally(pair.sides.b), pair.key]),
  };
}

function tally({ verified, rollouts }: Side): string {
  return `${verified} of ${rollouts.length}`;
}
