import { useQueries } from "@tanstack/react-query";
import { Columns3, Square, SquareCheck } from "lucide-react";
import type { ReactNode } from "react";
import { cellText } from "../../../runs/tables/table";
import { taskTables } from "../../../runs/tables/tasks";
import { Menu, MenuItem } from "../../components/Menu";
import { Panel } from "../../components/Panel";
import { Table } from "../../components/Table";
import { updateRoute, useRoute } from "../../route";
import { useRuns } from "../../storage/runs";
import { indexQuery } from "../../storage/summaries";
import { ExportMenu } from "../export/ExportMenu";
import { CountLink } from "../parts/CountLink";
import figures from "../parts/Figures.module.css";
import { episodesHref } from "../parts/links";
import { fullName } from "../run/completeness";
import styles from "./TaskTables.module.css";

/** The paper's tables 5 to 7, with a column for this run and for each that is set beside it. */
export function TaskTables({ run: open }: { readonly run: string }): ReactNode {
  const runs = useRuns().data ?? [];
  const beside = useRoute().params.getAll("beside");
  const shown = useQueries({ queries: [...new Set([open, ...beside])].map(indexQuery) }).flatMap(
    ({ data }) => data ?? [],
  );
  const tables = taskTables(
    shown.map(({ run, summaries }) => ({
      name: fullName(run),
      summaries,
    })),
  );
  const toggle = (id: string): void =>
    updateRoute(
      { beside: beside.includes(id) ? beside.filter((each) => each !== id) : [...beside, id] },
      { replace: true },
    );
  const chooser = (
    <Menu title="Runs" icon={Columns3} variant="quiet" align="end" disabled={runs.length < 2}>
      {runs
        .filter(({ id }) => id !== open)
        .map(({ id, name }) => (
          <MenuItem key={id} icon={beside.includes(id) ? SquareCheck : Square} onSelect={() => toggle(id)}>
            {beside.includes(id) ? `Remove ${name}` : `Add ${name}`}
          </MenuItem>
        ))}
    </Menu>
  );
  return (
    <div className={styles.taskTables} data-many={shown.length > 3}>
      {tables.map((table, t) => (
        <Panel
          key={table.title}
          title={table.title}
          flush
          actions={
            <>
              {t === 0 && chooser}
              <ExportMenu name={`tasks-${t + 1}`} table={() => table} />
            </>
          }
        >
          <Table label={`Figures of ${table.title}`}>
            <thead>
              <tr>
                {table.columns.map(({ label }, c) => (
                  <th key={c} data-number={c > 0 ? "" : undefined}>
                    {label}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {table.rows.map(([label, ...cells], r) => (
                <tr key={label}>
                  <th scope="row">{label}</th>
                  {cells.map((cell, c) => {
                    const text = cellText(cell, table.columns[c + 1].format) || "–";
                    const run = shown.at(c)?.run;
                    return (
                      <td key={c} data-number>
                        {run === undefined ? (
                          text
                        ) : (
                          <CountLink
                            count={Number(cell !== null)}
                            text={text}
                            label={`${label}, ${run.name}`}
                            href={episodesHref(run.id, { task: table.tasks[r] })}
                          />
                        )}
                      </td>
                    );
                  })}
                </tr>
              ))}
            </tbody>
          </Table>
          {table.note && <p className={figures.footnote}>{table.note}</p>}
        </Panel>
      ))}
    </div>
  );
}
