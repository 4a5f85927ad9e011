import * as Q from "../algebra/rational";
import { parseStrict } from "../syntax/strict";
import { readChain } from "../syntax/submission";
import { joinSigned } from "../syntax/text";
import { namesIn, someNode, type Tree } from "../syntax/tree";
import { scanTogether } from "../syntax/typed";
import type { Problem } from "../tasks/problem";

export interface StrictForm {
  readonly text: string;
  readonly tree: Tree;
}

/**
 * What a person typed for a problem, as a model would have to write it. The form is kept, since tasks judge it. Strict
 * text stays as it is, unless it runs the problem's variables together: `xy` would be a new variable that looks like
 * the product. Undefined for text that has no reading, or a doubtful one.
 */
export function strictForm(text: string, target: Problem): StrictForm | undefined {
  const known = variablesOf(target);
  const isKnown = (tree: Tree): boolean => [...namesIn(tree)].every((name) => known.includes(name));
  const strict = parseStrict(text);
  const asWritten = strict.ok ? { text, tree: strict.value } : undefined;
  if (asWritten !== undefined && isKnown(asWritten.tree)) return asWritten;

  const { target: typed, doubts } = readChain({ polynomial: text, certificate: "", variables: known });
  if (!typed.ok || doubts.length > 0 || isStatement(text, known)) return asWritten;
  if (someNode(typed.value, ({ kind }) => kind === "root")) return asWritten;
  if (asWritten !== undefined && !isKnown(typed.value)) return asWritten;
  const rewritten = strictText(typed.value);
  const reread = parseStrict(rewritten);
  return reread.ok ? { text: rewritten, tree: reread.value } : asWritten;
}

/** Of an equation or an inequality, the typed reading is not the text. The scanner drops a label's `=`. */
function isStatement(text: string, variables: readonly string[]): boolean {
  const [scan] = scanTogether([text, "", ""], variables).boxes;
  return scan.ok && (scan.value.isLabelled || scan.value.tokens.some(({ kind }) => kind === "relation"));
}

function variablesOf({ task, problem }: Problem): string[] {
  const names = new Set(
    Object.values(problem)
      .flat()
      .join(" ")
      .match(/[A-Za-z_]\w*/g),
  );
  return task === "symmetric" ? [...names, ...problem.variables.map((_, i) => `e${i + 1}`)] : [...names];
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
