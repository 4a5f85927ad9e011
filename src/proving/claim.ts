import type { Polynomial } from "../algebra/polynomial";
import type { Refusal } from "../syntax/refusal";
import { evaluate } from "../syntax/strict/read";
import type { Assumption } from "../syntax/typed/assumptions";
import type { Box, Chain } from "../syntax/typed/submission";
import type { Claim } from "./cone-proof";

/** Text that could not be read, in one of the boxes. */
export interface Unread {
  readonly kind: "unreadable" | "too_large";
  readonly box: Box;
  readonly refusal: Refusal;
}

/** The polynomial and the assumptions of a submission. */
export function readClaim({ target, assumptions }: Chain): { readonly kind: "claim"; readonly claim: Claim } | Unread {
  const unread = (refusal: Refusal, box: Box): Unread => ({
    kind: refusal.reason === "too-large" ? "too_large" : "unreadable",
    box,
    refusal,
  });
  const f = target.ok ? evaluate(target.value) : target;
  if (!f.ok) return unread(f.refusal, target.box);
  if (!assumptions.ok) return unread(assumptions.refusal, "given");
  const values: Record<Assumption["kind"], Polynomial[]> = { constraint: [], equality: [] };
  for (const { tree, kind } of assumptions.value) {
    const value = evaluate(tree);
    if (!value.ok) return unread(value.refusal, "given");
    values[kind].push(value.value);
  }
  return { kind: "claim", claim: { f: f.value, constraints: values.constraint, equalities: values.equality } };
}
