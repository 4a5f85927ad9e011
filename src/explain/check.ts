import type { Submission, Verdict } from "../proving/verdict";
import { verify } from "../proving/verify";
import { STEP_SEARCH } from "../solver/polynomial/step-search";

/** The verdict, with the solver at hand for the steps of a written proof. */
export function check(submission: Submission): Verdict {
  return verify(submission, STEP_SEARCH);
}
