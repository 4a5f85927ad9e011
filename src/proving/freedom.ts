import * as P from "../algebra/polynomial";
import { encode } from "../kernel/atoms";
import { type Comparison, isWrittenZero, type Tree } from "../syntax/tree";
import { descending } from "../syntax/typed/expression/comparison";
import { flattened } from "./certificate/certificate";
import { evaluated } from "./certificate/written";
import { factOf } from "./claim";
import type { Freedom } from "./link";
import { ratioOf } from "./logic/rules";
import type { Prover } from "./prover";
import type { Scope } from "./scope";

const NAMES_NO_METHOD = ["a known inequality", "no common zero", "the same sign"];

export function isClaimed(scope: Scope, gap: P.Polynomial): boolean {
  return scope.setting.claimed.some(({ fact }) => ratioOf(gap, fact.polynomial) !== undefined);
}

/** Restating the claim is no proof of it, however much a search could fill in. */
export function freedomFor(
  { isBare }: Prover,
  scope: Scope,
  link: Comparison,
  citations: readonly string[],
  isWholeGap: boolean,
  isInChain = false,
): Freedom {
  if (isBare) return "nothing";
  if (link.relation === "=" || !(isWholeGap || isClaimed(scope, factOf(link, []).polynomial))) return "anything";
  const { left, right } = descending(link);
  // Equations that bring both sides into a new form are work done; those that end in "≥ 0" are a certificate.
  const claimedSides = scope.setting.claimed
    .flatMap(({ comparison }) => [comparison.left, comparison.right])
    .map(formOf);
  const isNewForm = [left, right].some((side) => !claimedSides.includes(formOf(side)));
  if (isInChain && isNewForm && !isWrittenZero(right)) return "anything";
  const larger = evaluated(left);
  const isVerbatim = scope.setting.claimed.some(({ comparison, fact }) =>
    [evaluated(descending(comparison).left), fact.polynomial].some((each) => P.equals(each, larger)),
  );
  if (citations.length === 0) return "factors";
  if (!isVerbatim || citations.some((name) => name === "Schur" || name === "a classical inequality")) return "anything";
  return citations.every((name) => NAMES_NO_METHOD.includes(name)) ? "factors" : "cited";
}

/** The same for two sums that differ only in the order or the spelling of their terms. */
function formOf(tree: Tree): string {
  const terms = flattened(tree).map((term) => P.scale(evaluated(term.tree), term.scale));
  return terms
    .filter((term) => !P.isZero(term))
    .map(encode)
    .sort()
    .join();
}
