import * as P from "../../algebra/polynomial";
import { isAtom } from "../../kernel/atoms";
import type { Square } from "../../proving/certificate/squares";
import { readSquare, summandsOf } from "../../proving/certificate/summands";
import { evaluated } from "../../proving/certificate/written";
import type { Identity } from "../../proving/verdict";
import { type Diagnosis, diagnose } from "../../solver/plain/nearest-squares";
import { asSingleSquare } from "../../solver/plain/single-square";
import { squaresLatex } from "../../syntax/print/latex";
import { squaresText } from "../../syntax/print/text";
import { attempt } from "../../syntax/refusal";
import { numberTree, productTree } from "../../syntax/tree";
import type { Failing } from "../edit-summands";
import { withSummands } from "../edit-summands";
import { leftSideOf } from "../identity";
import { type Sentence, type Shown, showPolynomial } from "../shown";
import type { Repair } from "./repair";
import { mendWeights } from "./weights";

/** One square for each summand, if that is what they all are. */
export function squaresOf({ summands }: Identity): Square[] | undefined {
  const read = summands.map(({ tree, scale }) =>
    summandsOf(productTree([numberTree(scale, tree.span), tree], tree.span), readSquare),
  );
  return read.every((each) => each.length === 1 && each[0].value !== undefined)
    ? read.flatMap(([{ value }]) => value ?? [])
    : undefined;
}

function showSquare(square: Square, order: readonly string[]): Shown {
  return { text: squaresText([square], order), latex: squaresLatex([square], order) };
}

/** One small change to a plain sum of squares with the wrong expansion. */
export function mendSquares(failing: Failing): Repair | undefined {
  const { claim, identity } = failing;
  const [squares, left, order] = [squaresOf(identity), leftSideOf(claim, identity), claim.statement.variables];
  if (squares === undefined || left.variables.some(isAtom)) return undefined;
  const diagnosis = diagnose(left, squares);
  if (diagnosis.kind === "far-off") return undefined;
  if (diagnosis.kind === "weights") return mendWeights(failing);
  const rewrite =
    diagnosis.kind === "missing-square"
      ? withSummands(failing, new Map(), [squaresText([diagnosis.square], order)])
      : withSummands(
          failing,
          new Map([
            [
              diagnosis.index,
              diagnosis.kind === "extra-square" ? "" : squaresText([diagnosis.repaired[diagnosis.index]], order),
            ],
          ]),
        );
  return rewrite && { kind: diagnosis.kind, sentence: sentenceFor(diagnosis, order), rewrite };
}

function sentenceFor(
  diagnosis: Exclude<Diagnosis, { kind: "far-off" | "weights" }>,
  order: readonly string[],
): Sentence {
  if (diagnosis.kind === "missing-square")
    return ["The squares are right, and one more completes them: ", showSquare(diagnosis.square, order), "."];
  const at = { summand: diagnosis.index };
  if (diagnosis.kind === "extra-square") return ["Without ", at, ", the certificate is right."];
  const [from, to] = [showPolynomial(diagnosis.from, order), showPolynomial(diagnosis.to, order)];
  if (from.text === "0") return ["One term is missing: ", at, " needs ", to, " inside its square."];
  if (to.text === "0") return ["One term is too many: ", at, " should not have ", from, "."];
  return [`One ${diagnosis.kind} is wrong: in `, at, ", ", from, " should be ", to, "."];
}

/** A square multiplied out has well-formed terms of its own, as x² − 2xy + y² has, so all loose terms go into it. */
export function withSquare(failing: Failing): Repair | undefined {
  const { identity, claim } = failing;
  const read = attempt(() => identity.summands.map(({ tree, scale }) => P.scale(evaluated(tree), scale)));
  if (!read.ok || read.value.some(({ variables }) => variables.some(isAtom))) return undefined;
  const faulty = identity.summands.flatMap(({ fault }, i) => (fault ? i : []));
  for (const loose of [
    faulty,
    read.value.flatMap(({ terms }, i) => (terms.length === 1 || faulty.includes(i) ? i : [])),
  ]) {
    const square = asSingleSquare(P.sum(loose.map((i) => read.value[i])));
    const shown = square && showSquare(square, claim.statement.variables);
    const rewrite =
      shown && withSummands(failing, new Map(loose.map((index, k) => [index, k === 0 ? shown.text : ""])));
    if (shown && rewrite)
      return {
        kind: "unfactored",
        sentence: ["The sum is right, and it counts once ", shown, " is written as a square."],
        rewrite,
      };
  }
  return undefined;
}
