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
let spent = 0;
let nextLook = Infinity;

/** Call it before the work is done, so that a step which can't be afforded is never begun. */
export function spend(units: number): void {
  const before = spent;
  spent += Math.ceil(units);
  if (spent <= nextLook) return;
  const budget = budgets.findLast(({ end }) => spent > end) ?? budgets.find(({ isInterrupted }) => isInterrupted?.());
  // Work that was never begun costs an outer budget nothing.
  if (budget !== undefined) spent = before;
  open(budgets);
  if (budget !== undefined) throw new Exhausted(budget);
}

function open(list: readonly Budget[]): void {
  budgets = list;
  nextLook = Math.min(
    ...list.map(({ end, isInterrupted }) => Math.min(end, isInterrupted ? spent + POLL_INTERVAL : end)),
  );
}

/**
 * The result of `run`, or undefined if it needs more than `units`. Budgets nest, and an inner one also draws on those
 * around it. `isInterrupted` lets a search add a clock; nothing that decides a verdict may pass one.
 */
export function withinWork<T>(units: number, run: () => T, isInterrupted?: () => boolean): T | undefined {
  const outer = budgets;
  const budget = { end: spent + units, isInterrupted };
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
  const [outer, before] = [budgets, spent];
  open([]);
  try {
    return run();
  } finally {
    spent = before;
    open(outer);
  }
}
