import * as Plot from "@observablehq/plot";
import type { ReactNode } from "react";
import { type Outcome, outcomeWord } from "../../../episode/outcome";
import { counted, countText, intervalText, percentText } from "../../../runs/figures";
import type { PassRate } from "../../../runs/statistics/problems";
import { AMOUNTS } from "../../../runs/statistics/spending";
import { isShownK, passTable, spendingTable } from "../../../runs/tables/rollouts";
import { cellText } from "../../../runs/tables/table";
import type { TaskName } from "../../../tasks/problem";
import { Panel } from "../../components/Panel";
import { Table } from "../../components/Table";
import { Chart } from "../export/Chart";
import { ExportMenu } from "../export/ExportMenu";
import { CountLink } from "../parts/CountLink";
import figures from "../parts/Figures.module.css";
import { episodesHref, runHref } from "../parts/links";
import { FRAME, GRID, type OverviewPart, wholeNumber } from "./CallPanels";

export function PassPanel({ run, overview, poolsSteps }: OverviewPart & { readonly poolsSteps: boolean }): ReactNode {
  const most = overview.passAtK.length;
  const curves = [
    { name: "pass@", rates: overview.passAtK, colour: "var(--verified-fill)" },
    { name: "pass^", rates: overview.passAllK, colour: "var(--accent)" },
  ].map((curve) => ({ ...curve, rates: curve.rates.filter(({ k }) => isShownK(k, most)) }));
  const drawing = (): Plot.PlotOptions => ({
    ...FRAME,
    marginRight: 96,
    x: {
      type: most > 16 ? "log" : "linear",
      label: "Rollouts, k",
      labelAnchor: "center",
      labelArrow: false,
      tickSize: 0,
      tickSpacing: 40,
      ...(most <= 16 && { tickFormat: wholeNumber }),
      inset: 12,
    },
    y: { label: "Problems", labelArrow: false, tickSize: 0, domain: [0, 1], ticks: 4, tickFormat: "%" },
    marks: [
      Plot.gridY({ ...GRID, ticks: 4 }),
      curves.map(({ name, rates, colour }, i) => [
        Plot.areaY(rates, { x: "k", y1: "low", y2: "high", fill: colour, fillOpacity: 0.14 }),
        Plot.lineY(rates, { x: "k", y: "rate", stroke: colour }),
        Plot.dot(rates, {
          x: "k",
          y: "rate",
          r: 4.5,
          fill: colour,
          stroke: "var(--surface)",
          href: () => runHref(run, { view: "problems" }),
          title: (rate: PassRate) => `${name}${rate.k}: ${percentText(rate.rate)} (${intervalText(rate)})`,
        }),
        Plot.text(rates.slice(-1), {
          x: "k",
          y: "rate",
          text: ({ k, rate }: PassRate) => `${name}${k} ${percentText(rate, 0)}`,
          textAnchor: "start",
          dx: 10,
          dy: 12 * i - 6,
          fill: "var(--ink)",
        }),
      ]),
    ],
  });
  const title = (
    <>
      pass@k and pass^k{" "}
      <span className={figures.aside}>
        {poolsSteps ? "with all training steps pooled" : "some of k rollouts verified, and all"}
      </span>
    </>
  );
  return (
    <Panel title={title} actions={<ExportMenu name="pass-at-k" table={() => passTable(overview)} chart={drawing} />}>
      <Chart label={`pass@k and pass^k over ${counted(overview.problems, "problem")}`} drawing={drawing} />
    </Panel>
  );
}

export function SpendingPanel({ run, overview, task }: OverviewPart & { readonly task: TaskName }): ReactNode {
  const { spending } = overview;
  const names = (Object.keys(AMOUNTS) as (keyof typeof AMOUNTS)[]).filter((name) => spending.some((row) => row[name]));
  const amountText = (name: string, amount: number): string =>
    name.endsWith("Tokens") ? countText(Math.round(amount)) : cellText(amount, name === "cost" ? "cost" : "decimal");
  const all = spending[spending.length - 1];
  return (
    <Panel
      title="Tokens, time and cost"
      actions={<ExportMenu name="spending" table={() => spendingTable(overview, task)} />}
      flush
    >
      <Table label="Means by outcome">
        <thead>
          <tr>
            <th>Mean for an episode</th>
            <th data-number>Episodes</th>
            {names.map((name) => (
              <th key={name} data-number>
                {AMOUNTS[name]}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {spending.map(({ outcome, episodes, ...amounts }) => {
            const word = outcome === "all" ? "All" : outcomeWord(outcome as Outcome, task);
            return (
              <tr key={outcome}>
                <th scope="row" className={figures.stratum}>
                  {word}
                </th>
                <td data-number>
                  <CountLink
                    count={episodes}
                    href={episodesHref(run, outcome === "all" ? {} : { outcome: [outcome] })}
                    label={word}
                  />
                </td>
                {names.map((name) => {
                  const amount = amounts[name];
                  const title =
                    amount && `Median ${amountText(name, amount.median)}, over ${counted(amount.episodes, "episode")}`;
                  return (
                    <td key={name} data-number title={title}>
                      {amount ? amountText(name, amount.mean) : "–"}
                    </td>
                  );
                })}
              </tr>
            );
          })}
        </tbody>
      </Table>
      <p className={figures.footnote}>
        In all, as logged:{" "}
        {names.map((name) => `${AMOUNTS[name].toLowerCase()} ${amountText(name, all[name]?.total ?? 0)}`).join(" · ")}
      </p>
    </Panel>
  );
}
