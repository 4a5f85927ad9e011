import { BAD_FORMAT, NO_ANSWER, type Rewards, rewardsFor } from "./reward";
import type { Check, Marks } from "./task";

export interface Graded extends Marks {
  readonly kind: "graded";
  /** Every check passed. It is never derived from a reward. */
  readonly accepted: boolean;
  /** What the wrapper held. */
  readonly answer?: string;
  /** The first check that failed. Checks that an earlier failure makes meaningless are left out. */
  readonly failed?: Check;
  readonly rewards: Rewards;
}

export type Grade = Graded | { readonly kind: "bad-problem"; readonly message: string };

const WRAPPER: Check = { name: "wrapper", label: "Answers inside <<< >>>", passed: true };
const FORMAT: Check = { name: "format", label: "Fits the answer format", passed: true };

export const MISSING_ANSWER: Graded = unscored([], WRAPPER, "No complete <<<…>>> follows the reasoning.", NO_ANSWER);

export function formatFailure(detail: string, answer?: string): Graded {
  return { ...unscored([WRAPPER], FORMAT, detail, BAD_FORMAT), answer };
}

/** For an answer whose grading was stopped. It earns what an unreadable one does. */
export function limitFailure(detail: string): Graded {
  return unscored(
    [WRAPPER],
    { name: "limits", label: "Can be graded within the limits", passed: false },
    detail,
    BAD_FORMAT,
  );
}

export function gradeOf(answer: string, marks: Marks): Graded {
  const { checks, terms } = marks;
  const failed = checks.find(({ passed }) => !passed);
  const accepted = failed === undefined;
  const rewards = rewardsFor(marks, accepted);
  return { kind: "graded", accepted, answer, checks: [WRAPPER, FORMAT, ...checks], failed, terms, rewards };
}

function unscored(before: readonly Check[], check: Check, detail: string, rewards: Rewards): Graded {
  const failed = { ...check, passed: false, detail };
  return { kind: "graded", accepted: false, checks: [...before, failed], failed, terms: [], rewards };
}
