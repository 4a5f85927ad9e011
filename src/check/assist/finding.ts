import type { Counterexample } from "../counterexample";
import type { Rewrite } from "../rewrite";
import type { Shown } from "../shown";

/** A functional that is nonnegative on squares and negative on f, checked exactly. */
export interface ShownWitness {
  readonly values: readonly { readonly monomial: Shown; readonly value: Shown }[];
  readonly atF: Shown;
}

/** What a search came to. Every rewrite but a hint's has passed the verifier. */
export type Finding =
  | { readonly kind: "proved"; readonly rewrite: Rewrite; readonly witness?: ShownWitness }
  /** One more summand of a verified proof. With `restarts`, the squares so far could not be completed. */
  | {
      readonly kind: "hint";
      readonly latex: string;
      readonly certificate: string;
      readonly left: number;
      readonly restarts: boolean;
      readonly multiplier?: string;
    }
  | { readonly kind: "negative"; readonly counterexample: Counterexample }
  /** The squares so far already exceed f at this point, so nothing can complete them. */
  | { readonly kind: "dead-end"; readonly counterexample: Counterexample }
  | {
      readonly kind: "bound";
      readonly bound: Shown;
      readonly approximately: number;
      /** Roughly how much higher a sum of squares could go, when the search fell short of it. */
      readonly shortfall?: number;
      readonly attainedAt?: readonly Shown[];
      readonly rewrite?: Rewrite;
    }
  | { readonly kind: "unknown"; readonly message: string; readonly witness?: ShownWitness };
