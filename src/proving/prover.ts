import type { Fact } from "../kernel/signs";
import type { Theorem } from "../kernel/theorem";
import type { Span, Tree } from "../syntax/tree";
import type { ChainLine, Line } from "../syntax/typed/proof/proof";
import type { Search } from "./filling/search";
import type { Goal, Scope } from "./scope";
import type { Identity, Missing, Place, Status, Step } from "./verdict";

/** What the checkers of branches and conclusions need of the elaborator. */
export interface Prover {
  readonly search: Search;
  readonly steps: Step[];
  /** The proof is nothing but equations, so it is judged as written. */
  readonly isBare: boolean;
  identity: Identity | undefined;
  prove(lines: readonly Line[], scope: Scope, goals: readonly Goal[], end: Span, last?: ChainLine): Theorem[];
  admit(scope: Scope, trees: readonly Tree[], box: Place["box"]): Status | undefined;
  note(scope: Scope, step: Omit<Step, "depth" | "box">): void;
  grant(fact: Fact): Theorem;
  closed(scope: Scope, theorem: Theorem): Theorem;
}

export const HOLDS: Status = { kind: "holds" };

export function unjustified(missing: Missing): Status {
  return { kind: "unjustified", missing };
}
