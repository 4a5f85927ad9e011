import { strFromU8 } from "fflate";
import { readLiteralAt } from "../../chat/literal";
import { isConversationItem } from "../columns";
import { SUPPORTED_FORMATS } from "../receipt";
import { archivePieces, inspectTaskIn } from "./archive";
import { CsvFramer, csvHeaderIn } from "./csv";
import { DocumentFramer } from "./document";
import { gunzip } from "./gzip";
import { ChatmlFramer, LineFramer } from "./lines";
import { parquetPieces } from "./parquet";
import { concatenate, FileRefusal, type Framer, type Piece } from "./piece";
import { decoded, NOT_UTF8, utf16AsUtf8, utf16Label } from "./text";

/** Enough of a file's start to tell how it is laid out. */
const HEAD_BYTES = 2 ** 16;

/** An archive and a Parquet file have their directory at the end, so they are held in memory, still compressed. */
const MOST_HELD_BYTES = 2 ** 30;

const NOT_TEXT: readonly (readonly [RegExp, string])[] = [
  [/^(?:[^\0]\0){2}|^(?:\0[^\0]){2}/, "This file looks like UTF-16 with no byte-order mark. Save it as UTF-8."],
  [/^[^{[<].*\0/s, `This is not a text file. ${SUPPORTED_FORMATS}`],
];

/** The records of a file, for a reader that decodes them itself. One that is no valid text comes as its cause. */
export async function* piecesOf(source: AsyncIterable<Uint8Array>): AsyncGenerator<Piece[]> {
  for await (const pieces of rawPiecesOf(source)) {
    yield pieces.map((piece) =>
      "bytes" in piece && decoded(piece.bytes) === undefined ? { line: piece.line, cause: NOT_UTF8 } : piece,
    );
  }
}

/**
 * The records of a file, whatever its compression and layout. Throws a FileRefusal where it can read no further.
 * `size` is 0 when unknown.
 */
export async function* rawPiecesOf(
  source: AsyncIterable<Uint8Array>,
  size = 0,
  isUnpacked = false,
): AsyncGenerator<Piece[]> {
  const { head, stream } = await peek(source);
  const [magic, label] = [strFromU8(head.subarray(0, 512), true), utf16Label(head)];
  if (magic.startsWith("\x1f\x8b") && !isUnpacked) return yield* rawPiecesOf(gunzip(stream), 0, true);
  if (magic.startsWith("PK\x03\x04")) return yield* archivePieces(await whole(stream, size));
  if (magic.startsWith("PAR1")) return yield* parquetPieces(await whole(stream, size));
  if (label !== undefined) return yield* rawPiecesOf(utf16AsUtf8(stream, label), 0, true);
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

async function whole(source: AsyncIterable<Uint8Array>, size: number): Promise<Uint8Array> {
  const parts: Uint8Array[] = [];
  let length = 0;
  for await (const bytes of source) {
    length += bytes.length;
    if (Math.max(size, length) > MOST_HELD_BYTES) throw new FileRefusal("This file is past the limit of 1 GB.");
    parts.push(bytes);
  }
  return concatenate(parts);
}

function framerFor(text: string): Framer {
  const header = csvHeaderIn(text);
  if (header !== undefined) return new CsvFramer(header);
  // Whatever lies above the first value, such as a comment or a code fence, is skipped with its line.
  const start = text.search(/^[ \t]*["'[{]/m);
  if ((start < 0 ? text : text.slice(0, start)).includes("<|im_start|>")) return new ChatmlFramer();
  const head = text.slice(Math.max(0, start)).trimStart();
  if (/^\{\s*"version":\s*\d+,\s*"status":\s*"\w+",\s*"eval":/.test(head))
    return new DocumentFramer("samples", inspectTaskIn(head));
  if (head.startsWith("[")) {
    const first = readLiteralAt(head, 1);
    const holdsMessages = first.ok && isConversationItem(first.value);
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
