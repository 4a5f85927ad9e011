import { GREEK } from "../../syntax/names";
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
  ...Object.fromEntries([..."&%$#_{}"].map((c) => [c, `\\${c}`])),
  // pdfLaTeX stops at these, and names of models and settings often have them.
  ...Object.fromEntries([...GREEK, ...Object.entries({ leq: "≤", geq: "≥" })].map(([name, c]) => [c, `$\\${name}$`])),
  "−": "$-$",
};

function latexText(text: string): string {
  return text.replace(/[\s\p{Cc}]+/gu, " ").replace(/[^a-z\d ]/giu, (c) => LATEX_ESCAPES[c] ?? c);
}

/** A polynomial as we print it is set as mathematics. Anything else stays text. */
function problemLatex(text: string): string {
  // A long one ends in a part of a term, an ellipsis and a hash.
  const terms = text.replace(/[^ ]*… #\w+$/, "…");
  if (!/^[a-z\d*+\-/ …]+$/i.test(terms)) return latexText(text);
  return `$${terms
    .replace(/\*\*(\d+)/g, "^{$1}")
    .replaceAll("*", "\\,")
    .replace("…", "\\cdots")}$`;
}

/** For math mode. */
export function numberLatex(figure: number, format: ColumnFormat): string {
  return cellText(figure, format).replace(/e(-\d+)$/, " \\times 10^{$1}");
}

const ALIGNMENTS: Partial<Record<ColumnFormat, string>> = {
  text: "l",
  problem: String.raw`>{\raggedright\arraybackslash}p{0.6\linewidth}`,
};

/** More rows than these may not fit on one page. */
const MOST_FLOATING_ROWS = 35;

/** Its first line names the packages that it needs. A wide table shrinks to the line, and a long one breaks. */
export function toLatex({ title, columns, rows, note }: Table): string {
  const line = (cells: readonly string[]): string => `  ${cells.join(" & ")} \\\\`;
  const cellLatex = (cell: Cell, i: number): string => {
    const { format } = columns[i];
    if (typeof cell === "number") return `$${numberLatex(cell, format)}$`;
    return cell === null ? "--" : format === "problem" ? problemLatex(cell) : latexText(cell);
  };
  const layout = columns.map(({ format }) => ALIGNMENTS[format] ?? "r").join("");
  const caption = `\\caption{${latexText(note === undefined ? `${title}.` : `${title}. ${note}`)}}`;
  const head = ["  \\toprule", line(columns.map(({ label }) => latexText(label))), "  \\midrule"];
  const body = [...rows.map((row) => line(row.map(cellLatex))), "  \\bottomrule"];
  const isLong = rows.length > MOST_FLOATING_ROWS || columns.some(({ format }) => format === "problem");
  const lines = isLong
    ? [
        `{\\footnotesize\\begin{longtable}{${layout}}`,
        line([caption]),
        ...head,
        "  \\endhead",
        ...body,
        "\\end{longtable}}",
      ]
    : [
        "\\begin{table}",
        "  \\centering",
        `  \\resizebox{\\ifdim\\width>\\linewidth\\linewidth\\else\\width\\fi}{!}{\\begin{tabular}{${layout}}`,
        ...head,
        ...body,
        "  \\end{tabular}}",
        `  ${caption}`,
        "\\end{table}",
      ];
  return `% \\usepackage{array,booktabs,graphicx,longtable}\n${lines.join("\n")}\n`;
}
