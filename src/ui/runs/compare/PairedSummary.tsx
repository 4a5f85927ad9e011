import { type ReactNode, useMemo } from "react";
import { compareBy, type PairedCounts, ROLLOUT_RULE } from "../../../runs/compare";
import { facetNamed, valueWord } from "../../../runs/facets";
import { pairedStrataTable, pairedTable } from "../../../runs/report-tables";
import { cellText } from "../../../runs/table";
import { Panel } from "../../components/Panel";
import { Table } from "../../components/Table";
import { Tex } from "../../components/Tex";
import { useRoute } from "../../route";
import { CountLink } from "../CountLink";
import { ExportMenu } from "../ExportMenu";
import { counted, countText, percentText } from "../figures";
import { facetIn } from "../links";
import { breakdownsOf, FacetSelect } from "../overview/FacetSelect";
import overview from "../overview/Overview.module.css";
import { MOST_STRATA } from "../overview/StrataPanel";
import { fullName } from "../run/completeness";
import styles from "./Compare.module.css";
import { CHANGES, type Change, type Compared, compareHref } from "./changes";

export function PairedSummary(compared: Compared): ReactNode {
  const { a, b, comparison } = compared;
  const { problems, both, fixed, regressed, neither, p, onlyA, onlyB, withRollouts, meanOverRollouts } = comparison;
  const cell = (change: Exclude<Change, "all">, count: number, tone?: string): ReactNode => (
    <td data-tone={tone}>
      <a href={compareHref(a.run.id, b.run.id, { change })}>
        <strong>{countText(count)}</strong> {CHANGES[change].toLowerCase()}
      </a>
    </td>
  );
  const exportMenu = (
    <ExportMenu name="comparison" table={() => pairedTable(comparison, fullName(a.run), fullName(b.run))} />
  );
  return (
    <div className={overview.overview}>
      <Panel title={counted(problems, "paired problem")} actions={exportMenu}>
        <div className={styles.summary}>
          <div className={styles.difference}>
            <p>
              <strong>{pointsText(comparison)}</strong> points
            </p>
            <p>
              {percentText((both + regressed) / problems)} → {percentText((both + fixed) / problems)} verified
            </p>
            <p>
              Exact McNemar test: <Tex latex={`p ${p < 1e-300 ? "<" : "="} ${probabilityLatex(p)}`} />
            </p>
            <p className={overview.aside}>
              {ROLLOUT_RULE}{" "}
              {withRollouts === 0
                ? "Here no problem has more than one."
                : `Here ${counted(withRollouts, "problem")} had several, and that mean goes from ${percentText(meanOverRollouts.a)} to ${percentText(meanOverRollouts.b)}.`}
              {onlyA + onlyB > 0 &&
                ` Left out: ${countText(onlyA)} graded only in ${a.run.name}, and ${countText(onlyB)} only in ${b.run.name}.`}
            </p>
          </div>
          <table className={styles.square}>
            <thead>
              <tr>
                <td />
                <th scope="col">Verified in {b.run.name}</th>
                <th scope="col">Failed in {b.run.name}</th>
              </tr>
            </thead>
            <tbody>
              <tr>
                <th scope="row">Verified in {a.run.name}</th>
                {cell("both", both)}
                {cell("regressed", regressed, "identity")}
              </tr>
              <tr>
                <th scope="row">Failed in {a.run.name}</th>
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
            {["Problems", "Both", "Neither", "Regressed"].map((heading) => (
              <th key={heading} data-number>
                {heading}
              </th>
            ))}
            <td className={overview.barCell} />
            <th>Fixed</th>
            <th data-number>Points</th>
            <th data-number>McNemar p</th>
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
                <th scope="row" className={overview.stratum}>
                  {valueWord(name, stratum.value)}
                </th>
                {(["all", "both", "neither", "regressed"] as const).map((change) => (
                  <td key={change} data-number>
                    {link(change)}
                  </td>
                ))}
                <td className={overview.barCell}>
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
                <td data-number>{pointsText(stratum)}</td>
                <td data-number>
                  <Tex latex={probabilityLatex(stratum.p)} />
                </td>
              </tr>
            );
          })}
        </tbody>
      </Table>
      <p className={overview.footnote}>
        {strata.length > MOST_STRATA && `The first ${MOST_STRATA} of ${countText(strata.length)} values. `}
        Each row is tested alone, with no correction for testing many.
      </p>
    </Panel>
  );
}

function pointsText({ difference }: PairedCounts): string {
  return cellText(difference, "points").replace("-", "−");
}

function probabilityLatex(p: number): string {
  return cellText(p, "probability").replace(/e(-\d+)$/, " \\times 10^{$1}");
}
