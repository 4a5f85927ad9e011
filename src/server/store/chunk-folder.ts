import { createReadStream } from "node:fs";
import { open, readdir, readFile, stat } from "node:fs/promises";
import { join } from "node:path";
import { Readable } from "node:stream";
import { promisify } from "node:util";
import { gunzip, gzip } from "node:zlib";
import { READING_SECONDS, requireDone } from "../../engine/examine-lines";
import type { Pool } from "../../engine/pool";
import { LineFramer } from "../../logs/framing/lines";
import { type Reexamined, type StoredRun, type Tally, tallyOf, withSummaries } from "../../runs/store/run-store";
import { GRADING_EDITION } from "../../runs/summary";
import { BlockWriter, blockOfLine, type ChunkState } from "../../runs/summary-blocks";
import { SummaryTable } from "../../runs/summary-table";
import { makeFolder, replaceFile, unlessMissing } from "./files";

/** A run, with how much of its log of summaries belongs to it. Anything beyond that is a write that died. */
export interface Committed {
  readonly run: StoredRun;
  readonly indexBytes: number;
}

type Entry = ChunkState & Tally;

const [TAB, NEWLINE] = [9, 10];

/** So much of the log is replayed in about a tenth of a second. */
const MOST_UNPACKED_BYTES = 2 ** 22;

/**
 * One layout of a run. `episodes` has a gzipped run file for each chunk, and is the truth. `index` is derived from it:
 * each chunk's words, a log of summaries with a line for each revision (its Entry, a tab and its Block), and for a large
 * run the table that most of that log makes.
 */
export class ChunkFolder {
  /** In order. */
  private readonly entries: Entry[] = [];
  /** Where the log ends at each revision. */
  private readonly ends = [0];
  private reading: Promise<unknown> = Promise.resolve();
  /** It can go on only from a block of its own. */
  private writer: { readonly blocks: BlockWriter; readonly revision: number } | undefined;
  private readonly log: string;
  private readonly table: string;

  constructor(
    readonly path: string,
    private readonly pool: Pool,
  ) {
    this.log = join(path, "index", "summaries");
    this.table = join(path, "index", "table");
  }

  async hasIndex({ indexBytes }: Committed): Promise<boolean> {
    return ((await stat(this.log).catch(unlessMissing))?.size ?? 0) >= indexBytes;
  }

  /** Reads only what has been added to the log since the last call. */
  async chunks({ indexBytes }: Committed): Promise<readonly Entry[]> {
    const catchUp = async (): Promise<void> => {
      for await (const line of this.linesBetween(this.ends[this.ends.length - 1], indexBytes)) {
        const entry = JSON.parse(line.toString("utf8", 0, line.indexOf(TAB))) as Entry;
        const at = this.placeOf(entry.start);
        this.entries[at < 0 ? this.entries.length : at] = entry;
        this.ends.push(this.ends[this.ends.length - 1] + line.length);
      }
    };
    this.reading = this.reading.then(catchUp, catchUp);
    await this.reading;
    return this.entries;
  }

  async chunkAt(committed: Committed, position: number): Promise<Entry | undefined> {
    return (await this.chunks(committed))[this.placeOf(position)];
  }

