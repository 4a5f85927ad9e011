// What `import … from "squarely"` gives: text in, plain data out. Calls run on the caller's thread. Size limits apply,
// but only `solve` has a time limit, so run text that you don't trust in a worker that you can end.

import { type Question, type Reply, solveQuestion } from "./engine/jobs/solver";
import { parseCall, type ToolName, type ToolResult, toolError } from "./harness/tool-schemas";
import { runTool as runValidCall } from "./harness/tools";

export type { Question, Reply } from "./engine/jobs/solver";
export { type Explanation, explain } from "./explain/explanation";
export { type Report, reportOn as verify } from "./explain/report";
export { TOOL_SCHEMAS, type ToolName, type ToolResult } from "./harness/tool-schemas";
export type { Submission } from "./proving/verdict";
export type { Grade } from "./tasks/grade";
export { type Problem, TASK_NAMES, type TaskName } from "./tasks/problem";
export { generateItem, grade, type Item, promptFor } from "./tasks/registry";

/** One of the paper's four tools. A call that breaks its schema gets an error result, as in an episode. */
export function runTool(name: ToolName, fields: Readonly<Record<string, unknown>>): ToolResult {
  const parsed = parseCall(name, JSON.stringify(fields));
  return parsed.kind === "valid" ? runValidCall(parsed.call) : toolError(parsed.message);
}

/** Searches for a proof or a counterexample, in the typed dialect unless told otherwise. */
export function solve(question: Question, seconds = 10): Reply {
  return solveQuestion(question, seconds);
}
