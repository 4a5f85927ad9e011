import { type DBSchema, type IDBPDatabase, type IDBPTransaction, openDB, type StoreNames } from "idb";
import type { StoredNote } from "../../runs/store/notes";
import type { EpisodeChunk, StoredRun } from "../../runs/store/run-store";
import type { ChunkState } from "../../runs/summary-blocks";

/** Users' runs must open in every later release: add only optional fields below, and change a record only with a new version and an upgrade step. */
const SCHEMA_VERSION = 1;

/** The summaries of one chunk, kept apart so that a run opens without its transcripts. */
export interface StoredSummaries extends Omit<ChunkState, "count"> {
  readonly run: string;
  /** An array of EpisodeSummary. Text is quicker to store than objects, and parses into smaller ones. */
  readonly json: string;
}

interface Schema extends DBSchema {
  runs: { key: string; value: StoredRun };
  episodes: { key: [string, number]; value: EpisodeChunk & { readonly run: string } };
  summaries: { key: [string, number]; value: StoredSummaries; indexes: { revision: [string, number] } };
  notes: { key: [string, number]; value: StoredNote & { readonly run: string } };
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