  private placeOf(position: number): number {
    let [low, high] = [0, this.entries.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.entries[middle].start + this.entries[middle].count <= position) low = middle + 1;
      else high = middle;
    }
    return low < this.entries.length ? low : -1;
  }

  async logAfter(committed: Committed, revision: number): Promise<Readable> {
    if (revision > 0) await this.chunks(committed);
    return this.logBetween(this.ends[revision] ?? Infinity, committed.indexBytes);
  }

  private logBetween(start: number, end: number): Readable {
    return start < end
      ? createReadStream(this.log, { start, end: end - 1, highWaterMark: 2 ** 20 })
      : Readable.from([]);
  }

  private async *linesBetween(start: number, end: number): AsyncGenerator<Buffer> {
    const framer = new LineFramer();
    for await (const part of this.logBetween(start, end)) {
      for (const piece of framer.push(part)) {
        if ("cause" in piece) throw new Error(`The index is damaged. Delete ${join(this.path, "index")}.`);
        yield Buffer.from(piece.bytes.buffer, piece.bytes.byteOffset, piece.bytes.length);
      }
    }
  }

  /** Empty if there is none. */
  async packedTable(): Promise<Readable> {
    const file = await open(this.table).catch(unlessMissing);
    return file?.createReadStream({ highWaterMark: 2 ** 22 }) ?? Readable.from([]);
  }

  /** Where the part of the log starts that the packed table lacks, if that part has grown too long. */
  async unpackedFrom(committed: Committed): Promise<number | undefined> {
    if (committed.indexBytes <= MOST_UNPACKED_BYTES) return undefined;
    const file = await open(this.table).catch(unlessMissing);
    const head = await file?.read(new Uint32Array(1), 0, 4, 0).finally(() => file.close());
    await this.chunks(committed);
    const start = this.ends[head?.buffer[0] ?? 0];
    return committed.indexBytes - start > MOST_UNPACKED_BYTES ? start : undefined;
  }

  /** Requires that nobody else is packing it. */
  async repack(committed: Committed): Promise<void> {
    const start = await this.unpackedFrom(committed);
    if (start === undefined) return;
    // On this thread, a few blocks a turn: a worker would take several copies of the table.
    const table = new SummaryTable(await readFile(this.table).catch(unlessMissing));
    for await (const line of this.linesBetween(start, committed.indexBytes)) table.take(blockOfLine(line.toString()));
    await replaceFile(this.table, table.packed());
  }

  /** The lines of the chunk, or only those at `places` in it, which are in order. */
  async linesFrom(start: number, places?: readonly number[]): Promise<string[]> {
    const bytes = await promisify(gunzip)(await readFile(this.episodesPath(start)), { chunkSize: 2 ** 20 });
    const lines: string[] = [];
    for (let place = 0, from = 0; from < bytes.length; place++) {
      const end = bytes.indexOf(NEWLINE, from) + 1 || bytes.length;
      if (places === undefined || places[lines.length] === place) lines.push(bytes.toString("utf8", from, end - 1));
      from = end;
    }
    return lines;
  }

  /** Needs no index. */
  async starts(): Promise<number[]> {
    const names = await readdir(join(this.path, "episodes"));
    return names
      .filter((name) => name.endsWith(".gz"))
      .map((name) => Number.parseInt(name, 10))
      .sort((a, b) => a - b);
  }

  wordsPath(start: number): string {
    return join(this.path, "index", `${start}.words`);
  }

  private episodesPath(start: number): string {
    return join(this.path, "episodes", `${String(start).padStart(9, "0")}.jsonl.gz`);
  }

  /** Requires the run's lock. The chunk counts once `commit` has stored the result. */
  async write(
    committed: Committed,
    start: number,
    chunk: Reexamined,
    commit: (written: Committed) => Promise<void>,
  ): Promise<void> {
    const { lines, summaries, depth, targetField, answerPlace } = chunk;
    const old = start < committed.run.episodes ? await this.chunkAt(committed, start) : undefined;
    if (committed.run.revision === 0) for (const name of ["episodes", "index"]) await makeFolder(join(this.path, name));
    if (lines !== undefined) await this.writeLines(start, lines);

    const run = withSummaries(committed.run, start, summaries, old);
    const { revision } = run;
    const state = {
      start,
      count: summaries.length,
      revision,
      depth,
      edition: GRADING_EDITION,
      targetField,
      answerPlace,
    };
    const blocks = this.writer?.revision === revision - 1 ? this.writer.blocks : new BlockWriter();
    this.writer = undefined;
    const block = blocks.write(state, summaries, lines === undefined && old?.edition === GRADING_EDITION);
    const line = Buffer.from(`${JSON.stringify({ ...state, ...tallyOf(summaries) })}\t${JSON.stringify(block)}\n`);
    const log = await open(this.log, "a");
    try {
      await log.truncate(committed.indexBytes);
      await log.appendFile(line);
      await log.datasync();
    } finally {
      await log.close();
    }
    await commit({ run, indexBytes: committed.indexBytes + line.length });
    this.writer = { blocks, revision };
  }

  private async writeLines(start: number, lines: readonly string[]): Promise<void> {
    const [packed, words] = await Promise.all([
      promisify(gzip)(`${lines.join("\n")}\n`, { level: 1, chunkSize: 2 ** 20 }),
      this.pool.run("indexWords", [lines], { seconds: READING_SECONDS }),
    ]);
    await replaceFile(this.wordsPath(start), requireDone(words));
    await replaceFile(this.episodesPath(start), packed);
  }
}
