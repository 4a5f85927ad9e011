import * as Q from "../../../algebra/rational";
import { requireWithin } from "../../limits";
import { refuse } from "../../refusal";
import type { Comparison } from "../../tree";
import { numberTree, powerTree, spanOf, sumTree, type Tree } from "../../tree";
import { SIGNS } from "../tokens/words";

/** What one of the words in `PROPERTIES` says of a list, such as "a, b, c are distinct". */
export function comparisonsFor(property: string, members: readonly Tree[]): Comparison[] {
  const span = spanOf(members);
  const zero = numberTree(Q.ZERO, span);
  const squares = (trees: readonly Tree[]): Tree =>
    sumTree(
      trees.map((tree) => powerTree(tree, 2)),
      span,
    );
  const pairs = (): Tree[][] => {
    requireWithin("assumptions", (members.length * (members.length - 1)) / 2, span);
    return members.flatMap((first, i) => members.slice(i + 1).map((second) => [first, second]));
  };
  const eachBelowOthers = (measure: (trees: readonly Tree[]) => Tree): Comparison[] => {
    if (members.length !== 3) refuse("syntax", "A triangle has three sides.", span);
    return members.map((side, i) => ({
      left: measure([members[(i + 1) % 3], members[(i + 2) % 3]]),
      relation: ">",
      right: measure([side]),
    }));
  };
  switch (property) {
    case "triangle":
      return [...comparisonsFor("positive", members), ...eachBelowOthers((trees) => sumTree(trees, span))];
    case "acute":
      return eachBelowOthers(squares);
    case "distinct":
      return pairs().map(([left, right]) => ({ left, relation: "!=", right }));
    case "notallzero":
      return [{ left: squares(members), relation: ">", right: zero }];
    case "notwozero":
      return pairs().map((pair) => ({ left: squares(pair), relation: ">", right: zero }));
    default: {
      const relation = SIGNS.get(property);
      return relation === undefined ? [] : members.map((left) => ({ left, relation, right: zero }));
    }
  }
}
