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
  const [stored, { length }] = [tableOf(summaries)?.column(column), summaries];
  if (stored === undefined) return { codes: Uint32Array.from(summaries, codeOf), sets };
  // Episodes with one stored code have one value, so only the first of them is read.
  const known = new Int32Array(stored.values.length + 1);
  for (const i of firstOfEach(stored.codes, length, known.length)) known[stored.codes[i]] = codeOf(summaries[i]);
  const codes = new (codesFor(sets.length))(length);
  return { codes: sets.length > 1 ? lookUp(stored.codes, known, codes) : codes, sets };
}

function firstOfEach(codes: Codes, length: number, distinct: number): number[] {
  if (distinct <= FEW) {
    // The engine's own search is many times as fast as a loop.
    const own = codes.subarray(0, length);
    return Array.from({ length: distinct }, (_, code) => own.indexOf(code))
      .filter((i) => i >= 0)
      .sort((a, b) => a - b);
  }
  const [isMet, firsts] = [new Uint8Array(distinct), [] as number[]];
  for (let i = 0; i < length; i++) {
    if (isMet[codes[i]] === 0) firsts.push(i);
    isMet[codes[i]] = 1;
  }
  return firsts;
}

const FEW = 64;

function lookUp<Into extends Codes>(codes: Codes, table: Int32Array, into: Into): Into {
  for (let i = 0; i < into.length; i++) into[i] = table[codes[i]];
  return into;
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
    : { codes: stored.codes, values: [undefined, ...stored.values.all()] as EpisodeSummary[Name][] };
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
  return lookUp(codes, Int32Array.from(values, classOf), new Uint8Array(summaries.length));
}

/** The values of a field, with the number of episodes that have each. Equal lists may be apart. */
export function distinctOf<Name extends Field>(
  summaries: Summaries,
  name: Name,
  positions = everyPosition(summaries),
): Map<EpisodeSummary[Name], number> {
  const counts = new Map<EpisodeSummary[Name], number>();
  const add = (value: EpisodeSummary[Name], count: number): unknown =>
    counts.set(value, (counts.get(value) ?? 0) + count);
  if (tableOf(summaries) === undefined) for (const i of positions) add(summaries[i][name], 1);
  else {
    const { codes, values } = fieldOf(summaries, name);
    for (const [code, count] of countCodes({ codes, sets: values }, positions).entries())
      if (count > 0) add(values[code], count);
  }
  return counts;
}

/** The sum of a field, and how many episodes have it. */
export function totalOf(
  summaries: Summaries,
  name: Field,
  positions = everyPosition(summaries),
): { readonly total: number; readonly count: number } {
  let [total, count] = [0, 0];
  const given = [...distinctOf(summaries, name, positions)].filter(([value]) => value !== undefined);
  // In order of size, so that not even the rounding depends on the order of a log's lines.
  for (const [value, episodes] of given.sort(([a], [b]) => Number(a) - Number(b))) {
    total += Number(value) * episodes;
    count += episodes;
  }
  return { total, count };
}

const outcomes = new WeakMap<Summaries, Uint8Array>();

/** What nearly every statistic reads: each episode's place in OUTCOMES. Remembered as columns are. */
export function outcomesOf(summaries: Summaries): Uint8Array {
  const known = outcomes.get(summaries) ?? classesOf(summaries, "outcome", (outcome) => OUTCOMES.indexOf(outcome));
  outcomes.set(summaries, known);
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
