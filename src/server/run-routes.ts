import { Readable } from "node:stream";
import { Hono } from "hono";
import { z } from "zod";
import { OUTCOMES } from "../episode/outcome";
import { RUN_ID } from "../runs/store/ids";
import type { RunChanges } from "../runs/store/run-store";
import { DEPTHS, type EpisodeSummary } from "../runs/summary";
import { refusal } from "./refusal";
import type { DiskStore } from "./store/disk-store";
import { DISK_FULL, isFull } from "./store/files";
import type { Follower, NamedStatus } from "./store/follower";

/** What a server keeps on disk, and the logs that it was given. */
export interface ServedRuns {
  readonly store: DiskStore;
  readonly followers: readonly Follower[];
}

/** What the page asks for again and again. */
export interface StoreStatus {
  /** Where the runs are. Only the owner is told, and only the owner can write. */
  readonly folder?: string;
  readonly stamps: Readonly<Record<string, string>>;
  readonly named: readonly NamedStatus[];
}

const [id, text, whole] = [z.string().regex(RUN_ID), z.string(), z.int().nonnegative()];
const maybe = <T extends z.ZodType>(schema: T) => schema.nullish().transform((value) => value ?? undefined);

const picks = { targetField: text.optional(), answerPlace: text.optional() };
const changes = z
  .object({
    ...picks,
    name: text,
    state: z.enum(["importing", "partial", "whole"]),
    stoppedBy: text,
    receipt: z.custom<RunChanges["receipt"]>(Array.isArray),
    header: z.looseObject({ name: text }),
    source: text,
    aliases: z.array(text),
  })
  .partial();
const newRun = changes.extend({
  id,
  name: text,
  origin: z.enum(["import", "sample", "live"]),
  created: z.number().optional(),
});

const summary = z.custom<EpisodeSummary>((value) => OUTCOMES.some((outcome) => outcome === Object(value).outcome));
const lines = z.array(text.refine((line) => !line.includes("\n")));
const reexamined = z.object({
  ...picks,
  lines: lines.optional(),
  summaries: z.array(summary).min(1),
  depth: z.enum(DEPTHS),
});
const isEven = (chunk: z.infer<typeof reexamined>): boolean =>
  (chunk.lines ?? chunk.summaries).length === chunk.summaries.length;
const examined = reexamined.extend({ lines }).refine(isEven);

const place = z.object({ start: whole, revision: whole.optional(), layout: text.optional() });
const examining = z.object({ ...picks, depth: z.enum(DEPTHS), isRepick: z.boolean() });

const edit = z.object({
  anchor: z.object({ position: whole, digest: whole.optional(), twinsBefore: whole.optional() }),
  imported: z.object({ note: text, tags: z.array(text) }).partial(),
  note: text.optional(),
  tags: z.array(z.tuple([text, z.boolean()])).optional(),
});

type Call = (given: unknown, signal: AbortSignal) => Promise<unknown>;

function call<Given extends readonly unknown[]>(
  schema: z.ZodType<Given>,
  work: (given: Given, signal: AbortSignal) => Promise<unknown>,
): Call {
  return (given, signal) => work(schema.parse(given), signal);
}

/** A line for what is found in so long: a line for each chunk would cost more than the search. */
const FOUND_EVERY_MS = 100;

/** The status has been sent by the time that a search fails, so its last line says so. */
async function* foundLines(
  results: AsyncIterable<number[]>,
  told: (message: string) => string,
): AsyncGenerator<Buffer> {
  const line = (value: unknown): Buffer => Buffer.from(`${JSON.stringify(value)}\n`);
  let [held, sent]: [number[], number] = [[], performance.now()];
  try {
    for await (const found of results) {
      for (const position of found) held.push(position);
      if (performance.now() - sent < FOUND_EVERY_MS) continue;
      yield line(held);
      [held, sent] = [[], performance.now()];
    }
    yield line(held);
  } catch (error) {
    yield line({ error: told((error as Error).message) });
  }
}

/** Each method of the store is a POST of its arguments. A viewer may only read, and only the logs that were named. */
export function runRoutes({ store, followers }: ServedRuns, isOwner: boolean): Hono {
  const maySee = (run: unknown): boolean =>
    isOwner || followers.some(({ status }) => status.run !== undefined && status.run === run);
  // The system's messages hold paths.
  const told = (message: string): string => (isOwner ? message : "The server could not read it.");
  const reads = new Map<string, Call>(
    Object.entries({
      chunkAt: call(z.tuple([id, whole]), (given) => store.chunkAt(...given)),
      lineAt: call(z.tuple([id, whole]), (given) => store.lineAt(...given)),
      logAfter: call(z.tuple([id, whole, maybe(text)]), (given) => store.logAfter(...given)),
      tableBytes: call(z.tuple([id, maybe(text)]), (given) => store.tableBytes(...given)),
      notes: call(z.tuple([id]), (given) => store.notes(...given)),
      search: call(z.tuple([id, text.max(10_000)]), async (given) =>
        Readable.from(foundLines(store.search(...given), told)),
      ),
    }),
  );
  const writes = new Map<string, Call>(
    Object.entries({
      create: call(z.tuple([newRun, maybe(examined)]), (given) => store.create(...given)),
      update: call(z.tuple([id, changes]), (given) => store.update(...given)),
      delete: call(z.tuple([id]), (given) => store.delete(...given)),
      append: call(z.tuple([id, examined, maybe(z.object({ changes, at: whole }).partial())]), (given) =>
        store.append(...given),
      ),
      replace: call(z.tuple([id, place, reexamined.refine(isEven)]), (given) => store.replace(...given)),
      reexamine: call(z.tuple([id, place, examining]), (given, signal) => store.reexamine(...given, signal)),
      annotate: call(z.tuple([id, edit]), (given) => store.annotate(...given)),
    }),
  );

  return new Hono()
    .get("/", async (context) => context.json((await store.list()).filter((run) => maySee(run.id))))
    .get("/status", async (context) =>
      context.json({
        folder: isOwner ? store.root : undefined,
        stamps: Object.fromEntries(Object.entries(await store.stamps()).filter(([run]) => maySee(run))),
        named: followers.map(({ status }) => ({
          ...status,
          trouble: status.receipt ? status.trouble : status.trouble && told(status.trouble),
        })),
      } satisfies StoreStatus),
    )
    .post("/:method", async (context) => {
      const method = context.req.param("method");
      if (!isOwner && writes.has(method)) return refusal(403, "Viewers can't change the runs of this server.");
      const work = reads.get(method) ?? writes.get(method);
      if (work === undefined) return refusal(404, "The store has no such method.");
      if (!isOwner && !(Number(context.req.header("content-length")) <= MOST_VIEWER_BYTES))
        return refusal(413, "The request is too large.");
      const given: unknown = await context.req.json().catch(() => undefined);
      if (!maySee(Object(given)[0])) return refusal(404, "There is no such run.");
      const result = await work(given, context.req.raw.signal);
      return result instanceof Readable
        ? context.body(Readable.toWeb(result) as ReadableStream)
        : context.json(result ?? null);
    })
    .onError((error: NodeJS.ErrnoException) => {
      if (error instanceof z.ZodError) return refusal(400, "The store takes no such arguments.");
      return isFull(error) ? refusal(507, DISK_FULL) : refusal(500, told(error.message));
    });
}

const MOST_VIEWER_BYTES = 2 ** 16;
