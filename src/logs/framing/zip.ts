import { Inflate, strFromU8 } from "fflate";
import { Decompress } from "fzstd";
import { Checksum } from "./checksum";
import { MOST_RECORD_BYTES, PendingRecord, type Piece, TOO_LONG } from "./piece";

const [END_RECORD, END_LOCATOR_64, DIRECTORY_ENTRY] = [0x06054b50, 0x07064b50, 0x02014b50];
const [STORED, DEFLATE, ZSTANDARD] = [0, 8, 93];

/** A 32-bit size or offset with this value stands for one in the entry's Zip64 field. */
const IN_ZIP64 = 0xffffffff;

export interface Member {
  readonly name: string;
  readonly method: number;
  readonly crc: number;
  readonly size: number;
  /** Still compressed. */
  readonly bytes: Uint8Array;
}

/**
 * The members that the central directory lists; of two with one name, the last. Undefined when the directory is missing
 * or damaged. It is read here because fflate's reader refuses Zstandard members, which Inspect writes.
 */
export function zipMembers(archive: Uint8Array): Member[] | undefined {
  try {
    return readDirectory(archive);
  } catch (error) {
    // An offset pointed outside the archive.
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

function readDirectory(archive: Uint8Array): Member[] {
  const view = new DataView(archive.buffer, archive.byteOffset, archive.length);
  const u16 = (at: number): number => view.getUint16(at, true);
  const u32 = (at: number): number => view.getUint32(at, true);
  const u64 = (at: number): number => Number(view.getBigUint64(at, true));

  let end = archive.length - 22;
  while (u32(end) !== END_RECORD) end--;
  let entry = end >= 20 && u32(end - 20) === END_LOCATOR_64 ? u64(u64(end - 12) + 48) : u32(end + 16);

  const members = new Map<string, Member>();
  while (u32(entry) === DIRECTORY_ENTRY) {
    const extras = entry + 46 + u16(entry + 28);
    const extrasEnd = extras + u16(entry + 30);
    let wide = extras;
    while (wide < extrasEnd && u16(wide) !== 1) wide += 4 + u16(wide + 2);
    wide -= 4;
    const [size, packed, header] = [24, 20, 42].map((field) => {
      if (u32(entry + field) !== IN_ZIP64) return u32(entry + field);
      wide += 8;
      return u64(wide);
    });
    const start = header + 30 + u16(header + 26) + u16(header + 28);
    const name = strFromU8(archive.subarray(entry + 46, extras));
    const bytes = archive.subarray(start, start + packed);
    members.set(name, { name, method: u16(entry + 10), crc: u32(entry + 16), size, bytes });
    entry = extrasEnd + u16(entry + 32);
  }
  return [...members.values()];
}

export function memberPiece({ method, crc, size, bytes }: Member, line: number): Piece {
  if (Math.max(size, bytes.length) > MOST_RECORD_BYTES) return { line, cause: TOO_LONG };
  if ([STORED, DEFLATE, ZSTANDARD].includes(method)) return { line, bytes, member: { method, crc } };
  return { line, cause: `Compressed with zip method ${method}; deflate and Zstandard are supported.` };
}

/** A small input can unpack to gigabytes, whatever size it declares, so it is fed in sips. */
const SIP_BYTES = 4096;

const DAMAGED = "The archive member is damaged.";

export function unpack(piece: Piece): Piece {
  if ("cause" in piece || piece.member === undefined) return piece;
  const { line, bytes, member } = piece;
  const whole = member.method === STORED ? { line, bytes } : decompressed(line, bytes, member.method);
  if ("cause" in whole) return whole;
  const checksum = new Checksum();
  checksum.add(whole.bytes);
  return checksum.matches(member.crc) ? whole : { line, cause: DAMAGED };
}

function decompressed(line: number, bytes: Uint8Array, method: number): Piece {
  const output = new PendingRecord();
  const stream = new (method === DEFLATE ? Inflate : Decompress)((data: Uint8Array) => output.add(data));
  try {
    for (let at = 0; at < bytes.length && output.length <= MOST_RECORD_BYTES; at += SIP_BYTES) {
      stream.push(bytes.subarray(at, at + SIP_BYTES), at + SIP_BYTES >= bytes.length);
    }
  } catch {
    return { line, cause: DAMAGED };
  }
  return output.take(line);
}
