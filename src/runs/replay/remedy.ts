import type { Polynomial } from "../../algebra/polynomial";
import * as P from "../../algebra/polynomial";
import type { Episode } from "../../episode/episode";
import { expandSquare, expandSquares, type Square } from "../../proving/certificate/squares";
import { judgeStrictText } from "../../proving/paper-rule";
import { diagnose } from "../../solver/plain/nearest-squares";
import { findNegativePoint } from "../../solver/points/counterexample";
import { type Solution, solve } from "../../solver/polynomial/solve";
import type { SearchOptions } from "../../solver/time/search";
import { squaresText } from "../../syntax/print/text";
import type { Remedy } from "../analysis";
import { type Examination, examine } from "../audit/examine";
import { valueThere } from "../audit/quoted";
import { remaindersIn } from "../audit/remainders";
import { formulaOf, sentenceOf } from "./formula";

/**
 * A valid certificate that keeps as much of the player's work as it can: the smallest repair of its squares, else
 * those of them that leave a remainder which the solver can finish, else the solver's own.
 */
export function remedyFor(episode: Episode, options: SearchOptions): Remedy {
  const examination = examine(episode, "grade");
  const { f } = examination;
  if (f === undefined) return none("The episode has no polynomial to certify.");
  const own = playersSquares(examination, f);
  const search = (p: Polynomial, share: number): Solution =>
    solve({ f: p, constraints: [], equalities: [] }, { ...options, seconds: options.seconds * share, plainOnly: true });

  if (P.equals(expandSquares(own), f)) return presented(f, own, own);
  const diagnosis = diagnose(f, own);
  if (diagnosis.kind !== "far-off") return presented(f, diagnosis.repaired, own);
  const kept = withoutDeadEnds(f, own);
  const rest = kept.length === 0 ? undefined : search(P.subtract(f, expandSquares(kept)), 1 / 2);
  if (rest?.kind === "squares") return presented(f, [...kept, ...rest.squares], own);

  const whole = search(f, rest === undefined ? 1 : 1 / 2);
  if (whole.kind === "squares") return presented(f, whole.squares, own);
  if (whole.kind === "negative") return none(`There is none: “f” ${valueThere(f, whole.point)}.`);
  if (whole.witness !== undefined) return none("There is none: “f” is proved not to be a sum of squares.");
  return none(whole.kind === "unknown" ? whole.message : "None was found.");
}

function none(reason: string): Remedy {
  return { kind: "none", reason: sentenceOf(reason) };
}

/** Those of its final answer, even beside a summand that is no square; else those of its last remainder. */
function playersSquares({ ruling: { judgement }, calls, workings }: Examination, f: Polynomial): readonly Square[] {
  const written = judgement?.squares ?? [];
  return written.length > 0 ? written : (remaindersIn(f, calls, workings).at(-1)?.squares ?? []);
}

function withoutDeadEnds(f: Polynomial, squares: readonly Square[]): Square[] {
  let remainder = f;
  return squares.filter((square) => {
    const next = P.subtract(remainder, expandSquare(square));
    const isViable = findNegativePoint({ f: next, constraints: [], equalities: [] }) === undefined;
    if (isViable) remainder = next;
    return isViable;
  });
}

function presented(f: Polynomial, squares: readonly Square[], own: readonly Square[]): Remedy {
  const text = squaresText(squares);
  if (judgeStrictText(f, text).kind !== "accepted")
    return none("The certificate that was found is past the size limits.");
  const originOf = (square: Square): "kept" | "reweighted" | "new" => {
    const alike = own.filter(({ base }) =>
      P.equals(P.splitContent(base).primitive, P.splitContent(square.base).primitive),
    );
    if (alike.length === 0) return "new";
    return alike.some((each) => P.equals(expandSquare(each), expandSquare(square))) ? "kept" : "reweighted";
  };
  return {
    kind: "certificate",
    certificate: formulaOf(text),
    squares: squares.map((square) => ({ formula: formulaOf(squaresText([square])), origin: originOf(square) })),
  };
}
