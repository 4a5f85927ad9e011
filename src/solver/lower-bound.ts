import type { Rational } from "../algebra/rational";
import type { Point } from "../algebra/substitution";
import type { Claim, Proof } from "../certificate/proof";
import type { SearchOptions } from "./search";

export type LowerBound =
  | { readonly kind: "bound"; readonly bound: Rational; readonly proof: Proof; readonly attainedAt?: Point }
  | { readonly kind: "unknown"; readonly message: string };

export function lowerBound(_claim: Claim, _options: SearchOptions): LowerBound {
  return { kind: "unknown", message: "No lower bound was found." };
}
