import type { Point } from "../algebra/substitution";
import { ANY, type Fact } from "./signs";
import { keyOf, type Theorem } from "./theorem";
import { holdsAt } from "./values";

/** For all real values of the variables: if every hypothesis holds, so does every goal. */
export interface Claim {
  readonly hypotheses: readonly Fact[];
  readonly goals: readonly Fact[];
}

/** A claim with a theorem for each of its goals. A verdict of "accepted" must hold one. */
export class Proved {
  readonly #theorems: readonly Theorem[];

  private constructor(theorems: readonly Theorem[]) {
    this.#theorems = theorems;
  }

  get theorems(): readonly Theorem[] {
    return this.#theorems;
  }

  static of({ hypotheses, goals }: Claim, theorems: readonly Theorem[]): Proved | undefined {
    const allowed = new Set(hypotheses.map(keyOf));
    const proves = (theorem: Theorem | undefined, goal: Fact): boolean =>
      theorem?.shows(goal) === true && [...theorem.hypotheses.keys()].every((key) => allowed.has(key));
    return goals.length > 0 && goals.every((goal, i) => proves(theorems[i], goal)) ? new Proved(theorems) : undefined;
  }
}

/** A point where every hypothesis of a claim holds and a goal fails. Whatever is called false must hold one. */
export class Refuted {
  readonly #point: Point;

  private constructor(
    point: Point,
    /** The index of the first goal that fails. */
    readonly goal: number,
  ) {
    this.#point = point;
  }

  get point(): Point {
    return this.#point;
  }

  static of({ hypotheses, goals }: Claim, point: Point): Refuted | undefined {
    const goal = goals.findIndex(({ polynomial, signs }) => holdsAt({ polynomial, signs: ANY ^ signs }, point));
    return goal >= 0 && hypotheses.every((fact) => holdsAt(fact, point)) ? new Refuted(point, goal) : undefined;
  }
}
