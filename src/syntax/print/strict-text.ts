import * as Q from "../../algebra/rational";
import { someNode, type Tree } from "../tree";
import { joinSigned } from "./text";

/** The tree in strict syntax, with its form kept. Undefined where it holds what strict syntax lacks, such as a root. */
export function strictSpelling(tree: Tree): string | undefined {
  return someNode(tree, ({ kind }) => kind === "root") ? undefined : strictText(tree);
}

function strictText(tree: Tree): string {
  switch (tree.kind) {
    case "number":
      return Q.toText(tree.value);
    case "variable":
      return tree.name;
    case "group":
      return `(${strictText(tree.operand)})`;
    case "root":
      throw new Error("Strict syntax has no roots.");
    case "sum":
      return joinSigned(tree.terms.map(strictText));
    case "negation":
      return `-${tree.operand.kind === "product" ? strictText(tree.operand) : factorText(tree.operand)}`;
    case "reciprocal":
      return `1/${factorText(tree.operand)}`;
    case "power":
      return `${atomText(tree.base)}**${atomText(tree.exponent)}`;
    case "product":
      return tree.factors
        .map((factor, i) => {
          if (factor.kind === "reciprocal") return `${i === 0 ? "1" : ""}/${factorText(factor.operand)}`;
          return i === 0 && factor.kind !== "sum" ? strictText(factor) : `${i === 0 ? "" : "*"}${factorText(factor)}`;
        })
        .join("");
  }
}

function factorText(tree: Tree): string {
  return tree.kind === "power" ? strictText(tree) : atomText(tree);
}

function atomText(tree: Tree): string {
  const isAtom = tree.kind === "number" ? Q.isInteger(tree.value) : tree.kind === "variable" || tree.kind === "group";
  return isAtom ? strictText(tree) : `(${strictText(tree)})`;
}
