import { type ReactNode, useMemo } from "react";
import { type Outcome, outcomeWord } from "../../../episode/outcome";
import { type FacetName, facetNamed, STRATA, valueWord } from "../../../runs/facets";
import { countText, intervalText, meanText, percentText } from "../../../runs/figures";
import { countValues } from "../../../runs/filter";
import { groupBy, performanceOf } from "../../../runs/statistics/strata";
import type { EpisodeSummary } from "../../../runs/summary";
import { stackedStrataTable } from "../../../runs/tables/strata";
import type { TaskName } from "../../../tasks/problem";
import { OUTCOME_ICONS } from "../../components/outcome-icons";
import { Panel } from "../../components/Panel";
import { Table } from "../../components/Table";
import { useRoute } from "../../route";
import { ExportMenu } from "../export/ExportMenu";
import { CountLink } from "../parts/CountLink";
import figures from "../parts/Figures.module.css";
import { episodesHref, facetIn } from "../parts/links";
import { OutcomeBar } from "../parts/OutcomeBar";
import { FacetSelect } from "./FacetSelect";
import styles from "./StrataPanel.module.css";

interface StrataPanelProps {
  readonly run: string;
  readonly summaries: readonly EpisodeSummary[];
  readonly names: readonly FacetName[];
  readonly task: TaskName;
  readonly hasUngraded: boolean;
}

export const MOST_STRATA = 40;

/** All the usual strata, one under another, or the one facet that is asked for. */
export function StrataPanel({ run, summaries, names, task, hasUngraded }: StrataPanelProps): ReactNode {
  const asked = facetIn(useRoute().params, "by");
  const usual = names[0] === "task" ? [] : names.filter((name) => STRATA.includes(name));
  const shown = asked === undefined && usual.length > 0 ? usual : [asked ?? names[0]];
  const others: Outcome[] = ["premature", "structural", "identity", ...(hasUngraded ? ["ungraded" as const] : [])];
  const actions = (
    <>
      <FacetSelect
        label="Break down by"
        parameter="by"
        value={usual.length > 0 ? asked : shown[0]}
        names={names}
        otherwise={usual.length > 0 ? "All strata" : undefined}
      />
      <ExportMenu name="strata" table={() => stackedStrataTable(summaries, shown)} />
    </>
  );
  return (
    <Panel title="Breakdown" actions={actions} flush>
      <Table label="Outcomes by stratum">
        <thead>
          <tr>
            <td />
            <th data-number>Episodes</th>
            <td className={figures.barCell} />
            <th data-number>Verified</th>
            <th data-number>95% interval</th>
            {others.map((outcome) => {
              const Icon = OUTCOME_ICONS[outcome];
              return (
                <th
                  key={outcome}
                  data-number
                  data-tone={outcome}
                  className={styles.iconCell}
                  title={outcomeWord(outcome, task)}
                >
                  <Icon role="img" aria-label={outcomeWord(outcome, task)} />
                </th>
              );
            })}
            <th data-number>Mean calls</th>
          </tr>
        </thead>
        {shown.map((name) => (
          <Strata key={name} run={run} summaries={summaries} task={task} name={name} others={others} />
        ))}
      </Table>
    </Panel>
  );
}

interface StrataProps extends Pick<StrataPanelProps, "run" | "summaries" | "task"> {
  readonly name: FacetName;
  /** The outcomes that have a column of counts. */
  readonly others: readonly Outcome[];
}

function Strata({ run, summaries, task, name, others }: StrataProps): ReactNode {
  const { rows, total } = useMemo(() => {
    const groups = groupBy(summaries, name);
    const outcomesIn = (group: Uint32Array): Partial<Record<Outcome, number>> =>
      Object.fromEntries(countValues(summaries, "outcome", group).map(({ value, count }) => [value, count]));
    return {
      rows: groups
        .slice(0, MOST_STRATA)
        .map(([value, group]) => ({ value, ...performanceOf(summaries, group), counts: outcomesIn(group) })),
      total: groups.length,
    };
  }, [summaries, name]);
  const { label } = facetNamed(name);
  return (
    <tbody className={styles.strata}>
      <tr>
        <th scope="rowgroup" colSpan={6 + others.length}>
          {label}
          {total > rows.length && `: the first ${rows.length} of ${countText(total)} values; an export has them all`}
          {total === 0 && ": no episode has a value yet"}
        </th>
      </tr>
      {rows.map(({ value, episodes, success, meanCalls, counts }) => {
        const hrefOf = (outcome?: Outcome): string =>
          episodesHref(run, { [name]: [value], outcome: outcome && [outcome] });
        const stratum = `${label} ${valueWord(name, value)}`;
        return (
          <tr key={value}>
            <th scope="row" className={figures.stratum}>
              {valueWord(name, value)}
            </th>
            <td data-number>
              <CountLink count={episodes} href={hrefOf()} label={stratum} />
            </td>
            <td className={figures.barCell}>
              <OutcomeBar counts={counts} hrefOf={hrefOf} />
            </td>
            <td data-number>
              <CountLink
                count={success.count}
                text={percentText(success.rate)}
                href={hrefOf("verified")}
                label={`Verified, ${stratum}`}
              />
            </td>
            <td data-number className={figures.aside}>
              {intervalText(success)}
            </td>
            {others.map((outcome) => (
              <td key={outcome} data-number>
                <CountLink
                  count={counts[outcome] ?? 0}
                  href={hrefOf(outcome)}
                  label={`${outcomeWord(outcome, task)}, ${stratum}`}
                />
              </td>
            ))}
            <td data-number>
              <CountLink
                count={success.total}
                text={meanText(meanCalls)}
                href={hrefOf()}
                label={`mean calls, ${stratum}`}
              />
            </td>
          </tr>
        );
      })}
    </tbody>
  );
}
