import { strFromU8, strToU8 } from "fflate";
import { PagedList } from "./paged-list";
import { codesFor, StoredColumn } from "./stored-column";
import type { ChunkState } from "./summary-blocks";

/** All that the blocks up to a revision have said. Opening it takes no pass over the episodes, as replaying those does. */
export interface TableContents {
  readonly revision: number;
  readonly states: readonly ChunkState[];
  readonly columns: readonly (readonly [name: string, column: StoredColumn])[];
}

interface Directory {
  readonly states: readonly ChunkState[];
  readonly columns: readonly { name: string; places: number[]; values: number; pages: number }[];
}

const padded = (length: number): number => 4 * Math.ceil(length / 4);

/**
 * In 32-bit numbers: the revision, the count of parts, and the length of each. Then the parts, each at a multiple of
 * four: the JSON of the Directory, and for each column its codes and its pages of values.
 */
export function pack({ revision, states, columns }: TableContents, episodes: number): Uint8Array {
  const pages = columns.map(([, { values }]) => values.jsonPages());
  const directory: Directory = {
    states,
    columns: columns.map(([name, { places, values }], n) => ({
      name,
      places,
      values: values.length,
      pages: pages[n].length,
    })),
  };
  const parts = [
    strToU8(JSON.stringify(directory)),
    ...columns.flatMap(([, column], n) => {
      const { buffer, byteOffset, byteLength } = column.codes.subarray(0, episodes);
      return [new Uint8Array(buffer, byteOffset, byteLength), ...pages[n]];
    }),
  ];
  const head = Uint32Array.from([revision, parts.length, ...parts.map(({ length }) => length)]);
  const bytes = new Uint8Array(parts.reduce((total, { length }) => total + padded(length), head.byteLength));
  let filled = 0;
  for (const part of [new Uint8Array(head.buffer), ...parts]) {
    bytes.set(part, filled);
    filled += padded(part.length);
  }
  return bytes;
}

/** The columns are views of the bytes, which must start at a multiple of four in their buffer. */
export function unpack(bytes: Uint8Array): TableContents {
  const buffer = bytes.buffer as ArrayBuffer;
  const [revision, count] = new Uint32Array(buffer, bytes.byteOffset, 2);
  let start = bytes.byteOffset + 8 + 4 * count;
  const [first, ...parts] = Array.from(new Uint32Array(buffer, bytes.byteOffset + 8, count), (length) => {
    start += padded(length);
    return new Uint8Array(buffer, start - padded(length), length);
  });
  const directory = JSON.parse(strFromU8(first)) as Directory;
  const columns = directory.columns.map(({ name, places, values, pages }) => {
    const [[{ byteOffset, length }, ...own], Codes] = [parts.splice(0, 1 + pages), codesFor(values + 1)];
    const codes = new Codes(buffer, byteOffset, length / Codes.BYTES_PER_ELEMENT);
    return [name, new StoredColumn(codes, new PagedList(own, values), places)] as const;
  });
  return { revision, states: directory.states, columns };
}
