import * as P from "../algebra/polynomial";
import * as Q from "../algebra/rational";
import { EQ, GE, GT, implies, LE, NE } from "../kernel/signs";
import { Theorem } from "../kernel/theorem";
import { type Comparison, numberTree, productTree, type Tree } from "../syntax/tree";
import { descending } from "../syntax/typed/expression/comparison";
import { evaluated } from "./certificate/written";
import { Follower } from "./filling/follows";
import { Context } from "./logic/context";
import { isZero } from "./logic/equations";
import { negated, ratioOf } from "./logic/rules";
import type { CheckedChain, Goal } from "./scope";

/** A last link that a chain leaves unsaid, such as the "≥ 0" after its squares. */
export interface Ending {
  readonly comparison: Comparison;
  /** What the chain starts from, over the goal, where that is more than a number. */
  readonly multiplier?: Tree;
  /** The inequality between the chain's start and the far side of the link, from the link's theorem. */
  readonly extend: (link: Theorem) => Theorem;
}

/** M, where the tree is M·f as written. */
function multiplierIn(tree: Tree, f: P.Polynomial): Tree | undefined {
  if (tree.kind !== "product") return undefined;
  const index = tree.factors.findIndex((factor) => P.equals(evaluated(factor), f));
  return index < 0 ? undefined : productTree(tree.factors.toSpliced(index, 1), tree.span);
}

/** The ways in which a chain that starts or ends at the goal, or at one of its sides, could be finished. The likeliest is first. */
export function endingsOf(
  context: Context,
  { sides, fromStart }: Pick<CheckedChain, "sides" | "fromStart">,
  { comparison, fact }: Goal,
): Ending[] {
  const { left: larger, right: smaller } = descending(comparison);
  const [start, last] = [evaluated(sides[0]), sides.length - 1];
  const relation = fact.signs === GT ? ">" : fact.signs === NE ? "!=" : ">=";
  const isEqual = (a: P.Polynomial, tree: Tree): boolean =>
    isZero(context, P.subtract(a, evaluated(tree))) !== undefined;
  const places = sides
    .map((_, i) => i)
    .filter((i) => i === last || (fromStart[last].signs === EQ && !("name" in sides[i] && sides[i].kind === "group")))
    .toReversed();
  const above = (floor: (side: Tree) => Tree, multiplier?: Tree): Ending[] =>
    places.flatMap((i) =>
      implies(fromStart[i].signs, GE)
        ? {
            comparison: { left: sides[i], relation, right: floor(sides[i]) },
            multiplier,
            extend: (link: Theorem) => Theorem.sum([fromStart[i], link]),
          }
        : [],
    );
  const below = (ceiling: (side: Tree) => Tree): Ending[] =>
    places.flatMap((i) =>
      implies(fromStart[i].signs, LE)
        ? {
            comparison: { left: ceiling(sides[i]), relation, right: sides[i] },
            extend: (link: Theorem) => Theorem.sum([negated(fromStart[i]), link]),
          }
        : [],
    );
  const zero = ({ span }: Tree): Tree => numberTree(Q.ZERO, { start: span.end, end: span.end });

  if (fact.signs === EQ) return [];
  if (P.equals(start, fact.polynomial)) return above(zero);
  const multiplier = multiplierIn(sides[0], fact.polynomial);
  if (multiplier !== undefined) return above(zero, multiplier);
  if (Q.sign(ratioOf(start, fact.polynomial) ?? Q.ZERO) < 0) return below(zero);
  if (isEqual(start, larger)) return above(() => smaller);
  if (isEqual(start, smaller)) return below(() => larger);
  const supposed = Theorem.assume({ polynomial: start, signs: fact.signs });
  const isMultiple =
    ratioOf(start, fact.polynomial) !== undefined ||
    isZero(context, P.subtract(start, fact.polynomial)) !== undefined ||
    new Follower(new Context(context), undefined).asMultiple(fact.polynomial, fact.signs, supposed)?.shows(fact);
  if (isMultiple) return above(zero);
  const end = evaluated(sides[last]);
  const isReversed = sides.length > 1 && [larger, smaller].some((side) => isEqual(end, side));
  if (!isReversed) return [];
  const reversed = { sides: [sides[last], sides[0]], fromStart: [fromStart[0], negated(fromStart[last])] };
  return endingsOf(context, reversed, { comparison, fact });
}
