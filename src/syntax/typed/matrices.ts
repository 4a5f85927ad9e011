import { refuse } from "../refusal";
import type { Span } from "../tree";
import { foldGlyphs } from "./tokens/glyphs";

// Finds the tables in what a solver printed: LaTeX's matrices, the lists of MATLAB, NumPy, Julia and Mathematica, and
// plain rows of numbers. Whatever stands around them is a heading.

export interface Grid {
  readonly rows: readonly (readonly string[])[];
  readonly span: Span;
}

const NUMBER = String.raw`[-+]?(?:\d+\.?\d*|\.\d+)(?:(?:[eE]|\*\^)[-+]?\d+)?(?:\/\/?\d+)?`;
const ROW_OF_NUMBERS = new RegExp(`^ *${NUMBER}(?:[ ,]+${NUMBER})* *$`);
const ENVIRONMENT =
  /\\begin\{([pbB]?matrix|smallmatrix|array)\*?\}(?:\{[lcr| ]*\})?((?:(?!\\begin)[\s\S])*?)\\end\{\1\*?\}/g;

/** Splits outside brackets only. */
function split(text: string, separator: RegExp): string[] {
  const parts = [""];
  let depth = 0;
  for (const character of text) {
    depth += "([{".includes(character) ? 1 : ")]}".includes(character) ? -1 : 0;
    if (depth === 0 && separator.test(character)) parts.push("");
    else parts[parts.length - 1] += character;
  }
  return parts.map((part) => part.trim()).filter((part) => part !== "");
}

function cellsOf(row: string): string[] {
  return split(row, row.includes(",") ? /,/ : ROW_OF_NUMBERS.test(row.replaceAll("\n", " ")) ? /\s/ : /,/);
}

function rowsOf(inside: string): string[][] {
  const items = split(inside, /[,\s;]/);
  if (items.length > 0 && items.every((item) => /^(?:\[[\s\S]*\]|\{[\s\S]*\})$/.test(item))) {
    return items.length === 1 ? rowsOf(items[0].slice(1, -1)) : items.map((item) => cellsOf(item.slice(1, -1)));
  }
  return split(inside, inside.includes(",") && !inside.includes(";") ? /;/ : /[;\n]/).map(cellsOf);
}

export function gridsIn(written: string): Grid[] {
  let text = foldGlyphs(written);
  const grids: Grid[] = [];
  const take = (start: number, end: number, rows: string[][]): void => {
    grids.push({ rows, span: { start, end } });
    text = text.slice(0, start) + text.slice(start, end).replace(/[^\n]/g, "#") + text.slice(end);
  };
  for (const { 0: whole, 2: body, index } of [...text.matchAll(ENVIRONMENT)]) {
    take(
      index,
      index + whole.length,
      body
        .split(/\\\\(?:\[[^\]]*\])?/)
        .filter((row) => row.trim() !== "")
        .map((row) => row.split("&").map((cell) => cell.trim())),
    );
  }
  // MATLAB prints a symbolic column with brackets on each line, and Julia with a heading and none.
  for (const { 0: whole, index } of [
    ...text.matchAll(/(?:^ *\[[^[\]\n]*\] *(?:\n|$)){2,}|(?<=-element .*:\n)(?: +\S.*(?:\n|$))+/gm),
  ]) {
    take(index, index + whole.length, split(whole.replace(/[[\]]/g, ""), /\n/).map(cellsOf));
  }
  const open: number[] = [];
  for (let i = 0; i < text.length; i++) {
    if ("([{".includes(text[i])) open.push(i);
    const start = ")]}".includes(text[i]) ? open.pop() : undefined;
    // Round brackets hold a list only if nothing inside them does, as in z = (x², xy, y²).
    const isInList = open.some((outer) => text[outer] !== "(");
    const inside = start === undefined || isInList ? "" : text.slice(start + 1, i);
    const rows = inside.includes("#") || !/[,;\s]/.test(inside) ? [] : rowsOf(inside);
    if (start !== undefined && (rows.flat().length > 1 || (text[start] === "[" && rows.length > 0)))
      take(start, i + 1, rows);
  }
  for (const { 0: whole, index } of [...text.matchAll(/(?:^[^\n#=:]*[^\s#=:][^\n#=:]*(?:\n|$)){2,}/gm)]) {
    const lines = whole.split("\n").filter((line) => line.trim() !== "" && !/\*\s*$/.test(line));
    const start = index + whole.indexOf(lines[0]);
    take(
      start,
      index + whole.trimEnd().length,
      lines.map((line) => (ROW_OF_NUMBERS.test(line) ? cellsOf(line) : [line.trim()])),
    );
  }
  return grids.sort((a, b) => a.span.start - b.span.start);
}

const FACTOR = String.raw`\\[dt]?frac *(?:\d\d|\{\d+\} *\{\d+\})|\(?\d[\d./]*(?:e[-+]?\d+)?\)?`;
const FACTOR_BEFORE = new RegExp(
  String.raw`(?<=^|[=\n]) *(-(?! *[[{]))? *(${FACTOR})?\s*(?:\*|\\cdot)?\s*(?:\\left[([]\s*)?$`,
);
const TIMES = /^(?:\^\{?(?:T|\\top)\}?|'|\*|\\cdot| )*$/;

/**
 * The number that multiplies a table, as an expression: MATLAB's `1.0e+03 *`, a `/2` after it, or `\frac{1}{2}` before
 * the product of tables that it stands in. Call it inside `attempt`.
 */
export function scaleOf(written: string, grids: readonly Grid[], table: Span): string {
  const text = foldGlyphs(written);
  const isJoined = (from: number, to: number): boolean => from <= to && TIMES.test(text.slice(from, to));
  const start = grids.find(({ span }) => isJoined(span.end, table.start))?.span.start ?? table.start;
  const end = grids.find(({ span }) => isJoined(table.end, span.start))?.span.end ?? table.end;
  const before = text.slice(Math.max(0, start - 80), start);
  const [, sign = "", factor = "1"] = FACTOR_BEFORE.exec(before) ?? [];
  const [taken = "", after = ""] = /^ *([*/] *\d+(?:\.\d+)?)/.exec(text.slice(end, end + 80)) ?? [];
  const added = /^ *[-+] *[^\s-]/.exec(text.slice(end + taken.length, end + 80));
  if (added !== null) {
    const span = { start: end, end: end + taken.length + added[0].length };
    refuse("syntax", "Nothing can be added to a Gram matrix. Put this term into the matrix.", span);
  }
  return `${sign}(${factor})${after}`;
}

/** A cell in the typed dialect, whose numbers have no bare point and no `*^`. */
export function cellText(cell: string): string {
  return cell
    .replace("*^", "e")
    .replace(/(?<=\d)\.(?!\d)/, "")
    .replace(/^'(.*)'$|^"(.*)"$/, "$1$2");
}
