import { FORMATS, type Receipt } from "../../logs/receipt";
import { columnsOf, type Table } from "./table";

/** Records = Read + Repeated + Blank + Skipped. An episode may take several records, and a record hold several. */
export function receiptTable(receipt: Receipt): Table {
  const counts = { Records: "count", Read: "count", Repeated: "count", Blank: "count", Skipped: "count" } as const;
  return {
    title: "Receipt",
    columns: columnsOf({ File: "text", Format: "text", Episodes: "count", ...counts }),
    rows: receipt.map(({ file, formats, episodes, loaded, repeated = 0, blank, skipped, refusal, remark }) => [
      file,
      formats.map((format) => FORMATS[format]).join(", ") || ((refusal ?? remark) ? "Not read" : null),
      episodes,
      loaded + repeated + blank + skipped,
      loaded,
      repeated,
      blank,
      skipped,
    ]),
  };
}
