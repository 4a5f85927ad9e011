import { missingShards, stemOf } from "../logs/file-names";
import { chunksOf, type LogFile } from "../logs/framing/chunks";
import type { Piece } from "../logs/framing/piece";
import { twinsAmong } from "../logs/framing/twins";
import { Gatherer, joinedPiece, TOO_MANY_PARTS } from "../logs/read/gatherer";
import { addReceipts, emptyReceipt, type FileReceipt, type Receipt, SUPPORTED_FORMATS } from "../logs/receipt";
import { EPISODE_SECONDS, type ExamineOptions, examineOneByOne, READING_SECONDS, requireDone } from "./examine-lines";
import type { ChunkResult } from "./jobs/runs";
import { describeFailure } from "./supervisor";

export interface ImportOptions extends ExamineOptions {
  /** Leaves `lines` empty, for a reader that only wants the summaries. */
  readonly summariesOnly?: boolean;
  /** Of what was read of the same run before. */
  readonly earlier?: Receipt;
}

export interface ImportBatch extends Pick<ChunkResult, "lines" | "summaries" | "header"> {
  /** Of everything so far. */
  readonly receipt: Receipt;
  /** Over all the files, as they are stored. */
  readonly bytesRead: number;
  /** Whether a record so far is a part of a conversation, or may be repeated: later ones could then change it. */
  readonly isProvisional: boolean;
}

/** Some records of one file, with what to do to the file's receipt once they are read. */
interface Work {
  readonly file: string;
  readonly pieces: readonly Piece[];
  /** Looks through all of the file, so that no verdict depends on the order of its lines. */
  opensReasoning(): Promise<boolean>;
  account(before: FileReceipt, read: FileReceipt): FileReceipt;
}

/** Joined conversations go to a worker so many at a time. */
const MOST_JOINED = 100;

const MISSING = "This shard is missing.";

type Pieces = Pick<Work, "pieces">;

/**
 * Reads files, whose names differ, as one run. Batches come in order, and the conversations that are spread over several
 * records come last. This thread only cuts the bytes into records; the pool's workers parse and grade them. Reading
 * waits while the caller does, so memory stays flat.
 */
export async function* importLogs(files: readonly LogFile[], options: ImportOptions): AsyncGenerator<ImportBatch> {
  const receipts = new Map(
    options.earlier?.filter(({ refusal }) => refusal !== MISSING).map((each) => [each.file, each]),
  );
  const gatherer = new Gatherer();
  let bytesRead = 0;
  const receiptOf = (file: string): FileReceipt => receipts.get(file) ?? emptyReceipt(file);
  const progress = (): Pick<ImportBatch, "receipt" | "bytesRead" | "isProvisional"> => ({
    receipt: [...receipts.values()],
    bytesRead,
    isProvisional: gatherer.isInUse,
  });
  const lookThrough = (
    file: string,
    chunks: () => AsyncIterable<Pieces> | Iterable<Pieces>,
  ): Work["opensReasoning"] => {
    let answer = receiptOf(file).opensReasoning ? Promise.resolve(true) : undefined;
    return () => {
      answer ??= anyOpensReasoning(file, chunks(), options);
      return answer;
    };
  };

  async function* fileWork(): AsyncGenerator<Work> {
    const twins = await twinsAmong(files.filter(({ passedOver }) => passedOver === undefined));
    for (const log of files) {
      const { name: file, passedOver } = log;
      const twin = twins.get(log);
      const remark = passedOver ?? (twin && `Left out: it is ${twin.name} again.`);
      const opensReasoning = lookThrough(file, () => chunksOf(log));
      if (remark !== undefined) {
        yield { file, pieces: [], opensReasoning, account: (before) => ({ ...before, remark }) };
        continue;
      }
      let counted = 0;
      for await (const { pieces, isLast, refusal, bytesRead: upTo } of chunksOf(log)) {
        const account = (before: FileReceipt, read: FileReceipt): FileReceipt => {
          [bytesRead, counted] = [bytesRead + upTo - counted, upTo];
          const sum = addReceipts(before, { ...read, refusal: read.refusal ?? refusal });
          return isLast ? concluded(sum) : sum;
        };
        yield { file, pieces, opensReasoning, account };
        if (receiptOf(file).refusal !== undefined) break;
      }
    }
  }

  function* joinedWork(): Generator<Work> {
    const { joined, replaced } = gatherer.finish();
    for (const file of replaced) receipts.set(file, withRepeats(receiptOf(file), 1, 0));
    // The parts were counted as they were read. One that ends a conversation which can't be read is skipped after all.
    const account: Work["account"] = (before, read) => addReceipts(before, { ...read, loaded: -read.skipped });
    for (const [file, conversations] of joined) {
      const chunks = function* (): Generator<Pieces> {
        for (let at = 0; at < conversations.length; at += MOST_JOINED)
          yield { pieces: conversations.slice(at, at + MOST_JOINED).map(joinedPiece) };
      };
      const opensReasoning = lookThrough(file, chunks);
      for (const { pieces } of chunks()) yield { file, pieces, opensReasoning, account };
    }
  }

  for (const stage of [fileWork, joinedWork]) {
    for await (const [{ file, account }, result] of inOrder(stage(), options)) {
      if (stage === fileWork && receiptOf(file).refusal !== undefined) continue;
      const { receipt, lines, summaries, header } = settled(result, gatherer);
      receipts.set(file, account(receiptOf(file), receipt));
      yield { lines, summaries, header, ...progress() };
    }
  }
  yield { lines: [], summaries: [], ...progress(), receipt: withShardsChecked([...receipts.values()]) };
}

