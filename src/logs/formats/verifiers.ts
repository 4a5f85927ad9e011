import type { Literal, LiteralObject } from "../../chat/literal";
import type { Conversation } from "./adapter";
import { addMessage, declareTools } from "./messages";
import { timeBetween, usageIn } from "./spending";
import { stopFor } from "./stops";
import { Transcript } from "./transcript";
import { listOf, numberOf, objectOf, stringOf } from "./values";

/** A line of `traces.jsonl`, or one trace. A line with no trace failed before its first request. */
export function readVerifiers(record: LiteralObject): Conversation[] | undefined {
  if (!Array.isArray(record.traces ?? record.nodes) || !("task" in record)) return undefined;
  const traces = listOf(record.traces);
  return (traces.length > 0 ? traces : [record]).map((trace) => readTrace({ ...record, ...objectOf(trace) }));
}

function readTrace(trace: LiteralObject): Conversation {
  const transcript = new Transcript();
  const { prompt, system_prompt: _system, ...task } = objectOf(objectOf(trace.task).data);
  const [nodes, requests] = [listOf(trace.nodes), listOf(trace.calls).map(objectOf)];
  if (nodes.length === 0) transcript.user(stringOf(prompt) ?? "");
  for (const index of finalBranch(nodes)) {
    const finish_reason = requests.findLast(({ node }) => numberOf(node) === index)?.finish_reason;
    addMessage(transcript, { ...objectOf(objectOf(nodes[index]).message), finish_reason });
  }
  declareTools(transcript, trace.tools);
  for (const { usage } of requests) transcript.spend(usageIn(usage));
  const { start, end } = objectOf(objectOf(trace.timing).agent);
  transcript.spend(timeBetween(start, end));
  if (trace.ok === false) stopFor(transcript, listOf(trace.errors).at(-1) ?? "The rollout failed.");

  const rewards = Object.values(objectOf(trace.rewards)).map(objectOf);
  const reward = rewards.reduce((total, { score, weight }) => total + Number(score ?? 0) * Number(weight ?? 1), 0);
  const { id, metrics, info, stop_condition } = trace;
  const [model, step] = [objectOf(objectOf(trace.agent).config).model, objectOf(trace.run).step];
  const fields = { id, model, step, task, metrics, info, stop_condition, ...(rewards.length > 0 && { reward }) };
  return { format: "verifiers", transcript, fields };
}

/** The nodes are a tree, and the last is the leaf of the final conversation. A parent comes before its children. */
function finalBranch(nodes: readonly Literal[]): number[] {
  const branch: number[] = [];
  for (let index = nodes.length - 1; index >= 0; ) {
    branch.push(index);
    const parent = numberOf(objectOf(nodes[index]).parent) ?? -1;
    index = parent < index ? parent : -1;
  }
  return branch.reverse();
}
