import { OUTCOMES } from "../episode/outcome";
import type { Scalar } from "../logs/metadata";
import { EMPTY, type Facet, type FacetName, facetNamed } from "./facets";
import type { EpisodeSummary } from "./summary";
import { type Codes, codesFor, tableOf } from "./summary-table";

/** A facet over a whole run: episode i has the values `sets[codes[i]]`. Few sets are distinct, so scans are cheap. */
export interface Column {
  readonly codes: Codes;
  readonly sets: readonly (readonly string[])[];
}

type Summaries = readonly EpisodeSummary[];

const columns = new WeakMap<Summaries, Map<FacetName, Column>>();

/** Remembered for as long as the array lives, so the array must not change. */
export function columnOf(summaries: Summaries, name: FacetName): Column {
  const known = columns.get(summaries) ?? new Map<FacetName, Column>();
  columns.set(summaries, known);
  const column = known.get(name) ?? encode(summaries, facetNamed(name));
  known.set(name, column);
  return column;
}

function encode(summaries: Summaries, { read, column }: Facet): Column {
  const stored = tableOf(summaries)?.column(column);
  const codes = new (codesFor((stored?.values ?? summaries).length))(summaries.length);
  const sets: (readonly string[])[] = [];
  const seen = new Map<Scalar | undefined, number>();
  const codeOf = (summary: EpisodeSummary): number => {
    const value = read(summary) ?? undefined;
    const key = typeof value === "object" ? (value.length === 0 ? undefined : value.join("\0")) : value;
    let code = seen.get(key);
    if (code === undefined) {
      code = sets.push([value ?? []].flat().map((each) => String(each) || EMPTY)) - 1;
      seen.set(key, code);
    }
    return code;
  };
  if (stored === undefined) return { codes: codes.map((_, i) => codeOf(summaries[i])), sets };
  // Episodes with one stored code have one value, so only the first of them is read.
  const [from, known] = [stored.codes, new Int32Array(stored.values.length).fill(-1)];
  for (let i = 0; i < codes.length; i++) {
    if (known[from[i]] < 0) known[from[i]] = codeOf(summaries[i]);
    codes[i] = known[from[i]];
  }
  return { codes, sets };
}

/** A number for each episode, made from one field. A stored run's is made once for each distinct value. */
export function numbersOf<Name extends keyof EpisodeSummary>(
  summaries: Summaries,
  name: Name,
  convert: (value: EpisodeSummary[Name]) => number = Number,
): Float32Array | Float64Array {
  const stored = tableOf(summaries)?.column(name);
  if (stored === undefined) return Float64Array.from(summaries, (summary) => convert(summary[name]));
  const [{ codes }, distinct] = [stored, Float64Array.from(stored.values as EpisodeSummary[Name][], convert)];
  // Counts, which most are, take half the room.
  const numbers = new (distinct.every((each) => Object.is(Math.fround(each), each)) ? Float32Array : Float64Array)(
    summaries.length,
  );
  for (let i = 0; i < numbers.length; i++) numbers[i] = distinct[codes[i]];
  return numbers;
}

const hot = new WeakMap<Summaries, Readonly<Record<"outcomes" | "calls", ArrayLike<number>>>>();

/** What nearly every statistic reads: each episode's place in OUTCOMES, and its calls. Remembered as columns are. */
export function outcomesAndCalls(summaries: Summaries): Readonly<Record<"outcomes" | "calls", ArrayLike<number>>> {
  const known = hot.get(summaries) ?? {
    outcomes: new Uint8Array(numbersOf(summaries, "outcome", (outcome) => OUTCOMES.indexOf(outcome))),
    calls: numbersOf(summaries, "calls"),
  };
  hot.set(summaries, known);
  return known;
}
