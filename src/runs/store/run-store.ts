import type { Outcome } from "../../episode/outcome";
import type { Picks } from "../../logs/places";
import type { Receipt } from "../../logs/receipt";
import type { RunHeader } from "../../logs/run-file";
import type { Depth, EpisodeSummary } from "../summary";
import type { Block } from "../summary-blocks";
import { isUnfound } from "../unfound";
import { markOf } from "./ids";
import type { NoteEdit, StoredNote } from "./notes";

/** Its picks are those that the user has made. Stored runs must open in every later release: add only optional fields. */
export interface StoredRun extends Picks {
  readonly id: string;
  readonly name: string;
  readonly origin: "import" | "sample" | "live";
  /** A run is "importing" from its first write to its last, so an import that dies can never pass for whole. */
  readonly state: "importing" | "partial" | "whole";
  /** Why a partial run stopped. */
  readonly stoppedBy?: string;
  /** Milliseconds since the epoch. `grown` is when an episode was last added. */
  readonly created: number;
  readonly grown: number;
  /** Counts the writes of summaries. */
  readonly revision: number;
  /** Changes when all the chunks are written anew, which starts the revisions again. */
  readonly layout?: string;
  readonly episodes: number;
  readonly outcomes: Readonly<Record<Outcome, number>>;
  /** The episodes in which no answer was found. */
  readonly unfound?: number;
  readonly receipt?: Receipt;
  readonly header?: RunHeader;
  /** The names, sizes and times of the imported files, to know them again. */
  readonly source?: string;
  /** Made from the first episode, so it is the same wherever the log is opened. */
  readonly mark?: string;
  /** The ids of runs that were merged into this one, for their links. */
  readonly aliases?: readonly string[];
  /** Whether it mirrors a log that was named on the command line. */
  readonly isFollowed?: boolean;
}

export type RunChanges = Partial<
  Pick<StoredRun, "name" | "state" | "stoppedBy" | "receipt" | "header" | "source" | "aliases" | keyof Picks>
>;

export type NewRun = Pick<StoredRun, "id" | "name" | "origin"> & RunChanges & Partial<Pick<StoredRun, "created">>;

/** Consecutive episodes from position `start`, as lines of a run file. A record for each would write far slower. */
export interface EpisodeChunk {
  readonly start: number;
  readonly lines: readonly string[];
}

/** The summaries of a chunk, with its lines if they have changed. */
export interface Reexamined extends Picks {
  readonly lines?: readonly string[];
  readonly summaries: readonly EpisodeSummary[];
  readonly depth: Depth;
}

export type Examined = Reexamined & Pick<EpisodeChunk, "lines">;

export interface Appending {
  readonly changes?: RunChanges;
  /** Where the chunk must land, so that two imports of one file can't both go on. */
  readonly at?: number;
}

/** With a `revision`, the chunk as it was then. */
export interface ChunkPlace extends Pick<StoredRun, "layout"> {
  readonly start: number;
  readonly revision?: number;
}

/** How a stored chunk is to be examined. Its lines take the picks only if those are new to it. */
export interface Examining extends Picks {
  readonly depth: Depth;
  readonly isRepick: boolean;
}

/** Where runs are kept: a browser's database, or a folder. A write is whole or absent, and safe once it resolves. */
export interface RunStore {
  list(): Promise<StoredRun[]>;
  /** If a run with that id exists, it is left as it is, and the result is false. */
  create(run: NewRun, first?: Examined): Promise<boolean>;
  update(id: string, changes: RunChanges): Promise<void>;
  delete(id: string): Promise<void>;
  /** Returns the position of the first episode, or null if that would not be `at`. */
  append(id: string, chunk: Examined, appending?: Appending): Promise<number | null>;
  /** Writes nothing if the chunk has changed since `place`: the summaries would belong to other episodes. */
  replace(id: string, place: ChunkPlace, chunk: Reexamined): Promise<void>;
  /** Examines a chunk again and replaces it, beside the store: a large run's transcripts need not pass through a page. */
  reexamine(id: string, place: ChunkPlace, how: Examining, signal?: { readonly aborted: boolean }): Promise<void>;
  /** The chunk that holds a position. */
  chunkAt(id: string, position: number): Promise<EpisodeChunk | null>;
  lineAt(id: string, position: number): Promise<string | null>;
  /** A `SummaryTable` of some earlier revision, if the store keeps one for this layout. */
  packedTable?(id: string, layout?: string): Promise<Uint8Array | undefined>;
  /** The summaries written after a revision, in order. None if the run has another layout by now. */
  blocksAfter(id: string, revision: number, layout?: string): AsyncIterable<Block>;
  notes(id: string): Promise<StoredNote[]>;
  annotate(id: string, edit: NoteEdit): Promise<void>;
  /** The positions of the episodes whose transcript mentions the text, as they are found. Leaving the loop ends it. */
  search(id: string, text: string): AsyncIterable<readonly number[]>;
}

export const RUN_DELETED = "The run has been deleted.";

export type Tally = Pick<StoredRun, "outcomes" | "unfound">;

export function tallyOf(summaries: readonly EpisodeSummary[]): Tally {
  const outcomes = { verified: 0, premature: 0, structural: 0, identity: 0, ungraded: 0 };
  for (const { outcome } of summaries) outcomes[outcome]++;
  return { outcomes, unfound: summaries.filter(isUnfound).length };
}

export function emptyRun(given: NewRun): StoredRun {
  return { state: "whole", created: Date.now(), ...given, grown: Date.now(), revision: 0, episodes: 0, ...tallyOf([]) };
}

/** The run once these summaries stand at `start`, in place of those that `replaced` counts. */
export function withSummaries(
  run: StoredRun,
  start: number,
  summaries: readonly EpisodeSummary[],
  replaced = tallyOf([]),
): StoredRun {
  const [added, outcomes] = [tallyOf(summaries), { ...run.outcomes }];
  for (const name of Object.keys(outcomes) as Outcome[])
    outcomes[name] += added.outcomes[name] - replaced.outcomes[name];
  return {
    ...run,
    outcomes,
    unfound: (run.unfound ?? 0) + (added.unfound ?? 0) - (replaced.unfound ?? 0),
    revision: run.revision + 1,
    ...(start === run.episodes && { episodes: start + summaries.length, grown: Date.now() }),
    ...(start === 0 && { mark: markOf(summaries[0]) }),
  };
}

/** Leaves out the files that are only named. */
export function sourceOf(
  files: readonly { name: string; size: number; modified: number; passedOver?: string }[],
): string {
  return JSON.stringify(
    files.filter(({ passedOver }) => !passedOver).map(({ name, size, modified }) => [name, size, modified]),
  );
}
