import { seededRandom } from "../algebra/random";
import { attempt } from "../syntax/refusal";
import { lastAnswer } from "./answer";
import type { SosStrata } from "./catalog";
import { collection } from "./collection";
import { division } from "./division";
import { expansion } from "./expansion";
import { factorization } from "./factorization";
import { gcd } from "./gcd";
import { formatFailure, type Grade, gradeOf, MISSING_ANSWER } from "./grade";
import { horner } from "./horner";
import { ordering } from "./ordering";
import type { Problem, TaskName } from "./problem";
import { sos, sosSample } from "./sos";
import { generateSos } from "./sos-generator";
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
};

/** A generated problem. Only its `task` and `problem` may reach a player. */
export type Item = Problem & { readonly id: string; readonly reference: string; readonly strata: Strata };

/** Problem number `index` of a seed. `stratum` narrows the SOS task, and means nothing to the others. */
export function generateItem(task: TaskName, seed: number, index: number, stratum?: Partial<SosStrata>): Item {
  const sample =
    task === "sos" ? sosSample(generateSos(seed, index, stratum)) : TASKS[task].sample(seededRandom(seed, task, index));
  return itemOf(task, seed, index, sample);
}

export function itemOf<Name extends TaskName>(task: Name, seed: number, index: number, sample: Sample<Name>): Item {
  const { problem, reference, strata } = sample;
  return { id: `${task}-${seed}-${index}`, task, problem, reference, strata } as Item;
}

/** With `tools`, the SOS prompt states the budgets. The other tasks never have tools. */
export function promptFor<Name extends TaskName>({ task, problem }: Problem<Name>, tools?: ToolBudgets): string {
  return TASKS[task].prompt(problem, tools);
}

/** Grades a whole reply. Factoring a hostile answer can take long, so give this a time limit. */
export function grade<Name extends TaskName>({ task, problem }: Problem<Name>, response: string): Grade {
  const grader = attempt(() => TASKS[task].grader(problem));
  if (!grader.ok) return { kind: "bad-problem", message: grader.refusal.message };
  const answer = lastAnswer(response);
  if (answer === undefined) return MISSING_ANSWER;
  const marks = attempt(() => grader.value(answer));
  return marks.ok ? gradeOf(answer, marks.value) : formatFailure(marks.refusal.message, answer);
}
