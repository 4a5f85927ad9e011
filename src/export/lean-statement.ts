import * as P from "../algebra/polynomial";
import * as Q from "../algebra/rational";
import { evaluated } from "../proving/certificate/written";
import { type Comparison, childrenOf, hasVariable, type Tree } from "../syntax/tree";
import { isAtomic } from "./elementary/exported";

export const RELATIONS = { ">=": "≥", ">": ">", "<=": "≤", "<": "<", "=": "=", "!=": "≠" };

/** Lean's own precedences. */
const [SUM, PRODUCT, NEGATION, POWER, LEAF] = [65, 70, 75, 80, 1024];

/** The comparison as typed, with no more brackets than Lean needs. `leaf` writes a number, a variable or a root. */
export function leanComparison({ left, relation, right }: Comparison, leaf: (tree: Tree) => string): string {
  const at = (tree: Tree, least: number): string => {
    const [text, level] = written(tree);
    return level < least ? `(${text})` : text;
  };
  const written = (tree: Tree): [text: string, level: number] => {
    if (isAtomic(tree) || tree.kind === "variable" || tree.kind === "number")
      return [leaf(tree).replace(/^\((\d+) : K\)$/, "$1"), LEAF];
    switch (tree.kind) {
      case "sum": {
        const [first, ...rest] = tree.terms;
        const signed = rest.map((term) =>
          term.kind === "negation" ? ` - ${at(term.operand, PRODUCT)}` : ` + ${at(term, PRODUCT)}`,
        );
        return [at(first, SUM) + signed.join(""), SUM];
      }
      case "product": {
        const [first, ...rest] = tree.factors;
        const joined = rest.map((each) =>
          each.kind === "reciprocal" ? ` / ${at(each.operand, POWER)}` : ` * ${at(each, POWER)}`,
        );
        return [at(first, PRODUCT) + joined.join(""), PRODUCT];
      }
      case "reciprocal":
        return [`1 / ${at(tree.operand, POWER)}`, PRODUCT];
      case "negation":
        return [`-${at(tree.operand, POWER)}`, NEGATION];
      case "power":
        return [`${at(tree.base, LEAF)} ^ ${Q.toText(P.asConstant(evaluated(tree.exponent)) ?? Q.ONE)}`, POWER];
      default:
        return written(childrenOf(tree)[0]);
    }
  };
  // With no variable to say otherwise, Lean would take the numbers for natural ones.
  const first = hasVariable(left) || hasVariable(right) ? at(left, SUM) : `(${at(left, SUM)} : K)`;
  return `${first} ${RELATIONS[relation]} ${at(right, SUM)}`;
}
