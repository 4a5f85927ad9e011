import { refuse } from "../../refusal";
import { depthChange, type Token } from "../../token";
import type { Relation } from "../../tree";
import { type Comparison, difference, type Span, spanning, type Tree } from "../../tree";
import type { Grammar } from "./grammar";
import { parseTyped } from "./parser";

/** sides[0] relations[0] sides[1] … */
export interface Chain {
  readonly sides: readonly Tree[];
  readonly relations: readonly Relation[];
}

/** The same comparison with ≥ for ≤, and > for <. */
export function descending({ left, relation, right }: Comparison): Comparison {
  if (relation === "<=") return { left: right, relation: ">=", right: left };
  return relation === "<" ? { left: right, relation: ">", right: left } : { left, relation, right };
}

/** The larger side minus the smaller. */
export function gapOf(comparison: Comparison): Tree {
  const { left, right } = descending(comparison);
  return difference(left, right);
}

export function spanOfComparison({ left, right }: Comparison): Span {
  return left.span.start <= right.span.start ? spanning(left.span, right.span) : spanning(right.span, left.span);
}

export function linksOf({ sides, relations }: Chain): Comparison[] {
  return relations.map((relation, i) => ({ left: sides[i], relation, right: sides[i + 1] }));
}

/** Parses each side between the relations. With `first`, the tokens may pick up a chain with a relation. */
export function parseChain(tokens: readonly Token[], grammarFor: (side: number) => Grammar, first?: Tree): Chain {
  const parts: Token[][] = [[]];
  const signs: (Token & { kind: "relation" })[] = [];
  let depth = 0;
  for (const token of tokens) {
    depth += depthChange(token);
    const part = parts[parts.length - 1];
    if (token.kind !== "relation" || depth > 0) part.push(token);
    // A sign may be repeated on both sides of a line break.
    else if (part.length > 0 || signs.at(-1)?.relation !== token.relation || token.gap === undefined) {
      signs.push(token);
      parts.push([]);
    }
  }
  const sides = parts.map((part, i) => {
    if (part.length > 0) return parseTyped(part, grammarFor(i));
    if (i === 0 && first !== undefined) return first;
    return refuse(
      "syntax",
      `Something is missing ${i === 0 ? "before" : "after"} this sign.`,
      signs[Math.max(0, i - 1)].span,
    );
  });
  return { sides, relations: signs.map(({ relation }) => relation) };
}
