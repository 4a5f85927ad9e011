import * as Q from "../../../algebra/rational";
import { ask, bracketing, insertAt, quote, refuse } from "../../refusal";
import type { Token } from "../../token";
import { spanning, type Tree, withoutBrackets } from "../../tree";
import { type Grammar, timesSign } from "./grammar";

// Things that stand side by side with no sign between them, and that their writer may not have meant to multiply.

function integerIn(tree: Tree): bigint | undefined {
  const inner = withoutBrackets(tree);
  return inner.kind === "number" && Q.isInteger(inner.value) ? inner.value.numerator : undefined;
}

/** `factor` starts at tokens[from] and ends before tokens[to]. */
export function checkFactor(
  previous: Tree,
  factor: Tree,
  tokens: readonly Token[],
  from: number,
  to: number,
  grammar: Grammar,
): void {
  const { text } = grammar.source;
  const [before, first] = [tokens[from - 1], tokens[from]];
  const both = spanning(previous.span, factor.span);
  const product = { "A product": [insertAt(first.span.start, timesSign(grammar))] };
  const isRound = ({ kind, span }: Tree): boolean => kind === "group" && text[span.start] === "(";
  const isBareNumber = (tree: Tree): boolean =>
    withoutBrackets(tree).kind === "number" && !/[([]/.test(text.slice(tree.span.start, tree.span.end));

  if (isBareNumber(previous) && (isBareNumber(factor) || first.kind === "number")) {
    refuse("syntax", "Two numbers stand side by side. Put an operator between them.", first.span);
  }
  if (first.kind === "number" && (previous.kind === "variable" || isRound(previous))) {
    ask(`${first.text} could be a factor, or an exponent that copying has flattened.`, first.span, {
      "An exponent": [{ span: { start: before.span.end, end: first.span.start }, text: "^" }],
      ...product,
    });
  }
  if (first.kind === "function" && text[first.span.start] === "√" && /[²³⁴-⁹]/.test(text[first.span.start - 1])) {
    refuse(
      "ambiguous",
      "This could be an exponent or the index of the root. Write * before the root, or use \\sqrt[3]{x}.",
      both,
    );
  }
  if (
    first.kind === "frac" &&
    previous.kind === "number" &&
    factor.kind === "product" &&
    factor.factors[1].kind === "reciprocal"
  ) {
    const [numerator, denominator] = [factor.factors[0], factor.factors[1].operand].map(integerIn);
    if (numerator !== undefined && denominator !== undefined && numerator < denominator) {
      ask("A number before a fraction could be a mixed number or a product.", both, {
        "A mixed number": [...bracketing(both), insertAt(first.span.start, "+")],
        ...product,
      });
    }
  }
  // (3), (2.1), [12], and at the start (a).
  const isLabel = (tree: Tree): boolean =>
    tree.kind === "group" &&
    (/^[([] ?(?:\d\d?|[1-9]\d?\.\d\d?) ?[)\]]$/.test(text.slice(tree.span.start, tree.span.end)) ||
      (tree === previous && /^\([a-e]\)$/.test(text.slice(tree.span.start, tree.span.end))));
  const label =
    from === 3 && isLabel(previous) ? previous : to === tokens.length && isLabel(factor) ? factor : undefined;
  if (label !== undefined && first.gap !== undefined && grammar.guess === undefined) {
    ask(`${quote(text, label.span)} could be a factor, or the number of an equation.`, label.span, {
      "The number of an equation": [{ span: label.span, text: "" }],
      ...product,
    });
  }
  if (
    previous.kind === "variable" &&
    first.kind === "open" &&
    first.bracket !== "{}" &&
    first.gap === undefined &&
    !grammar.linesAdd
  ) {
    const isCall = first.bracket !== "group" && tokens[from + 1].kind === "name" && tokens[from + 2].kind === "close";
    const isFromEnd = first.bracket === "[]" && /^\[-\d+\]$/.test(text.slice(factor.span.start, first.span.start + 4));
    if (isCall || isFromEnd || grammar.functionLike?.has(previous.name)) {
      ask(`${quote(text, both)} could be a product, or a function or an index, which can't be read.`, both, product);
    }
  }
  if (first.gap === "wide" || first.gap === "row") {
    ask("The two sides of this gap could be one product or two formulas.", both, product);
  }
}
