import { type Outcome, outcomeWord } from "../../episode/outcome";
import type { TaskName } from "../../tasks/problem";
import { valueWord } from "../facets";
import { counted } from "../figures";
import type { Overview } from "../statistics/overview";
import { AMOUNTS } from "../statistics/spending";
import { GRADED_OUTCOMES, type TrainingPoint } from "../statistics/training";
import { type Column, columnsOf, INTERVAL, shareCells, type Table } from "./table";

/** Every k up to 10, then the powers of two and of ten, and the last. */
export function isShownK(k: number, most: number): boolean {
  return k <= 10 || k === most || Number.isInteger(Math.log2(k)) || Number.isInteger(Math.log10(k));
}

/** It has no rows where some problem has only one rollout. */
export function passTable({ passAtK, passAllK, problems }: Overview): Table {
  const shown = passAtK.length > 1 ? passAtK.filter(({ k }) => isShownK(k, passAtK.length)) : [];
  const interval = columnsOf(INTERVAL);
  return {
    title: "pass@k and pass^k",
    columns: [
      ...columnsOf({ k: "count", "pass@k %": "percent" }),
      ...interval,
      { label: "pass^k %", format: "percent" },
      ...interval,
    ],
    rows: shown.map((rate) => [rate.k, ...shareCells(rate), ...shareCells(passAllK[rate.k - 1])]),
    note: `The chance that some of k rollouts is verified, and that all are: unbiased means over ${counted(problems, "problem")}.`,
  };
}

export function spendingTable({ spending }: Overview, task: TaskName): Table {
  const names = (Object.keys(AMOUNTS) as (keyof typeof AMOUNTS)[]).filter((name) => spending.some((row) => row[name]));
  const formatOf = (name: string): Column["format"] => (name === "cost" ? "cost" : "decimal");
  return {
    title: "Tokens, time and cost",
    columns: [
      ...columnsOf({ Outcome: "text", Episodes: "count" }),
      ...names.map((name) => ({ label: AMOUNTS[name], format: formatOf(name) })),
      ...(names.includes("cost") ? columnsOf({ "Total cost": "cost" }) : []),
    ],
    rows: spending.map((row) => [
      row.outcome === "all" ? "All" : outcomeWord(row.outcome as Outcome, task),
      row.episodes,
      ...names.map((name) => row[name]?.mean ?? null),
      ...(names.includes("cost") ? [row.cost?.total ?? null] : []),
    ]),
    note: "Means for an episode, over those for which the log gives the amount.",
  };
}

export function trainingTable(points: readonly TrainingPoint[], task: TaskName): Table {
  const [, ...failures] = GRADED_OUTCOMES;
  return {
    title: "Outcomes by training step",
    columns: [
      ...columnsOf({ Step: "count", Graded: "count", "Verified %": "percent", ...INTERVAL }),
      ...failures.map((outcome): Column => ({ label: `${outcomeWord(outcome, task)} %`, format: "percent" })),
      { label: "Mean calls", format: "decimal" },
    ],
    rows: points.map(({ step, shares, meanCalls }) => [
      step,
      shares.verified.total,
      ...shareCells(shares.verified),
      ...failures.map((outcome) => shares[outcome].rate),
      meanCalls,
    ]),
  };
}

export function trainingKindsTable(points: readonly TrainingPoint[]): Table {
  return {
    title: "Kinds of failure by training step",
    columns: columnsOf({ Step: "count", Kind: "text", Episodes: "count", "Share %": "percent" }),
    rows: points.flatMap(({ step, kinds, shares }) =>
      Object.entries(kinds).map(([kind, count]) => [
        step,
        valueWord("kind", kind),
        count,
        count / shares.verified.total,
      ]),
    ),
  };
}
