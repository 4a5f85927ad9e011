import { type ReactNode, useMemo } from "react";
import { facetNamed, valueWord } from "../../../runs/facets";
import { counted, countText, percentText } from "../../../runs/figures";
import { compareBy, type PairedCounts, pairingNote } from "../../../runs/statistics/compare";
import { TESTS } from "../../../runs/statistics/inference";
import { changedTable, pairedStrataTable, pairedTable } from "../../../runs/tables/comparison";
import { numberLatex } from "../../../runs/tables/latex";
import { cellText } from "../../../runs/tables/table";
import { lacksAnswers, UNFOUND_IN_COMPARISON } from "../../../runs/unfound";
import { Notice } from "../../components/Notice";
import { Panel } from "../../components/Panel";
import { Table } from "../../components/Table";
import { Tex } from "../../components/Tex";
import { useRoute } from "../../route";
import { ExportMenu } from "../export/ExportMenu";
import { breakdownsOf, FacetSelect } from "../overview/FacetSelect";
import { MOST_STRATA } from "../overview/StrataPanel";
import { CountLink } from "../parts/CountLink";
import figures from "../parts/Figures.module.css";
import { facetIn } from "../parts/links";
import { fullName } from "../run/completeness";
import styles from "./Compare.module.css";
import { CHANGES, type Change, type Compared, compareHref } from "./changes";

export function PairedSummary(compared: Compared): ReactNode {
  const { a, b, comparison } = compared;
  const { problems, both, fixed, regressed, neither, p, test, withRollouts, meanOverRollouts } = comparison;
  const cell = (change: Exclude<Change, "all">, count: number, tone?: string): ReactNode => (
    <td data-tone={tone}>
      <a href={compareHref(a.run.id, b.run.id, { change })}>
        <strong>{countText(count)}</strong>{" "}
        {withRollouts > 0 && change === "both" ? "unchanged" : CHANGES[change].toLowerCase()}
      </a>
    </td>
  );
  const exportMenu = (
    <ExportMenu
      name="comparison"
      table={() => pairedTable(comparison, fullName(a.run), fullName(b.run))}
      also={(["fixed", "regressed"] as const).map((change) => ({
        name: `${CHANGES[change]} problems`,
        table: () => changedTable(a.summaries, b.summaries, comparison, change),
      }))}
    />
  );
  return (
    <div className={figures.panels}>
      {[a, b].some(({ summaries }) => lacksAnswers(summaries)) && (
        <Notice tone="warning">{UNFOUND_IN_COMPARISON}</Notice>
      )}
      <Panel title={counted(problems, "paired problem")} actions={exportMenu}>
        <div className={styles.summary}>
          <div className={styles.difference}>
            <p>
              <strong>{pointsText(comparison.difference)}</strong> points
            </p>
            <p>95% interval {rangeText(comparison)}</p>
            <p>
              {percentText(meanOverRollouts.a)} → {percentText(meanOverRollouts.b)} verified
            </p>
            <p>
              {TESTS[test]}: <Tex latex={`p ${p < 1e-300 ? "<" : "="} ${numberLatex(p, "probability")}`} />
            </p>
            <p className={figures.aside}>{pairingNote(comparison, a.run.name, b.run.name)}</p>
          </div>
          <table className={styles.square}>
            {withRollouts === 0 && (
              <thead>
                <tr>
                  <td />
                  <th scope="col">Verified in {b.run.name}</th>
                  <th scope="col">Failed in {b.run.name}</th>
                </tr>
              </thead>
            )}
            <tbody>
              <tr>
                {withRollouts === 0 && <th scope="row">Verified in {a.run.name}</th>}
                {cell("both", both)}
                {cell("regressed", regressed, "identity")}
              </tr>
              <tr>
                {withRollouts === 0 && <th scope="row">Failed in {a.run.name}</th>}
                {cell("fixed", fixed, "verified")}
                {cell("neither", neither)}
              </tr>
            </tbody>
          </table>
        </div>
      </Panel>
      <PairedStrata {...compared} />
    </div>
  );
}

