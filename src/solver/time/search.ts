import { withinWork } from "../../algebra/work";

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

export const NO_DEADLINE: Deadline = { passed: () => false };

/** The result of `run`, or undefined if time runs out. Whatever spends work looks at the clock, so no stage need ask. */
export function before<T>(deadline: Deadline, run: () => T): T | undefined {
  return deadline.passed() ? undefined : withinWork(Infinity, run, deadline.passed);
}

/** A result that has been found but not yet written. It is shortened until the deadline, so running out of time loses none. */
export type Draft<T> = (deadline: Deadline) => T;

/** The time limit of one call of the solver. */
export function timeLimit(options: SearchOptions): {
  readonly deadline: Deadline;
  /** The result as written, if it passes the check. Writing and checking get a fifth more time than searching. */
  finish<T>(draft: Draft<T> | undefined, isRight: (result: T) => boolean): T | undefined;
} {
  const [deadline, overtime] = [1, 1.2].map((share) => deadlineOf({ ...options, seconds: share * options.seconds }));
  return {
    deadline,
    finish: (draft, isRight) => draft && before(overtime, () => [draft(deadline)].find(isRight)),
  };
}
