/** The paper's nine tasks, in the order of its tables: four local operations, four structural ones, then SOS. */
export const TASK_NAMES = [
  "ordering",
  "collection",
  "expansion",
  "factorization",
  "horner",
  "symmetric",
  "division",
  "gcd",
  "sos",
] as const;

/** "inequality" is ours: a claim with assumptions, and a written proof. It stands in for SOS at the level of that name. */
export type TaskName = (typeof TASK_NAMES)[number] | "inequality";

/** These are played over many turns, with tools. The others are direct. */
export function isSearch(task: TaskName): task is "sos" | "inequality" {
  return task === "sos" || task === "inequality";
}

/** How SOS problems are drawn. "hard" has overlapping squares, and a third of "mixed" is negative somewhere. */
export const LEVELS = ["paper", "hard", "mixed", "inequalities"] as const;

export type Level = (typeof LEVELS)[number];

/** What a player is shown, by task. Expressions are text in the strict dialect, and a claim in the typed one. */
export interface ProblemFields {
  ordering: { polynomial: string; order: string[] };
  collection: { polynomial: string; variable: string };
  expansion: { expression: string };
  factorization: { polynomial: string };
  horner: { polynomial: string; order: string[] };
  symmetric: { polynomial: string; variables: string[] };
  division: { f: string; g: string; order: string[] };
  gcd: { f: string; g: string };
  sos: { polynomial: string; variables?: string[] };
  inequality: { polynomial: string; given?: string };
}

/** A level changes what the prompt says, and never how an answer is graded. */
export type Problem<Name extends TaskName = TaskName> = {
  [Task in Name]: { task: Task; problem: ProblemFields[Task]; level?: Level };
}[Name];
