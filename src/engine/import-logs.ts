import { missingShards, stemOf } from "../logs/file-names";
import { chunksOf, type LogFile } from "../logs/framing/chunks";
import type { Piece } from "../logs/framing/piece";
import { twinsAmong } from "../logs/framing/twins";
import { Gatherer, TOO_MANY_PARTS } from "../logs/read/gatherer";
import { addReceipts, emptyReceipt, type FileReceipt, type Receipt, SUPPORTED_FORMATS } from "../logs/receipt";
import { EPISODE_SECONDS, type ExamineOptions, examineOneByOne, READING_SECONDS, requireDone } from "./examine-lines";
import type { ChunkResult } from "./jobs/runs";
import { describeFailure } from "./supervisor";

export interface ImportOptions extends ExamineOptions {
  /** Leaves `lines` empty, for a reader that only wants the summaries. */
  readonly summariesOnly?: boolean;
}

export interface ImportBatch extends Pick<ChunkResult, "lines" | "summaries" | "header"> {
  /** Of everything so far. */
  readonly receipt: Receipt;
  /** Over all the files, as they are stored. */
  readonly bytesRead: number;
}

/** Some records of one file, with what to do to the file's receipt once they are read. */
interface Work {
  readonly file: string;
  readonly pieces: readonly Piece[];
  account(before: FileReceipt, read: FileReceipt): FileReceipt;
}

/** Joined conversations go to a worker so many at a time. */
const MOST_JOINED = 100;

/**
 * Reads files, whose names differ, as one run. Batches come in order, and the conversations that are spread over several
 * records come last. This thread only cuts the bytes into records; the pool's workers parse and grade them. Reading
 * waits while the caller does, so memory stays flat.
 */
export async function* importLogs(files: readonly LogFile[], options: ImportOptions): AsyncGenerator<ImportBatch> {
  const receipts = new Map<string, FileReceipt>();
  const gatherer = new Gatherer();
  let bytesRead = 0;
  const receiptOf = (file: string): FileReceipt => receipts.get(file) ?? emptyReceipt(file);
  const progress = (): Pick<ImportBatch, "receipt" | "bytesRead"> => ({ receipt: [...receipts.values()], bytesRead });

  async function* fileWork(): AsyncGenerator<Work> {
    const twins = await twinsAmong(files.filter(({ passedOver }) => passedOver === undefined));
    for (const log of files) {
      const { name: file, passedOver } = log;
      const twin = twins.get(log);
      const remark = passedOver ?? (twin && `Left out: it is ${twin.name} again.`);
      if (remark !== undefined) {
        yield { file, pieces: [], account: (before) => ({ ...before, remark }) };
        continue;
      }
      let counted = 0;
      for await (const { pieces, isLast, refusal, bytesRead: upTo } of chunksOf(log)) {
        const account = (before: FileReceipt, read: FileReceipt): FileReceipt => {
          [bytesRead, counted] = [bytesRead + upTo - counted, upTo];
          const sum = addReceipts(before, { ...read, refusal: read.refusal ?? refusal });
          return isLast ? concluded(sum) : sum;
        };
        yield { file, pieces, account };
        if (receiptOf(file).refusal !== undefined) break;
      }
    }
  }

  function* joinedWork(): Generator<Work> {
    const { joined, replaced } = gatherer.finish();
    for (const file of replaced) receipts.set(file, withRepeats(receiptOf(file), 1, 0));
    // The parts were counted as they were read. One that ends a conversation which can't be read is skipped after all.
    const account: Work["account"] = (before, read) => addReceipts(before, { ...read, loaded: -read.skipped });
    let [last, pieces]: [string, Piece[]] = ["", []];
    for (const { file, piece } of joined) {
      if (pieces.length > 0 && (file !== last || pieces.length === MOST_JOINED))
        yield { file: last, pieces: pieces.splice(0), account };
      last = file;
      pieces.push(piece);
    }
    if (pieces.length > 0) yield { file: last, pieces, account };
  }

  for (const stage of [fileWork, joinedWork]) {
    for await (const [{ file, account }, result] of inOrder(stage(), options)) {
      if (stage === fileWork && receiptOf(file).refusal !== undefined) continue;
      const { receipt, lines, summaries, header } = settled(result, gatherer);
      receipts.set(file, account(receiptOf(file), receipt));
      yield { lines, summaries, header, ...progress() };
    }
  }
  yield { lines: [], summaries: [], bytesRead, receipt: withShardsChecked([...receipts.values()]) };
}

/** Keeps the workers busy, and no more than that. */
async function* inOrder(
  works: AsyncIterable<Work> | Iterable<Work>,
  options: ImportOptions,
): AsyncGenerator<readonly [Omit<Work, "pieces">, ChunkResult]> {
  const queue: Promise<readonly [Omit<Work, "pieces">, ChunkResult]>[] = [];
  for await (const { pieces, ...work } of works) {
    options.signal?.throwIfAborted();
    const done = readAndExamine(work.file, pieces, options).then((result) => [work, result] as const);
    // A failure is raised when the chunk's turn comes, or never if the caller has stopped before it.
    done.catch(() => undefined);
    if (queue.push(done) > 2 * options.pool.size) yield* queue.splice(0, 1);
  }
  yield* queue;
}

