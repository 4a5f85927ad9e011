import { proofText } from "../../export/notation";
import type { Square } from "../../proving/squares";
import { type Diagnosis, diagnose } from "../../solver/repair/diagnose";
import { squaresLatex } from "../../syntax/print/latex";
import { squaresText } from "../../syntax/print/text";
import type { Span } from "../../syntax/tree";
import type { Submission } from "../../syntax/typed/submission";
import { firstVerified, type Style } from "../rewrite";
import { showPolynomial } from "../shown";

import type { Judged, Repair, Sentence } from "./repair";
import { weightsSentence } from "./weights";

/** A square, and the summand that it came from. */
interface Placed extends Square {
  readonly summand: number;
  readonly span: Span;
}

/** One small change to a plain sum of squares with the wrong expansion. */
export function mendSquares(submission: Submission, { claim, judgement, chain }: Judged): Repair | undefined {
  if (judgement.multiplier !== undefined) return undefined;
  const terms = judgement.summands.flatMap(({ value, tree }, summand) =>
    (value?.terms ?? []).map((term) => ({ ...term, summand, span: tree.span })),
  );
  if (terms.some(({ constraints }) => constraints.length > 0)) return undefined;
  const diagnosis = diagnose(claim.f, terms);
  if (diagnosis.kind === "far-off") return undefined;

  const order = chain.variables;
  const rewrite = firstVerified(submission, claim, [
    (style) => editedInPlace(submission.certificate, terms, diagnosis, (square) => style(squaresText([square], order))),
    (style: Style) => style(proofText(claim, { cone: [{ constraints: [], squares: diagnosis.repaired }] }, order)),
  ]);
  return rewrite && { kind: diagnosis.kind, sentence: sentenceFor(diagnosis, terms, order), rewrite };
}

type Mended = Exclude<Diagnosis, { kind: "far-off" }>;

/** Leaves every other square as the user wrote it. Inside a shared bracket this can be wrong; the verifier will say. */
function editedInPlace(
  text: string,
  squares: readonly Placed[],
  diagnosis: Mended,
  write: (square: Square) => string,
): string {
  if (diagnosis.kind === "missing-square") {
    const end = squares.at(-1)?.span.end ?? 0;
    return `${text.slice(0, end)} + ${write(diagnosis.square)}${text.slice(end)}`;
  }
  if (diagnosis.kind === "extra-square") {
    const { start, end } = squares[diagnosis.index].span;
    const [before, after] = [text.slice(0, start), text.slice(end)];
    return diagnosis.index === 0
      ? before + after.replace(/^\s*\+?\s*/, "")
      : before.trimEnd().replace(/\+$/, "").trimEnd() + after;
  }
  return squares.reduceRight((edited, square, i) => {
    const repaired = diagnosis.repaired[i];
    return repaired === square
      ? edited
      : edited.slice(0, square.span.start) + write(repaired) + edited.slice(square.span.end);
  }, text);
}

function sentenceFor(diagnosis: Mended, squares: readonly Placed[], order: readonly string[]): Sentence {
  const at = (index: number): { summand: number } => ({ summand: squares[index].summand });
  switch (diagnosis.kind) {
    case "weights":
      return weightsSentence(
        diagnosis.changed.map((i) => ({ ...at(i), from: squares[i].weight, to: diagnosis.repaired[i].weight })),
      );
    case "sign":
    case "coefficient": {
      const [from, to] = [showPolynomial(diagnosis.from, order), showPolynomial(diagnosis.to, order)];
      if (from.text === "0")
        return ["One term is missing: ", at(diagnosis.index), " needs ", to, " inside its square."];
      if (to.text === "0") return ["One term is too many: ", at(diagnosis.index), " should not have ", from, "."];
      return [`One ${diagnosis.kind} is wrong: in `, at(diagnosis.index), ", ", from, " should be ", to, "."];
    }
    case "missing-square": {
      const square = { text: squaresText([diagnosis.square], order), latex: squaresLatex([diagnosis.square], order) };
      return ["The squares are right, and one more completes them: ", square, "."];
    }
    case "extra-square":
      return ["Without ", at(diagnosis.index), ", the certificate is right."];
  }
}