/** Keeps the workers busy, and no more than that. */
async function* inOrder(
  works: AsyncIterable<Work> | Iterable<Work>,
  options: ImportOptions,
): AsyncGenerator<readonly [Omit<Work, "pieces">, ChunkResult]> {
  const queue: Promise<readonly [Omit<Work, "pieces">, ChunkResult]>[] = [];
  for await (const { pieces, ...work } of works) {
    options.signal?.throwIfAborted();
    const done = readAndExamine(work.file, pieces, options).then(async (result) => {
      const isRedone = result.dependsOnTemplate && (await work.opensReasoning());
      return [
        work,
        isRedone ? await readAndExamine(work.file, pieces, { ...options, opensReasoning: true }) : result,
      ] as const;
    });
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

async function anyOpensReasoning(
  file: string,
  chunks: AsyncIterable<Pieces> | Iterable<Pieces>,
  { pool, signal }: ImportOptions,
): Promise<boolean> {
  for await (const { pieces } of chunks) {
    const result = await pool.run("showsOpenedReasoning", [file, pieces], { seconds: READING_SECONDS, signal });
    if (result.kind === "done" && result.value) return true;
    signal?.throwIfAborted();
  }
  return false;
}

type ReadOptions = ImportOptions & { readonly opensReasoning?: boolean };

async function readAndExamine(file: string, pieces: readonly Piece[], options: ReadOptions): Promise<ChunkResult> {
  const {
    pool,
    depth,
    signal,
    targetField,
    answerPlace,
    summariesOnly,
    opensReasoning,
    seconds = EPISODE_SECONDS,
  } = options;
  const atOnce = { targetField, answerPlace, depth, opensReasoning, keepsLines: !summariesOnly };
  const whole = await pool.run("readLogChunk", [file, pieces, atOnce], { seconds: 2 * seconds, signal });
  if (whole.kind === "done") return whole.value;

  let sum = emptyResult(emptyReceipt(file));
  for (const piece of pieces) {
    const { lines, parts, identified, receipt, header, dependsOnTemplate } = await readAlone(file, piece, options);
    sum = {
      summaries: [],
      lines: [...sum.lines, ...lines],
      parts: [...sum.parts, ...parts],
      identified: [...sum.identified, ...identified.map((each) => ({ ...each, start: sum.lines.length + each.start }))],
      receipt: addReceipts(sum.receipt, receipt),
      header: sum.header ?? header,
      dependsOnTemplate: sum.dependsOnTemplate || dependsOnTemplate,
    };
    if (receipt.refusal !== undefined) break;
  }
  return { ...sum, summaries: await examineOneByOne(sum.lines, options) };
}

/** A record that is too much even without any algebra is skipped. */
async function readAlone(file: string, piece: Piece, options: ReadOptions): Promise<ChunkResult> {
  const { pool, depth, signal, targetField, answerPlace, opensReasoning } = options;
  // A view would be sent with the whole of its chunk's buffer.
  const alone = "bytes" in piece ? { ...piece, bytes: piece.bytes.slice() } : piece;
  const reading = { targetField, answerPlace, depth, opensReasoning, effort: "facts", keepsLines: true } as const;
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
  return [...checked, ...missing.map((file) => ({ ...emptyReceipt(file), refusal: MISSING }))];
}
