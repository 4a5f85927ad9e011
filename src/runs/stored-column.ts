import { PagedList } from "./paged-list";
import { type BlockColumn, type ChunkState, FIRST_CHARACTER } from "./summary-blocks";

export type Codes = Uint8Array | Uint16Array | Uint32Array;

/** The narrowest array that tells so many values apart. */
export function codesFor(values: number): Uint8ArrayConstructor | Uint16ArrayConstructor | Uint32ArrayConstructor {
  return values > 2 ** 16 ? Uint32Array : values > 2 ** 8 ? Uint16Array : Uint8Array;
}

/** Episode i has the value of `codes[i]`: none for 0, else one of `values`, from 1. Two codes may stand for one value. */
export class StoredColumn {
  constructor(
    public codes: Codes = new Uint8Array(0),
    readonly values = new PagedList(),
    /** For each code of the blocks' present dictionary, the code here. */
    public places = [0],
  ) {}

  valueAt(position: number): unknown {
    const code = this.codes[position];
    return code ? this.values.at(code - 1) : undefined;
  }

  /** The positions, below `length`, whose value passes the test. */
  positionsWhere(test: (value: unknown) => boolean, length: number): number[] {
    const [indices, positions, { codes }] = [this.values.indicesWhere(test), [] as number[], this.fit(length)];
    if (indices.length === 0) return positions;
    const passes = new Uint8Array(this.values.length + 1);
    for (const index of indices) passes[index + 1] = 1;
    for (let i = 0; i < length; i++) if (passes[codes[i]]) positions.push(i);
    return positions;
  }

  /** For one value, the engine's own search is twenty times as fast. */
  positionsOf(value: unknown): number[] {
    const positions: number[] = [];
    for (const index of this.values.indicesOf(value))
      for (let i = this.codes.indexOf(index + 1); i >= 0; i = this.codes.indexOf(index + 1, i + 1)) positions.push(i);
    return positions.sort((a, b) => a - b);
  }

  /** Makes room for so many episodes, and for a code for every value. */
  fit(length: number): this {
    const Narrowest = codesFor(this.values.length + 1);
    if (length <= this.codes.length && this.codes instanceof Narrowest) return this;
    const old = this.codes;
    this.codes = new Narrowest(length > old.length ? Math.ceil(1.125 * length) : old.length);
    this.codes.set(old);
    return this;
  }

  take({ start, count }: ChunkState, { isFresh, added = [], codes: given }: BlockColumn): void {
    const first = this.values.length + 1;
    if (isFresh) this.places = [0];
    for (const value of added) this.places.push(this.values.add(value) + 1);
    const { codes, places } = this.fit(start + count);
    if (typeof given === "number") codes.fill(places[given], start, start + count);
    else if (given === undefined) for (let i = 0; i < count; i++) codes[start + i] = first + i;
    else if (typeof given !== "string") for (let i = 0; i < count; i++) codes[start + i] = places[given[i]];
    else for (let i = 0; i < count; i++) codes[start + i] = places[given.charCodeAt(i) - FIRST_CHARACTER];
  }

  set(position: number, value: unknown): boolean {
    if (JSON.stringify(this.valueAt(position)) === JSON.stringify(value)) return false;
    const code = this.values.add(value) + 1;
    this.fit(position + 1).codes[position] = code;
    return true;
  }
}
