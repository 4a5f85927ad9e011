import type { Point } from "../../algebra/substitution";
import type { Claim, Refuted } from "../../kernel/claim";
import type { Fact } from "../../kernel/signs";
import type { Claim as Problem, Proof } from "../certificate/cone-proof";

/**
 * What a proof's steps may ask of the solver, which is passed in so that nothing here imports it. All of it is
 * untrusted, runs inside a work budget and has no clock.
 */
export interface Search {
  prove(problem: Problem): Proof | undefined;
  /** A "glance" tries simple points only. */
  refute(claim: Claim, effort: "glance" | "quick"): Refuted | undefined;
  /** A few points in general position that meet the hypotheses, or none. */
  samples(hypotheses: readonly Fact[], variables: readonly string[]): Point[];
}
