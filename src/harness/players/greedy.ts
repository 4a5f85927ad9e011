import type { Polynomial } from "../../algebra/polynomial";
import * as P from "../../algebra/polynomial";
import * as Q from "../../algebra/rational";
import type { Reply } from "../../chat/messages";
import { expandSquare, type Square } from "../../proving/certificate/squares";
import { polynomialText, powerText, scaledText, squaresText, termText } from "../../syntax/print/text";
import type { Position } from "../agent";
import { callsLeft } from "../rules";
import { repeatKey } from "../tool-schemas";
import { looksNegative } from "./greedy-samples";
import { type Completion, completions } from "./greedy-squares";
import { differenceText, type Line, readLines } from "./notebook";
import { answerReply, callReply, giveUpReply } from "./replies";

/** Calls that only tidy the view are made while this many are left. */
const CALLS_TO_SPARE = 8;

/**
 * Factor, complete a square, subtract, repeat; at a dead end, go back and take the next best square. It knows a
 * remainder only from an observation, and answers once every term that is left is a square.
 */
export function greedyReply(f: Polynomial, position: Position): Reply {
  const lines = readLines(f, position.events);
  const latest = lines[lines.length - 1];
  const last = monomialSquares(latest.rest);
  // After a rejection it would only repeat itself.
  const isRejected = position.events.at(-1)?.kind === "message" && position.events.at(-2)?.kind === "turn";
  const wasAnswered = isRejected && position.protocol.name === "feedback";
  if (last !== undefined && !wasAnswered) {
    const squares = [...latest.squares, ...last.map((square) => timesCommon(square, latest))];
    return answerReply(position, closingWords(latest), squaresText(squares), "Completed squares until none was left.");
  }

  const left = callsLeft(position);
  if (left === 0) {
    const words = position.protocol.tools === "none" ? "I can't search without the tools." : "My calls are used up.";
    return giveUpReply(position, words, "The search did not finish.");
  }
  const made = new Set(position.events.map((event) => event.kind === "call" && repeatKey(event.name, event.arguments)));
  for (const reply of options(f, lines, left)) {
    if (!made.has(repeatKey(reply.calls[0].name, reply.calls[0].arguments))) return reply;
  }
  return giveUpReply(position, "No square that I can complete leaves a sum of squares.", "The search found nothing.");
}

/** Every call worth making, best first, whether or not it has been made. */
function* options(f: Polynomial, lines: readonly Line[], left: number): Generator<Reply> {
  const [first] = lines;
  const latest = lines[lines.length - 1];
  if (latest === first) {
    const expression = polynomialText(f);
    if (left > CALLS_TO_SPARE) yield callReply("First I put the terms in order.", "reorder_polynomial", { expression });
    yield callReply("A square factor would settle much of it, so I factor.", "factorize_polynomial", { expression });
  }

  const isDead = latest !== first && looksNegative(latest.rest);
  for (const line of lines.toReversed()) {
    const squares = completions(line.rest).filter(({ isPromising }) => isPromising);
    if (line === latest && squares.length > 0) yield* inspections(line, squares[0], left);
    const back = `${isDead ? "That remainder is negative somewhere" : "That leads nowhere"}, so I go back. `;
    for (const square of squares) yield subtraction(f, line, square, line === latest ? "" : back);
  }
  for (const square of completions(first.rest).slice(0, 1)) {
    yield subtraction(f, first, square, "No square looks safe, so I try the plainest. ");
  }
}

/** Calls that look at a remainder before a square is taken from it. */
function* inspections({ remainder, rest }: Line, best: Completion, left: number): Generator<Reply> {
  const expression = polynomialText(remainder);
  if (P.equals(expandSquare(best), rest)) {
    yield callReply("What is left looks like one square, so I factor it.", "factorize_polynomial", { expression });
  }
  const corner = P.fromTerms(rest.variables, [best.corner]);
  const [variable] = corner.variables;
  if (
    left >= CALLS_TO_SPARE &&
    rest.variables.length > 1 &&
    P.degree(corner) === 2 &&
    P.degreeIn(rest, variable) === 2
  ) {
    yield callReply(`It is quadratic in ${variable}, so I collect it.`, "collect_terms", { expression, variable });
  }
}

function subtraction(f: Polynomial, line: Line, completion: Completion, preface: string): Reply {
  const square = timesCommon(completion, line);
  const corner = termText(completion.corner, line.rest.variables);
  const written = scaledText(square.weight, [powerText(square.base, 2)]);
  const expression = differenceText(f, [...line.squares, square]);
  return callReply(`${preface}I complete the square on ${corner} and subtract ${written}.`, "expand_polynomial", {
    expression,
  });
}

function timesCommon({ weight, base }: Square, { common }: Line): Square {
  return { weight, base: P.multiply(base, common) };
}

/** p's terms as squares, if each of them is one. */
function monomialSquares({ variables, terms }: Polynomial): Square[] | undefined {
  if (!terms.every(({ exponents, coefficient }) => Q.sign(coefficient) > 0 && exponents.every((e) => e % 2 === 0))) {
    return undefined;
  }
  return terms.map(({ exponents, coefficient }) => ({
    weight: coefficient,
    base: P.fromTerms(variables, [{ exponents: exponents.map((e) => e / 2), coefficient: Q.ONE }]),
  }));
}

function closingWords({ squares, common, rest }: Line): string {
  if (P.isZero(rest)) return "Nothing is left.";
  if (common.variables.length > 0) return "Factored, it is plainly made of squares.";
  return squares.length === 0 ? "Every term is already a square." : "Every term that is left is a square.";
}
