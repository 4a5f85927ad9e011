import { withinWork, workSpent } from "../../algebra/work";
import type { Solution } from "../polynomial/solve";
import type { Deadline } from "../time/search";

/** A proof that the verifier has yet to see. `solution` is the same as data, where it is one identity for the claim as stated. */
export interface Candidate {
  readonly text: string;
  readonly solution?: Extract<Solution, { kind: "squares" | "proof" }>;
}

/** A search that pauses after each attempt, with what that attempt found. */
export type Strategy = Generator<Candidate | undefined, void>;

export interface Entry {
  readonly strategy: Strategy;
  /** What its work counts for. A strategy that seldom wins has a higher one. */
  readonly handicap: number;
}

/** An attempt tends to cost this many times the one before it. */
const GROWTH = 1;
/** So that a handicap also delays the first attempt. */
const HEAD_START = 200_000;

/** Always goes on with the strategy that will have worked least after its next attempt. No clock steers it. */
export function* race(entries: readonly Entry[]): Strategy {
  const running = entries.map((entry) => ({ ...entry, spent: 0, last: 0 }));
  const forecast = ({ spent, last, handicap }: (typeof running)[number]): number =>
    handicap * (HEAD_START + spent + GROWTH * last);
  while (running.length > 0) {
    const next = running.reduce((best, each) => (forecast(each) < forecast(best) ? each : best));
    const start = workSpent();
    const { done, value } = next.strategy.next();
    next.last = workSpent() - start;
    next.spent += next.last;
    if (done) running.splice(running.indexOf(next), 1);
    else yield value;
  }
}

export function* reworded(strategy: Strategy, reword: (text: string) => string): Strategy {
  for (const found of strategy) yield found && { text: reword(found.text) };
}

/** The first proof of each, one after another. */
export function* allOf(strategies: readonly Strategy[]): Strategy {
  const texts: string[] = [];
  for (const [i, strategy] of strategies.entries()) {
    for (const found of strategy) {
      if (found !== undefined) {
        texts.push(found.text);
        break;
      }
      yield;
    }
    if (texts.length <= i) return;
  }
  yield { text: texts.join("\n") };
}

/** What every attempt is held to. */
export interface Limits {
  /** The most work for one attempt, so that none takes all the time. */
  readonly attempt: number;
  /** Past it, a proof is written as it stands. */
  readonly polish: Deadline;
  report(message: string): void;
}

const MOST_POLISH = 6e6;

/** The attempt's result, and the deadline for shortening it. Undefined if it needs more than its share. */
export function attempted<T>(limits: Limits, run: () => T): { result: T; deadline: Deadline } | undefined {
  const result = withinWork(limits.attempt, run);
  const end = workSpent() + MOST_POLISH;
  return result && { result, deadline: { passed: () => workSpent() > end || limits.polish.passed() } };
}
