import type { TaskName } from "./problem";

export interface TaskInfo {
  readonly title: string;
  /** The paper's grouping, from its table 2. */
  readonly family: "local" | "structural" | "composite";
  /** The equation of the paper that gives its score. */
  readonly equation?: string;
}

/** What can be said of a task without loading any algebra. */
export const TASK_INFO: Readonly<Record<TaskName, TaskInfo>> = {
  ordering: { title: "Term ordering", family: "local", equation: "A12" },
  collection: { title: "Collection", family: "local", equation: "A13" },
  expansion: { title: "Expansion", family: "local", equation: "A14" },
  factorization: { title: "Factorization", family: "local", equation: "A19" },
  horner: { title: "Horner form", family: "structural", equation: "A15" },
  symmetric: { title: "Symmetric reduction", family: "structural", equation: "A16" },
  division: { title: "Quotient and remainder", family: "structural", equation: "A17" },
  gcd: { title: "Extended gcd", family: "structural", equation: "A18" },
  sos: { title: "Weighted SOS", family: "composite", equation: "A20" },
  inequality: { title: "Inequality", family: "composite" },
};

/** `squares` is the hidden m, `degree` the realised degree of f, `variables` how many are declared. */
export type SosStrata = { readonly squares: number; readonly degree: number; readonly variables: number };

/** Table A2 and equation A4. */
export const SOS_STRATA = { squares: [1, 2, 3, 4, 5], degree: [2, 4, 6], variables: [1, 2, 3] } as const;
