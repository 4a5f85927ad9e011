import type { Episode } from "./episode";
import type { Flag } from "./flags";
import { PAPER_PROTOCOL } from "./protocol";

export interface Meter {
  readonly used: number;
  /** Null when there is none. */
  readonly limit: number | null;
}

export interface Budgets {
  readonly calls: Meter;
  readonly attempts: Meter;
  /** Invalid calls in a row. */
  readonly strikes: Meter;
  readonly textTurns: Meter;
  /** Null when the log has no times. */
  readonly seconds: Meter | null;
}

/** What the events alone don't say. An episode's analysis has this shape. */
export interface Marks {
  readonly flags: readonly Flag[];
  /** The steps that hold a terminal object. */
  readonly answerSteps: readonly number[];
  /** Whether an imported log is of the paper's protocol. */
  readonly followsPaper?: boolean;
}

/** The budgets as of each step, that step included. A log from elsewhere has limits only if it follows the paper. */
export function budgetsByStep({ events, protocol: own }: Episode, marks: Marks): Budgets[] {
  const protocol = own ?? (marks.followsPaper ? PAPER_PROTOCOL : undefined);
  const invalid = new Set(marks.flags.filter(({ kind }) => kind === "invalid-call").map(({ step }) => step));
  const answers = new Set(marks.answerSteps);
  let [calls, attempts, strikes, textTurns] = [0, 0, 0, 0];
  let milliseconds = events.some(({ at }) => at !== undefined) ? 0 : undefined;
  return events.map((event, step) => {
    if (answers.has(step)) attempts++;
    else if (event.kind === "call") {
      calls++;
      strikes = invalid.has(step) ? strikes + 1 : 0;
    } else if (event.kind === "turn" && events[step + 1]?.kind !== "call") textTurns++;
    milliseconds = event.at ?? milliseconds;
    return {
      calls: { used: calls, limit: protocol?.calls ?? null },
      attempts: { used: attempts, limit: protocol?.attempts ?? null },
      strikes: { used: strikes, limit: protocol?.strikes ?? null },
      textTurns: { used: textTurns, limit: protocol?.textTurns ?? null },
      seconds:
        milliseconds === undefined ? null : { used: milliseconds / 1000, limit: protocol?.episodeSeconds ?? null },
    };
  });
}