/** A chunk less the records that repeat earlier ones, with its parts handed to the gatherer. */
function settled(result: ChunkResult, gatherer: Gatherer): ChunkResult {
  const { file } = result.receipt;
  const repeats = result.identified.filter((record) => gatherer.isRepeat(record));
  const dropped = new Set(repeats.flatMap(({ start, count }) => Array.from({ length: count }, (_, n) => start + n)));
  const skippedLines = result.parts
    .filter((part) => !gatherer.hold(file, part))
    .map(({ line }) => ({ line, cause: TOO_MANY_PARTS }));
  const unheld = { ...emptyReceipt(file), loaded: -skippedLines.length, skipped: skippedLines.length, skippedLines };
  return {
    ...result,
    lines: result.lines.filter((_, i) => !dropped.has(i)),
    summaries: result.summaries.filter((_, i) => !dropped.has(i)),
    receipt: withRepeats(addReceipts(result.receipt, unheld), repeats.length, dropped.size),
  };
}

function withRepeats(receipt: FileReceipt, records: number, episodes: number): FileReceipt {
  return addReceipts(receipt, {
    ...emptyReceipt(receipt.file),
    loaded: -records,
    repeated: records,
    episodes: -episodes,
  });
}

async function readAndExamine(file: string, pieces: readonly Piece[], options: ImportOptions): Promise<ChunkResult> {
  const { pool, depth, signal, targetField, answerPlace, summariesOnly, seconds = EPISODE_SECONDS } = options;
  const atOnce = { targetField, answerPlace, depth, keepsLines: !summariesOnly };
  const whole = await pool.run("readLogChunk", [file, pieces, atOnce], { seconds: 2 * seconds, signal });
  if (whole.kind === "done") return whole.value;

  let sum = emptyResult(emptyReceipt(file));
  for (const piece of pieces) {
    const { lines, parts, identified, receipt, header } = await readAlone(file, piece, options);
    sum = {
      summaries: [],
      lines: [...sum.lines, ...lines],
      parts: [...sum.parts, ...parts],
      identified: [...sum.identified, ...identified.map((each) => ({ ...each, start: sum.lines.length + each.start }))],
      receipt: addReceipts(sum.receipt, receipt),
      header: sum.header ?? header,
    };
    if (receipt.refusal !== undefined) break;
  }
  return { ...sum, summaries: await examineOneByOne(sum.lines, options) };
}

/** A record that is too much even without any algebra is skipped. */
async function readAlone(file: string, piece: Piece, options: ImportOptions): Promise<ChunkResult> {
  const { pool, depth, signal, targetField, answerPlace } = options;
  // A view would be sent with the whole of its chunk's buffer.
  const alone = "bytes" in piece ? { ...piece, bytes: piece.bytes.slice() } : piece;
  const reading = { targetField, answerPlace, depth, effort: "facts", keepsLines: true } as const;
  const result = await pool.run("readLogChunk", [file, [alone], reading], { seconds: READING_SECONDS, signal });
  if (result.kind === "done" || result.kind === "cancelled") return requireDone(result, signal);
  const skippedLines = [{ line: piece.line, cause: `Could not be read. ${describeFailure(result)}` }];
  return emptyResult({ ...emptyReceipt(file), skipped: 1, skippedLines });
}

function emptyResult(receipt: FileReceipt): ChunkResult {
  return { lines: [], summaries: [], parts: [], identified: [], receipt };
}

function concluded(receipt: FileReceipt): FileReceipt {
  if (receipt.loaded + (receipt.repeated ?? 0) > 0 || receipt.refusal !== undefined) return receipt;
  return {
    ...receipt,
    refusal: receipt.skipped === 0 ? "The file holds no records." : `No episode was found. ${SUPPORTED_FORMATS}`,
  };
}

/** Names the shards that a series lacks, and those that seem to be there twice. */
function withShardsChecked(receipt: Receipt): Receipt {
  const firsts = new Map<string, string>();
  const checked = receipt.map((each) => {
    if (each.episodes === 0) return each;
    const first = firsts.get(stemOf(each.file));
    if (first === undefined) firsts.set(stemOf(each.file), each.file);
    const remark = `Named like ${first}, but not the same. Both were read, so an episode that is in both counts twice.`;
    return first === undefined ? each : { ...each, remark };
  });
  const missing = receipt.length > 1 ? missingShards(receipt.map(({ file }) => file)) : [];
  return [...checked, ...missing.map((file) => ({ ...emptyReceipt(file), refusal: "This shard is missing." }))];
}
