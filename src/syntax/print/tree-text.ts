import * as Q from "../../algebra/rational";
import { type Comparison, someNode, type Tree } from "../tree";
import { joinSigned } from "./text";

/** The tree in strict syntax, with its form kept. Undefined where it holds what strict syntax lacks, such as a root. */
export function strictSpelling(tree: Tree): string | undefined {
  return someNode(tree, ({ kind }) => ["root", "abs", "max", "min"].includes(kind)) ? undefined : treeText(tree);
}

export function comparisonText({ left, relation, right }: Comparison): string {
  return `${treeText(withoutOwnBrackets(left))} ${relation} ${treeText(withoutOwnBrackets(right))}`;
}

function withoutOwnBrackets(tree: Tree): Tree {
  return tree.kind === "group" && tree.name === undefined ? withoutOwnBrackets(tree.operand) : tree;
}

/** With every `*` written out. The typed dialect reads it back in one way only. */
export function treeText(tree: Tree): string {
  switch (tree.kind) {
    case "number":
      return Q.toText(tree.value);
    case "variable":
      return tree.name;
    case "group":
      return tree.name ?? `(${treeText(tree.operand)})`;
    case "root":
      return tree.index === 2 ? `sqrt(${inner(tree.operand)})` : `root(${inner(tree.operand)}, ${tree.index})`;
    case "abs":
      return `abs(${inner(tree.operand)})`;
    case "max":
    case "min":
      return `${tree.kind}(${tree.terms.map(inner).join(", ")})`;
    case "sum":
      return joinSigned(tree.terms.map(treeText));
    case "negation":
      return `-${tree.operand.kind === "product" ? treeText(tree.operand) : factorText(tree.operand)}`;
    case "reciprocal":
      return `1/${factorText(tree.operand)}`;
    case "power":
      return `${atomText(tree.base)}**${atomText(tree.exponent)}`;
    case "product":
      return tree.factors
        .map((factor, i) => {
          if (factor.kind === "reciprocal") return `${i === 0 ? "1" : ""}/${factorText(factor.operand)}`;
          return i === 0 && factor.kind !== "sum" ? treeText(factor) : `${i === 0 ? "" : "*"}${factorText(factor)}`;
        })
        .join("");
  }
}

function inner(tree: Tree): string {
  return treeText(withoutOwnBrackets(tree));
}

function factorText(tree: Tree): string {
  return tree.kind === "power" ? treeText(tree) : atomText(tree);
}

function atomText(tree: Tree): string {
  const isAtom =
    tree.kind === "number"
      ? Q.isInteger(tree.value)
      : ["variable", "group", "root", "abs", "max", "min"].includes(tree.kind);
  return isAtom ? treeText(tree) : `(${treeText(tree)})`;
}
