import { Gunzip } from "fflate";
import { Checksum } from "./checksum";
import { concatenate, FileRefusal } from "./piece";

/** Compressed bytes unpacked at a time. Deflate expands a thousandfold at most. */
const SLICE_BYTES = 2 ** 15;

/** A gzip member ends in its checksum and length. That end is known only after the next header, which may be long. */
const [GZIP_TRAILER_BYTES, GZIP_LOOK_BACK] = [8, 2 ** 17];

export async function* gunzip(source: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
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
    isIntact &&= trailer >= 0 && checksum.end() === new DataView(recent.buffer).getUint32(trailer, true);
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
    for (let at = 0; at < bytes.length; at += SLICE_BYTES) yield* push(bytes.subarray(at, at + SLICE_BYTES), false);
  }
  yield* push(new Uint8Array(0), true);
  endMember(length);
  if (!isIntact) {
    throw new FileRefusal("The gzip data fails its checksum, so what was read from it may not be what was logged.");
  }
}
