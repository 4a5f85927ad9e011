import type { Pool } from "../../engine/pool";
import { describeFailure } from "../../engine/supervisor";
import { type Grade, limitFailure } from "../../tasks/grade";
import type { Problem } from "../../tasks/problem";

export type Submission = Problem & { readonly response: string };

interface Waiting {
  readonly submission: Submission;
  readonly resolve: (grade: Grade | Promise<Grade>) => void;
}

const GROUP_SIZE = 32;

/** The share of the time limit that a group gets, before its members are tried alone with the rest. */
const GROUP_SHARE = 0.1;

/**
 * Grades within a time limit. A message to a worker costs several times as much as grading, so responses that arrive
 * together travel together. A trainer needs a reward for every response, so one that runs out of time gets a low one.
 */
export function graderOn(pool: Pool, seconds: number): (submission: Submission) => Promise<Grade> {
  const waiting: Waiting[] = [];

  const gradeAlone = async (submission: Submission, limit: number): Promise<Grade> => {
    const result = await pool.run("gradeResponse", [submission, submission.response], { seconds: limit });
    if (result.kind === "done") return result.value;
    return limitFailure(describeFailure(result.kind === "timeout" ? { ...result, seconds } : result));
  };

  const gradeGroup = async (group: readonly Waiting[]): Promise<void> => {
    if (group.length === 1) return group[0].resolve(gradeAlone(group[0].submission, seconds));
    const submissions = group.map(({ submission }) => submission);
    const result = await pool.run("gradeResponses", [submissions], { seconds: seconds * GROUP_SHARE });
    for (const [i, { submission, resolve }] of group.entries()) {
      resolve(result.kind === "done" ? result.value[i] : gradeAlone(submission, seconds * (1 - GROUP_SHARE)));
    }
  };

  const send = (): void => {
    while (waiting.length > 0) void gradeGroup(waiting.splice(0, GROUP_SIZE));
  };

  return (submission) =>
    new Promise((resolve) => {
      if (waiting.push({ submission, resolve }) === 1) setImmediate(send);
    });
}
