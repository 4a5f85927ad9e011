import Papa from "papaparse";
import { cellText, type Table } from "./table";

/** What a spreadsheet would turn into a formula, a date or another number. A plain number may stay one. */
const NOT_TEXT = /^(?!-?(?:0|[1-9]\d{0,14})(?:\.\d+)?$)(?:\s*[=+\-@]|[\t\r]|[\d\s.,:/%e+-]+$)/i;

/** With a byte-order mark, without which Excel misreads UTF-8. Text that would not stay text gets a leading apostrophe. */
export function toCsv({ columns, rows }: Table): string {
  const data = rows.map((row) =>
    row.map((cell, i) => (typeof cell === "number" ? Number(cellText(cell, columns[i].format)) : cell)),
  );
  return `\ufeff${Papa.unparse([columns.map(({ label }) => label), ...data], { escapeFormulae: NOT_TEXT })}\r\n`;
}
