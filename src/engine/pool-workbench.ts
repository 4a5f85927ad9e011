import type { Work, Workbench } from "../harness/workbench";
import type { Pool } from "./pool";
import { describeFailure, type JobResult } from "./supervisor";

/** The pool enforces each limit. A job reports its own duration, so time spent in the pool's queue is never charged. */
export function poolWorkbench(pool: Pool): Workbench {
  async function workOf<T>(result: JobResult<Work<T>>): Promise<Work<T>> {
    if (result.kind === "done") return result.value;
    const message = describeFailure(result);
    if (result.kind === "timeout") return { kind: "timeout", message, milliseconds: result.seconds * 1000 };
    // A crash is the job's doing only if a worker can be started at all.
    const isJobsFault =
      result.kind === "crashed" && (await pool.run("ping", [], { seconds: Infinity })).kind === "done";
    return { kind: isJobsFault ? "crashed" : "unavailable", message, milliseconds: 0 };
  }
  return {
    prompt: (target, protocol, limits) => pool.run("playPrompt", [target, protocol], limits).then(workOf),
    runTool: (call, limits) => pool.run("playTool", [call], limits).then(workOf),
    feedback: (target, reply, limits) => pool.run("playFeedback", [target, reply], limits).then(workOf),
    think: (player, position, limits) =>
      pool.run("playThought", [player, position, limits.seconds], limits).then(workOf),
  };
}
