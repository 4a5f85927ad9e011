import { Gunzip, strFromU8 } from "fflate";
import { isLiteralObject, readLiteralAt } from "../../chat/literal";
import { SUPPORTED_FORMATS } from "../receipt";
import { Checksum } from "./checksum";
import { DocumentFramer } from "./document";
import { ChatmlFramer, LineFramer } from "./lines";
import { concatenate, type Framer, type Piece } from "./piece";
import { memberPiece, zipMembers } from "./zip";

/** Ends a file early. What came before it stands. */
export class FileRefusal extends Error {}

/** Enough of a file's start to tell how it is laid out. */
const HEAD_BYTES = 2 ** 16;

/** An archive's directory is at its end, so the archive is held in memory, still compressed. */
const MOST_ARCHIVE_BYTES = 2 ** 30;

/** Compressed bytes unpacked at a time. Deflate expands a thousandfold at most. */
const GZIP_SIP_BYTES = 2 ** 15;

/** A gzip member ends in its checksum and length. That end is known only after the next header, which may be long. */
const [GZIP_TRAILER_BYTES, GZIP_LOOK_BACK] = [8, 2 ** 17];

const NOT_TEXT: readonly (readonly [RegExp, string])[] = [
  [/^(?:\xff\xfe|\xfe\xff|[[{]\0|\0[[{])/, "This file is in UTF-16. Save it as UTF-8."],
  [/^PAR1/, `This is a Parquet file. ${SUPPORTED_FORMATS}`],
  [/^[^{[<].*\0/s, `This is not a text file. ${SUPPORTED_FORMATS}`],
];

/**
 * The records of a file, whatever its compression and layout. Throws a FileRefusal where it can read no further.
 * `size` is 0 when unknown.
 */
export async function* piecesOf(
  source: AsyncIterable<Uint8Array>,
  size = 0,
  isUnpacked = false,
): AsyncGenerator<Piece[]> {
  const { head, stream } = await peek(source);
  const magic = strFromU8(head.subarray(0, 512), true);
  if (magic.startsWith("\x1f\x8b") && !isUnpacked) return yield* piecesOf(gunzip(stream), 0, true);
  if (magic.startsWith("PK\x03\x04")) return yield* archivePieces(stream, size);
  const refusal = NOT_TEXT.find(([pattern]) => pattern.test(magic));
  if (refusal !== undefined) throw new FileRefusal(refusal[1]);

  const framer = framerFor(strFromU8(head.subarray(0, HEAD_BYTES)));
  try {
    for await (const bytes of stream) yield framer.push(bytes);
  } catch (error) {
    yield framer.end();
    throw error;
  }
  yield framer.end();
}

function framerFor(text: string): Framer {
  // Whatever lies above the first value, such as a comment or a code fence, is skipped with its line.
  const start = text.search(/^[ \t]*["'[{]/m);
  if ((start < 0 ? text : text.slice(0, start)).includes("<|im_start|>")) return new ChatmlFramer();
  const head = text.slice(Math.max(0, start)).trimStart();
  if (/^\{\s*"version":\s*\d+,\s*"status":\s*"\w+",\s*"eval":/.test(head)) return new DocumentFramer("samples");
  if (head.startsWith("[")) {
    const first = readLiteralAt(head, 1);
    const holdsMessages = first.ok && isLiteralObject(first.value) && "role" in first.value;
    // A line of a console, such as "[INFO] started", opens no list.
    if (!holdsMessages && /^\[\s*[[{"'\]]/.test(head)) return new DocumentFramer("list");
  }
  // A value goes on past its first line when that line ends in an opening bracket or the next one is a part.
  const isSpread = /^.*[[{] *\r?\n|^.*[^}\]\s] *\r?\n(?:[ \t]+\S|["'])/.test(head);
  return isSpread ? new DocumentFramer("values") : new LineFramer();
}

/** A failure within the head is put off until the bytes before it have been read. */
async function peek(
  source: AsyncIterable<Uint8Array>,
): Promise<{ head: Uint8Array; stream: AsyncIterable<Uint8Array> }> {
  const iterator = source[Symbol.asyncIterator]();
  const parts: Uint8Array[] = [];
  let failure: unknown;
  try {
    for (let length = 0; length < HEAD_BYTES; ) {
      const { done, value } = await iterator.next();
      if (done) break;
      parts.push(value);
      length += value.length;
    }
  } catch (error) {
    failure = error;
  }
  const head = parts.length === 1 ? parts[0] : concatenate(parts);
  async function* stream(): AsyncGenerator<Uint8Array> {
    try {
      yield head;
      if (failure !== undefined) throw failure;
      yield* { [Symbol.asyncIterator]: () => iterator };
    } finally {
      await iterator.return?.();
    }
  }
  return { head, stream: stream() };
}

async function* gunzip(source: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  const output: Uint8Array[] = [];
  let checksum = new Checksum();
  let recent: Uint8Array = new Uint8Array(0);
  let [length, isIntact] = [0, true];
  const stream = new Gunzip((bytes) => {
    checksum.add(bytes);
    output.push(bytes);
  });
  const endMember = (end: number): void => {
    const trailer = recent.length - (length - end) - GZIP_TRAILER_BYTES;
    isIntact &&= trailer >= 0 && checksum.matches(new DataView(recent.buffer).getUint32(trailer, true));
    checksum = new Checksum();
  };
  stream.onmember = endMember;
  const push = (bytes: Uint8Array, isLast: boolean): Uint8Array[] => {
    recent = concatenate([recent.subarray(-GZIP_LOOK_BACK), bytes]);
    length += bytes.length;
    try {
      stream.push(bytes, isLast);
    } catch {
      throw new FileRefusal("The gzip data is cut short or damaged, so the rest of the file was not read.");
    }
    return output.splice(0);
  };
  for await (const bytes of source) {
    for (let at = 0; at < bytes.length; at += GZIP_SIP_BYTES)
      yield* push(bytes.subarray(at, at + GZIP_SIP_BYTES), false);
  }
  yield* push(new Uint8Array(0), true);
  endMember(length);
  if (!isIntact) {
    throw new FileRefusal("The gzip data fails its checksum, so what was read from it may not be what was logged.");
  }
}

/** The samples of an Inspect .eval. Its other members only repeat or summarise them. */
async function* archivePieces(source: AsyncIterable<Uint8Array>, size: number): AsyncGenerator<Piece[]> {
  const parts: Uint8Array[] = [];
  let length = 0;
  for await (const bytes of source) {
    length += bytes.length;
    if (Math.max(size, length) > MOST_ARCHIVE_BYTES) throw new FileRefusal("This archive is past the limit of 1 GB.");
    parts.push(bytes);
  }
  const members = zipMembers(concatenate(parts.splice(0)));
  if (members === undefined) throw new FileRefusal("This zip archive is cut short or damaged.");
  if (!members.some(({ name }) => /^(?:header\.json|_journal\/start\.json|samples\/)/.test(name))) {
    throw new FileRefusal(`This zip archive is no Inspect log. Unpack it and open the folder. ${SUPPORTED_FORMATS}`);
  }
  for (const [index, member] of members.entries()) {
    if (/^samples\/.*_epoch_\d+\.json$/s.test(member.name)) yield [memberPiece(member, index + 1)];
    else if (/^samples\/.*\/sample\.json$/s.test(member.name)) {
      yield [{ line: index + 1, cause: "This sample is stored in chunks, which Squarely does not read." }];
    }
  }
}
