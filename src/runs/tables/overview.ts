import { type Outcome, outcomeWord } from "../../episode/outcome";
import type { TaskName } from "../../tasks/problem";
import { valueWord } from "../facets";
import { counted } from "../figures";
import type { Overview } from "../statistics/overview";
import { type Cell, columnsOf, INTERVAL, shareCells, type Table } from "./table";

/** `task` chooses the words for a wrong answer. */
export function outcomesTable({ shares, outcomes, graded, problems, warning }: Overview, task: TaskName): Table {
  const label = (outcome: Outcome): string =>
    outcomeWord(outcome, task) + (outcome === "verified" ? "" : ` (${outcome})`);
  return {
    title: "Outcomes",
    columns: columnsOf({ Outcome: "text", Episodes: "count", "Share %": "percent", ...INTERVAL }),
    rows: [
      ...Object.entries(shares).map(([outcome, share]) => [
        label(outcome as Outcome),
        share.count,
        ...shareCells(share).map((cell) => (warning ? null : cell)),
      ]),
      [outcomeWord("ungraded", task), outcomes.ungraded, null, null, null],
    ],
    note:
      warning ??
      `Shares are of the ${counted(graded, "graded episode")}, with Wilson intervals${problems < graded ? `, clustered by their ${counted(problems, "problem")}` : ""}.`,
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
    rows: toolUse.map(({ tool, calls, episodes, success }) => [valueWord("tool", tool), calls, episodes, success.rate]),
  };
}

export function meansTable({ firstTry, meanCalls, ...means }: Overview): Table {
  const rows: Cell[][] = [
    ["Verified at the first attempt (%)", firstTry.rate === null ? null : 100 * firstTry.rate],
    ["Calls in a verified SOS episode", meanCalls.verified],
    ["Calls in a failed SOS episode", meanCalls.failed],
    ["Answer reward", means.meanReward],
    ["Answer reward (A10, paper profile)", means.meanPaperReward],
    ["Trajectory reward", means.meanTrajectoryReward],
    ["Trajectory reward (A21)", means.meanPaperTrajectoryReward],
  ];
  return {
    title: "Means",
    columns: columnsOf({ Figure: "text", Mean: "decimal" }),
    rows: rows.filter(([, value]) => value !== null),
  };
}
