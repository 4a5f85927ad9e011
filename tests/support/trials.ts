import { seededRandom } from "../../src/algebra/random";

/** One generator for each trial, so that a failure names the trial that repeats it. SEED and RUNS are as in seed.ts. */
export function* trials(name, count) {
  for (let trial = 0; trial < Number(process.env.RUNS ?? count); trial++) {
    yield seededRandom(name, process.env.SEED ?? 2025, trial);
  }
}

/** A long run prints what it met. */
export function tally(name, counts) {
  if (process.env.RUNS) process.stdout.write(`${name}: ${JSON.stringify(counts)}\n`);
}
