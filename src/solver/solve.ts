import * as P from "../algebra/polynomial";
import * as Q from "../algebra/rational";
import type { Point } from "../algebra/substitution";
import type { Claim, Proof } from "../certificate/proof";
import { certifies, type Square } from "../certificate/squares";
import type { Witness } from "../certificate/witness";
import { findNegativePoint } from "./counterexample";
import type { SearchOptions } from "./search";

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

export function solve(claim: Claim, _options: SolveOptions): Solution {
  const squares = claim.f.terms.map(({ exponents, coefficient }) => ({
    weight: coefficient,
    base: P.fromTerms(claim.f.variables, [{ exponents: exponents.map((e) => e >> 1), coefficient: Q.ONE }]),
  }));
  if (certifies(squares, claim.f)) return { kind: "squares", squares };
  const point = findNegativePoint(claim);
  if (point !== undefined) return { kind: "negative", point };
  return { kind: "unknown", reason: "not-found", message: "No certificate and no counterexample was found." };
}
