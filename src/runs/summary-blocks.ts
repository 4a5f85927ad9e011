import type { Picks } from "../logs/places";
import type { Depth, EpisodeSummary } from "./summary";

/** How a chunk was examined. Its picks are the run's as it was graded. */
export interface ChunkState extends Picks {
  readonly start: number;
  readonly count: number;
  /** The run's revision when this was written. */
  readonly revision: number;
  readonly depth: Depth;
  /** The GRADING_EDITION that made it. Absent for the first. */
  readonly edition?: number;
}

/** One field of a chunk's summaries, coded against the values that the blocks before it gave. */
export interface BlockColumn {
  /** Set when the earlier values no longer count. */
  readonly isFresh?: boolean;
  /** The values that get the next codes, from 1. Code 0 is no value. */
  readonly added?: readonly unknown[];
  /** One for all, or one for each episode. Without any, each episode has the next added value. */
  readonly codes?: number | string | readonly number[];
}

/** The summaries of a chunk, in about a twentieth of their size as JSON. Blocks are read in the order of writing. */
export interface Block {
  readonly state: ChunkState;
  /** Set when the columns that depend on no examination are left out, being as they were. */
  readonly keepsFacts?: boolean;
  readonly columns: Readonly<Record<string, BlockColumn>>;
}

/** A stored log has a line for each block, which stands after a tab. */
export function blockOfLine(line: string): Block {
  return JSON.parse(line.slice(line.indexOf("\t") + 1)) as Block;
}

/** Starts the name of the column, and of the facet, for a path in the metadata. */
export const FIELD = "field:";

export function isFact(name: string): boolean {
  return name === "id" || name === "digest" || name.startsWith(FIELD);
}

/** Text parses far faster than a list of numbers, so a code is a character. This is the one for 0. */
export const FIRST_CHARACTER = 35;

/** Keeps codes within one character, and a writer's memory flat. */
const MOST_CODES = 50_000;

export class BlockWriter {
  private readonly dictionaries = new Map<string, Map<unknown, number>>();

  write(state: ChunkState, summaries: readonly EpisodeSummary[], keepsFacts = false): Block {
    const cells = new Map<string, unknown[]>();
    const put = (name: string, i: number, value: unknown): void => {
      if (value === undefined) return;
      if (!cells.has(name)) cells.set(name, new Array(summaries.length).fill(undefined));
      (cells.get(name) as unknown[])[i] = value;
    };
    for (const [i, summary] of summaries.entries()) {
      for (const name in summary) if (name !== "fields") put(name, i, summary[name as keyof EpisodeSummary]);
      for (const path in summary.fields) put(FIELD + path, i, summary.fields[path]);
    }
    const columns = [...cells].flatMap(([name, values]) =>
      keepsFacts && isFact(name) ? [] : [[name, this.coded(name, values)]],
    );
    return { state, keepsFacts, columns: Object.fromEntries(columns) };
  }

  private coded(name: string, values: readonly unknown[]): BlockColumn {
    const old = this.dictionaries.get(name);
    const dictionary = old === undefined || old.size + values.length > MOST_CODES ? new Map<unknown, number>() : old;
    this.dictionaries.set(name, dictionary);
    const added: unknown[] = [];
    const codes = values.map((value) => {
      if (value === undefined) return 0;
      // A column holds lists or scalars, never both.
      const key = Array.isArray(value) ? JSON.stringify(value) : value;
      const known = dictionary.get(key);
      if (known !== undefined) return known;
      added.push(value);
      return dictionary.set(key, dictionary.size + 1).size;
    });
    const news = { ...(dictionary !== old && { isFresh: true }), ...(added.length > 0 && { added }) };
    if (added.length === values.length) return news;
    if (codes.every((code) => code === codes[0])) return { ...news, codes: codes[0] };
    return {
      ...news,
      codes: values.length > MOST_CODES ? codes : String.fromCharCode(...codes.map((code) => code + FIRST_CHARACTER)),
    };
  }
}
