import { strFromU8, strToU8 } from "fflate";

const PAGE = 2 ** 12;

/**
 * A list that only grows, of values that JSON can hold. A page that comes as JSON is parsed when it is first read: of a
 * million ids, a reader sees a few dozen.
 */
export class PagedList {
  constructor(
    private readonly pages: (unknown[] | Uint8Array)[] = [],
    public length = 0,
  ) {}

  at(index: number): unknown {
    return this.page(Math.floor(index / PAGE))[index % PAGE];
  }

  /** Returns the value's index. */
  add(value: unknown): number {
    if (this.length % PAGE === 0) this.pages.push([]);
    this.page(this.pages.length - 1).push(value);
    return this.length++;
  }

  all(): unknown[] {
    return this.pages.flatMap((_, n) => this.page(n));
  }

  indicesWhere(test: (value: unknown) => boolean): number[] {
    const found: number[] = [];
    for (let n = 0; n < this.pages.length; n++) {
      const page = this.page(n);
      for (let i = 0; i < page.length; i++) if (test(page[i])) found.push(n * PAGE + i);
    }
    return found;
  }

  indicesOf(value: unknown): number[] {
    const found: number[] = [];
    for (let n = 0; n < this.pages.length; n++)
      for (let i = this.page(n).indexOf(value); i >= 0; i = this.page(n).indexOf(value, i + 1))
        found.push(n * PAGE + i);
    return found;
  }

  /** What the constructor takes. */
  jsonPages(): Uint8Array[] {
    return this.pages.map((page) => (Array.isArray(page) ? strToU8(JSON.stringify(page)) : page));
  }

  private page(n: number): unknown[] {
    const page = this.pages[n];
    if (Array.isArray(page)) return page;
    const parsed = JSON.parse(strFromU8(page)) as unknown[];
    this.pages[n] = parsed;
    return parsed;
  }
}
