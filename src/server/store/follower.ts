import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { stat } from "node:fs/promises";
import { join, sep } from "node:path";
import { setTimeout as wait } from "node:timers/promises";
import { type ImportBatch, importLogs } from "../../engine/import-logs";
import type { Pool } from "../../engine/pool";
import { runNameOf } from "../../logs/file-names";
import { emptyReceipt, type Receipt } from "../../logs/receipt";
import type { RunHeader } from "../../logs/run-file";
import { createUnder, markOf } from "../../runs/store/ids";
import { type Examined, type StoredRun, sourceOf } from "../../runs/store/run-store";
import { ClaimedError } from "./claim";
import type { DiskStore, RunRecord } from "./disk-store";
import { DISK_FULL, exclusively, isFull, unlessMissing } from "./files";
import { type FoundFile, halfWritten, isUnchanged, type Sighting, type Survey, survey } from "./log-survey";

/** A file or folder named on the command line. */
export interface NamedLog {
  readonly name: string;
  readonly path: string;
  files(): Promise<readonly FoundFile[]>;
}

export interface NamedStatus {
  readonly name: string;
  readonly run?: string;
  /** Changes once the run has taken in a change of the log. */
  readonly held?: string;
  /** Why there is no run, or why it lags behind its log. */
  readonly trouble?: string;
  readonly receipt?: Receipt;
}

/** Watching is by polling: on a cluster's shared disk, no event comes for what another machine writes. */
const POLL_MS = 300;
const RETRY_MS = 3000;

const GONE = "It is no longer there. What was read of it is kept.";
const HALF_WRITTEN = "Its last line is half written, and is waited for.";

/** Keeps one run in step with a log, which it only ever reads. */
export class Follower {
  status: NamedStatus;
  /** The files as they were when they gave no episode. */
  private barren: string | undefined;

  constructor(
    private readonly log: NamedLog,
    private readonly store: DiskStore,
    private readonly pool: Pool,
  ) {
    this.status = { name: log.name };
  }

  /** Ends when the user deletes the run. */
  async follow(): Promise<void> {
    for (;;) {
      const start = performance.now();
      const rest = await this.catchUp().then(
        // A log that has to be read whole at each change gets half of the time at most.
        () => Math.max(POLL_MS, this.hasReread ? performance.now() - start : 0),
        (error: NodeJS.ErrnoException) => {
          if (error instanceof ClaimedError) return POLL_MS;
          // A file is often deleted just before another takes its name.
          const isGone = error.code === "ENOENT" && error.path === this.log.path;
          this.status = { ...this.status, trouble: isGone ? GONE : isFull(error) ? DISK_FULL : error.message };
          return isGone ? POLL_MS : RETRY_MS;
        },
      );
      await wait(rest, undefined, { ref: false });
      const { run } = this.status;
      if (run !== undefined && (await this.store.find(run).catch(() => null)) === undefined) break;
    }
    this.status = { name: this.log.name, trouble: "Its run was deleted." };
  }

  private hasReread = false;

  async catchUp(): Promise<void> {
    this.hasReread = false;
    const [record, sightings] = await Promise.all([this.record(), this.sightings()]);
    if (record === undefined && this.barren === sourceOf(sightings)) return;
    if (!isCurrent(record, sightings)) {
      const lock = join(
        this.store.root,
        "locks",
        `+${createHash("sha256").update(this.log.path).digest("hex").slice(0, 16)}`,
      );
      // Another server that follows the same log does the work for both.
      await exclusively(lock, () => this.read(sightings), 1);
    }
    if (this.status.run !== undefined) {
      const { run } = (isCurrent(record, sightings) ? record : await this.record()) ?? {};
      this.status = { name: this.log.name, run: this.status.run, held: `${run?.layout} ${run?.episodes}` };
    }
  }

  private async record(): Promise<RunRecord | undefined> {
    const { run } = this.status;
    const record =
      run === undefined
        ? (await this.store.records()).find(({ following }) => following?.path === this.log.path)
        : await this.store.find(run);
    if (record !== undefined) this.status = { ...this.status, run: record.run.id };
    return record;
  }

  private async sightings(): Promise<Sighting[]> {
    const files = (await this.log.files()).filter(({ path }) => !path.startsWith(this.store.root + sep));
    const sighted = files.map(async (file) => {
      const found = file.passedOver ? { size: 0, mtimeMs: 0 } : await stat(file.path).catch(unlessMissing);
      return found ? [{ ...file, size: found.size, modified: Math.floor(found.mtimeMs) }] : [];
    });
    return (await Promise.all(sighted)).flat();
  }

