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

/** The running time limit, which every stage asks between steps. */
export interface Deadline {
  passed(): boolean;
}

export function deadlineOf({ now, seconds }: SearchOptions): Deadline {
  const end = now() + 1000 * seconds;
  return { passed: () => now() >= end };
}

export const NO_DEADLINE: Deadline = { passed: () => false };
