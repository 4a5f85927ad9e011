import { OUTCOME_WORDS, type Outcome } from "../episode/outcome";
import { TASK_INFO } from "../tasks/catalog";
import type { TaskName } from "../tasks/problem";
import { type Comparison, type PairedCounts, ROLLOUT_RULE } from "./compare";
import { type FacetName, facetNamed, valueWord } from "./facets";
import { countValues } from "./filter";
import type { Share } from "./inference";
import type { Overview } from "./overview";
import { FORMATS, type Receipt } from "./receipt";
import { type CrossTable, groupBy, type Stratum } from "./strata";
import type { EpisodeSummary } from "./summary";
import { type Cell, type Column, columnsOf, type Table } from "./table";

const INTERVAL = { "95% low": "percent", "95% high": "percent" } as const;

function shareCells({ rate, low, high }: Share): Cell[] {
  return [rate, low, high];
}

/** The words for a wrong answer are those of SOS, unless direct tasks are among the episodes. */
export function outcomesTable({ shares, outcomes, graded }: Overview, withDirectTasks = false): Table {
  const words = withDirectTasks
    ? { ...OUTCOME_WORDS, structural: "Wrong form", identity: "Wrong value" }
    : OUTCOME_WORDS;
  const label = (outcome: Outcome): string =>
    outcome === "verified" ? words[outcome] : `${words[outcome]} (${outcome})`;
  return {
    title: "Outcomes",
    columns: columnsOf({ Outcome: "text", Episodes: "count", "Share %": "percent", ...INTERVAL }),
    rows: [
      ...Object.entries(shares).map(([outcome, share]) => [
        label(outcome as Outcome),
        share.count,
        ...shareCells(share),
      ]),
      [words.ungraded, outcomes.ungraded, null, null, null],
    ],
    note: `Shares are of the ${graded} graded episodes, with Wilson intervals.`,
  };
}

export function kindsTable({ kinds }: Overview): Table {
  return {
    title: "Kinds of failure",
    columns: columnsOf({ Outcome: "text", Kind: "text", Episodes: "count" }),
    rows: kinds.map(({ outcome, value, count }) => [outcome, valueWord("kind", value), count]),
  };
}

export function flagsTable({ flags }: Overview): Table {
  return {
    title: "Flags",
    columns: columnsOf({ Flag: "text", Episodes: "count" }),
    rows: flags.map(({ value, count }) => [valueWord("flag", value), count]),
  };
}

export function callsTable(overview: Overview): Table {
  return {
    title: "Calls",
    columns: columnsOf({ Calls: "text", Count: "count" }),
    rows: [
      ["All", overview.toolCalls],
      ["Invalid", overview.invalidCalls],
      ["Failed (execution errors)", overview.executionErrors],
      ["Repeated", overview.repeatedCalls],
      ["With a wrong observation", overview.wrongObservations],
    ],
  };
}

export function callCountsTable({ callCounts, successByBudget }: Overview): Table {
  return {
    title: "Episodes by number of calls",
    columns: columnsOf({
      Calls: "count",
      Verified: "count",
      Failed: "count",
      "Success within %": "percent",
      ...INTERVAL,
    }),
    rows: callCounts.map(({ calls, verified, failed }, i) => [
      calls,
      verified,
      failed,
      ...shareCells(successByBudget[i].success),
    ]),
    note: "Success within: the share of graded SOS episodes verified with at most this many calls.",
  };
}

export function toolsTable({ toolUse }: Overview): Table {
  return {
    title: "Tool use",
    columns: columnsOf({ Tool: "text", Calls: "count", Episodes: "count", "Success %": "percent" }),
    rows: toolUse.map(({ tool, calls, episodes, success }) => [tool, calls, episodes, success.rate]),
  };
}

export function meansTable({ firstTry, meanCalls, meanReward, meanTrajectoryReward }: Overview): Table {
  const rows: Cell[][] = [
    ["Verified at the first try (%)", firstTry.rate === null ? null : 100 * firstTry.rate],
    ["Calls in a verified SOS episode", meanCalls.verified],
    ["Calls in a failed SOS episode", meanCalls.failed],
    ["Answer reward (A10, paper profile)", meanReward],
    ["Trajectory reward (A21)", meanTrajectoryReward],
  ];
  return {
    title: "Means",
    columns: columnsOf({ Figure: "text", Mean: "decimal" }),
    rows: rows.filter(([, value]) => value !== null),
  };
}

function facetColumn(name: FacetName): Column {
  return { label: facetNamed(name).label, format: "text" };
}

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
  const { onlyA, onlyB, withRollouts, meanOverRollouts: means } = comparison;
  const percent = (rate: number | null): string => `${(100 * (rate ?? 0)).toFixed(2)}%`;
  const rollouts = ` ${withRollouts} problems have several rollouts. ${ROLLOUT_RULE} It is ${percent(means.a)}, then ${percent(means.b)}.`;
  return {
    title: `From ${a} to ${b}`,
    columns: PAIRED,
    rows: [pairedCells(comparison)],
    note: `Joined on the problem itself; ${onlyA} are only in the first run and ${onlyB} only in the second. Fixed: verified only in the second.${withRollouts > 0 ? rollouts : ""}`,
  };
}

export function pairedStrataTable(name: FacetName, strata: readonly (PairedCounts & { value: string })[]): Table {
  return {
    title: `Change by “${facetNamed(name).label}”`,
    columns: [facetColumn(name), ...PAIRED],
    rows: strata.map((stratum) => [valueWord(name, stratum.value), ...pairedCells(stratum)]),
  };
}

export function receiptTable(receipt: Receipt): Table {
  return {
    title: "Receipt",
    columns: columnsOf({
      File: "text",
      Format: "text",
      Episodes: "count",
      Loaded: "count",
      Skipped: "count",
      Blank: "count",
    }),
    rows: receipt.map(({ file, formats, episodes, loaded, skipped, blank }) => [
      file,
      formats.map((format) => FORMATS[format]).join(", "),
      episodes,
      loaded,
      skipped,
      blank,
    ]),
  };
}

/** A row for each episode, as an export of a filtered list. */
export function episodesTable(summaries: readonly EpisodeSummary[]): Table {
  const words = {
    Id: "text",
    Problem: "text",
    Outcome: "text",
    Kind: "text",
    Flags: "text",
    Tags: "text",
    Note: "text",
  } as const;
  return {
    title: "Episodes",
    columns: columnsOf({ ...words, Squares: "count", Degree: "count", Variables: "count", Calls: "count" }),
    rows: summaries.map((s) => [
      s.id,
      s.key,
      s.outcome,
      s.failedCheck ?? s.kind,
      s.flags.join(" "),
      s.tags?.join(", ") ?? null,
      s.note ?? null,
      s.squares ?? null,
      s.degree ?? null,
      s.variables ?? null,
      s.calls,
    ]),
  };
}
