import type { Marks } from "../episode/budgets";
import type { EpisodeSummary } from "./summary";

/** Strict text with its typeset form, which is null when the text does not parse or is too long to typeset. */
export interface Formula {
  readonly text: string;
  readonly latex: string | null;
}

export type StepDetail =
  | {
      readonly kind: "call";
      /** Null when the call has no expression to show: show its raw arguments. */
      readonly expression: Formula | null;
      /** The other arguments, as text. */
      readonly options: readonly { readonly name: string; readonly value: string }[];
    }
  /** `expected` is what the tool really returns, given when the logged result differs from it. */
  | { readonly kind: "result"; readonly result: Formula; readonly expected?: Formula }
  | { readonly kind: "error"; readonly message: string }
  /** `prose` is the turn's text without the answer. `formula` is null for a malformed or empty answer. */
  | {
      readonly kind: "answer";
      readonly prose: string;
      readonly formula: Formula | null;
      readonly claimsSuccess: boolean;
      readonly reason?: string;
    };

/** The first step where f − (the player's squares so far) is negative somewhere, so no more squares can finish it. */
export interface DeadEnd {
  readonly step: number;
  readonly remainder: Formula;
  readonly point: Readonly<Record<string, string>>;
  readonly value: string;
}

/** Everything that the episode view shows beside the events themselves. */
export interface EpisodeAnalysis extends Marks {
  readonly summary: EpisodeSummary;
  /** The problem's fields, such as `polynomial`, or `f` and `g`. Empty when there is no target. */
  readonly problem: readonly { readonly name: string; readonly formula: Formula }[];
  /** One for each event; null where the event's own text is all there is to show. */
  readonly steps: readonly (StepDetail | null)[];
  /** The final answer's text: for SOS, the certificate that the verifier judged in the strict dialect. */
  readonly certificate: string | null;
  /** Why the episode has its outcome, in a sentence or two. */
  readonly diagnosis: string;
  /** A direct task's named checks. */
  readonly checks: readonly { readonly name: string; readonly passed: boolean; readonly message: string }[];
  readonly deadEnd: DeadEnd | null;
}

/** A valid certificate to set beside a failed answer. */
export type Remedy =
  | {
      readonly kind: "certificate";
      readonly certificate: Formula;
      /** `kept`: the player had this square, weight and all. `reweighted`: it had the square with another weight. */
      readonly squares: readonly { readonly formula: Formula; readonly origin: "kept" | "reweighted" | "new" }[];
    }
  | { readonly kind: "negative"; readonly point: Readonly<Record<string, string>>; readonly value: string }
  | { readonly kind: "unknown"; readonly reason: string };
