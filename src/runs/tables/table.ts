import { type FacetName, facetNamed } from "../facets";
import type { Estimate } from "../statistics/inference";

/** A number is written by its column's format. Null is a figure that does not exist, such as 0 out of 0. */
export type Cell = string | number | null;

/** "percent" and "points" hold fractions: 0.7896 is written 78.96, and a difference of 0.1246 as +12.46. */
export type ColumnFormat = "text" | "problem" | "count" | "percent" | "points" | "decimal" | "probability" | "cost";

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

export function facetColumn(name: FacetName): Column {
  return { label: facetNamed(name).label, format: "text" };
}

/** The columns that follow a share's own. */
export const INTERVAL = { "95% low": "percent", "95% high": "percent" } as const;

export function shareCells({ rate, low, high }: Estimate): Cell[] {
  return [rate, low, high];
}

/** Plain digits, which a spreadsheet reads as a number. A missing figure is empty. */
export function cellText(cell: Cell, format: ColumnFormat): string {
  if (typeof cell !== "number") return cell ?? "";
  if (format === "percent") return twoPlaces(100 * cell);
  if (format === "points") return (cell > 0 ? "+" : "") + twoPlaces(100 * cell);
  if (format === "probability")
    return cell < 1e-300 ? "1e-300" : cell < 0.001 ? cell.toExponential(1) : cell.toFixed(3);
  if (format === "cost") return String(Number(cell.toPrecision(4)));
  return format === "decimal" ? twoPlaces(cell) : String(cell);
}

/** Halves round up, as they do on paper: 58.18 and 58.19 average to 58.19, whatever binary makes of 58.185. */
function twoPlaces(value: number): string {
  const hundredths = Math.round(Number((100 * Math.abs(value)).toPrecision(12)));
  return ((Math.sign(value) * hundredths) / 100).toFixed(2);
}
