import type { Comparison, Relation, Tree } from "../tree";
import { elisionLatex, rationalLatex, variableLatex } from "./latex";
import { joinSigned } from "./text";

/** Terms of one sum, or factors of one product, that are typeset before the rest is elided. */
const MOST_TERMS = 120;

/** The expression as it was read, in the order written, with every grouping that the reader assumed made visible. */
export function treeLatex(tree: Tree, most = MOST_TERMS): string {
  switch (tree.kind) {
    case "number":
      return rationalLatex(tree.value);
    case "variable":
      return variableLatex(tree.name);
    case "abs":
      return `\\left|${bareLatex(tree.operand, most)}\\right|`;
    case "max":
    case "min":
      return `\\${tree.kind}(${tree.terms.map((term) => bareLatex(term, most)).join(", ")})`;
    case "group":
      if (tree.name !== undefined) return nameLatex(tree.name);
      return needsNoBrackets(withoutBrackets(tree)) ? treeLatex(tree.operand, most) : bracketed(tree.operand, most);
    case "negation":
      return `-${tree.operand.kind === "sum" ? bracketed(tree.operand, most) : treeLatex(tree.operand, most)}`;
    case "reciprocal":
      return `\\frac{1}{${bareLatex(tree.operand, most)}}`;
    case "root":
      return `\\sqrt${tree.index === 2 ? "" : `[${tree.index}]`}{${bareLatex(tree.operand, most)}}`;
    case "power":
      return `${isSingleSymbol(tree.base) ? bareLatex(tree.base, most) : bracketed(tree.base, most)}^{${bareLatex(tree.exponent, most)}}`;
    case "product":
      return productLatex(tree.factors.slice(0, most), most) + (tree.factors.length > most ? " \\cdots" : "");
    case "sum": {
      const shown = joinSigned(tree.terms.slice(0, most).map((term) => treeLatex(term, most)));
      return tree.terms.length > most ? shown + elisionLatex(tree.terms.length - most) : shown;
    }
  }
}

function nameLatex(name: string): string {
  return /^[LR]HS$/.test(name) ? `\\mathrm{${name}}` : variableLatex(name);
}

/** Without the brackets around it, but not without its name. */
function withoutBrackets(tree: Tree): Tree {
  return tree.kind === "group" && tree.name === undefined ? withoutBrackets(tree.operand) : tree;
}

export function comparisonLatex({ left, relation, right }: Comparison, most = MOST_TERMS): string {
  return `${bareLatex(left, most)} ${relationLatex(relation)} ${bareLatex(right, most)}`;
}

export function relationLatex(relation: Relation): string {
  return { "=": "=", ">": ">", "<": "<", ">=": "\\ge", "<=": "\\le", "!=": "\\ne" }[relation];
}

/** The expression standing by itself. */
export function bareLatex(tree: Tree, most = MOST_TERMS): string {
  return treeLatex(withoutBrackets(tree), most);
}

function bracketed(tree: Tree, most: number): string {
  return `(${bareLatex(tree, most)})`;
}

function isSingleSymbol(tree: Tree): boolean {
  const inner = withoutBrackets(tree);
  return (
    ["variable", "group", "abs"].includes(inner.kind) || (inner.kind === "number" && inner.value.denominator === 1n)
  );
}

/** Brackets around one symbol or one numeric fraction, as in (5/2)·x, add nothing once typeset. */
function needsNoBrackets(tree: Tree): boolean {
  if (["number", "variable", "group", "root", "abs", "max", "min"].includes(tree.kind)) return true;
  return tree.kind === "product" && tree.factors.length === 2 && tree.factors[1].kind === "reciprocal";
}

/** A numeric divisor joins the leading number, so that 3(x − y)²/2 is set as (3/2)(x − y)² and can wrap. */
function productLatex(factors: readonly Tree[], most: number): string {
  const divisors = factors.flatMap((factor) => (factor.kind === "reciprocal" ? factor.operand : []));
  const others = factors.filter(({ kind }) => kind !== "reciprocal");
  if (divisors.length === 0) return juxtaposed(others.map((factor) => factorLatex(factor, most)));
  const side = (trees: readonly Tree[]): string =>
    trees.length === 1 ? bareLatex(trees[0], most) : juxtaposed(trees.map((factor) => factorLatex(factor, most)));
  if (others.length === 0) return `\\frac{1}{${side(divisors)}}`;
  if (!divisors.every((divisor) => withoutBrackets(divisor).kind === "number")) {
    return `\\frac{${side(others)}}{${side(divisors)}}`;
  }
  const leading = withoutBrackets(others[0]).kind === "number" ? 1 : 0;
  const fraction = `\\frac{${leading === 1 ? bareLatex(others[0], most) : 1}}{${side(divisors)}}`;
  return juxtaposed([fraction, ...others.slice(leading).map((factor) => factorLatex(factor, most))]);
}

/** The expression as one factor of a product. */
export function factorLatex(tree: Tree, most = MOST_TERMS): string {
  return tree.kind === "sum" || tree.kind === "negation" ? bracketed(tree, most) : treeLatex(tree, most);
}

function juxtaposed(factors: readonly string[]): string {
  return factors
    .map((factor, i) => (i === 0 ? factor : /^(?:\d|\\frac)/.test(factor) ? ` \\cdot ${factor}` : ` ${factor}`))
    .join("");
}
