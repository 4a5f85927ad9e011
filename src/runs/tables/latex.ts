import { type Cell, type ColumnFormat, cellText, type Table } from "./table";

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

/** For math mode. */
export function numberLatex(figure: number, format: ColumnFormat): string {
  return cellText(figure, format).replace(/e(-\d+)$/, " \\times 10^{$1}");
}

/** A table environment. It needs the booktabs package. */
export function toLatex({ title, columns, rows, note }: Table): string {
  const line = (cells: readonly string[]): string => `    ${cells.join(" & ")} \\\\`;
  const cellLatex = (cell: Cell, i: number): string => {
    if (cell === null) return "--";
    return typeof cell === "string" ? latexText(cell) : `$${numberLatex(cell, columns[i].format)}$`;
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
