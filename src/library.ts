// What `import … from "squarely"` gives: text in, plain data out. Calls run on the caller's thread.
// `solve` has a time limit, and the others a budget of work, so that their results never depend on load.

import { withinWork } from "./algebra/work";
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

/** About the five seconds that a call has in an episode. */
const TOOL_WORK = 50_000_000;

/** One of the paper's four tools. A call that breaks its schema gets an error result, as in an episode. */
export function runTool(name: ToolName, fields: Readonly<Record<string, unknown>>): ToolResult {
  const parsed = parseCall(name, JSON.stringify(fields));
  if (parsed.kind !== "valid") return toolError(parsed.message);
  return withinWork(TOOL_WORK, () => runValidCall(parsed.call)) ?? toolError("This takes too much work.");
}

/** Searches for a proof or a counterexample, in the typed dialect unless told otherwise. */
export function solve(question: Question, seconds = 10): Reply {
  return solveQuestion(question, seconds);
}
