import Papa from "papaparse";

/** A number is written by its column's format. Null is a figure that does not exist, such as 0 out of 0. */
export type Cell = string | number | null;

/** "percent" and "points" hold fractions: 0.7896 is written 78.96, and a difference of 0.1246 as +12.46. */
export type ColumnFormat = "text" | "count" | "percent" | "points" | "decimal" | "probability";

export interface Column {
  readonly label: string;
  readonly format: ColumnFormat;
}

/** One table of a report, the same on a page, in a terminal and in an export. */
export interface Table {
  readonly title: string;
  readonly columns: readonly Column[];
  readonly rows: readonly (readonly Cell[])[];
  readonly note?: string;
}

export function columnsOf(formats: Readonly<Record<string, ColumnFormat>>): Column[] {
  return Object.entries(formats).map(([label, format]) => ({ label, format }));
}

/** Plain digits, which a spreadsheet reads as a number. A missing figure is empty. */
export function cellText(cell: Cell, format: ColumnFormat): string {
  if (typeof cell !== "number") return cell ?? "";
  if (format === "percent") return twoPlaces(100 * cell);
  if (format === "points") return (cell > 0 ? "+" : "") + twoPlaces(100 * cell);
  if (format === "probability")
    return cell < 1e-300 ? "1e-300" : cell < 0.001 ? cell.toExponential(1) : cell.toFixed(3);
  return format === "decimal" ? twoPlaces(cell) : String(cell);
}

/** Halves round up, as they do on paper: 58.18 and 58.19 average to 58.19, whatever binary makes of 58.185. */
function twoPlaces(value: number): string {
  const hundredths = Math.round(Number((100 * Math.abs(value)).toPrecision(12)));
  return ((Math.sign(value) * hundredths) / 100).toFixed(2);
}

/** What a spreadsheet would turn into a formula, a date or another number. A plain number may stay one. */
const NOT_TEXT = /^(?!-?(?:0|[1-9]\d{0,14})(?:\.\d+)?$)(?:\s*[=+\-@]|[\t\r]|[\d\s.,:/%e+-]+$)/i;

/** With a byte-order mark, without which Excel misreads UTF-8. Text that would not stay text gets a leading apostrophe. */
export function toCsv({ columns, rows }: Table): string {
  const data = rows.map((row) =>
    row.map((cell, i) => (typeof cell === "number" ? Number(cellText(cell, columns[i].format)) : cell)),
  );
  return `\ufeff${Papa.unparse([columns.map(({ label }) => label), ...data], { escapeFormulae: NOT_TEXT })}\r\n`;
}

const LATEX_ESCAPES: Readonly<Record<string, string>> = {
  "\\": "\\textbackslash{}",
  "^": "\\textasciicircum{}",
  "~": "\\textasciitilde{}",
  "<": "\\textless{}",
  ">": "\\textgreater{}",
  "|": "\\textbar{}",
  // After a row's \\, either would be read as its argument.
  "[": "{[}",
  "*": "{*}",
  Δ: "$\\Delta$",
  "−": "$-$",
};

function latexText(text: string): string {
  return text.replace(/[\s\p{Cc}]+/gu, " ").replace(/[\\^~<>|[*Δ−&%$#_{}]/g, (c) => LATEX_ESCAPES[c] ?? `\\${c}`);
}

/** A table environment. It needs the booktabs package. */
export function toLatex({ title, columns, rows, note }: Table): string {
  const line = (cells: readonly string[]): string => `    ${cells.join(" & ")} \\\\`;
  const cellLatex = (cell: Cell, i: number): string => {
    if (cell === null) return "--";
    const text = cellText(cell, columns[i].format);
    return typeof cell === "string" ? latexText(text) : `$${text.replace(/e(-\d+)$/, " \\times 10^{$1}")}$`;
  };
  return [
    "\\begin{table}",
    "  \\centering",
    `  \\begin{tabular}{${columns.map(({ format }) => (format === "text" ? "l" : "r")).join("")}}`,
    "    \\toprule",
    line(columns.map(({ label }) => latexText(label))),
    "    \\midrule",
    ...rows.map((row) => line(row.map(cellLatex))),
    "    \\bottomrule",
    "  \\end{tabular}",
    `  \\caption{${latexText(note === undefined ? `${title}.` : `${title}. ${note}`)}}`,
    "\\end{table}\n",
  ].join("\n");
}
