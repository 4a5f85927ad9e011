import { type Random, seededRandom } from "../algebra/random";
import { polynomialText } from "../syntax/print/text";
import { wrapAnswer } from "./answer";
import { type Dataset, type ItemRange, isInSplit } from "./dataset-plan";
import type { TaskName } from "./problem";
import { itemOf, promptFor, TASKS } from "./registry";
import { sosSample } from "./sos";
import { type SosInstance, sampleSos } from "./sos-generator";
import { sosTrace } from "./sos-trace";
import type { Sample } from "./task";

/** The lines of items `start` to `end` − 1. They depend on nothing else, so slices can be made in any order. */
export function datasetLines(dataset: Dataset, start: number, end: number): string[] {
  const lines: string[] = [];
  for (let index = start; index < end; index++) {
    if (!isInSplit(index, dataset.split)) continue;
    for (const task of dataset.tasks) lines.push(`${JSON.stringify(recordOf(dataset, task, index))}\n`);
  }
  return lines;
}

function recordOf({ seed, format, heldOut }: Dataset, task: TaskName, index: number): object {
  const random = seededRandom(seed, task, index);
  let drawn = draw(task, random);
  let suffix = "";
  while (heldOut !== undefined && testKeys(task, heldOut).has(keyOf(drawn.sample))) {
    drawn = draw(task, random);
    suffix = "-redrawn";
  }
  const item = itemOf(task, seed, index, drawn.sample);
  const id = item.id + suffix;
  if (format === "problems") return { ...item, id };
  // A column has one type, and the problems of different tasks have different fields: hence a string.
  const problem = JSON.stringify(item.problem);
  const prompt = [{ role: "user", content: promptFor(item) }];
  if (format === "grpo") return { id, task, prompt, problem };
  const reply = { role: "assistant", content: wrapAnswer(item.reference) };
  return { id, task, messages: drawn.instance ? sosTrace(random, drawn.instance) : [...prompt, reply], problem };
}

/** A trace needs the hidden squares themselves, which a sample holds only as text. */
function draw(task: TaskName, random: Random): { sample: Sample<TaskName>; instance?: SosInstance } {
  if (task !== "sos") return { sample: TASKS[task].sample(random) };
  const instance = sampleSos(random);
  return { sample: sosSample(instance), instance };
}

function keyOf({ essence }: Sample<TaskName>): string {
  return essence
    .map((p) => polynomialText(p))
    .sort()
    .join();
}

/** Each task's last test set, since a worker makes hundreds of slices against the same one. */
const remembered = new Map<TaskName, ItemRange & { readonly keys: ReadonlySet<string> }>();

function testKeys(task: TaskName, { seed, count }: ItemRange): ReadonlySet<string> {
  const known = remembered.get(task);
  if (known?.seed === seed && known.count === count) return known.keys;
  const keys = new Set<string>();
  for (let index = 0; index < count; index++) keys.add(keyOf(TASKS[task].sample(seededRandom(seed, task, index))));
  remembered.set(task, { seed, count, keys });
  return keys;
}
