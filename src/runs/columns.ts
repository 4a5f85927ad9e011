import { OUTCOMES } from "../episode/outcome";
import type { Scalar } from "../logs/metadata";
import { EMPTY, type Facet, type FacetName, facetNamed } from "./facets";
import { type Codes, codesFor } from "./stored-column";
import type { EpisodeSummary } from "./summary";
import { tableOf } from "./summary-table";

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

type Field = keyof EpisodeSummary;

/** Episode i has `values[codes[i]]`. */
function fieldOf<Name extends Field>(
  summaries: Summaries,
  name: Name,
): { readonly codes: Codes; readonly values: readonly EpisodeSummary[Name][] } {
  const stored = tableOf(summaries)?.column(name);
  return stored === undefined
    ? { codes: everyPosition(summaries), values: summaries.map((summary) => summary[name]) }
    : { codes: stored.codes, values: stored.values as EpisodeSummary[Name][] };
}

/** NaN where an episode has none. */
export function numbersOf<Name extends Field>(
  summaries: Summaries,
  name: Name,
  convert: (value: EpisodeSummary[Name]) => number = Number,
): Float64Array {
  const { codes, values } = fieldOf(summaries, name);
  const [distinct, numbers] = [Float64Array.from(values, convert), new Float64Array(summaries.length)];
  for (let i = 0; i < numbers.length; i++) numbers[i] = distinct[codes[i]];
  return numbers;
}

/** A number below 256 for each episode, made from one field. */
export function classesOf<Name extends Field>(
  summaries: Summaries,
  name: Name,
  classOf: (value: EpisodeSummary[Name]) => number,
): Uint8Array {
  const { codes, values } = fieldOf(summaries, name);
  const [distinct, classes] = [Uint8Array.from(values, classOf), new Uint8Array(summaries.length)];
  for (let i = 0; i < classes.length; i++) classes[i] = distinct[codes[i]];
  return classes;
}

/** The values of a field, with the number of episodes that have each. One may be listed twice. */
export function distinctOf<Name extends Field>(
  summaries: Summaries,
  name: Name,
  positions = everyPosition(summaries),
): (readonly [value: EpisodeSummary[Name], episodes: number])[] {
  const { codes, values } = fieldOf(summaries, name);
  const counts = countCodes({ codes, sets: values }, positions);
  return values.flatMap((value, code) => (counts[code] > 0 ? [[value, counts[code]] as const] : []));
}

/** The sum of a field, and how many episodes have it. */
export function totalOf(
  summaries: Summaries,
  name: Field,
  positions = everyPosition(summaries),
): { readonly total: number; readonly count: number } {
  const { codes, values } = fieldOf(summaries, name);
  const distinct = Float64Array.from(values, Number);
  let [total, count] = [0, 0];
  if (distinct.every(Number.isNaN)) return { total, count };
  for (let n = 0; n < positions.length; n++) {
    const value = distinct[codes[positions[n]]];
    if (Number.isNaN(value)) continue;
    total += value;
    count++;
  }
  return { total, count };
}

const hot = new WeakMap<Summaries, { readonly outcomes: Uint8Array; readonly calls: Float64Array }>();

/** What nearly every statistic reads: each episode's place in OUTCOMES, and its calls. Remembered as columns are. */
export function outcomesAndCalls(summaries: Summaries): {
  readonly outcomes: Uint8Array;
  readonly calls: Float64Array;
} {
  const known = hot.get(summaries) ?? {
    outcomes: classesOf(summaries, "outcome", (outcome) => OUTCOMES.indexOf(outcome)),
    calls: numbersOf(summaries, "calls"),
  };
  hot.set(summaries, known);
  return known;
}

let counting = new Uint32Array(0);

/** 0, 1, 2, … as a view of one array that all runs share: never write to it. */
export function everyPosition({ length }: Summaries): Uint32Array {
  if (counting.length < length) {
    counting = new Uint32Array(Math.ceil(1.25 * length));
    for (let i = 0; i < counting.length; i++) counting[i] = i;
  }
  return counting.subarray(0, length);
}

// Plain loops over typed arrays keep a click on a large run within a frame or two.

/** The positions whose code has a 1 in `passes`. */
export function keep(positions: Uint32Array, codes: Codes, passes: Uint8Array): Uint32Array {
  const kept = new Uint32Array(positions.length);
  let count = 0;
  for (let n = 0; n < positions.length; n++) {
    kept[count] = positions[n];
    count += passes[codes[positions[n]]];
  }
  return kept.subarray(0, count);
}

export function countCodes(
  { codes, sets }: { readonly codes: Codes; readonly sets: readonly unknown[] },
  positions: Uint32Array,
): Uint32Array {
  const counts = new Uint32Array(sets.length);
  if (sets.length === 1) return counts.fill(positions.length);
  for (let n = 0; n < positions.length; n++) counts[codes[positions[n]]]++;
  return counts;
}
