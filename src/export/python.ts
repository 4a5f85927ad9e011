import * as P from "../algebra/polynomial";
import * as Q from "../algebra/rational";
import { polynomialOf } from "../syntax/evaluate";
import { joinSigned } from "../syntax/print/text";
import { type Comparison, hasVariable, type Tree, withoutBrackets } from "../syntax/tree";

const RELATIONS = { ">=": "Ge", ">": "Gt", "<=": "Le", "<": "Lt", "=": "Eq", "!=": "Ne" };

export function pythonComparison({ left, relation, right }: Comparison, names: ReadonlyMap<string, string>): string {
  return `${RELATIONS[relation]}(${[left, right].map((side) => python(withoutBrackets(side), names)).join(", ")}, evaluate=False)`;
}

/** The line that imports from SymPy whatever the script calls. */
export function importsFor(script: string): string {
  const known = [
    "Abs",
    "Add",
    "Max",
    "Min",
    "Rational",
    "S",
    ...Object.values(RELATIONS),
    "real_root",
    "simplify",
    "sqrt",
    "symbols",
  ];
  return `from sympy import ${known
    .filter((name) => new RegExp(`\\b${name}\\(`).test(script))
    .sort()
    .join(", ")}`;
}

/** The expression for SymPy, exact throughout. */
export function python(tree: Tree, names: ReadonlyMap<string, string>): string {
  const write = (node: Tree): string => python(node, names);
  const bare = (node: Tree): string => write(withoutBrackets(node));
  const operand = (node: Tree): string => {
    const inner = withoutBrackets(node);
    return ["number", "variable", "root", "abs", "max", "min"].includes(inner.kind)
      ? write(inner)
      : `(${write(inner)})`;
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
      return tree.index === 2 ? `sqrt(${bare(tree.operand)})` : `real_root(${bare(tree.operand)}, ${tree.index})`;
    case "abs":
      return `Abs(${bare(tree.operand)})`;
    case "max":
    case "min":
      return `${tree.kind === "max" ? "Max" : "Min"}(${tree.terms.map(bare).join(", ")})`;
    case "negation":
      return `-${tree.operand.kind === "product" ? write(tree.operand) : factor(tree.operand)}`;
    case "sum":
      // Python's compiler recurses on a long chain of +.
      return tree.terms.length > 200 ? `Add(${tree.terms.map(write).join(", ")})` : joinSigned(tree.terms.map(write));
    // Python's own integers divide, and take negative powers, in floating point. S(…) makes them SymPy's.
    case "reciprocal":
      return `1/S(${write(tree.operand)})`;
    case "power": {
      const { numerator, denominator } = P.asConstant(polynomialOf(tree.exponent)) ?? Q.ONE;
      // SymPy's own fractional power of a negative number is complex.
      if (denominator !== 1n)
        return `real_root(${bare(tree.base)}, ${denominator})**${numerator < 0n ? `(${numerator})` : numerator}`;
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
