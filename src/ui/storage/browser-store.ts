import { reexamine } from "../../engine/examine-lines";
import { resultsInOrder } from "../../runs/search";
import { edited } from "../../runs/store/notes";
import {
  type EpisodeChunk,
  emptyRun,
  type Reexamined,
  RUN_DELETED,
  type RunStore,
  type StoredRun,
  tallyOf,
  withSummaries,
} from "../../runs/store/run-store";
import { type EpisodeSummary, GRADING_EDITION } from "../../runs/summary";
import { BlockWriter } from "../../runs/summary-blocks";
import { pools, runJob } from "../engine";
import { database, type StoredSummaries, type Writing, within, write } from "./database";

/** So many chunks of summaries are read at once. */
const PAGE = 50;

/** Runs in IndexedDB, for a static host and for a page that may not write to its server. */
export const browserStore: RunStore = {
  list: async () => (await database()).getAll("runs"),

  create(given, first) {
    // Without this, a browser that is short of room may delete all of a site's data. Samples can be fetched again.
    if (given.origin !== "sample") askToPersist();
    return write(async (transaction) => {
      const runs = transaction.objectStore("runs");
      if ((await runs.getKey(given.id)) !== undefined) return false;
      await (first === undefined ? runs.add(emptyRun(given)) : put(transaction, emptyRun(given), 0, first));
      return true;
    });
  },

  async update(id, changes) {
    await write(async (transaction) =>
      transaction.objectStore("runs").put({ ...(await runIn(transaction, id)), ...changes }),
    );
  },

  async delete(id) {
    await write((transaction) =>
      Promise.all([
        transaction.objectStore("runs").delete(id),
        ...(["episodes", "summaries", "notes"] as const).map((store) =>
          transaction.objectStore(store).delete(within(id)),
        ),
      ]),
    );
  },

  append: (id, chunk, { changes, at } = {}) =>
    write(async (transaction) => {
      const run = await runIn(transaction, id);
      if ((at ?? run.episodes) !== run.episodes) return null;
      await put(transaction, { ...run, ...changes }, run.episodes, chunk);
      return run.episodes;
    }),

  replace: (id, { start, revision }, chunk) =>
    write(async (transaction) => {
      const run = await runIn(transaction, id);
      const old = await transaction.objectStore("summaries").get([id, start]);
      const replaced = old && summariesIn(old);
      if (old === undefined || replaced?.length !== chunk.summaries.length)
        throw new Error(`No such chunk starts at ${start}.`);
      if ((revision ?? old.revision) === old.revision) await put(transaction, run, start, chunk, replaced);
    }),

  reexamine: (...given) => reexamine(browserStore, pools.background, ...given),

  chunkAt,

  async lineAt(id, position) {
    const chunk = await chunkAt(id, position);
    return chunk?.lines[position - chunk.start] ?? null;
  },

  async *blocksAfter(id, after) {
    const [db, writer] = [await database(), new BlockWriter()];
    for (let revision = after; ; ) {
      const page = await db.getAllFromIndex("summaries", "revision", within(id, revision + 1), PAGE);
      for (const stored of page) {
        const [{ run: _run, json: _json, ...state }, summaries] = [stored, summariesIn(stored)];
        yield writer.write({ ...state, count: summaries.length }, summaries);
        revision = state.revision;
      }
      if (page.length < PAGE) return;
    }
  },

  notes: async (id) => (await database()).getAll("notes", within(id)),

  // No episode moves in this store, so a position says all.
  annotate(id, edit) {
    askToPersist();
    return write(async (transaction) => {
      await runIn(transaction, id);
      const [notes, { position }] = [transaction.objectStore("notes"), edit.anchor];
      const { note, tags } = edited(await notes.get([id, position]), edit);
      await notes.put({ run: id, position, note, tags });
    });
  },

  async *search(id, text) {
    const db = await database();
    const search = async (key: [string, number]): Promise<number[]> => {
      const { start = 0, lines = [] } = (await db.get("episodes", key)) ?? {};
      return (await runJob("searchLines", [lines, text], { pool: "background", seconds: 30 })).map((i) => start + i);
    };
    yield* resultsInOrder(await db.getAllKeys("episodes", within(id)), search, pools.background.size + 1);
  },
};

let hasAsked = false;

function askToPersist(): void {
  // Pages that come over plain HTTP, as on a LAN, have no `storage`.
  if (!hasAsked) navigator.storage?.persist().catch(() => undefined);
  hasAsked = true;
}

export function summariesIn({ json }: StoredSummaries): EpisodeSummary[] {
  return JSON.parse(json) as EpisodeSummary[];
}

async function runIn(transaction: Writing, id: string): Promise<StoredRun> {
  const run = await transaction.objectStore("runs").get(id);
  if (run === undefined) throw new Error(RUN_DELETED);
  return run;
}

function put(
  transaction: Writing,
  before: StoredRun,
  start: number,
  { lines, summaries, depth, targetField, answerPlace }: Reexamined,
  replaced: readonly EpisodeSummary[] = [],
): Promise<unknown> {
  const run = withSummaries(before, start, summaries, tallyOf(replaced));
  const state = { revision: run.revision, depth, targetField, answerPlace, edition: GRADING_EDITION };
  return Promise.all([
    lines && transaction.objectStore("episodes").put({ run: run.id, start, lines }),
    transaction.objectStore("summaries").put({ run: run.id, start, ...state, json: JSON.stringify(summaries) }),
    transaction.objectStore("runs").put(run),
  ]);
}

async function chunkAt(id: string, position: number): Promise<EpisodeChunk | null> {
  const { store } = (await database()).transaction("episodes");
  // Finding the key first keeps the browser from loading the neighbouring chunks, as a cursor over values would.
  const cursor = await store.openKeyCursor(within(id, 0, position), "prev");
  const chunk = cursor && (await store.get(cursor.key));
  return chunk && position < chunk.start + chunk.lines.length ? chunk : null;
}
