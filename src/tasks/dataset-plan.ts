import type { Level, TaskName } from "./problem";

export const FORMATS = ["problems", "sft", "grpo"] as const;

export type Format = (typeof FORMATS)[number];

/** Items 0 to count − 1 of a seed, for each task. */
export interface ItemRange {
  readonly seed: number;
  readonly count: number;
}

/** Appendix B and table A2. */
export const PAPER_TRAINING: ItemRange = { seed: 42, count: 150_000 };
export const PAPER_TEST: ItemRange = { seed: 2025, count: 10_000 };

/** Every twentieth item is for validation. */
const VALIDATION_PERIOD = 20;

/** One file of JSON lines. Tasks take turns, so that any prefix of it is balanced. */
export interface Dataset extends ItemRange {
  readonly tasks: readonly TaskName[];
  readonly format: Format;
  /** Of the SOS task. */
  readonly level?: Level;
  /** The test set. An item that is equivalent to one of its problems is drawn again. */
  readonly heldOut?: ItemRange;
  readonly split?: "train" | "validation";
}

/** Plain problems are training data too, when they come from the training seed. */
export function isForTraining(format: Format, seed: number): boolean {
  return format !== "problems" || seed === PAPER_TRAINING.seed;
}

export function isInSplit(index: number, split: Dataset["split"]): boolean {
  return split === undefined || (index % VALIDATION_PERIOD === VALIDATION_PERIOD - 1) === (split === "validation");
}

export function recordCount({ tasks, count, split }: Dataset): number {
  const validation = Math.floor(count / VALIDATION_PERIOD);
  return tasks.length * (split === undefined ? count : split === "validation" ? validation : count - validation);
}
