import { wrapAnswer } from "./answer";
import { type Dataset, type ItemRange, isInSplit } from "./dataset-plan";
import { equivalenceKey } from "./equivalence";
import type { Level, TaskName } from "./problem";
import { type Drawn, draws, promptFor } from "./registry";
import { sosTrace } from "./sos-trace";

/** The lines of items `start` to `end` − 1. They depend on nothing else, so slices can be made in any order. */
export function datasetLines(dataset: Dataset, start: number, end: number): string[] {
  const lines: string[] = [];
  for (let index = start; index < end; index++) {
    if (!isInSplit(index, dataset.split)) continue;
    for (const task of dataset.tasks) lines.push(`${JSON.stringify(recordOf(dataset, task, index))}\n`);
  }
  return lines;
}

function recordOf({ seed, format, level, heldOut }: Dataset, task: TaskName, index: number): object {
  const stream = draws(task, seed, index, { level });
  let drawn = stream.next().value;
  while (heldOut !== undefined && testKeys(task, level, heldOut).has(keyOf(drawn))) drawn = stream.next().value;
  const item = drawn.item();
  if (format === "problems") return item;
  const head = { id: item.id, task: item.task, level: item.level };
  // A column has one type, and the problems of different tasks have different fields: hence a string.
  const problem = JSON.stringify(item.problem);
  const prompt = [{ role: "user", content: promptFor(item) }];
  if (format === "grpo") return { ...head, prompt, problem };
  const { instance, random } = drawn;
  const reply = { role: "assistant", content: wrapAnswer(item.reference) };
  const hasSquares = instance !== undefined && instance.point === undefined;
  return { ...head, messages: hasSquares ? sosTrace(random, instance, item.level) : [...prompt, reply], problem };
}

function keyOf({ sample }: Drawn): string {
  return equivalenceKey(sample.essence);
}

/** Each task's last test set, since a worker makes hundreds of slices against the same one. */
const remembered = new Map<TaskName, { readonly name: string; readonly keys: ReadonlySet<string> }>();

function testKeys(task: TaskName, level: Level | undefined, { seed, count }: ItemRange): ReadonlySet<string> {
  const name = `${level} ${seed} ${count}`;
  const known = remembered.get(task);
  if (known?.name === name) return known.keys;
  const keys = new Set<string>();
  for (let index = 0; index < count; index++) keys.add(keyOf(draws(task, seed, index, { level }).next().value));
  remembered.set(task, { name, keys });
  return keys;
}
