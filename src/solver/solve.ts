import type { Point } from "../algebra/substitution";
import type { Claim, Proof } from "../certificate/proof";
import { certifies, type Square } from "../certificate/squares";
import type { Witness } from "../certificate/witness";
import { findNegativePoint } from "./counterexample";
import { findSquares } from "./plain/squares";
import { deadlineOf, type SearchOptions } from "./search";

export interface SolveOptions extends SearchOptions {
  /** Look for a plain sum of squares or a counterexample only: no multiplier, and no use of the assumptions. */
  readonly plainOnly?: boolean;
}

export type UnknownReason = "too-large" | "timeout" | "not-sos" | "not-found";

/** Everything here has passed src/certificate. A `witness` shows that f is no sum of squares, even over the reals. */
export type Solution =
  | { readonly kind: "squares"; readonly squares: readonly Square[] }
  | { readonly kind: "proof"; readonly proof: Proof; readonly witness?: Witness }
  | { readonly kind: "negative"; readonly point: Point }
  | { readonly kind: "unknown"; readonly reason: UnknownReason; readonly message: string; readonly witness?: Witness };

export function solve(claim: Claim, options: SolveOptions): Solution {
  const point = findNegativePoint(claim);
  if (point !== undefined) return { kind: "negative", point };
  const plain = findSquares(claim.f, deadlineOf(options));
  if (plain.kind === "squares" && certifies(plain.squares, claim.f)) return plain;
  return { kind: "unknown", reason: "not-found", message: "No certificate and no counterexample was found." };
}
