import { type Random, seededRandom } from "../algebra/random";
import { withinWork } from "../algebra/work";
import { attempt } from "../syntax/refusal";
import { lastAnswer } from "./answer";
import type { SosStrata } from "./catalog";
import { collection } from "./collection";
import { division } from "./division";
import { expansion } from "./expansion";
import { factorization } from "./factorization";
import { gcd } from "./gcd";
import { formatFailure, type Grade, gradeOf, limitFailure, MISSING_ANSWER } from "./grade";
import { horner } from "./horner";
import { inequality } from "./inequality";
import { ordering } from "./ordering";
import type { Level, Problem, TaskName } from "./problem";
import { sos, sosSample } from "./sos";
import { type SosInstance, sampleSos } from "./sos-generator";
import { sampleAtLevel } from "./sos-levels";
import { symmetric } from "./symmetric";
import type { Sample, Strata, Task, ToolBudgets } from "./task";

export const TASKS: { readonly [Name in TaskName]: Task<Name> } = {
  ordering,
  collection,
  expansion,
  factorization,
  horner,
  symmetric,
  division,
  gcd,
  sos,
  inequality,
};

/** A generated problem. Only its `task` and `problem` may reach a player. */
export type Item = Problem & { readonly id: string; readonly reference: string; readonly strata: Strata };

/** What narrows the SOS task: a level, or a stratum of the paper's. It means nothing to the other tasks. */
export type Narrowing = Partial<SosStrata> & { readonly level?: Level };

/** Problem number `index` of a seed. */
export function generateItem(task: TaskName, seed: number, index: number, narrowing?: Narrowing): Item {
  return draws(task, seed, index, narrowing).next().value.item();
}

export interface Drawn {
  readonly sample: Sample<TaskName>;
  readonly item: () => Item;
  /** A trace needs the hidden squares themselves, which a sample holds only as text, and goes on with the same stream. */
  readonly instance?: SosInstance;
  readonly random: Random;
}

/** Problem number `index` of a seed, and then those that stand in for it. */
export function* draws(
  asked: TaskName,
  seed: number,
  index: number,
  narrowing: Narrowing = {},
): Generator<Drawn, never> {
  const task = asked === "sos" && narrowing.level === "inequalities" ? "inequality" : asked;
  const level =
    task === "sos" && (narrowing.level === "hard" || narrowing.level === "mixed") ? narrowing.level : undefined;
  const name = level === undefined ? task : `${task}-${level}`;
  const random = seededRandom(seed, name, index);
  for (let suffix = ""; ; suffix = "-redrawn") {
    const instance = task !== "sos" ? undefined : level ? sampleAtLevel(random, level) : sampleSos(random, narrowing);
    const sample = instance === undefined ? TASKS[task].sample(random) : sosSample(instance);
    const id = `${name}-${seed}-${index}${suffix}`;
    const item = (): Item => {
      const { problem, reference, strata } = sample;
      return { id, task, ...(level && { level }), problem, reference, strata } as Item;
    };
    yield { sample, item, instance, random };
  }
}

/** With `tools`, the SOS prompt states the budgets. The other tasks never have tools. */
export function promptFor<Name extends TaskName>({ task, problem, level }: Problem<Name>, tools?: ToolBudgets): string {
  return TASKS[task].prompt(problem, tools, level);
}

/** A second or two of an ordinary core. */
const GRADING_WORK = 10_000_000;

/** Grades a whole reply. The budget counts work, so load never changes a grade. */
export function grade<Name extends TaskName>({ task, problem }: Problem<Name>, response: string): Grade {
  const { grader: graderOf, work = GRADING_WORK } = TASKS[task];
  const grader = withinWork(work, () => attempt(() => graderOf(problem)));
  if (grader === undefined) return { kind: "bad-problem", message: "The problem takes too much work to read." };
  if (!grader.ok) return { kind: "bad-problem", message: grader.refusal.message };
  const answer = lastAnswer(response);
  if (answer === undefined) return MISSING_ANSWER;
  const marks = withinWork(work, () => attempt(() => grader.value(answer)));
  if (marks === undefined) return limitFailure("The answer takes too much work to check.");
  return marks.ok ? gradeOf(answer, marks.value) : formatFailure(marks.refusal.message, answer);
}