  private async read(sightings: readonly Sighting[]): Promise<void> {
    const record = await this.record();
    if (isCurrent(record, sightings)) return;
    if (record === undefined) {
      if (await this.append(sightings, (await survey(sightings, [])) as Survey)) return;
    } else if (record.following?.episodes === record.run.episodes && !record.following.isProvisional) {
      const more = await survey(sightings, record.following.files);
      if (more !== undefined && (await this.append(sightings, more, record.run))) return;
    }
    const { run } = (await this.record()) as RunRecord;
    const all = (await survey(sightings, [])) as Survey;
    let last: ImportBatch | undefined;
    let header: RunHeader | undefined;
    const batches = this.batches(all, run);
    async function* chunks(): AsyncGenerator<Examined> {
      for await (last of batches) {
        header ??= last.header;
        if (last.lines.length > 0) yield chunkOf(last, run);
      }
    }
    // Should this die, the count no longer matches, and the next reading starts over too.
    await this.store.update(run.id, {}, { path: this.log.path, episodes: -1, files: [] });
    await this.store.rewrite(run.id, chunks());
    // Another player's log may have taken the file's place. A name that the user gave stays.
    const now = (await this.record())?.run ?? run;
    await this.store.update(run.id, {
      header,
      ...(now.name === this.nameFor(now.header) && { name: this.nameFor(header) }),
    });
    await this.finish(run.id, sightings, all, last);
    this.hasReread = true;
  }

  private nameFor(header: RunHeader | undefined): string {
    return header?.name || runNameOf(this.log.name);
  }

  private batches({ logs }: Survey, run?: StoredRun, earlier?: Receipt): AsyncGenerator<ImportBatch> {
    const { targetField, answerPlace } = run ?? {};
    return importLogs(logs, { pool: this.pool, depth: "grade", targetField, answerPlace, earlier });
  }

  /** Adds to the run, or starts it. False if the log has to be read whole instead. */
  private async append(sightings: readonly Sighting[], more: Survey, run?: StoredRun): Promise<boolean> {
    const earlier = run?.receipt
      ?.filter(({ loaded, skipped, remark }) => remark !== HALF_WRITTEN || loaded + skipped > 0)
      .map((file) => (file.remark === HALF_WRITTEN ? { ...file, remark: undefined } : file));
    const before = new Map(earlier?.map((file) => [file.file, file]));
    const changesPast = ({ file, opensReasoning }: Receipt[number]): boolean =>
      before.has(file) && opensReasoning !== before.get(file)?.opensReasoning;
    const wasLeftOut = (file?: Receipt[number]): boolean => (file?.refusal ?? file?.remark) !== undefined;
    if (more.logs.some(({ name }) => wasLeftOut(before.get(name)))) return false;

    let [id, last]: [string?, ImportBatch?] = [run?.id];
    // The next chunk is graded while this one is stored.
    let storing: Promise<unknown> = Promise.resolve();
    try {
      for await (last of this.batches(more, run, earlier)) {
        await storing;
        if (run !== undefined && (last.isProvisional || last.receipt.some(changesPast))) return false;
        if (last.lines.length === 0) continue;
        if (id === undefined) id = await this.start(sightings, last);
        else storing = this.store.append(id, chunkOf(last, run));
        if (id === undefined) return false;
        storing.catch(() => undefined);
      }
    } finally {
      await storing;
    }
    if (id !== undefined) await this.finish(id, sightings, more, last);
    else {
      this.barren = sourceOf(sightings);
      this.status = {
        name: this.log.name,
        trouble: "It holds no episode yet. The first will appear here.",
        receipt: last?.receipt,
      };
    }
    return true;
  }

  /** Undefined if a stored run is of this very log, which was imported or has moved. That run is taken over. */
  private async start(sightings: readonly Sighting[], first: ImportBatch): Promise<string | undefined> {
    const { name, path } = this.log;
    const following = { path, episodes: -1, files: [] };
    const same = (await this.store.records()).find(
      ({ run, following: other }) =>
        run.mark === markOf(first.summaries[0]) &&
        run.source === sourceOf(sightings) &&
        (other === undefined || !existsSync(other.path)),
    );
    if (same !== undefined) {
      await this.store.update(same.run.id, {}, following);
      return undefined;
    }
    const run = {
      name: this.nameFor(first.header),
      origin: "import",
      state: "importing",
      header: first.header,
    } as const;
    const id = await createUnder(name, first.summaries[0], (free) =>
      this.store.create({ ...run, id: free }, chunkOf(first), following),
    );
    this.status = { name, run: id };
    return id;
  }

  private async finish(
    id: string,
    sightings: readonly Sighting[],
    { files }: Survey,
    last?: ImportBatch,
  ): Promise<void> {
    const receipts = new Map(last?.receipt.map((each) => [each.file, each]));
    for (const file of halfWritten(files))
      receipts.set(file, { ...(receipts.get(file) ?? emptyReceipt(file)), remark: HALF_WRITTEN });
    const episodes = (await this.store.find(id))?.run.episodes ?? 0;
    await this.store.update(
      id,
      { state: "whole", receipt: [...receipts.values()], source: sourceOf(sightings) },
      { path: this.log.path, episodes, files, isProvisional: last?.isProvisional },
    );
  }
}

function isCurrent(record: RunRecord | undefined, sightings: readonly Sighting[]): boolean {
  return (
    record?.following?.episodes === record?.run.episodes &&
    record?.following !== undefined &&
    isUnchanged(sightings, record.following)
  );
}

function chunkOf({ lines, summaries }: ImportBatch, run?: StoredRun): Examined {
  return { lines, summaries, depth: "grade", targetField: run?.targetField, answerPlace: run?.answerPlace };
}
