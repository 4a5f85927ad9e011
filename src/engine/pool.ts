import {
  type JobArguments,
  type JobName,
  type JobOptions,
  type JobResult,
  type JobValue,
  type SpawnWorker,
  Supervisor,
} from "./supervisor";

export interface PoolOptions extends JobOptions {
  /** Drops the job if it is still queued, but lets a started one finish: cheaper than a new worker for each key. */
  readonly stale?: AbortSignal;
}

/** Runs jobs in order of arrival on up to `size` workers, which start when first needed. */
export class Pool {
  private readonly all: readonly Supervisor[];
  private readonly idle: Supervisor[];
  private readonly waiting: ((supervisor: Supervisor) => void)[] = [];
  private closed = false;

  constructor(
    spawn: SpawnWorker,
    readonly size: number,
  ) {
    this.all = Array.from({ length: size }, () => new Supervisor(spawn));
    this.idle = [...this.all];
  }

  /** Starts one worker ahead of the first job. */
  warm(): void {
    this.idle.at(-1)?.start();
  }

  /** Never rejects: a timeout, a cancellation and a crash are all results. */
  async run<Name extends JobName>(
    name: Name,
    parameters: JobArguments<Name>,
    options: PoolOptions,
  ): Promise<JobResult<JobValue<Name>>> {
    const supervisor = this.idle.pop() ?? (await this.nextFree(options.signal));
    if (supervisor === undefined) return { kind: "cancelled" };
    try {
      if (this.closed || options.stale?.aborted) return { kind: "cancelled" };
      return await supervisor.run(name, parameters, options);
    } finally {
      const next = this.waiting.shift();
      if (next === undefined) this.idle.push(supervisor);
      else next(supervisor);
    }
  }

  /** Cancels every job and ends the workers, so that a Node process can exit. */
  close(): void {
    this.closed = true;
    for (const supervisor of this.all) supervisor.stop();
  }

  private nextFree(signal: AbortSignal | undefined): Promise<Supervisor | undefined> {
    return new Promise((resolve) => {
      const leave = (): void => {
        this.waiting.splice(this.waiting.indexOf(take), 1);
        resolve(undefined);
      };
      const take = (supervisor: Supervisor): void => {
        signal?.removeEventListener("abort", leave);
        resolve(supervisor);
      };
      this.waiting.push(take);
      signal?.addEventListener("abort", leave);
    });
  }
}
