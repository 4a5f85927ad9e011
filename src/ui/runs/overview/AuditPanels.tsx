import type { ReactNode } from "react";
import { valueWord } from "../../../runs/facets";
import { counted, countText, percentText } from "../../../runs/figures";
import { flagsTable, toolsTable } from "../../../runs/tables/overview";
import { Panel } from "../../components/Panel";
import { Table } from "../../components/Table";
import { ExportMenu } from "../export/ExportMenu";
import { CountLink } from "../parts/CountLink";
import figures from "../parts/Figures.module.css";
import { episodesHref } from "../parts/links";
import type { OverviewPart } from "./CallPanels";
import styles from "./Tally.module.css";

export function FlagsPanel({ run, overview, isPartial }: OverviewPart & { readonly isPartial: boolean }): ReactNode {
  const flags = overview.flags.toSorted((a, b) => b.count - a.count);
  const title = (
    <>
      Audit <span className={figures.aside}>episodes with each flag{isPartial && ", so far"}</span>
    </>
  );
  return (
    <Panel title={title} actions={<ExportMenu name="flags" table={() => flagsTable(overview)} />}>
      {flags.length === 0 && <p className={figures.aside}>No step is flagged.</p>}
      <ul className={`${styles.tally} ${styles.flags}`}>
        {flags.map(({ value, count }) => (
          <li key={value}>
            <a href={episodesHref(run, { flag: [value] })}>
              {valueWord("flag", value)}{" "}
              <i>
                <i style={{ width: `${(100 * count) / flags[0].count}%` }} />
              </i>
              <span>{countText(count)}</span>
            </a>
          </li>
        ))}
      </ul>
    </Panel>
  );
}

const MOST_TOOLS = 12;

export function ToolsPanel({ run, overview }: OverviewPart): ReactNode {
  const { toolUse, toolCalls } = overview;
  const faults = [
    [overview.invalidCalls, "invalid-call", "invalid"],
    [overview.executionErrors, "execution-error", "failed"],
    [overview.repeatedCalls, "repeated-call", "repeated"],
  ] as const;
  return (
    <Panel title="Tool use" actions={<ExportMenu name="tools" table={() => toolsTable(overview)} />} flush>
      <Table label="Calls by tool">
        <thead>
          <tr>
            <th>Tool</th>
            <th data-number>Calls</th>
            <th data-number>Episodes</th>
            <th data-number>Verified</th>
          </tr>
        </thead>
        <tbody>
          {toolUse.slice(0, MOST_TOOLS).map(({ tool, calls, episodes, success }) => (
            <tr key={tool}>
              <th scope="row" className={figures.stratum}>
                <code>{valueWord("tool", tool)}</code>
              </th>
              <td data-number>
                <CountLink count={calls} href={episodesHref(run, { tool: [tool] })} label={`calls of ${tool}`} />
              </td>
              <td data-number>
                <CountLink
                  count={episodes}
                  href={episodesHref(run, { tool: [tool] })}
                  label={`episodes that call ${tool}`}
                />
              </td>
              <td data-number>
                <CountLink
                  count={success.count}
                  text={percentText(success.rate)}
                  href={episodesHref(run, { tool: [tool], outcome: ["verified"] })}
                  label={`verified with ${tool}`}
                />
              </td>
            </tr>
          ))}
        </tbody>
      </Table>
      <p className={figures.footnote}>
        {counted(toolCalls, "call")}
        {faults.map(([count, flag, word]) => (
          <span key={flag}>
            {" · "}
            <CountLink count={count} href={episodesHref(run, { flag: [flag] })} label={`${word} calls`} /> {word}
          </span>
        ))}
        {toolUse.length > MOST_TOOLS && ` · ${counted(toolUse.length - MOST_TOOLS, "more tool")} in an export`}
      </p>
    </Panel>
  );
}
