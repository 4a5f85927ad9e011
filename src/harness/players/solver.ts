import type { Polynomial } from "../../algebra/polynomial";
import * as P from "../../algebra/polynomial";
import * as Q from "../../algebra/rational";
import { valueAt } from "../../algebra/substitution";
import type { Reply } from "../../chat/messages";
import { certifies } from "../../proving/certificate/squares";
import type { ReadClaim } from "../../proving/claim";
import { answerOf } from "../../solver/answer";
import { solveClaim } from "../../solver/claims";
import { solve } from "../../solver/polynomial/solve";
import type { SearchOptions } from "../../solver/time/search";
import { squaresText } from "../../syntax/print/text";
import { wrapAnswer } from "../../tasks/answer";
import { writtenPoint } from "../../tasks/counterexample";
import type { Position } from "../agent";
import { callsLeft } from "../rules";
import { differenceText, readLines } from "./notebook";
import { answerReply, callReply, denialReply, giveUpReply } from "./replies";

const REASON = "Found by the exact solver.";

/** Asks the solver, checks its certificate with one call, and answers. */
export function solverReply(f: Polynomial, position: Position, search: SearchOptions): Reply {
  const checked = readLines(f, position.events).find(
    ({ squares, remainder }) => P.isZero(remainder) && certifies(squares, f),
  );
  if (checked !== undefined) return answerReply(position, "Nothing is left.", squaresText(checked.squares), REASON);

  const solution = solve({ f, constraints: [], equalities: [] }, { ...search, plainOnly: true });
  if (solution.kind === "negative") {
    const point = [...solution.point].map(([name, value]) => `${name} = ${Q.toText(value)}`).join(", ");
    const words = `The polynomial is ${Q.toText(valueAt(f, solution.point))} ${point === "" ? "everywhere" : `at ${point}`}.`;
    if (position.target.level === "mixed") return denialReply(words, writtenPoint(solution.point));
    return giveUpReply(position, words, "It takes a negative value.", false);
  }
  if (solution.kind !== "squares") {
    const words = solution.kind === "unknown" ? solution.message : "The solver's proof is not a plain sum of squares.";
    return giveUpReply(position, words, "The solver found no certificate.", solution.witness === undefined);
  }

  const { squares } = solution;
  const words = `The solver found ${squares.length === 1 ? "one square" : `${squares.length} squares`}.`;
  const check = callReply(`${words} I subtract them to check.`, "expand_polynomial", {
    expression: differenceText(f, squares),
  });
  const wasTried = position.events.some(
    (event) => event.kind === "call" && event.arguments === check.calls[0].arguments,
  );
  return callsLeft(position) > 0 && !wasTried ? check : answerReply(position, words, squaresText(squares), REASON);
}

/** A written proof is checked as it is made, so no call is needed. */
export function proverReply(claim: ReadClaim, position: Position, search: SearchOptions): Reply {
  const answer = answerOf(solveClaim(claim, search), claim);
  if (answer.status === "proved") return { text: wrapAnswer(answer.text), calls: [] };
  if (answer.status === "negative") return denialReply("The claim fails at a point.", answer.point);
  return giveUpReply(position, answer.message, "The solver found no proof.");
}
