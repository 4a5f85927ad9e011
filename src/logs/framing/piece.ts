import { strToU8 } from "fflate";
/** The longest line, item of a document or member of an archive that is read. */
export const MOST_RECORD_BYTES = 64 * 2 ** 20;

export const TOO_LONG = `Longer than the limit of ${MOST_RECORD_BYTES / 2 ** 20} MB for one record.`;

/** Ends a file early. What came before it stands. */
export class FileRefusal extends Error {}

/** One record's bytes, or why it has none. A zip member has its compression method and checksum. */
export type Piece = {
  readonly line: number;
  /** For a sample of an Inspect log, the id of the log's task. */
  readonly task?: string;
  /** Set when the bytes are a list of records that make one conversation. */
  readonly isJoined?: boolean;
} & (
  | { readonly bytes: Uint8Array; readonly member?: { readonly method: number; readonly crc: number } }
  | { readonly cause: string }
);

export function pieceOfText(text: string, line: number): Piece {
  const bytes = strToU8(text);
  return bytes.length > MOST_RECORD_BYTES ? { line, cause: TOO_LONG } : { line, bytes };
}

/** Cuts a stream into records without parsing them, which is cheap enough for the thread that reads the file. */
export interface Framer {
  push(bytes: Uint8Array): Piece[];
  end(): Piece[];
}

export function concatenate(parts: readonly Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(parts.reduce((total, { length }) => total + length, 0));
  let offset = 0;
  for (const part of parts) {
    whole.set(part, offset);
    offset += part.length;
  }
  return whole;
}

/** The start of a record whose end has not arrived. Past the limit it is only counted, so memory stays bounded. */
export class PendingRecord {
  private parts: Uint8Array[] = [];
  length = 0;

  add(bytes: Uint8Array): void {
    this.length += bytes.length;
    if (this.length > MOST_RECORD_BYTES) this.parts = [];
    else if (bytes.length > 0) this.parts.push(bytes);
  }

  take(line: number): Piece {
    const { parts, length } = this;
    this.parts = [];
    this.length = 0;
    if (length > MOST_RECORD_BYTES) return { line, cause: TOO_LONG };
    return { line, bytes: parts.length === 1 ? parts[0] : concatenate(parts) };
  }
}
