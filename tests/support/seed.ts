import fc from "fast-check";

// A fixed seed keeps the suite repeatable. SEED=7 explores other inputs, and RUNS=100000 turns it into a fuzzer.
fc.configureGlobal({ seed: Number(process.env.SEED ?? 2025), numRuns: Number(process.env.RUNS ?? 100) });
