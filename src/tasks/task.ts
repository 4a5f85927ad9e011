import type { Polynomial } from "../algebra/polynomial";
import type { Random } from "../algebra/random";
import type { Level, ProblemFields, TaskName } from "./problem";

export type Strata = { readonly [name: string]: number };

export interface Sample<Name extends TaskName> {
  readonly problem: ProblemFields[Name];
  /** An accepted answer, without its wrapper. */
  readonly reference: string;
  readonly strata: Strata;
  /** The polynomials posed. They alone decide whether two problems count as the same. */
  readonly essence: readonly Polynomial[];
}

/** One condition of acceptance. */
export interface Check {
  readonly name: string;
  readonly label: string;
  readonly passed: boolean;
  /** Why it failed, as a sentence. */
  readonly detail?: string;
  /** The same as a formula, where that reads better. */
  readonly latex?: string;
}

/** One summand weight·value of the paper's task score r, with its value in [0, 1]. */
export interface ScoreTerm {
  readonly latex: string;
  readonly weight: number;
  readonly value: number;
}

/** An answer is accepted when every check passes. The one named "identity" compares values; the rest judge form. */
export interface Marks {
  readonly checks: readonly Check[];
  readonly terms: readonly ScoreTerm[];
  /** The answer says that there is no certificate, and offers nothing to show it. */
  readonly isBareDenial?: boolean;
}

export interface ToolBudgets {
  readonly calls: number;
  readonly attempts: number;
}

export interface Task<Name extends TaskName> {
  /** The units of work that grading may take, if not the usual. */
  readonly work?: number;
  sample(random: Random): Sample<Name>;
  /** The one user turn. There is no system message, since some chat templates drop it. */
  prompt(problem: ProblemFields[Name], tools?: ToolBudgets, level?: Level): string;
  /** Refuses a problem that is not well posed; the function it returns refuses an answer that is not in the format. */
  grader(problem: ProblemFields[Name]): (payload: string) => Marks;
}
