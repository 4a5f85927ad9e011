import * as Q from "../algebra/rational";
import { safeNames } from "../export/renaming";
import { joinSigned } from "../syntax/print/text";
import { treeLatex } from "../syntax/print/tree-latex";
import { hasVariable, namesIn, type Tree, withoutBrackets } from "../syntax/tree";
import { readChain, type Submission } from "../syntax/typed/submission";

/** The boxes as they were read, right or wrong, in another notation. Undefined when the polynomial can't be read. */
export function transcribe(submission: Submission, language: "latex" | "sympy"): string | undefined {
  const { target, steps, variables } = readChain(submission);
  if (!target.ok) return undefined;
  const sides = [target.value, ...(steps.ok ? steps.value.map(({ tree }) => tree) : [])];
  if (language === "latex") return sides.map((side) => treeLatex(side, Infinity)).join(" = ");

  const names = safeNames([...variables, ...sides.flatMap((side) => [...namesIn(side)])]);
  const symbols = [...names.values()];
  const [f, certificate] = [sides[0], sides[sides.length - 1]].map((side) => python(side, names));
  return [
    "from sympy import Rational, S, cancel, sqrt, symbols",
    "",
    ...(symbols.length > 0 ? [`${symbols.join(", ")} = symbols("${symbols.join(" ")}", real=True)`] : []),
    `target = ${f}`,
    ...(sides.length > 1 ? [`certificate = ${certificate}`, "print(cancel(target - certificate))"] : []),
    "",
  ].join("\n");
}

function python(tree: Tree, names: ReadonlyMap<string, string>): string {
  const write = (node: Tree): string => python(node, names);
  const operand = (node: Tree): string => {
    const inner = withoutBrackets(node);
    return ["number", "variable", "root"].includes(inner.kind) ? write(inner) : `(${write(inner)})`;
  };
  const factor = (node: Tree): string => (node.kind === "power" ? write(node) : operand(node));
  switch (tree.kind) {
    case "number":
      return Q.isInteger(tree.value)
        ? Q.toText(tree.value)
        : `Rational(${tree.value.numerator}, ${tree.value.denominator})`;
    case "variable":
      return names.get(tree.name) ?? "";
    case "group":
      return operand(tree);
    case "root":
      return `sqrt(${write(withoutBrackets(tree.operand))})`;
    case "negation":
      return `-${tree.operand.kind === "product" ? write(tree.operand) : factor(tree.operand)}`;
    case "sum":
      return joinSigned(tree.terms.map(write));
    // Python's own integers divide, and take negative powers, in floating point. S(…) makes them SymPy's.
    case "reciprocal":
      return `1/S(${write(tree.operand)})`;
    case "power": {
      const base =
        hasVariable(tree.base) || tree.exponent.kind === "number" ? operand(tree.base) : `S(${write(tree.base)})`;
      return `${base}**${operand(tree.exponent)}`;
    }
    case "product":
      return tree.factors.reduce((text, node, i) => {
        if (node.kind !== "reciprocal") return i === 0 ? factor(node) : `${text}*${factor(node)}`;
        const isSymbolic = tree.factors.slice(0, i + 1).some(hasVariable);
        return `${isSymbolic ? text : `S(${text})`}/${factor(node.operand)}`;
      }, "");
  }
}
