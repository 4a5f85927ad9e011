import { type BlockColumn, type ChunkState, FIRST_CHARACTER } from "./summary-blocks";

export type Codes = Uint8Array | Uint16Array | Uint32Array;

/** The narrowest array that tells so many values apart. */
export function codesFor(values: number): Uint8ArrayConstructor | Uint16ArrayConstructor | Uint32ArrayConstructor {
  return values > 2 ** 16 ? Uint32Array : values > 2 ** 8 ? Uint16Array : Uint8Array;
}

/** Episode i has `values[codes[i]]`. Two codes may stand for one value. */
export class StoredColumn {
  codes: Codes = new Uint8Array(0);
  values: unknown[] = [undefined];
  /** For each code of the blocks' present dictionary, the code here. */
  places = [0];

  /** Makes room for so many episodes, and for a code for every value. */
  fit(length: number): this {
    const Narrowest = codesFor(this.values.length);
    if (length <= this.codes.length && this.codes instanceof Narrowest) return this;
    const old = this.codes;
    this.codes = new Narrowest(length > old.length ? Math.ceil(1.25 * length) : old.length);
    this.codes.set(old);
    return this;
  }

  take({ start, count }: ChunkState, { isFresh, added = [], codes: given }: BlockColumn): void {
    const first = this.values.length;
    if (isFresh) this.places = [0];
    for (const value of added) this.places.push(this.values.push(value) - 1);
    const { codes, places } = this.fit(start + count);
    if (typeof given === "number") codes.fill(places[given], start, start + count);
    else if (given === undefined) for (let i = 0; i < count; i++) codes[start + i] = first + i;
    else if (typeof given !== "string") for (let i = 0; i < count; i++) codes[start + i] = places[given[i]];
    else for (let i = 0; i < count; i++) codes[start + i] = places[given.charCodeAt(i) - FIRST_CHARACTER];
  }

  set(position: number, value: unknown): boolean {
    if (JSON.stringify(this.values[this.codes[position]]) === JSON.stringify(value)) return false;
    const code = this.values.push(value) - 1;
    this.fit(position + 1).codes[position] = code;
    return true;
  }
}
