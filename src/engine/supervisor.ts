import { type Endpoint, proxy, wrap } from "comlink";
import type { Jobs } from "./jobs";

export type JobName = keyof Jobs;
export type JobArguments<Name extends JobName> = Parameters<Jobs[Name]>;
export type JobValue<Name extends JobName> = Awaited<ReturnType<Jobs[Name]>>;

export type JobFailure =
  | { readonly kind: "timeout"; readonly seconds: number }
  | { readonly kind: "cancelled" }
  /** The job threw, or its worker died, for example out of memory. */
  | { readonly kind: "crashed"; readonly message: string };

export type JobResult<T> = { readonly kind: "done"; readonly value: T } | JobFailure;

export interface JobOptions {
  /** The hard limit, counted from when a started worker takes the job. `Infinity` sets none. */
  readonly seconds: number;
  /** Ends the job, and its worker if it has started. */
  readonly signal?: AbortSignal;
}

/** What the browser and Node each supply. */
export interface WorkerHandle {
  readonly endpoint: Endpoint;
  terminate(): void;
}

export type SpawnWorker = (onDeath: (message: string) => void) => WorkerHandle;

export function describeFailure(failure: JobFailure): string {
  if (failure.kind === "timeout") return `Stopped at the time limit of ${failure.seconds} s.`;
  return failure.kind === "cancelled" ? "Cancelled." : `The computation failed: ${failure.message}`;
}

type RemoteJobs = Record<JobName, (...parameters: unknown[]) => Promise<unknown>>;

interface Started {
  readonly handle: WorkerHandle;
  readonly jobs: RemoteJobs;
  readonly ready: Promise<unknown>;
}

/**
 * One worker running one job at a time. BigInt arithmetic can't be interrupted, so a limit is enforced by terminating
 * the worker. A Comlink call stays pending after that, so the supervisor settles the job itself.
 */
export class Supervisor {
  private worker: Started | undefined;
  private abandon: ((failure: JobFailure) => void) | undefined;

  constructor(private readonly spawn: SpawnWorker) {}

  /** Starts the worker ahead of its first job. */
  start(): Started {
    if (this.worker !== undefined) return this.worker;
    const handle = this.spawn((message) => {
      if (this.worker?.handle === handle) this.stop({ kind: "crashed", message });
    });
    const jobs = wrap(handle.endpoint) as unknown as RemoteJobs;
    this.worker = { handle, jobs, ready: jobs.ping() };
    return this.worker;
  }

  /** Requires that the last job has settled. Arguments that are functions become callbacks, for progress. */
  run<Name extends JobName>(
    name: Name,
    parameters: JobArguments<Name>,
    { seconds, signal }: JobOptions,
  ): Promise<JobResult<JobValue<Name>>> {
    if (signal?.aborted) return Promise.resolve({ kind: "cancelled" });
    return new Promise((resolve) => {
      let timer: ReturnType<typeof setTimeout> | undefined;
      const cancel = (): void => this.stop({ kind: "cancelled" });
      const settle = (result: JobResult<JobValue<Name>>): void => {
        if (this.abandon !== settle) return;
        this.abandon = undefined;
        clearTimeout(timer);
        signal?.removeEventListener("abort", cancel);
        resolve(result);
      };
      this.abandon = settle;
      signal?.addEventListener("abort", cancel);

      const { jobs, ready } = this.start();
      const call = async (): Promise<void> => {
        await ready;
        if (this.abandon !== settle) return;
        if (Number.isFinite(seconds)) timer = setTimeout(() => this.stop({ kind: "timeout", seconds }), seconds * 1000);
        const sent = parameters.map((value: unknown) => (typeof value === "function" ? proxy(value) : value));
        settle({ kind: "done", value: (await jobs[name](...sent)) as JobValue<Name> });
      };
      call().catch((error: unknown) => {
        settle({ kind: "crashed", message: error instanceof Error ? error.message : String(error) });
      });
    });
  }

  /** Ends the worker and fails its job, if any. The next job gets a new worker. */
  stop(failure: JobFailure = { kind: "cancelled" }): void {
    const { worker } = this;
    this.worker = undefined;
    worker?.handle.terminate();
    this.abandon?.(failure);
  }
}
