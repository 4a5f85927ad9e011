import { type ReactNode, useMemo } from "react";
import { OUTCOME_WORDS, type Outcome } from "../../../episode/outcome";
import { type FacetName, facetNamed, valueWord } from "../../../runs/facets";
import { countValues } from "../../../runs/filter";
import { strataTable } from "../../../runs/report-tables";
import { groupBy, strataBy } from "../../../runs/strata";
import type { EpisodeSummary } from "../../../runs/summary";
import { OUTCOME_ICONS } from "../../components/OutcomeBadge";
import { Panel } from "../../components/Panel";
import { Table } from "../../components/Table";
import { CountLink } from "../CountLink";
import { ExportMenu } from "../ExportMenu";
import { countText, intervalText, meanText, percentText } from "../figures";
import { episodesHref } from "../links";
import { OutcomeBar } from "../OutcomeBar";
import { FacetSelect } from "./FacetSelect";
import styles from "./Overview.module.css";

interface StrataPanelProps {
  readonly run: string;
  readonly summaries: readonly EpisodeSummary[];
  readonly name: FacetName;
  readonly names: readonly FacetName[];
}

export const MOST_STRATA = 40;

export function StrataPanel({ run, summaries, name, names }: StrataPanelProps): ReactNode {
  const { strata, counts } = useMemo(() => {
    const groups = groupBy(summaries, name).slice(0, MOST_STRATA);
    const outcomesIn = (group: number[]): Partial<Record<Outcome, number>> =>
      Object.fromEntries(countValues(summaries, "outcome", group).map(({ value, count }) => [value, count]));
    return { strata: strataBy(summaries, name), counts: groups.map(([, group]) => outcomesIn(group)) };
  }, [summaries, name]);
  const others: Outcome[] = ["premature", "structural", "identity"];
  if (counts.some(({ ungraded }) => ungraded)) others.push("ungraded");
  const { label } = facetNamed(name);
  const actions = (
    <>
      <FacetSelect label="Break down by" parameter="by" value={name} names={names} />
      <ExportMenu name="strata" table={() => strataTable(name, strata)} />
    </>
  );
  return (
    <Panel title="Breakdown" className={styles.major} actions={actions} flush>
      <Table label={`Outcomes by ${label}`}>
        <thead>
          <tr>
            <th>{label}</th>
            <th data-number>Episodes</th>
            <td className={styles.barCell} />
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
                  title={OUTCOME_WORDS[outcome]}
                >
                  <Icon role="img" aria-label={OUTCOME_WORDS[outcome]} />
                </th>
              );
            })}
            <th data-number>Mean calls</th>
          </tr>
        </thead>
        <tbody>
          {strata.slice(0, MOST_STRATA).map(({ value, episodes, success, meanCalls }, row) => {
            const hrefOf = (outcome?: Outcome): string =>
              episodesHref(run, { [name]: [value], outcome: outcome && [outcome] });
            const stratum = `${label} ${valueWord(name, value)}`;
            return (
              <tr key={value}>
                <th scope="row" className={styles.stratum}>
                  {valueWord(name, value)}
                </th>
                <td data-number>
                  <CountLink count={episodes} href={hrefOf()} label={stratum} />
                </td>
                <td className={styles.barCell}>
                  <OutcomeBar counts={counts[row]} hrefOf={hrefOf} />
                </td>
                <td data-number>
                  <CountLink
                    count={success.count}
                    text={percentText(success.rate)}
                    href={hrefOf("verified")}
                    label={`Verified, ${stratum}`}
                  />
                </td>
                <td data-number className={styles.aside}>
                  {intervalText(success)}
                </td>
                {others.map((outcome) => (
                  <td key={outcome} data-number>
                    <CountLink
                      count={counts[row][outcome] ?? 0}
                      href={hrefOf(outcome)}
                      label={`${OUTCOME_WORDS[outcome]}, ${stratum}`}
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
      </Table>
      {strata.length > MOST_STRATA && (
        <p className={styles.footnote}>
          The first {MOST_STRATA} of {countText(strata.length)} values. An export has them all.
        </p>
      )}
      {strata.length === 0 && <p className={styles.footnote}>No episode has a value for this yet.</p>}
    </Panel>
  );
}
