import * as Plot from "@observablehq/plot";
import type { ReactNode } from "react";
import { OUTCOMES, type Outcome, outcomeWord } from "../../../episode/outcome";
import { valueWord } from "../../../runs/facets";
import { counted, countText, intervalText, meanText, percentText } from "../../../runs/figures";
import { openRange, rangeText } from "../../../runs/shortfall";
import type { Overview } from "../../../runs/statistics/overview";
import { kindsTable, outcomesTable } from "../../../runs/tables/overview";
import type { TaskName } from "../../../tasks/problem";
import { Notice } from "../../components/Notice";
import { OUTCOME_ICONS } from "../../components/outcome-icons";
import { Panel } from "../../components/Panel";
import { useRuns } from "../../storage/runs";
import { Chart } from "../export/Chart";
import { ExportMenu } from "../export/ExportMenu";
import figures from "../parts/Figures.module.css";
import { episodesHref } from "../parts/links";
import styles from "./OutcomesPanel.module.css";
import tally from "./Tally.module.css";

interface OutcomesPanelProps {
  readonly run: string;
  readonly overview: Overview;
  /** Chooses the words: a run of direct tasks has no squares. */
  readonly task: TaskName;
}

export function OutcomesPanel({ run, overview, task }: OutcomesPanelProps): ReactNode {
  const receipt = useRuns().data?.find(({ id }) => id === run)?.receipt;
  const range = rangeText(openRange(overview.outcomes, receipt));
  const { episodes, graded, outcomes, problems, warning } = overview;
  const shown = OUTCOMES.filter((outcome) => (outcome === "ungraded" ? outcomes.ungraded > 0 : graded > 0));
  const drawing = (): Plot.PlotOptions => ({
    height: 14,
    margin: 0,
    x: { axis: null, domain: [0, episodes] },
    color: { type: "identity" },
    marks: [
      Plot.barX(
        shown.filter((outcome) => outcomes[outcome] > 0),
        {
          x: (outcome: Outcome) => outcomes[outcome],
          fill: (outcome: Outcome) => `var(--${outcome}-fill)`,
          href: (outcome: Outcome) => episodesHref(run, { outcome: [outcome] }),
          title: (outcome: Outcome) => `${outcomeWord(outcome, task)}: ${counted(outcomes[outcome], "episode")}`,
          insetRight: 1,
          rx: 3,
        },
      ),
    ],
  });
  const title = (
    <>
      Outcomes{" "}
      <span className={figures.aside}>
        {countText(graded)} graded, {countText(outcomes.ungraded)} ungraded · Wilson 95% intervals
        {problems < graded && `, clustered by ${counted(problems, "problem")}`}
      </span>
    </>
  );
  return (
    <Panel
      title={title}
      actions={
        <ExportMenu
          name="outcomes"
          table={() => outcomesTable(overview, task)}
          also={[{ name: "Kinds of failure", table: () => kindsTable(overview) }]}
          chart={warning ? undefined : () => sharesChart(overview, task)}
        />
      }
    >
      {warning && (
        <Notice tone="warning">
          <strong>{warning}</strong> <a href={episodesHref(run, { kind: ["answer-not-found"] })}>Read those episodes</a>
          , and pick the place of their answers under Answer.
        </Notice>
      )}
      <Chart label="Episodes by outcome" drawing={drawing} />
      {graded === 0 && (
        <Notice>
          Nothing here could be graded, but every episode can be read. If the log holds a polynomial, choose its field
          under Target.
        </Notice>
      )}
      <div className={styles.outcomes} data-kinds={task === "sos" && outcomes.identity > 0}>
        {shown.map((outcome) => (
          <OutcomeColumn key={outcome} outcome={outcome} run={run} overview={overview} task={task} />
        ))}
      </div>
      {range && !warning && <p className={figures.aside}>{range}</p>}
    </Panel>
  );
}

/** For a file: the bar on the page says nothing without the columns under it. */
function sharesChart({ shares }: Overview, task: TaskName): Plot.PlotOptions {
  const bars = Object.entries(shares).map(([outcome, share]) => ({
    ...share,
    word: outcomeWord(outcome as Outcome, task),
    fill: `var(--${outcome}-fill)`,
    text: `${percentText(share.rate)} (${countText(share.count)} of ${countText(share.total)})`,
  }));
  return {
    height: 160,
    marginLeft: 130,
    marginRight: 140,
    marginBottom: 40,
    x: {
      label: "Share of graded episodes, with Wilson 95% intervals",
      labelAnchor: "center",
      labelArrow: false,
      tickFormat: "%",
      ticks: 4,
    },
    y: { label: null, domain: bars.map(({ word }) => word), tickSize: 0 },
    color: { type: "identity" },
    marks: [
      Plot.barX(bars, { x: "rate", y: "word", fill: "fill" }),
      Plot.ruleY(bars, { x1: "low", x2: "high", y: "word", stroke: "var(--ink)" }),
      Plot.text(bars, { x: "high", y: "word", text: "text", textAnchor: "start", dx: 6 }),
    ],
  };
}

function OutcomeColumn({
  outcome,
  run,
  overview,
  task,
}: OutcomesPanelProps & { readonly outcome: Outcome }): ReactNode {
  const Icon = OUTCOME_ICONS[outcome];
  const word = outcomeWord(outcome, task);
  const count = overview.outcomes[outcome];
  const share = outcome === "ungraded" || overview.warning ? undefined : overview.shares[outcome];
  const href = episodesHref(run, { outcome: [outcome] });
  const kinds = overview.kinds.filter((kind) => kind.outcome === outcome).sort((a, b) => b.count - a.count);
  const unaudited = count - kinds.reduce((total, kind) => total + kind.count, 0);
  return (
    <section className={styles.outcome} data-tone={outcome} aria-label={word}>
      <a href={href} className={styles.headline}>
        <span>
          <Icon aria-hidden />
          {word} {share && outcome !== "verified" && <i>{outcome}</i>}
        </span>{" "}
        <strong>{share ? percentText(share.rate) : countText(count)}</strong>{" "}
        <span>
          {share
            ? `${countText(count)} of ${countText(share.total)} · ${intervalText(share)}`
            : outcome === "ungraded"
              ? "left out of every share"
              : `of ${countText(overview.graded)} graded`}
        </span>
      </a>
      <ul className={tally.tally}>
        {outcome === "verified" && count > 0 && (
          <>
            <li>
              <a href={episodesHref(run, { firstTry: ["true"] })}>
                At the first attempt <span>{countText(overview.firstTry.count)}</span>
              </a>
            </li>
            {overview.toolCalls > 0 && overview.meanCalls.verified !== null && (
              <li>
                <a href={href}>
                  Mean calls <span>{meanText(overview.meanCalls.verified)}</span>
                </a>
              </li>
            )}
          </>
        )}
        {kinds.map(({ value, count: ofKind }) => (
          <li key={value}>
            <a href={episodesHref(run, { outcome: [outcome], kind: [value] })}>
              {valueWord("kind", value)} <span>{countText(ofKind)}</span>
            </a>
          </li>
        ))}
        {outcome !== "verified" && unaudited > 0 && (
          <li className={figures.aside}>
            Not audited yet <span>{countText(unaudited)}</span>
          </li>
        )}
      </ul>
    </section>
  );
}
