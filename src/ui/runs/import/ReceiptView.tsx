import type { ReactNode } from "react";
import { FORMATS, type Receipt } from "../../../runs/receipt";
import { Notice } from "../../components/Notice";
import { Table } from "../../components/Table";
import { countText } from "../figures";
import styles from "./Import.module.css";

const COUNTS = { loaded: "Loaded", blank: "Blank", skipped: "Skipped", episodes: "Episodes" } as const;

/** Accounts for every line of every file. */
export function ReceiptView({ receipt }: { readonly receipt: Receipt }): ReactNode {
  if (receipt.length === 0) return null;
  const counts = Object.keys(COUNTS) as (keyof typeof COUNTS)[];
  return (
    <>
      <Table label="Lines by file">
        <thead>
          <tr>
            <th>File</th>
            <th>Format</th>
            {counts.map((count) => (
              <th key={count} data-number>
                {COUNTS[count]}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {receipt.map((file, i) => (
            <tr key={i}>
              <th scope="row">{file.file}</th>
              <td>{file.formats.map((format) => FORMATS[format]).join(", ") || "–"}</td>
              {counts.map((count) => (
                <td key={count} data-number>
                  {countText(file[count])}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </Table>
      {receipt.map(({ file, refusal, skipped, skippedLines }, i) => (
        <div key={i} className={styles.faults}>
          {refusal && (
            <Notice tone="warning">
              {file}: {refusal}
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
