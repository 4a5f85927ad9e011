import type { ReactNode } from "react";
import type { Receipt } from "../../../logs/receipt";
import { countText } from "../../../runs/figures";
import { receiptTable } from "../../../runs/tables/receipt";
import { Notice } from "../../components/Notice";
import { Table } from "../../components/Table";
import styles from "./Import.module.css";

/** Accounts for every line of every file. */
export function ReceiptView({ receipt }: { readonly receipt: Receipt }): ReactNode {
  if (receipt.length === 0) return null;
  const { columns, rows } = receiptTable(receipt);
  return (
    <>
      <div className={styles.files}>
        <Table label="Lines by file">
          <thead>
            <tr>
              {columns.map(({ label, format }) => (
                <th key={label} data-number={format === "count" || undefined}>
                  {label}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map(([file, ...cells], i) => (
              <tr key={i}>
                <th scope="row">{file}</th>
                {cells.map((cell, c) =>
                  typeof cell === "number" ? (
                    <td key={c} data-number>
                      {countText(cell)}
                    </td>
                  ) : (
                    <td key={c}>{cell ?? "–"}</td>
                  ),
                )}
              </tr>
            ))}
          </tbody>
        </Table>
      </div>
      {receipt.map(({ file, refusal, remark, skipped, skippedLines }, i) => (
        <div key={i} className={styles.faults}>
          {(refusal ?? remark) && (
            <Notice tone={refusal ? "warning" : "neutral"}>
              {file}: {refusal ?? remark}
            </Notice>
          )}
          {skipped > 0 && (
            <Table label={`Skipped in ${file}`}>
              <thead>
                <tr>
                  <th data-number>Line</th>
                  <th>
                    Why it was skipped in {file}
                    {skipped > skippedLines.length && ` (the first ${countText(skippedLines.length)})`}
                  </th>
                </tr>
              </thead>
              <tbody>
                {skippedLines.map(({ line, cause }, row) => (
                  <tr key={row}>
                    <td data-number>{line}</td>
                    <td>{cause}</td>
                  </tr>
                ))}
              </tbody>
            </Table>
          )}
        </div>
      ))}
    </>
  );
}
