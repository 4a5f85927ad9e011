import { randomBytes } from "node:crypto";
import { readdir, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { Readable } from "node:stream";
import { examineLines, reexamine } from "../../engine/examine-lines";
import type { Pool } from "../../engine/pool";
import { RUN_ID } from "../../runs/store/ids";
import { anchorKey, edited, type NoteEdit, type StoredNote } from "../../runs/store/notes";
import {
  type Appending,
  type ChunkPlace,
  type EpisodeChunk,
  type Examined,
  emptyRun,
  type NewRun,
  type Reexamined,
  RUN_DELETED,
  type RunChanges,
  type RunStore,
  type StoredRun,
  tallyOf,
} from "../../runs/store/run-store";
import { ChunkFolder, type Committed } from "./chunk-folder";
import { exclusively, makeFolder, readJson, replaceFile, unlessMissing } from "./files";
import type { Following } from "./log-survey";
import { searchChunks } from "./search";

const STORE_VERSION = 1;

/** A run's run.json. Replacing that file is what commits a write. */
export interface RunRecord extends Committed {
  readonly version: number;
  readonly following?: Following;
}

/** Runs as folders of plain files, which any number of processes may share. Nothing is made before the first write. */
export class DiskStore implements Omit<RunStore, "blocksAfter" | "packedTable"> {
  private readonly folders = new Map<string, ChunkFolder>();
  private readonly packing = new Set<string>();

  constructor(
    readonly root: string,
    private readonly pool: Pool,
    /** For algebra, so that a search or a save never waits behind it. */
    private readonly graders = pool,
  ) {}

  private pathOf(id: string, name = ""): string {
    if (!RUN_ID.test(id)) throw new Error("That is no id of a run.");
    return join(this.root, "runs", id, name);
  }

  private lock(name: string): string {
    return join(this.root, "locks", name);
  }

  private async ids(): Promise<string[]> {
    return ((await readdir(join(this.root, "runs")).catch(unlessMissing)) ?? []).filter((id) => RUN_ID.test(id));
  }

  async find(id: string): Promise<RunRecord | undefined> {
    const record = await readJson<RunRecord>(this.pathOf(id, "run.json"));
    if (record !== undefined && record.version !== STORE_VERSION)
      throw new Error(`A later release of Squarely stored ${id}. Update Squarely.`);
    return record;
  }

  /** A run that can't be read is left out, so that it does not cost the others. Opening it says why. */
  async records(): Promise<RunRecord[]> {
    const records = await Promise.all((await this.ids()).map((id) => this.find(id).catch(() => undefined)));
    return records.filter((record) => record !== undefined);
  }

  async list(): Promise<StoredRun[]> {
    return (await this.records()).map(({ run, following }) => ({ ...run, isFollowed: following !== undefined }));
  }

  /** For each run, text that changes whenever it does. */
  async stamps(): Promise<Record<string, string>> {
    const stamp = async (path: string): Promise<string> => {
      const found = await stat(path).catch(unlessMissing);
      return found ? `${found.ino} ${found.mtimeMs} ${found.size}` : "";
    };
    const ofRun = async (id: string): Promise<string[]> => [
      id,
      `${await stamp(this.pathOf(id, "run.json"))},${await stamp(this.pathOf(id, "notes.json"))}`,
    ];
    const all = await Promise.all((await this.ids()).map(ofRun));
    return Object.fromEntries(all.filter(([, text]) => !text.startsWith(",")));
  }

  private async read(id: string): Promise<RunRecord> {
    const record = await this.find(id);
    if (record === undefined) throw new Error(RUN_DELETED);
    return record;
  }

  private save(record: RunRecord): Promise<void> {
    return replaceFile(this.pathOf(record.run.id, "run.json"), JSON.stringify(record));
  }

  private folderOf({ id, layout = "" }: StoredRun): ChunkFolder {
    const [known, path] = [this.folders.get(id), this.pathOf(id, layout)];
    const folder = known?.path === path ? known : new ChunkFolder(path, this.pool);
    this.folders.set(id, folder);
    return folder;
  }

  /** The record, once a missing index has been made again from the episodes. */
  private async indexed(id: string): Promise<RunRecord> {
    const record = await this.read(id);
    if (await this.folderOf(record.run).hasIndex(record)) return record;
    await exclusively(this.lock(`${id}+index`), async () => {
      const { run, ...rest } = await this.read(id);
      if (!(await this.folderOf(run).hasIndex({ run, ...rest }))) await this.rewrite(id, this.regraded(run));
    });
    return this.read(id);
  }

  private async *regraded(run: StoredRun): AsyncGenerator<Examined> {
    const folder = this.folderOf(run);
    const how = { depth: "grade", targetField: run.targetField, answerPlace: run.answerPlace } as const;
    for (const start of await folder.starts())
      if (start < run.episodes)
        yield { ...how, ...(await examineLines(await folder.linesFrom(start), { ...how, pool: this.graders })) };
  }

  private changing<T>(id: string, change: (record: RunRecord) => Promise<T>): Promise<T> {
    return exclusively(this.lock(id), async () => change(await this.read(id)));
  }

  private async write(record: RunRecord, start: number, chunk: Reexamined): Promise<void> {
    await this.folderOf(record.run).write(record, start, chunk, (written) => this.save({ ...record, ...written }));
    this.packSoon(record);
  }

  /** A packed table only saves time, so nobody waits for it, and a failure costs nothing. */
  private packSoon(record: RunRecord): void {
    const [{ id }, folder] = [record.run, this.folderOf(record.run)];
    if (this.packing.has(id)) return;
    this.packing.add(id);
    const pack = async (): Promise<void> => {
      if ((await folder.unpackedFrom(record)) !== undefined)
        await exclusively(this.lock(`${id}+table`), () => folder.repack(record), 1);
    };
    pack()
      .catch(() => undefined)
      .finally(() => this.packing.delete(id));
  }

  create(given: NewRun, first?: Examined, following?: Following): Promise<boolean> {
    const path = this.pathOf(given.id);
    return exclusively(this.lock(given.id), async () => {
      if ((await this.find(given.id)) !== undefined) return false;
      // A deletion that died may have left files here.
      await rm(path, { recursive: true, force: true });
      await makeFolder(path);
      const record = {
        version: STORE_VERSION,
        run: { ...emptyRun(given), layout: newLayout() },
        indexBytes: 0,
        following,
      };
      await (first === undefined ? this.save(record) : this.write(record, 0, first));
      return true;
    });
  }

  update(id: string, changes: RunChanges, following?: Following): Promise<void> {
    return this.changing(id, (record) =>
      this.save({ ...record, run: changed(record.run, changes), following: following ?? record.following }),
    );
  }

  delete(id: string): Promise<void> {
    const path = this.pathOf(id);
    return exclusively(this.lock(id), async () => {
      await rm(join(path, "run.json"), { force: true });
      await rm(path, { recursive: true, force: true, maxRetries: 3 });
      this.folders.delete(id);
    });
  }

  async append(id: string, chunk: Examined, { changes = {}, at }: Appending = {}): Promise<number | null> {
    await this.indexed(id);
    return this.changing(id, async (record) => {
      const { episodes } = record.run;
      if ((at ?? episodes) !== episodes) return null;
      await this.write({ ...record, run: changed(record.run, changes) }, episodes, chunk);
      return episodes;
    });
  }

  async replace(id: string, { start, revision, layout }: ChunkPlace, chunk: Reexamined): Promise<void> {
    await this.indexed(id);
    await this.changing(id, async (record) => {
      const old = await this.folderOf(record.run).chunkAt(record, start);
      if (revision !== undefined && (revision !== old?.revision || layout !== record.run.layout)) return;
      if (old?.start !== start || old.count !== chunk.summaries.length)
        throw new Error(`No such chunk starts at ${start}.`);
      await this.write(record, start, chunk);
    });
  }

  reexamine(...given: Parameters<RunStore["reexamine"]>): Promise<void> {
    return reexamine(this, this.graders, ...given);
  }

  /** Replaces every episode. Readers see the old ones until all the new ones are there. */
  rewrite(id: string, chunks: AsyncIterable<Examined>): Promise<void> {
    return exclusively(this.lock(`${id}+layout`), async () => {
      const empty = { layout: newLayout(), revision: 0, episodes: 0, ...tallyOf([]) };
      const folder = new ChunkFolder(this.pathOf(id, empty.layout), this.pool);
      let written: Committed = { run: { ...(await this.read(id)).run, ...empty }, indexBytes: 0 };
      const keep = async (next: Committed): Promise<void> => {
        written = next;
      };
      try {
        for await (const chunk of chunks) await folder.write(written, written.run.episodes, chunk, keep);
        const { layout, revision, episodes, outcomes, unfound, mark } = written.run;
        const fresh = { layout, revision, episodes, outcomes, unfound, mark };
        await this.changing(id, (record) => this.save({ ...record, ...written, run: { ...record.run, ...fresh } }));
      } finally {
        const kept = (await this.find(id))?.run.layout;
        for (const name of (await readdir(this.pathOf(id)).catch(unlessMissing)) ?? [])
          if (name.startsWith(LAYOUT) && name !== kept)
            await rm(this.pathOf(id, name), { recursive: true, force: true });
      }
    });
  }

  async chunkAt(id: string, position: number): Promise<EpisodeChunk | null> {
    const record = await this.find(id);
    if (record === undefined) return null;
    const current = await this.indexed(id);
    const folder = this.folderOf(current.run);
    const { start } = (await folder.chunkAt(current, position)) ?? {};
    if (start === undefined) return null;
    return folder.linesFrom(start).then(
      (lines) => ({ start, lines }),
      async (error: unknown) => {
        if ((await this.find(id))?.run.layout === current.run.layout) throw error;
        return this.chunkAt(id, position);
      },
    );
  }

  async lineAt(id: string, position: number): Promise<string | null> {
    const chunk = await this.chunkAt(id, position);
    return chunk?.lines[position - chunk.start] ?? null;
  }

  async tableBytes(id: string, layout?: string): Promise<Readable> {
    const record = await this.indexed(id);
    this.packSoon(record);
    return record.run.layout === layout ? this.folderOf(record.run).packedTable() : Readable.from([]);
  }

  /** `blocksAfter` as it is stored. */
  async logAfter(id: string, revision: number, layout?: string): Promise<Readable> {
    const record = await this.indexed(id);
    return record.run.layout === layout ? this.folderOf(record.run).logAfter(record, revision) : Readable.from([]);
  }

  async notes(id: string): Promise<StoredNote[]> {
    return (await readJson<StoredNote[]>(this.pathOf(id, "notes.json"))) ?? [];
  }

  annotate(id: string, edit: NoteEdit): Promise<void> {
    return this.changing(id, async () => {
      const notes = new Map((await this.notes(id)).map((note) => [anchorKey(note), note]));
      const key = anchorKey(edit.anchor);
      notes.set(key, edited(notes.get(key), edit));
      await replaceFile(this.pathOf(id, "notes.json"), JSON.stringify([...notes.values()]));
    });
  }

  async *search(id: string, text: string): AsyncIterable<number[]> {
    const record = await this.indexed(id);
    const folder = this.folderOf(record.run);
    yield* searchChunks(folder, [...(await folder.chunks(record))], text, this.pool);
  }
}

const LAYOUT = "chunks-";

function newLayout(): string {
  return LAYOUT + randomBytes(4).toString("hex");
}

/** JSON can't say that a field is to go, so a run that is under way again loses its cause of stopping here. */
function changed(run: StoredRun, changes: RunChanges): StoredRun {
  return { ...run, ...(changes.state && { stoppedBy: undefined }), ...changes };
}
