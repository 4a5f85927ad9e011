import * as Plot from "@observablehq/plot";
import type { ReactNode } from "react";
import { counted, intervalText, meanText, percentText } from "../../../runs/figures";
import type { Filter } from "../../../runs/filter";
import type { Overview } from "../../../runs/statistics/overview";
import { callCountsTable } from "../../../runs/tables/overview";
import { Panel } from "../../components/Panel";
import { Chart } from "../export/Chart";
import { ExportMenu } from "../export/ExportMenu";
import { episodesHref } from "../parts/links";

export interface OverviewPart {
  readonly run: string;
  readonly overview: Overview;
}

export const FRAME = { height: 190, marginTop: 24, marginRight: 8, marginBottom: 36, marginLeft: 44 };
export const GRID = { stroke: "var(--line)", strokeOpacity: 1 };

const SIDES = [
  { side: "verified", mark: "■", fill: "var(--verified-fill)", stroke: "var(--verified-fill)", outcome: ["verified"] },
  {
    side: "failed",
    mark: "□",
    fill: "var(--hover)",
    stroke: "var(--ink-faint)",
    outcome: ["premature", "structural", "identity"],
  },
] as const;

/** Call counts cover the sums of squares alone, so their links must too. */
function searches(filter: Filter, { episodes, callCounts }: Overview): Filter {
  const covered = callCounts.reduce((total, { verified, failed }) => total + verified + failed, 0);
  return covered === episodes ? filter : { ...filter, task: ["sos"] };
}

export function CallCountsPanel({ run, overview }: OverviewPart): ReactNode {
  const bars = overview.callCounts.flatMap((row) =>
    SIDES.map((each, i) => ({ ...each, calls: row.calls, count: row[each.side], left: row.calls - 0.4 + 0.4 * i })),
  );
  type Bar = (typeof bars)[number];
  const drawing = (): Plot.PlotOptions => ({
    ...FRAME,
    x: {
      label: "Calls in the episode",
      domain: [bars[0].calls - 0.6, bars[bars.length - 1].calls + 0.6],
      labelAnchor: "center",
      labelArrow: false,
      tickSize: 0,
      tickSpacing: 40,
      tickFormat: wholeNumber,
    },
    y: { label: "Episodes", labelArrow: false, tickSize: 0, ticks: 4, nice: true, tickFormat: wholeNumber },
    color: { type: "identity" },
    marks: [
      Plot.gridY({ ...GRID, ticks: 4 }),
      Plot.rectY(
        bars.filter(({ count }) => count > 0),
        {
          x1: "left",
          x2: ({ left }: Bar) => left + 0.4,
          y: "count",
          fill: "fill",
          stroke: "stroke",
          insetLeft: 1,
          insetRight: 1,
          href: ({ calls, outcome }: Bar) => episodesHref(run, searches({ calls: [String(calls)], outcome }, overview)),
          title: ({ calls, side, count }: Bar) => `${counted(count, `${side} episode`)} with ${counted(calls, "call")}`,
        },
      ),
      SIDES.map(({ side, mark, stroke }, i) => {
        const place = { frameAnchor: "top-right", dx: 128 * i - 232, dy: -21, textAnchor: "start" } as const;
        return [
          Plot.text([mark], { ...place, fill: stroke }),
          Plot.text([`${side}, mean ${meanText(overview.meanCalls[side])}`], { ...place, dx: place.dx + 14 }),
        ];
      }),
    ],
  });
  return (
    <Panel title="Calls" actions={<ExportMenu name="calls" table={() => callCountsTable(overview)} chart={drawing} />}>
      <Chart label="Verified and failed episodes by their number of calls" drawing={drawing} />
    </Panel>
  );
}

export function BudgetPanel({ run, overview }: OverviewPart): ReactNode {
  const points = overview.successByBudget.map(({ calls, success }) => ({ calls, ...success }));
  type Point = (typeof points)[number];
  const upTo = (most: number): string[] =>
    points.filter(({ calls }) => calls <= most).map(({ calls }) => String(calls));
  const drawing = (): Plot.PlotOptions => ({
    ...FRAME,
    x: {
      label: "Calls allowed, had play been cut short",
      labelAnchor: "center",
      labelArrow: false,
      tickSize: 0,
      tickSpacing: 40,
      tickFormat: wholeNumber,
      inset: 12,
    },
    y: {
      label: "Verified within the budget",
      labelArrow: false,
      tickSize: 0,
      domain: [0, 1],
      ticks: [0, 0.25, 0.5, 0.75, 1],
      tickFormat: "%",
    },
    marks: [
      Plot.gridY([0, 0.25, 0.5, 0.75, 1], GRID),
      Plot.areaY(points, {
        x: "calls",
        y1: "low",
        y2: "high",
        curve: "step-after",
        fill: "var(--verified-fill)",
        fillOpacity: 0.2,
      }),
      Plot.lineY(points, { x: "calls", y: "rate", curve: "step-after", stroke: "var(--verified-fill)" }),
      Plot.dot(points, {
        x: "calls",
        y: "rate",
        r: 4.5,
        fill: "var(--verified-fill)",
        stroke: "var(--surface)",
        href: ({ calls }: Point) =>
          episodesHref(run, searches({ outcome: ["verified"], calls: upTo(calls) }, overview)),
        title: (point: Point) =>
          `${percentText(point.rate)} verified within ${counted(point.calls, "call")} (${intervalText(point)})`,
      }),
    ],
  });
  return (
    <Panel
      title="Success against budget"
      actions={<ExportMenu name="budget" table={() => callCountsTable(overview)} chart={drawing} />}
    >
      <Chart label="Share verified within each number of calls" drawing={drawing} />
    </Panel>
  );
}

export function wholeNumber(value: number): string {
  return Number.isInteger(value) ? value.toLocaleString("en-US") : "";
}
