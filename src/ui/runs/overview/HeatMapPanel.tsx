import * as Plot from "@observablehq/plot";
import { type ReactNode, useMemo } from "react";
import { type FacetName, facetNamed, valueWord } from "../../../runs/facets";
import { countText, intervalText, meanText, percentText } from "../../../runs/figures";
import { type CrossTable, crossTable } from "../../../runs/statistics/strata";
import { GRADED_OUTCOMES } from "../../../runs/statistics/training";
import type { EpisodeSummary } from "../../../runs/summary";
import { crossTableRows } from "../../../runs/tables/strata";
import { Select } from "../../components/Field";
import { Panel } from "../../components/Panel";
import { updateRoute, useRoute } from "../../route";
import { Chart } from "../export/Chart";
import { ExportMenu } from "../export/ExportMenu";
import { episodesHref, facetIn } from "../parts/links";
import { FacetSelect } from "./FacetSelect";
import styles from "./HeatMapPanel.module.css";

interface HeatMapPanelProps {
  readonly run: string;
  readonly summaries: readonly EpisodeSummary[];
  readonly names: readonly FacetName[];
}

type Cell = CrossTable["cells"][number];

const MEASURES = [
  { value: "success", label: "Verified" },
  { value: "calls", label: "Mean calls" },
] as const;

/** Of rows, and of columns. An export as a table has them all. */
const MOST_VALUES = 20;

/** In pixels. */
const [NARROWEST_CELL, CHARACTER] = [36, 6];

export function HeatMapPanel({ run, summaries, names }: HeatMapPanelProps): ReactNode {
  const { params } = useRoute();
  const down = facetIn(params, "down") ?? names[0];
  const across = facetIn(params, "across") ?? names.find((name) => name !== down) ?? down;
  const measure = params.get("measure") === "calls" ? "calls" : "success";
  const table = useMemo(() => crossTable(summaries, down, across), [summaries, down, across]);
  const [downLabel, acrossLabel] = [facetNamed(down).label, facetNamed(across).label];

  const drawing = (width: number): Plot.PlotOptions => {
    const [rows, columns] = [table.rows.slice(0, MOST_VALUES), table.columns.slice(0, MOST_VALUES)];
    const widest = (name: FacetName, values: readonly string[]): number =>
      CHARACTER * Math.max(1, ...values.map((value) => tick(name, value).length));
    const marginLeft = 34 + widest(down, rows);
    const cells = table.cells.filter(
      // One facet against itself has only its diagonal: a filter can't ask for two tags at once.
      ({ row, column, success }) =>
        rows.includes(row) && columns.includes(column) && success.total > 0 && (down !== across || row === column),
    );
    const narrowest = Math.max(
      NARROWEST_CELL,
      ...cells.map(({ success }) => CHARACTER * `of ${countText(success.total)}`.length),
    );
    const drawn = Math.max(width, marginLeft + narrowest * columns.length);
    const isUpright = widest(across, columns) + 6 > (drawn - marginLeft) / columns.length;
    const marginTop = 40 + (isUpright ? widest(across, columns) : 0);
    const mostCalls = Math.max(1, ...cells.map(({ meanCalls }) => meanCalls ?? 0));
    const level = ({ success, meanCalls }: Cell): number =>
      measure === "calls" ? (meanCalls ?? 0) / mostCalls : (success.rate ?? 0);
    const axisLabel = (label: string, shown: number, all: number): string =>
      shown < all ? `${label} (${shown} of ${countText(all)})` : label;
    const place = { x: "column", y: "row", pointerEvents: "none" };
    return {
      width: drawn,
      height: marginTop + 40 * Math.max(1, rows.length),
      marginLeft,
      marginTop,
      marginRight: 0,
      marginBottom: 0,
      padding: 0,
      x: {
        domain: columns,
        axis: "top",
        tickSize: 0,
        tickRotate: isUpright ? -90 : 0,
        label: axisLabel(acrossLabel, columns.length, table.columns.length) + (drawn > width ? " →" : ""),
        labelAnchor: drawn > width ? "left" : "center",
        tickFormat: (value: string) => tick(across, value),
      },
      y: {
        domain: rows,
        tickSize: 0,
        label: axisLabel(downLabel, rows.length, table.rows.length),
        tickFormat: (value: string) => tick(down, value),
      },
      opacity: { type: "identity" },
      marks: [
        Plot.cell(cells, {
          x: "column",
          y: "row",
          inset: 1,
          rx: 4,
          fill: measure === "calls" ? "var(--accent)" : "var(--verified-fill)",
          // Short of full strength, so that the figures stay legible on every cell.
          fillOpacity: (cell: Cell) => 0.08 + 0.52 * level(cell),
          // A cell counts only its graded episodes.
          href: ({ row, column, episodes, success }: Cell) =>
            episodesHref(run, {
              ...(success.total < episodes && { outcome: GRADED_OUTCOMES }),
              [down]: [row],
              [across]: [column],
            }),
          title: ({ row, column, success, meanCalls }: Cell) =>
            `${downLabel} ${valueWord(down, row)}, ${acrossLabel} ${valueWord(across, column)}: ${success.count} of ${success.total} verified (${intervalText(success)}), ${meanText(meanCalls)} calls on average`,
        }),
        Plot.text(cells, {
          ...place,
          dy: -6,
          fontSize: 12,
          fontWeight: 600,
          fill: "var(--ink)",
          text: ({ success, meanCalls }: Cell) =>
            measure === "calls" ? meanText(meanCalls) : percentText(success.rate, 0),
        }),
        Plot.text(cells, {
          ...place,
          dy: 8,
          fontSize: 10,
          fill: "var(--ink)",
          text: ({ success }: Cell) => `of ${countText(success.total)}`,
        }),
      ],
    };
  };
  const actions = (
    <>
      <Select
        aria-label="Measure"
        value={measure}
        options={MEASURES}
        onChange={(value) => updateRoute({ measure: value }, { replace: true })}
      />
      <ExportMenu name="heat-map" table={() => crossTableRows(down, across, table)} chart={drawing} />
    </>
  );
  return (
    <Panel title="Heat map" actions={actions}>
      <div className={styles.axes}>
        <FacetSelect label="Rows" parameter="down" value={down} names={names} />×
        <FacetSelect label="Columns" parameter="across" value={across} names={names} />
      </div>
      <Chart label={`${downLabel} against ${acrossLabel}`} drawing={drawing} />
    </Panel>
  );
}

function tick(name: FacetName, value: string): string {
  const word = valueWord(name, value);
  return word.length > 22 ? `${word.slice(0, 21)}…` : word;
}
