import { type DBSchema, type IDBPDatabase, type IDBPTransaction, openDB, type StoreNames } from "idb";
import type { Outcome } from "../../episode/outcome";
import type { Picks } from "../../logs/places";
import type { Receipt } from "../../logs/receipt";
import type { RunHeader } from "../../logs/run-file";
import type { Depth } from "../../runs/summary";

/** Users' runs must open in every later release: add only optional fields below, and change a record only with a new version and an upgrade step. */
const SCHEMA_VERSION = 1;

/** Its picks are those that the user has made. */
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
  readonly episodes: number;
  readonly outcomes: Readonly<Record<Outcome, number>>;
  /** The episodes in which no answer was found. */
  readonly unfound?: number;
  readonly receipt?: Receipt;
  readonly header?: RunHeader;
  /** The names, sizes and times of the imported files, to know them again. */
  readonly source?: string;
}

/** Consecutive episodes from position `start`, as lines of a run file. A record for each would write far slower. */
export interface EpisodeChunk {
  readonly run: string;
  readonly start: number;
  readonly lines: readonly string[];
}

/** The summaries of one chunk, kept apart so that a run opens without its transcripts. Its picks are the run's as it was graded. */
export interface StoredSummaries extends Picks {
  readonly run: string;
  readonly start: number;
  /** The run's revision when this was written. */
  readonly revision: number;
  readonly depth: Depth;
  /** The GRADING_EDITION that made these. Absent for the first. */
  readonly edition?: number;
  /** An array of EpisodeSummary. Text is quicker to store than objects, and parses into smaller ones. */
  readonly json: string;
}

export interface StoredNote {
  readonly run: string;
  readonly position: number;
  readonly note: string;
  readonly tags: readonly string[];
}

interface Schema extends DBSchema {
  runs: { key: string; value: StoredRun };
  episodes: { key: [string, number]; value: EpisodeChunk };
  summaries: { key: [string, number]; value: StoredSummaries; indexes: { revision: [string, number] } };
  notes: { key: [string, number]; value: StoredNote };
}

let connection: Promise<IDBPDatabase<Schema>> | undefined;

export function database(): Promise<IDBPDatabase<Schema>> {
  const forget = (): void => {
    connection = undefined;
  };
  connection ??= openDB<Schema>("squarely", SCHEMA_VERSION, {
    upgrade(db) {
      db.createObjectStore("runs", { keyPath: "id" });
      db.createObjectStore("episodes", { keyPath: ["run", "start"] });
      db.createObjectStore("summaries", { keyPath: ["run", "start"] }).createIndex("revision", ["run", "revision"]);
      db.createObjectStore("notes", { keyPath: ["run", "position"] });
    },
    // A later release, in another tab, is waiting to upgrade.
    blocking(_current, _next, event) {
      (event.target as IDBDatabase).close();
      forget();
    },
    terminated: forget,
  });
  return connection;
}

export type Writing = IDBPTransaction<Schema, StoreNames<Schema>[], "readwrite">;

/** All of `change` is stored, or none of it. A full quota shows only at the commit, so that is awaited too. */
export async function write<T>(change: (transaction: Writing) => Promise<T>): Promise<T> {
  const transaction = (await database()).transaction(["runs", "episodes", "summaries", "notes"], "readwrite");
  const [result] = await Promise.all([change(transaction), transaction.done]);
  return result;
}

/** The keys [run, n] with from ≤ n ≤ to. */
export function within(run: string, from = 0, to = Infinity): IDBKeyRange {
  return IDBKeyRange.bound([run, from], [run, to]);
}

export function describeStorageError(error: unknown): string {
  const name = error instanceof Error ? error.name : "";
  if (name === "QuotaExceededError") return "The browser's storage is full. Delete a run to make room.";
  if (name === "VersionError") return "A later release of Squarely stored these runs. Reload, or update Squarely.";
  return error instanceof Error ? error.message : String(error);
}
