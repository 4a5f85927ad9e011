import { cellText, type Table } from "../../runs/table";
import { printable } from "../output";

/** Text columns to the left and figures to the right, under the title. */
export function terminalTable({ title, columns, rows, note }: Table): string {
  const oneLine = (text: string): string => printable(text).replace(/\s/g, " ");
  const lines = [
    columns.map(({ label }) => oneLine(label)),
    ...rows.map((row) => row.map((cell, i) => (cell === null ? "–" : oneLine(cellText(cell, columns[i].format))))),
  ];
  const widths = columns.map((_, i) => lines.reduce((widest, line) => Math.max(widest, line[i].length), 0));
  const aligned = lines.map((line) =>
    line
      .map((text, i) => (columns[i].format === "text" ? text.padEnd(widths[i]) : text.padStart(widths[i])))
      .join("  "),
  );
  const noteLines = oneLine(note ?? "").match(/\S.{0,96}(?= |$)|\S+/g) ?? [];
  return [oneLine(title), ...[...aligned, ...noteLines].map((line) => `  ${line}`.trimEnd())].join("\n");
}
