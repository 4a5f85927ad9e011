import { rawPiecesOf } from "./frame";
import { concatenate, FileRefusal, type Piece } from "./piece";

/** A file, a download or pasted text. `size` is 0 when unknown. */
export interface LogFile {
  readonly name: string;
  readonly size: number;
  /** Why a file of a folder is only named in the receipt. */
  readonly passedOver?: string;
  /** The lines of the file before these bytes, when they are what was appended to it. */
  readonly linesBefore?: number;
  /** May be called more than once. */
  bytes(): AsyncIterable<Uint8Array>;
}

/** A worker's share of a file. Its pieces are views of one buffer of their own, so sending it copies no more. */
export interface Chunk {
  readonly pieces: readonly Piece[];
  /** Of the file as it is stored, up to here. */
  readonly bytesRead: number;
  readonly isLast: boolean;
  /** On a file's last chunk, when the file was not read to its end. */
  readonly refusal?: string;
}

/** The first chunk is small, so that something is on screen at once. */
const [FIRST_RECORDS, MOST_RECORDS, MOST_BYTES] = [40, 200, 2 ** 20];

/** At least one chunk, even for an empty file. */
export async function* chunksOf(file: LogFile): AsyncGenerator<Chunk> {
  let bytesRead = 0;
  async function* counted(): AsyncGenerator<Uint8Array> {
    try {
      for await (const bytes of file.bytes()) {
        bytesRead += bytes.length;
        yield bytes;
      }
    } catch (error) {
      throw new FileRefusal(`The file could not be read: ${error instanceof Error ? error.message : error}`);
    }
  }

  const held: Piece[] = [];
  let [heldBytes, room] = [0, FIRST_RECORDS];
  let refusal: string | undefined;
  try {
    for await (const pieces of rawPiecesOf(counted(), file.size)) {
      for (const piece of pieces) {
        held.push(file.linesBefore ? { ...piece, line: piece.line + file.linesBefore } : piece);
        heldBytes += "bytes" in piece ? piece.bytes.length : 0;
        if (held.length < room && heldBytes < MOST_BYTES) continue;
        yield { pieces: compacted(held.splice(0)), bytesRead, isLast: false };
        [heldBytes, room] = [0, MOST_RECORDS];
      }
    }
  } catch (error) {
    if (!(error instanceof FileRefusal)) throw error;
    refusal = error.message;
  }
  yield { pieces: compacted(held), bytesRead, isLast: true, refusal };
}

function compacted(pieces: readonly Piece[]): Piece[] {
  const buffer = concatenate(pieces.flatMap((piece) => ("bytes" in piece ? [piece.bytes] : [])));
  let end = 0;
  return pieces.map((piece) => {
    if ("cause" in piece) return piece;
    end += piece.bytes.length;
    return { ...piece, bytes: buffer.subarray(end - piece.bytes.length, end) };
  });
}
