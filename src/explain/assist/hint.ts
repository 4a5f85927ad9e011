import type { Polynomial } from "../../algebra/polynomial";
import * as P from "../../algebra/polynomial";
import * as Q from "../../algebra/rational";
import { encode } from "../../kernel/atoms";
import { keyOf } from "../../kernel/theorem";
import type { ReadClaim } from "../../proving/claim";
import type { Identity } from "../../proving/verdict";
import { verifyProof } from "../../proving/verify";
import { type Outcome, solveClaim } from "../../solver/claims";
import { STEP_SEARCH } from "../../solver/polynomial/step-search";
import { joinSigned } from "../../syntax/print/text";
import { treeText } from "../../syntax/print/tree-text";
import { scaledTree } from "../../syntax/print/trees";
import { type Tree, withoutBrackets } from "../../syntax/tree";
import { check } from "../check";
import { leftSideOf, multiplierOf } from "../identity";
import { stylesFor } from "../rewrite";
import { showTree } from "../shown";
import { type Finding, failure, type Setting, TOO_LONG } from "./finding";
import { claimFor, identitySoFar } from "./finish";

/** Successive hints must come from one proof, and a search that is cut short by the clock may not find the same again. */
const remembered = new Map<string, Outcome>();
const MOST_REMEMBERED = 64;

/** A proof that goes on from the user's own summands is followed unless it is this many times longer than a fresh one. */
const LONGEST_DETOUR = 3;

function solved(claim: ReadClaim, { options }: Setting): Outcome {
  const key = `${options.plainOnly} ${claim.statement.variables} ${[...claim.goals, ...claim.hypotheses].map(keyOf)}`;
  const outcome = remembered.get(key) ?? solveClaim(claim, options);
  if (remembered.size >= MOST_REMEMBERED) remembered.clear();
  if (outcome.kind !== "unknown") remembered.set(key, outcome);
  return outcome;
}

interface Piece {
  readonly tree: Tree;
  readonly value: Polynomial;
}

function piecesOf({ summands }: Identity): Piece[] {
  return summands.flatMap(({ tree, scale, value }) => {
    const bare = withoutBrackets(tree);
    return value
      ? { value, tree: Q.isOne(scale) ? (bare.kind === "sum" ? tree : bare) : scaledTree(scale, [bare]) }
      : [];
  });
}

/** The pieces of a proof that the user has yet to write, if those written are all in it. */
function remaining(proof: readonly Piece[], written: readonly Piece[]): Piece[] | undefined {
  const rest = [...proof];
  for (const { value } of written) {
    const index = rest.findIndex((piece) => encode(piece.value) === encode(value));
    if (index < 0) return undefined;
    rest.splice(index, 1);
  }
  return rest;
}

export function hint(setting: Setting): Finding {
  const { submission, claim } = setting;
  const outcome = solved(claim, setting);
  if (outcome.kind !== "proved") return failure(outcome, claim);
  const whole = verifyProof(claim, outcome.text, STEP_SEARCH);
  if (whole.identity === undefined || outcome.text.includes("\n")) return nextLine(setting, outcome.text);

  const own = identitySoFar(setting);
  const isIntact = own?.box === "certificate" && own.divisor === undefined && own.fault === undefined;
  const onward = isIntact ? goingOn(setting, own, whole.identity, outcome.text.length) : undefined;
  const multiplier = onward === undefined ? multiplierOf(whole.identity) : undefined;
  const [next, ...later] = (onward ?? piecesOf(whole.identity)).map(({ tree }) => tree);
  for (const style of next === undefined ? [] : stylesFor(submission)) {
    const start = onward && own ? [submission.certificate.slice(0, own.tree.span.end)] : [];
    const write = (trees: readonly Tree[]): string =>
      (multiplier ? `(${style(treeText(multiplier))}) f = ` : "") +
      joinSigned([...start, ...trees.map((tree) => style(treeText(tree)))]);
    if (check({ ...submission, certificate: write([next, ...later]) }).kind !== "accepted") continue;
    const sentence = [
      ...(multiplier ? ["Multiply by ", showTree(multiplier), " first. "] : []),
      "Try taking out ",
      showTree(next),
      ".",
    ];
    return {
      kind: "hint",
      sentence,
      certificate: write([next]) + (later.length > 0 ? " + " : ""),
      left: later.length,
      restarts: own !== undefined && onward === undefined,
    };
  }
  return nextLine(setting, outcome.text);
}

/** The first so many summands may be the user's own, and the others earlier hints from a proof of what those leave. */
function goingOn(setting: Setting, own: Identity, fresh: Identity, length: number): Piece[] | undefined {
  const { claim } = setting;
  const [written, left] = [piecesOf(own), leftSideOf(claim, own)];
  const direct = P.equals(left, leftSideOf(claim, fresh)) ? remaining(piecesOf(fresh), written) : undefined;
  if (direct !== undefined) return direct;
  for (let count = 1; count <= written.length; count++) {
    const rest = claimFor(claim, P.subtract(left, P.sum(written.slice(0, count).map(({ value }) => value))));
    const outcome = solved(rest, setting);
    if (outcome.kind === "negative") return undefined;
    const identity =
      outcome.kind === "proved" && outcome.text.length <= LONGEST_DETOUR * length + 40
        ? verifyProof(rest, outcome.text, STEP_SEARCH).identity
        : undefined;
    const pieces =
      identity && multiplierOf(identity) === undefined
        ? remaining(piecesOf(identity), written.slice(count))
        : undefined;
    if (pieces !== undefined) return pieces;
  }
  return undefined;
}

/** A proof of several steps is given a line at a time. */
function nextLine({ submission }: Setting, text: string): Finding {
  const style = stylesFor(submission).find(
    (each) => check({ ...submission, certificate: each(text) }).kind === "accepted",
  );
  if (style === undefined) return TOO_LONG;
  const [lines, written] = [style(text).split("\n"), submission.certificate.trim()];
  const done = written === "" ? 0 : lines.findIndex((_, i) => lines.slice(0, i + 1).join("\n") === written) + 1;
  const count = Math.min(done + 1, lines.length);
  return {
    kind: "hint",
    sentence: [`Try this step: ${lines[count - 1]}`],
    certificate: lines.slice(0, count).join("\n"),
    left: lines.length - count,
    restarts: done === 0 && written !== "",
  };
}
