import Papa from "papaparse";
import { cellText, type Table } from "./table";

const MONTH =
  "(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t(?:ember)?)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)";

/** What a spreadsheet would turn into a formula, a date, a truth value or another number. A plain number may stay one. */
const NOT_TEXT = new RegExp(
  String.raw`^(?!-?(?:0|[1-9]\d{0,14})(?:\.\d+)?$)(?:\s*[=+\-@#']|[\t\r]|\s*(?:true|false)\s*$|(?=[^]*\d)(?:[\d\s.,:/%e+()$€£-]|${MONTH}|[ap]m|t(?=\d))+z?$)`,
  "i",
);

/** Where the list separator is a semicolon or a tab, a spreadsheet starts a cell there, whatever quotes are around it. */
function withoutInnerFormulas(text: string): string {
  return text.replace(/([;\t][ "]{0,20})(?=[=+@]|-\S)/g, "$1'");
}

/** With a byte-order mark, without which Excel misreads UTF-8. Text that would not stay text gets a leading apostrophe. */
export function toCsv({ columns, rows }: Table): string {
  const data = rows.map((row) =>
    row.map((cell, i) =>
      typeof cell === "number" ? Number(cellText(cell, columns[i].format)) : cell && withoutInnerFormulas(cell),
    ),
  );
  return `\ufeff${Papa.unparse([columns.map(({ label }) => withoutInnerFormulas(label)), ...data], { escapeFormulae: NOT_TEXT })}\r\n`;
}
