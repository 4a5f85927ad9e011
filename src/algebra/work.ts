// A budget that counts work, not seconds, so that the same input meets its limit at the same point under any load.
// A unit is about one multiplication of small integers: an ordinary core does some ten million in a second.

interface Budget {
  /** The reading of `spent` at which it runs out. */
  readonly end: number;
  readonly isInterrupted?: () => boolean;
}

/** Thrown through whatever is running, up to the budget that ran out. Not an Error, since it needs no stack. */
class Exhausted {
  constructor(readonly budget: Budget) {}
}

/** Units between two looks at the budgets' `isInterrupted`. */
const POLL_INTERVAL = 50_000;

let budgets: readonly Budget[] = [];
/** Fields, since an engine updates those in place but allocates for each large number that a variable is given. */
const meter = { spent: 0, nextLook: Infinity };

/** Call it before the work is done, so that a step which can't be afforded is never begun. */
export function spend(units: number): void {
  const total = meter.spent + Math.ceil(units);
  if (total > meter.nextLook) look(total);
  else meter.spent = total;
}

/** For a loop over floats, of which a hundred steps take as long as one on BigInts. */
export function spendFlops(count: number): void {
  spend(count / 100);
}

function look(total: number): void {
  const budget = budgets.findLast(({ end }) => total > end) ?? budgets.find(({ isInterrupted }) => isInterrupted?.());
  // Work that was never begun costs an outer budget nothing.
  if (budget === undefined) meter.spent = total;
  open(budgets);
  if (budget !== undefined) throw new Exhausted(budget);
}

function open(list: readonly Budget[]): void {
  budgets = list;
  meter.nextLook = Math.min(
    ...list.map(({ end, isInterrupted }) => Math.min(end, isInterrupted ? meter.spent + POLL_INTERVAL : end)),
  );
}

/**
 * The result of `run`, or undefined if it needs more than `units`. Budgets nest, and an inner one also draws on those
 * around it. `isInterrupted` lets a search add a clock; nothing that decides a verdict may pass one.
 */
export function withinWork<T>(units: number, run: () => T, isInterrupted?: () => boolean): T | undefined {
  const outer = budgets;
  // Sums stay exact however long the process has run.
  if (outer.length === 0) meter.spent = 0;
  const budget = { end: meter.spent + units, isInterrupted };
  open([...outer, budget]);
  try {
    return run();
  } catch (thrown) {
    if (thrown instanceof Exhausted && thrown.budget === budget) return undefined;
    throw thrown;
  } finally {
    open(outer);
  }
}

/** For filling a cache that outlives the budget: whether it was full already must not change what is left. */
export function unmetered<T>(run: () => T): T {
  const [outer, before] = [budgets, meter.spent];
  open([]);
  try {
    return run();
  } finally {
    meter.spent = before;
    open(outer);
  }
}

/** A reading of the meter. Only the difference of two, taken within one budget, means anything. */
export function workSpent(): number {
  return meter.spent;
}
