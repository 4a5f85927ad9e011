// What a player has learnt from an episode's observations. It believes them, even one that was edited in a fork.

import type { Polynomial } from "../../algebra/polynomial";
import * as P from "../../algebra/polynomial";
import * as Q from "../../algebra/rational";
import { fieldsOf, parseJson, stringOf } from "../../chat/wire";
import type { EpisodeEvent } from "../../episode/episode";
import type { Square } from "../../proving/certificate/squares";
import { readSquare, summandsOf } from "../../proving/certificate/summands";
import { polynomialText, powerText, scaledText } from "../../syntax/print/text";
import { productOf } from "../../syntax/product";
import { attempt } from "../../syntax/refusal";
import { evaluate, parseStrict, readStrict } from "../../syntax/strict/read";
import { parseCall, RESULT_FIELDS, type ToolCall } from "../tool-schemas";

/** f − Σ squares = remainder = common²·rest, where `common` is 1 until the remainder has been factored. */
export interface Line {
  readonly squares: readonly Square[];
  readonly remainder: Polynomial;
  readonly common: Polynomial;
  readonly rest: Polynomial;
}

/** f itself, then a line for each time that squares were subtracted from it, by whichever player. */
export function readLines(f: Polynomial, events: readonly EpisodeEvent[]): Line[] {
  const lines = [unfactored([], f)];
  for (const { call, answer } of successfulCalls(events)) {
    const value = readStrict(answer);
    if (!value.ok) continue;
    const squares = subtractedSquares(call.expression, f);
    if (squares !== undefined) lines.push(unfactored(squares, value.value));
    const subject = squares === undefined ? readStrict(call.expression) : value;
    const index = subject.ok ? lines.findLastIndex(({ remainder }) => P.equals(remainder, subject.value)) : -1;
    if (index < 0) continue;
    const line = P.equals(lines[index].remainder, value.value)
      ? lines[index]
      : unfactored(lines[index].squares, value.value);
    lines[index] = call.name === "factorize_polynomial" ? { ...line, ...squarePart(answer) } : line;
  }
  return lines;
}

/** The expression whose expansion `readLines` reads back as a line. */
export function differenceText(f: Polynomial, squares: readonly Square[]): string {
  const terms = squares.map(({ weight, base }) => scaledText(weight, [powerText(base, 2)]));
  return [`(${polynomialText(f)})`, ...terms].join(" - ");
}

function unfactored(squares: readonly Square[], remainder: Polynomial): Line {
  return { squares, remainder, common: P.ONE, rest: remainder };
}

function successfulCalls(events: readonly EpisodeEvent[]): { call: ToolCall; answer: string }[] {
  return events.flatMap((event) => {
    const emitted = event.kind === "observation" && event.call !== null ? events[event.call] : undefined;
    if (event.kind !== "observation" || emitted?.kind !== "call") return [];
    const parsed = parseCall(emitted.name, emitted.arguments);
    if (parsed.kind !== "valid") return [];
    const answer = stringOf(fieldsOf(parseJson(event.text))[RESULT_FIELDS[parsed.call.name]]);
    return answer === "" ? [] : [{ call: parsed.call, answer }];
  });
}

/** The squares in `f - a*(p)**2 - b*(q)**2` or `f - (a*(p)**2 + b*(q)**2)`, however f is written. */
function subtractedSquares(expression: string, f: Polynomial): Square[] | undefined {
  const tree = parseStrict(expression);
  if (!tree.ok || tree.value.kind !== "sum") return undefined;
  const { terms, span } = tree.value;
  const squares: Square[] = [];
  for (let end = terms.length - 1; end > 0; end--) {
    const summands = summandsOf({ kind: "negation", operand: terms[end], span }, readSquare);
    const found = summands.flatMap(({ value }) => value ?? []);
    if (found.length < summands.length) return undefined;
    squares.unshift(...found);
    const head = evaluate({ kind: "sum", terms: terms.slice(0, end), span });
    if (head.ok && P.equals(head.value, f)) return squares;
  }
  return undefined;
}

function squarePart(factorized: string): Pick<Line, "common" | "rest"> | undefined {
  const tree = parseStrict(factorized);
  const product = tree.ok ? attempt(() => productOf(tree.value)) : tree;
  if (!product.ok || Q.isZero(product.value.weight)) return undefined;
  const { weight, factors } = product.value;
  return {
    common: P.product(factors.map(({ base, exponent }) => P.power(base, exponent >> 1))),
    rest: P.scale(P.product(factors.map(({ base, exponent }) => P.power(base, exponent % 2))), weight),
  };
}
