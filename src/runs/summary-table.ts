import type { Scalar } from "../logs/metadata";
import { pack, unpack } from "./packed-table";
import type { Anchor, StoredNote } from "./store/notes";
import { StoredColumn } from "./stored-column";
import type { EpisodeSummary } from "./summary";
import { type Block, type ChunkState, FIELD, isFact } from "./summary-blocks";

/** The type checker sees to it that none is left out. */
const NAMES = Object.keys({
  ...{ id: 0, digest: 0, depth: 0, task: 0, key: 0, targetSource: 0, answerPlace: 0, targetFields: 0, player: 0 },
  ...{ outcome: 0, kind: 0, failedCheck: 0, residualTerms: 0, stop: 0, firstTry: 0, flags: 0, firstFlagged: 0 },
  ...{ squares: 0, degree: 0, variables: 0, oneFactorization: 0, trainingStep: 0 },
  ...{ reward: 0, paperReward: 0, trajectoryReward: 0, paperTrajectoryReward: 0 },
  ...{ turns: 0, calls: 0, invalidCalls: 0, executionErrors: 0, repeatedCalls: 0, wrongObservations: 0, tools: 0 },
  ...{ inputTokens: 0, outputTokens: 0, seconds: 0, cost: 0, note: 0, tags: 0 },
} satisfies Record<Exclude<keyof EpisodeSummary, "fields">, 0>);

interface Columns {
  /** In the order of NAMES. */
  readonly named: readonly StoredColumn[];
  readonly fields: Map<string, StoredColumn>;
}

/** A summary that reads its fields from the columns. It can't be spread or cloned. */
class Row {
  constructor(
    readonly columns: Columns,
    readonly position: number,
  ) {}

  get fields(): Record<string, Scalar> {
    const all = [...this.columns.fields].map(([path, column]) => [path, column.valueAt(this.position)]);
    return Object.fromEntries(all.filter(([, value]) => value !== undefined));
  }
}

for (const [n, name] of NAMES.entries()) {
  Object.defineProperty(Row.prototype, name, {
    get(this: Row): unknown {
      return this.columns.named[n].valueAt(this.position);
    },
  });
}

const tables = new WeakMap<readonly EpisodeSummary[], SummaryTable>();

/** The table that these summaries are all the rows of, if any. */
export function tableOf(summaries: readonly EpisodeSummary[]): SummaryTable | undefined {
  return tables.get(summaries);
}

/** A run's summaries by column: a million as objects would take a gigabyte. */
export class SummaryTable {
  /** Of the last block. */
  revision = 0;
  private readonly columns: Columns = { named: NAMES.map(() => new StoredColumn()), fields: new Map() };
  private readonly named = new Map(NAMES.map((name, n) => [name, this.columns.named[n]]));
  private readonly states = new Map<number, ChunkState>();
  /** The rows that were read of late. One is made anew when its content changes, which tells a screen to draw it again. */
  private readonly rows = new Map<number, EpisodeSummary>();
  private latest: { readonly summaries: readonly EpisodeSummary[]; readonly chunks: readonly ChunkState[] } | undefined;
  private length = 0;

  /** From what `packed` gave. */
  constructor(packed?: Uint8Array) {
    if (packed === undefined) return;
    const { revision, states, columns } = unpack(packed);
    for (const [name, column] of columns) Object.assign(this.columnNamed(name), column);
    for (const state of states) this.place(state);
    this.revision = revision;
  }

  packed(): Uint8Array {
    const fields = [...this.columns.fields].map(([path, column]) => [FIELD + path, column] as const);
    const columns = [...this.named, ...fields];
    return pack({ revision: this.revision, states: [...this.states.values()], columns }, this.length);
  }

  take({ state, columns, keepsFacts }: Block): void {
    const { start, count } = state;
    if (this.states.has(start)) {
      for (const [name, { codes }] of this.named)
        if (!(name in columns || (keepsFacts && isFact(name)))) codes.fill(0, start, start + count);
      if (!keepsFacts) for (const { codes } of this.columns.fields.values()) codes.fill(0, start, start + count);
    }
    for (const name in columns) this.columnNamed(name).take(state, columns[name]);
    this.place(state);
    this.revision = state.revision;
  }

