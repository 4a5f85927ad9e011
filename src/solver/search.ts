import { withinWork } from "../algebra/work";

/** What the solver is doing, for a progress line. */
export interface Progress {
  readonly stage: "counterexample" | "squares" | "witness" | "proof" | "bound";
  /** A sentence for people, such as "Trying degree 8, with a multiplier". */
  readonly message: string;
}

export interface SearchOptions {
  /** The clock, in milliseconds. It only ever cuts a search short; it never steers one. */
  readonly now: () => number;
  readonly seconds: number;
  readonly onProgress?: (progress: Progress) => void;
}

/** The running time limit. */
export interface Deadline {
  passed(): boolean;
}

export function deadlineOf({ now, seconds }: SearchOptions): Deadline {
  const end = now() + 1000 * seconds;
  return { passed: () => now() >= end };
}

/** For checking a result that was shortened until the deadline itself. */
export function overtimeOf(options: SearchOptions): Deadline {
  return deadlineOf({ ...options, seconds: 1.2 * options.seconds });
}

export const NO_DEADLINE: Deadline = { passed: () => false };

/** The result of `run`, or undefined if time runs out. Whatever spends work looks at the clock, so no stage need ask. */
export function before<T>(deadline: Deadline, run: () => T): T | undefined {
  return deadline.passed() ? undefined : withinWork(Infinity, run, deadline.passed);
}

/**
 * A result that has been found but not yet written. It is shortened until the deadline, and then the shortest form so
 * far is returned, so running out of time costs no result. It must be called outside `before`.
 */
export type Draft<T> = (deadline: Deadline) => T;
