import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import nodeEndpoint from "comlink/dist/esm/node-adapter.mjs";
import { Pool } from "./pool";

/** A job that outgrows this kills its worker and is reported as crashed, instead of taking the process down. */
const WORKER_HEAP_MB = 2048;

/** The build puts the worker's entry beside every other file of the command line. */
const BUILT_WORKER = new URL(/* @vite-ignore */ "./worker.js", import.meta.url);

export function nodePool(size = availableParallelism(), entry: URL = BUILT_WORKER): Pool {
  return new Pool((onDeath) => {
    const worker = new Worker(entry, { resourceLimits: { maxOldGenerationSizeMb: WORKER_HEAP_MB } });
    worker.on("error", (error: Error) => onDeath(error.message));
    worker.on("exit", () => onDeath("the worker exited"));
    return { endpoint: nodeEndpoint(worker), terminate: () => void worker.terminate() };
  }, size);
}
