import * as Plot from "@observablehq/plot";
import type { ReactNode } from "react";
import { outcomeWord } from "../../../episode/outcome";
import { valueWord } from "../../../runs/facets";
import { counted, intervalText, meanText, percentText } from "../../../runs/figures";
import type { Filter } from "../../../runs/filter";
import { sum } from "../../../runs/statistics/inference";
import { GRADED_OUTCOMES, type TrainingPoint } from "../../../runs/statistics/training";
import { trainingKindsTable, trainingTable } from "../../../runs/tables/rollouts";
import type { TaskName } from "../../../tasks/problem";
import { Select } from "../../components/Field";
import { Panel } from "../../components/Panel";
import { updateRoute, useRoute } from "../../route";
import { Chart } from "../export/Chart";
import { ExportMenu } from "../export/ExportMenu";
import { episodesHref } from "../parts/links";
import { FRAME, GRID, wholeNumber } from "./CallPanels";

const CURVES = [
  { value: "outcome", label: "Outcomes" },
  { value: "kind", label: "Kinds of failure" },
  { value: "calls", label: "Mean calls" },
] as const;

/** The commonest kinds get a line. An export has them all. */
const KIND_COLOURS = ["#4269d0", "#d98e04", "#e5533d", "#2aa198", "#a463f2", "#9c6b4e"];

interface Line {
  readonly label: string;
  readonly colour: string;
  /** With its step, this gives the episodes of a point. */
  readonly filter: Filter;
  read(point: TrainingPoint): { value: number | null; text: string; low?: number | null; high?: number | null };
}

function linesOf(curve: string, points: readonly TrainingPoint[], task: TaskName): Line[] {
  if (curve === "calls") {
    const read: Line["read"] = ({ meanCalls }) => ({ value: meanCalls, text: meanText(meanCalls) });
    return [{ label: "Mean calls", colour: "var(--accent)", filter: { outcome: GRADED_OUTCOMES }, read }];
  }
  if (curve === "kind") {
    const total = (kind: string): number => sum(points.map(({ kinds }) => kinds[kind] ?? 0));
    const commonest = [...new Set(points.flatMap(({ kinds }) => Object.keys(kinds)))].sort(
      (a, b) => total(b) - total(a),
    );
    return commonest.slice(0, KIND_COLOURS.length).map((kind, i) => ({
      label: valueWord("kind", kind),
      colour: KIND_COLOURS[i],
      filter: { kind: [kind] },
      read: ({ kinds: { [kind]: count = 0 }, shares: { verified } }) => ({
        value: verified.total === 0 ? null : count / verified.total,
        text: `${count} of ${counted(verified.total, "episode")}`,
      }),
    }));
  }
  return GRADED_OUTCOMES.map((outcome) => ({
    label: outcomeWord(outcome, task),
    colour: `var(--${outcome}-fill)`,
    filter: { outcome: [outcome] },
    read: ({ shares: { [outcome]: share } }) => ({
      ...(outcome === "verified" && share),
      value: share.rate,
      text: `${percentText(share.rate)}, ${share.count} of ${share.total} (${intervalText(share)})`,
    }),
  }));
}

interface TrainingPanelProps {
  readonly run: string;
  readonly points: readonly TrainingPoint[];
  readonly task: TaskName;
}

/** In pixels: an entry of the legend, and its row. */
const [ENTRY_WIDTH, ENTRY_HEIGHT] = [165, 16];

export function TrainingPanel({ run, points, task }: TrainingPanelProps): ReactNode {
  const asked = useRoute().params.get("curve");
  const { value: curve, label } = CURVES.find(({ value }) => value === asked) ?? CURVES[0];
  const drawing = (width: number): Plot.PlotOptions => {
    const lines = linesOf(curve, points, task);
    const across = Math.max(1, Math.floor((width - FRAME.marginLeft) / ENTRY_WIDTH));
    const marginTop = 14 + ENTRY_HEIGHT * Math.ceil(lines.length / across);
    return {
      ...FRAME,
      height: 220 + marginTop,
      marginTop,
      x: {
        label: "Training step",
        labelAnchor: "center",
        labelArrow: false,
        tickSize: 0,
        tickFormat: wholeNumber,
        inset: 12,
      },
      y: { label: null, tickSize: 0, ticks: 4, zero: true, nice: true, ...(curve !== "calls" && { tickFormat: "%" }) },
      marks: [
        Plot.gridY({ ...GRID, ticks: 4 }),
        lines.map(({ label: name, colour, filter, read }, i) => {
          const data = points.map((point) => ({ step: point.step, ...read(point) }));
          type Datum = (typeof data)[number];
          const entry = {
            frameAnchor: "top-left",
            textAnchor: "start",
            dx: ENTRY_WIDTH * (i % across),
            dy: 2 - marginTop + ENTRY_HEIGHT * Math.floor(i / across),
          } as const;
          return [
            Plot.areaY(data, { x: "step", y1: "low", y2: "high", fill: colour, fillOpacity: 0.14 }),
            Plot.lineY(data, { x: "step", y: "value", stroke: colour }),
            Plot.dot(data, {
              x: "step",
              y: "value",
              r: Math.max(1.5, Math.min(4.5, width / points.length / 3)),
              fill: colour,
              href: ({ step }: Datum) => episodesHref(run, { trainingStep: [String(step)], ...filter }),
              title: ({ step, text }: Datum) => `Step ${step}, ${name}: ${text}`,
            }),
            Plot.text(["●"], { ...entry, fill: colour }),
            Plot.text([name], { ...entry, dx: entry.dx + 14 }),
          ];
        }),
      ],
    };
  };
  const actions = (
    <>
      <Select
        aria-label="Curves"
        value={curve}
        options={CURVES}
        onChange={(value) => updateRoute({ curve: value }, { replace: true })}
      />
      <ExportMenu
        name="training"
        table={() => trainingTable(points, task)}
        also={[{ name: "Kinds of failure", table: () => trainingKindsTable(points) }]}
        chart={drawing}
      />
    </>
  );
  return (
    <Panel title="Over training" actions={actions}>
      <Chart label={`${label} by training step`} drawing={drawing} />
    </Panel>
  );
}