/** The columns left of the bars. A phone has room only for those that the test uses. */
const COUNTS: readonly { readonly change: Change; readonly className?: string }[] = [
  { change: "all", className: styles.wideOnly },
  { change: "both", className: styles.wideOnly },
  { change: "neither", className: styles.wideOnly },
  { change: "regressed" },
];

function PairedStrata({ a, b, comparison }: Compared): ReactNode {
  const names = useMemo(() => [...new Set([...breakdownsOf(a.summaries), ...breakdownsOf(b.summaries)])], [a, b]);
  const name = facetIn(useRoute().params, "by") ?? names.at(0) ?? "task";
  const strata = useMemo(() => compareBy(a.summaries, b.summaries, comparison, name), [a, b, comparison, name]);
  const { label } = facetNamed(name);
  const widest = Math.max(
    0.01,
    ...strata.slice(0, MOST_STRATA).map(({ fixed, regressed, problems }) => Math.max(fixed, regressed) / problems),
  );
  const actions = (
    <>
      <FacetSelect label="Break down by" parameter="by" value={name} names={names} />
      <ExportMenu name="comparison-strata" table={() => pairedStrataTable(name, strata)} />
    </>
  );
  return (
    <Panel title="Change by stratum" actions={actions} flush>
      <Table label={`Change by ${label}`}>
        <thead>
          <tr>
            <th>{label}</th>
            {COUNTS.map(({ change, className }) => (
              <th key={change} data-number className={className}>
                {change === "all" ? "Problems" : CHANGES[change]}
              </th>
            ))}
            <td className={figures.barCell} />
            <th>Fixed</th>
            <th data-number>Points</th>
            <th data-number className={styles.wideOnly}>
              95% interval
            </th>
            <th data-number className={styles.wideOnly}>
              p
            </th>
            <th data-number>Holm p</th>
          </tr>
        </thead>
        <tbody>
          {strata.slice(0, MOST_STRATA).map((stratum) => {
            const hrefOf = (change: Change): string =>
              compareHref(a.run.id, b.run.id, { change, [name]: stratum.value });
            const link = (change: Change): ReactNode => (
              <CountLink
                count={stratum[change === "all" ? "problems" : change]}
                href={hrefOf(change)}
                label={`${CHANGES[change]}, ${label} ${stratum.value}`}
              />
            );
            return (
              <tr key={stratum.value}>
                <th scope="row" className={figures.stratum}>
                  {valueWord(name, stratum.value)}
                </th>
                {COUNTS.map(({ change, className }) => (
                  <td key={change} data-number className={className}>
                    {link(change)}
                  </td>
                ))}
                <td className={figures.barCell}>
                  <span className={styles.balance} aria-hidden>
                    {(["regressed", "fixed"] as const).map((change) => (
                      // biome-ignore lint/a11y/useAnchorContent: it repeats the count beside it.
                      <a
                        key={change}
                        href={hrefOf(change)}
                        tabIndex={-1}
                        style={{ width: `${(100 * stratum[change]) / stratum.problems / widest}%` }}
                      />
                    ))}
                  </span>
                </td>
                <td>{link("fixed")}</td>
                <td data-number>{pointsText(stratum.difference)}</td>
                <td data-number className={`${styles.wideOnly} ${figures.aside}`}>
                  {rangeText(stratum)}
                </td>
                <td data-number className={styles.wideOnly}>
                  <Tex latex={numberLatex(stratum.p, "probability")} />
                </td>
                <td data-number>
                  <Tex latex={numberLatex(stratum.adjustedP, "probability")} />
                </td>
              </tr>
            );
          })}
        </tbody>
      </Table>
      <p className={figures.footnote}>
        {strata.length > MOST_STRATA && `The first ${MOST_STRATA} of ${countText(strata.length)} values. `}
        Holm’s p is adjusted for testing {counted(strata.length, "value")}. The intervals are not.
      </p>
    </Panel>
  );
}

function pointsText(difference: number | null): string {
  return cellText(difference, "points").replace("-", "−");
}

function rangeText({ low, high }: PairedCounts): string {
  return `${pointsText(low)} to ${pointsText(high)}`;
}
