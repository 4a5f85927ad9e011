import { wrapAnswer } from "./answer";
import { type Dataset, isInSplit } from "./dataset-plan";
import { equivalenceKey } from "./equivalence";
import type { TaskName } from "./problem";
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

function recordOf(dataset: Dataset, task: TaskName, index: number): object {
  const { format } = dataset;
  const drawn = drawnOutside(heldOutKeys(dataset, task), dataset, task, index);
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

function drawnOutside(keys: ReadonlySet<string>, { seed, level }: Dataset, task: TaskName, index: number): Drawn {
  const stream = draws(task, seed, index, { level });
  let drawn = stream.next().value;
  while (keys.size > 0 && keys.has(keyOf(drawn))) drawn = stream.next().value;
  return drawn;
}

/** Each task's last keys, since a worker makes hundreds of slices against the same ones. */
const remembered = new Map<TaskName, { readonly name: string; readonly keys: ReadonlySet<string> }>();

/** The test set's problems and, for the training split, those of the validation split. */
function heldOutKeys(dataset: Dataset, task: TaskName): ReadonlySet<string> {
  const { level, seed, count, split, heldOut = { seed, count: 0 } } = dataset;
  const name = `${level} ${heldOut.seed} ${heldOut.count} ${split === "train" && [seed, count]}`;
  const known = remembered.get(task);
  if (known?.name === name) return known.keys;
  const test = new Set<string>();
  for (let index = 0; index < heldOut.count; index++)
    test.add(keyOf(draws(task, heldOut.seed, index, { level }).next().value));
  const keys = new Set(test);
  for (let index = 0; split === "train" && index < count; index++)
    if (isInSplit(index, "validation")) keys.add(keyOf(drawnOutside(test, dataset, task, index)));
  remembered.set(task, { name, keys });
  return keys;
}
