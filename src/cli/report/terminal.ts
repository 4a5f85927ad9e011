import { counted } from "../../runs/figures";
import { cellText, type Table } from "../../runs/tables/table";
import { printable } from "../output";
import type { Section } from "./contents";

/** Of one table and of one cell. A long list of long polynomials would push the figures off the screen. */
const [MOST_ROWS, MOST_CHARACTERS] = [25, 64];

export function sectionText({ heading, warning, tables }: Section): string {
  const title = oneLine(heading);
  return [`${title}\n${"=".repeat(title.length)}`, ...(warning ? [warning] : []), ...tables.map(tableText)].join(
    "\n\n",
  );
}

function oneLine(text: string): string {
  return printable(text).replace(/\s/g, " ");
}

/** A polynomial is cut between terms. A path keeps its end, which tells it from its neighbours. */
function shortened(text: string): string {
  if (text.length <= MOST_CHARACTERS) return text;
  const space = text.lastIndexOf(" ", MOST_CHARACTERS - 2);
  return space > 0 ? `${text.slice(0, space)} …` : `…${text.slice(1 - MOST_CHARACTERS)}`;
}

/** Text columns to the left and figures to the right, under the title. */
function tableText({ title, columns, rows, note = "" }: Table): string {
  const lines = [
    columns.map(({ label }) => label),
    ...rows
      .slice(0, MOST_ROWS)
      .map((row) => row.map((cell, i) => (cell === null ? "–" : cellText(cell, columns[i].format)))),
  ].map((line) => line.map((text) => shortened(oneLine(text))));
  const widths = columns.map((_, i) => lines.reduce((widest, line) => Math.max(widest, line[i].length), 0));
  const aligned = lines.map((line) =>
    line
      .map((text, i) =>
        ["text", "problem"].includes(columns[i].format) ? text.padEnd(widths[i]) : text.padStart(widths[i]),
      )
      .join("  "),
  );
  const more = rows.length > MOST_ROWS ? `${counted(rows.length - MOST_ROWS, "more row")} in --json and --out. ` : "";
  const noteLines = oneLine(more + note).match(/\S.{0,96}(?= |$)|\S+/g) ?? [];
  return [oneLine(title), ...[...aligned, ...noteLines].map((line) => `  ${line}`.trimEnd())].join("\n");
}
