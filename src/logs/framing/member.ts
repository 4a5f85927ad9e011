import { Inflate } from "fflate";
import { Decompress } from "fzstd";
import { Checksum } from "./checksum";
import { MOST_RECORD_BYTES, PendingRecord, type Piece, TOO_LONG } from "./piece";

const [STORED, DEFLATE, ZSTANDARD] = [0, 8, 93];

interface PackedMember {
  readonly method: number;
  readonly crc: number;
  readonly size: number;
  /** Still compressed. */
  bytes(): Promise<Uint8Array>;
}

export async function memberPiece({ method, crc, size, bytes }: PackedMember, line: number): Promise<Piece> {
  if (size > MOST_RECORD_BYTES) return { line, cause: TOO_LONG };
  if (![STORED, DEFLATE, ZSTANDARD].includes(method)) {
    return { line, cause: `Compressed with zip method ${method}; deflate and Zstandard are supported.` };
  }
  return bytes().then(
    (packed) => ({ line, bytes: packed, member: { method, crc } }),
    () => ({ line, cause: DAMAGED }),
  );
}

/** A small input can unpack to gigabytes, whatever size it declares, so it is fed in slices. */
const SLICE_BYTES = 4096;

const DAMAGED = "The archive member is damaged.";

export function unpack(piece: Piece): Piece {
  if ("cause" in piece || piece.member === undefined) return piece;
  const { line, bytes, member } = piece;
  const whole = member.method === STORED ? { line, bytes } : decompressed(line, bytes, member.method);
  if ("cause" in whole) return whole;
  const checksum = new Checksum();
  checksum.add(whole.bytes);
  return checksum.end() === member.crc ? { ...whole, task: piece.task } : { line, cause: DAMAGED };
}

function decompressed(line: number, bytes: Uint8Array, method: number): Piece {
  const output = new PendingRecord();
  const stream = new (method === DEFLATE ? Inflate : Decompress)((data: Uint8Array) => output.add(data));
  try {
    for (let at = 0; at < bytes.length && output.length <= MOST_RECORD_BYTES; at += SLICE_BYTES) {
      stream.push(bytes.subarray(at, at + SLICE_BYTES), at + SLICE_BYTES >= bytes.length);
    }
  } catch {
    return { line, cause: DAMAGED };
  }
  return output.take(line);
}
