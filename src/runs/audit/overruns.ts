import { budgetsByStep, type Marks, type Meter } from "../../episode/budgets";
import type { Episode } from "../../episode/episode";
import type { Flag } from "../../episode/flags";
import { PAPER_PROTOCOL } from "../../episode/protocol";

const isPast = ({ used, limit }: Meter): boolean => limit !== null && used > limit;

/** The first step past each budget. */
export function overruns(episode: Episode, marks: Marks): Flag[] {
  // Each budget needs so many events to be passed, and most episodes have too few.
  const { calls: most, attempts: tries, strikes: faults } = episode.protocol ?? PAPER_PROTOCOL;
  const count = <Item extends { kind: string }>(items: readonly Item[], kind: Item["kind"]): number =>
    items.filter((item) => item.kind === kind).length;
  const isWithin =
    count(episode.events, "call") <= most &&
    marks.answerSteps.length <= tries &&
    count(marks.flags, "invalid-call") < faults;
  if (isWithin && episode.events.every(({ at }) => at === undefined)) return [];

  const budgets = budgetsByStep(episode, marks);
  const { calls, attempts, strikes, seconds } = budgets[0] ?? {};
  const flags: Flag[] = [];
  const flagFirst = (test: (at: (typeof budgets)[number], step: number) => boolean, message: string): void => {
    const step = budgets.findIndex(test);
    if (step >= 0) flags.push({ kind: "over-budget", step, message });
  };
  flagFirst((at) => isPast(at.calls), `This call is past the budget of ${calls?.limit}.`);
  flagFirst((at) => isPast(at.attempts), `This answer is past the budget of ${attempts?.limit} attempts.`);
  flagFirst(
    (at, step) =>
      episode.events[step].kind === "turn" && at.strikes.used > 0 && at.strikes.used >= (at.strikes.limit ?? Infinity),
    `Play went on after ${strikes?.limit} invalid calls in a row.`,
  );
  flagFirst(
    (at, step) => episode.events[step].kind !== "stop" && at.seconds !== null && isPast(at.seconds),
    `This step is past the limit of ${seconds?.limit} s.`,
  );
  return flags;
}
