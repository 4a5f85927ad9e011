import { FORMATS, type Receipt } from "../../logs/receipt";
import { columnsOf, type Table } from "./table";

/** The counts of a file add up to its lines, unless a line holds several episodes. */
export function receiptTable(receipt: Receipt): Table {
  const hasHeaders = receipt.some(({ headers }) => headers);
  return {
    title: "Receipt",
    columns: columnsOf({
      File: "text",
      Format: "text",
      Episodes: "count",
      ...(hasHeaders && { Headers: "count" }),
      Blank: "count",
      Skipped: "count",
    }),
    rows: receipt.map(({ file, formats, episodes, headers = 0, blank, skipped }) => [
      file,
      formats.map((format) => FORMATS[format]).join(", ") || null,
      episodes,
      ...(hasHeaders ? [headers] : []),
      blank,
      skipped,
    ]),
  };
}
