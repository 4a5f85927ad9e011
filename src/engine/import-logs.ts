import { type Chunk, chunksOf, type LogFile } from "../logs/framing/chunks";
import type { Piece } from "../logs/framing/piece";
import { addReceipts, emptyReceipt, type FileReceipt, type Receipt, SUPPORTED_FORMATS } from "../logs/receipt";
import { EPISODE_SECONDS, type ExamineOptions, examineOneByOne, READING_SECONDS, requireDone } from "./examine-lines";
import type { ChunkResult } from "./jobs/runs";
import { describeFailure } from "./supervisor";

export interface ImportOptions extends ExamineOptions {
  /** Leaves `lines` empty, for a reader that only wants the summaries. */
  readonly summariesOnly?: boolean;
}

export interface ImportBatch extends Omit<ChunkResult, "receipt"> {
  /** Of everything so far. */
  readonly receipt: Receipt;
  /** Over all the files, as they are stored. */
  readonly bytesRead: number;
}

interface Pending {
  readonly file: number;
  readonly chunk: Omit<Chunk, "pieces">;
  readonly result: Promise<ChunkResult>;
}

/**
 * Reads files as one run. Batches come in order, and each file gives at least one. This thread only cuts the bytes
 * into records; the pool's workers parse and grade them. Reading waits while the caller does, so memory stays flat.
 */
export async function* importLogs(files: readonly LogFile[], options: ImportOptions): AsyncGenerator<ImportBatch> {
  const receipts: FileReceipt[] = [];
  const bytesRead = files.map(() => 0);
  const queue: Pending[] = [];

  async function next(): Promise<ImportBatch> {
    const [{ file, chunk, result }] = queue.splice(0, 1);
    const { receipt, ...batch } = await result;
    const before = receipts[file] ?? emptyReceipt(files[file].name);
    const isRefused = before.refusal !== undefined;
    if (!isRefused) receipts[file] = addReceipts(before, { ...receipt, refusal: receipt.refusal ?? chunk.refusal });
    if (chunk.isLast) receipts[file] = concluded(receipts[file]);
    bytesRead[file] = chunk.bytesRead;
    const progress = { receipt: [...receipts], bytesRead: bytesRead.reduce((total, bytes) => total + bytes, 0) };
    return { ...(isRefused ? { lines: [], summaries: [] } : batch), ...progress };
  }

  for (const [file, log] of files.entries()) {
    for await (const { pieces, ...chunk } of chunksOf(log)) {
      options.signal?.throwIfAborted();
      const result = readAndExamine(log.name, pieces, options);
      // A failure is raised when the chunk's turn comes, or never if the caller has stopped before it.
      result.catch(() => undefined);
      queue.push({ file, chunk, result });
      if (queue.length > 2 * options.pool.size) yield await next();
      if (receipts[file]?.refusal !== undefined) break;
    }
  }
  while (queue.length > 0) yield await next();
}

async function readAndExamine(file: string, pieces: Chunk["pieces"], options: ImportOptions): Promise<ChunkResult> {
  const { pool, depth, signal, targetField, summariesOnly, seconds = EPISODE_SECONDS } = options;
  const atOnce = { targetField, depth, keepsLines: !summariesOnly };
  const whole = await pool.run("readLogChunk", [file, pieces, atOnce], { seconds: 2 * seconds, signal });
  if (whole.kind === "done") return whole.value;

  const parts: ChunkResult[] = [];
  for (const piece of pieces) {
    parts.push(await readAlone(file, piece, options));
    if (parts.at(-1)?.receipt.refusal !== undefined) break;
  }
  const lines = parts.flatMap((part) => part.lines);
  return {
    lines,
    summaries: await examineOneByOne(lines, options),
    receipt: parts.map(({ receipt }) => receipt).reduce(addReceipts, emptyReceipt(file)),
    header: parts.find(({ header }) => header !== undefined)?.header,
  };
}

/** A record that is too much even without any algebra is skipped. */
async function readAlone(file: string, piece: Piece, options: ImportOptions): Promise<ChunkResult> {
  const { pool, depth, signal, targetField } = options;
  // A view would be sent with the whole of its chunk's buffer.
  const alone = "bytes" in piece ? { ...piece, bytes: piece.bytes.slice() } : piece;
  const reading = { targetField, depth, effort: "facts", keepsLines: true } as const;
  const result = await pool.run("readLogChunk", [file, [alone], reading], { seconds: READING_SECONDS, signal });
  if (result.kind === "done" || result.kind === "cancelled") return requireDone(result, signal);
  const skippedLines = [{ line: piece.line, cause: `Could not be read. ${describeFailure(result)}` }];
  return { lines: [], summaries: [], receipt: { ...emptyReceipt(file), skipped: 1, skippedLines } };
}

function concluded(receipt: FileReceipt): FileReceipt {
  if (receipt.loaded > 0 || receipt.refusal !== undefined) return receipt;
  return {
    ...receipt,
    refusal: receipt.skipped === 0 ? "The file holds no records." : `No episode was found. ${SUPPORTED_FORMATS}`,
  };
}
