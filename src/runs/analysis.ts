import type { Marks } from "../episode/budgets";
import type { Flag } from "../episode/flags";
import type { EpisodeSummary } from "./summary";

/** Strict text with its typeset form, which is null when the text does not parse or is too long to typeset. */
export interface Formula {
  readonly text: string;
  readonly latex: string | null;
}

/** Words, with the mathematics among them typeset. */
export type Sentence = readonly (string | { readonly latex: string })[];

/** A stretch of a model's text. For mathematics, `text` is TeX, which may be the model's own and is not to be trusted. */
export interface PassagePart {
  readonly kind: "text" | "strong" | "emphasis" | "code" | "block" | "math" | "display";
  readonly text: string;
  readonly written: string;
}

export type Passage = readonly PassagePart[];

export interface ShownFlag extends Flag {
  readonly sentence: Sentence;
  /** What the tool really returns, or the remainder at a dead end. */
  readonly evidence?: { readonly caption: string; readonly formula: Formula };
}

export type StepDetail =
  | {
      readonly kind: "call";
      /** Null when the call has no expression to show: show its raw arguments. */
      readonly expression: Formula | null;
      /** The other arguments, as text. */
      readonly options: readonly { readonly name: string; readonly value: string }[];
    }
  | { readonly kind: "result"; readonly result: Formula }
  | { readonly kind: "error"; readonly message: string }
  /** `formula` is null for a malformed or empty answer. */
  | {
      readonly kind: "answer";
      /** Where an imported answer was found, in words. */
      readonly place?: string;
      /** Whether the player wrote the paper's terminal object, which says in so many words what it claims. */
      readonly isObject: boolean;
      readonly formula: Formula | null;
      readonly claimsSuccess: boolean;
      readonly reason?: string;
    };

/** Everything that the episode view shows beside the events themselves. */
export interface EpisodeAnalysis extends Marks {
  readonly flags: readonly ShownFlag[];
  readonly summary: EpisodeSummary;
  /** The problem's fields, such as `polynomial`, or `f` and `g`. Empty when there is no target. */
  readonly problem: readonly { readonly name: string; readonly formula: Formula }[];
  /** One for each event; null where the event's own text is all there is to show. */
  readonly steps: readonly (StepDetail | null)[];
  /** One for each event, set for a turn. Where its answer is typeset apart, `said` is the rest. */
  readonly passages: readonly ({ readonly said: Passage; readonly reasoning: Passage } | null)[];
  /** The final answer's text: for SOS, the certificate that the verifier judged in the strict dialect. */
  readonly certificate: string | null;
  /** Why the episode has its outcome, in a sentence or two. */
  readonly diagnosis: Sentence;
  /** A direct task's named checks. */
  readonly checks: readonly { readonly name: string; readonly passed: boolean; readonly detail: Sentence }[];
}

/** A valid certificate to set beside a failed answer. */
export type Remedy =
  | {
      readonly kind: "certificate";
      readonly certificate: Formula;
      /** `kept`: the player had this square, weight and all. `reweighted`: it had the square with another weight. */
      readonly squares: readonly { readonly formula: Formula; readonly origin: "kept" | "reweighted" | "new" }[];
    }
  | { readonly kind: "none"; readonly reason: Sentence };
