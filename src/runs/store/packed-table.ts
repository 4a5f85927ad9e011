import { strFromU8, strToU8 } from "fflate";
import { codesFor, type StoredColumn } from "../stored-column";
import type { ChunkState } from "../summary-blocks";

/** All that the blocks up to a revision have said. It opens several times as fast as they are replayed. */
export interface TableContents {
  readonly revision: number;
  readonly states: readonly ChunkState[];
  readonly columns: readonly (Pick<StoredColumn, "codes" | "values" | "places"> & { readonly name: string })[];
}

/**
 * Two 32-bit numbers, the revision and the count of parts; the length of each part; and the parts. The first is the JSON
 * of the states. Each column then has two: the JSON of its name, places and values, and its codes.
 */
export function pack({ revision, states, columns }: TableContents): Uint8Array {
  const json = (value: unknown): Uint8Array => strToU8(JSON.stringify(value));
  const parts = [
    json(states),
    ...columns.flatMap(({ name, places, values, codes }) => [
      json([name, places, values]),
      new Uint8Array(codes.buffer, codes.byteOffset, codes.byteLength),
    ]),
  ];
  const head = Uint32Array.of(revision, parts.length, ...parts.map(({ length }) => length));
  const bytes = new Uint8Array(parts.reduce((total, { length }) => total + length, head.byteLength));
  let filled = 0;
  for (const part of [new Uint8Array(head.buffer), ...parts]) {
    bytes.set(part, filled);
    filled += part.length;
  }
  return bytes;
}

/** Requires bytes at a multiple of four in their buffer. */
export function unpack(bytes: Uint8Array): TableContents {
  const [revision, count] = new Uint32Array(bytes.buffer, bytes.byteOffset, 2);
  let end = 8 + 4 * count;
  const [first, ...parts] = Array.from(new Uint32Array(bytes.buffer, bytes.byteOffset + 8, count), (length) => {
    end += length;
    return bytes.subarray(end - length, end);
  });
  const columns = Array.from({ length: parts.length / 2 }, (_, n) => {
    const [name, places, values] = JSON.parse(strFromU8(parts[2 * n])) as [string, number[], unknown[]];
    values[0] = undefined;
    return { name, places, values, codes: new (codesFor(values.length))(new Uint8Array(parts[2 * n + 1]).buffer) };
  });
  return { revision, states: JSON.parse(strFromU8(first)) as ChunkState[], columns };
}
