import type { Pool } from "../../engine/pool";
import type { JobResult } from "../../engine/supervisor";
import type { Grade } from "../../tasks/grade";
import type { Problem } from "../../tasks/problem";

export type Submission = Problem & { readonly response: string };

interface Waiting {
  readonly submission: Submission;
  readonly resolve: (grade: JobResult<Grade> | Promise<JobResult<Grade>>) => void;
}

const GROUP_SIZE = 32;

/**
 * A message to a worker costs several times as much as grading, so responses that arrive together travel together. If
 * the group fails, each is tried alone. A worker that is late or lost says nothing of the answer, so it gives no grade.
 */
export function graderOn(pool: Pool, seconds: number): (submission: Submission) => Promise<JobResult<Grade>> {
  const waiting: Waiting[] = [];

  const gradeAlone = (submission: Submission): Promise<JobResult<Grade>> =>
    pool.run("gradeResponse", [submission, submission.response], { seconds });

  const gradeGroup = async (group: readonly Waiting[]): Promise<void> => {
    if (group.length === 1) return group[0].resolve(gradeAlone(group[0].submission));
    const result = await pool.run("gradeResponses", [group.map(({ submission }) => submission)], { seconds });
    for (const [i, { submission, resolve }] of group.entries()) {
      resolve(result.kind === "done" ? { kind: "done", value: result.value[i] } : gradeAlone(submission));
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
