import type { Polynomial } from "../../algebra/polynomial";
import { polynomialOf } from "../evaluate";
import { requireWithin } from "../limits";
import { Parser } from "../parser";
import { attempt, type Reading, refuse } from "../refusal";
import type { Tree } from "../tree";
import { strictTokens } from "./tokens";

export function parseStrict(text: string): Reading<Tree> {
  return attempt(() => {
    const span = { start: 0, end: text.length };
    requireWithin("characters", text.length, span);
    const tokens = strictTokens(text);
    if (tokens.length === 0) refuse("empty", "The expression is empty.", span);
    return new Parser(tokens, text).parse();
  });
}

export function evaluate(tree: Tree): Reading<Polynomial> {
  return attempt(() => polynomialOf(tree));
}

export function readStrict(text: string): Reading<Polynomial> {
  const tree = parseStrict(text);
  return tree.ok ? evaluate(tree.value) : tree;
}
