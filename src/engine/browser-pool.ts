import { Pool } from "./pool";

export function browserPool(size: number): Pool {
  return new Pool((onDeath) => {
    const worker = new Worker(new URL("../../workers/browser.ts", import.meta.url), { type: "module" });
    worker.addEventListener("error", (event) => onDeath(event.message || "the worker did not load"));
    return { endpoint: worker, terminate: () => worker.terminate() };
  }, size);
}