  private place(state: ChunkState): void {
    this.states.set(state.start, state);
    this.forget(state.start, state.count);
    this.length = Math.max(this.length, state.start + state.count);
  }

  private forget(start: number, count: number): void {
    if (this.rows.size > 0) for (let i = start; i < start + count; i++) this.rows.delete(i);
    this.latest = undefined;
  }

  private rowAt(position: number): EpisodeSummary {
    if (this.rows.size > MOST_ROWS_KEPT) this.rows.clear();
    const row = this.rows.get(position) ?? (new Row(this.columns, position) as unknown as EpisodeSummary);
    this.rows.set(position, row);
    return row;
  }

  /** Lays notes over the summaries, and returns them by position. One whose episode is gone is left out. */
  annotate(notes: readonly StoredNote[]): Map<number, StoredNote> {
    const wanted = new Set(notes.flatMap(({ digest }) => digest ?? []));
    const found = this.positionsOf(wanted);
    const placed = new Map<number, StoredNote>();
    for (const each of notes) {
      const position = each.digest === undefined ? each.position : found.get(each.digest)?.[each.twinsBefore ?? 0];
      if (position === undefined || position >= this.length) continue;
      placed.set(position, each);
      const changes = (["note", "tags"] as const).filter((name) => this.columnNamed(name).set(position, each[name]));
      if (changes.length > 0) this.forget(position, 1);
    }
    return placed;
  }

  anchorAt(position: number): Anchor {
    const { digest } = this.rowAt(position);
    return { position, digest, twinsBefore: digest && this.column("digest").positionsOf(digest).indexOf(position) };
  }

  private positionsOf(digests: ReadonlySet<number>): Map<number, number[]> {
    const found = new Map([...digests].map((digest): [number, number[]] => [digest, []]));
    if (digests.size === 0) return found;
    const column = this.column("digest");
    // Most digests are told from the wanted ones by their last bits, which is far cheaper than a look-up.
    const mayBeWanted = new Uint8Array(2 ** 16);
    for (const digest of digests) mayBeWanted[digest & 0xffff] = 1;
    const isWanted = (digest: unknown): boolean => mayBeWanted[(digest as number) & 0xffff] === 1;
    for (const i of column.positionsWhere(isWanted, this.length)) found.get(column.valueAt(i) as number)?.push(i);
    return found;
  }

  /** The arrays stay the same for as long as their content does. A row is made only when it is read. */
  snapshot(): NonNullable<SummaryTable["latest"]> {
    if (this.latest !== undefined) return this.latest;
    const { length } = this;
    const isRow = (key: string | symbol): boolean =>
      typeof key === "string" && /^\d+$/.test(key) && Number(key) < length;
    const summaries = new Proxy<EpisodeSummary[]>([], {
      get: (array, key) => (key === "length" ? length : isRow(key) ? this.rowAt(Number(key)) : Reflect.get(array, key)),
      has: (array, key) => isRow(key) || key in array,
    });
    tables.set(summaries, this);
    this.latest = { summaries, chunks: [...this.states.values()].sort((a, b) => a.start - b.start) };
    return this.latest;
  }

  column(name: string): StoredColumn {
    return (this.find(name) ?? new StoredColumn()).fit(this.length);
  }

  fieldPaths(): string[] {
    return [...this.columns.fields.keys()];
  }

  private find(name: string): StoredColumn | undefined {
    return this.named.get(name) ?? this.columns.fields.get(name.slice(FIELD.length));
  }

  /** Each field costs a byte or more for every episode of the run, so those past the limit are not kept. */
  private columnNamed(name: string): StoredColumn {
    const found = this.find(name);
    if (found !== undefined) return found;
    const column = new StoredColumn();
    if (name.startsWith(FIELD) && this.columns.fields.size < MOST_FIELDS)
      this.columns.fields.set(name.slice(FIELD.length), column);
    return column;
  }
}

const [MOST_FIELDS, MOST_ROWS_KEPT] = [500, 1000];
