import type { Polynomial } from "../../algebra/polynomial";
import * as P from "../../algebra/polynomial";
import * as Q from "../../algebra/rational";
import { GE } from "../../kernel/signs";
import type { ReadClaim } from "../../proving/claim";
import type { Identity } from "../../proving/verdict";
import { solveClaim } from "../../solver/claims";
import { treeText } from "../../syntax/print/tree-text";
import { polynomialTree, scaledTree } from "../../syntax/print/trees";
import { numberTree, sumTree, withoutBrackets } from "../../syntax/tree";
import { check } from "../check";
import { withSummands } from "../edit-summands";
import { finishedPart, residualOf, withoutTail } from "../identity";
import { type Rewrite, withCertificate } from "../rewrite";
import { F, showPoint, showValue } from "../shown";
import { type Finding, failure, type Setting, showWitness, TOO_LONG } from "./finding";

export function find({ submission, claim, options, onRewrite }: Setting): Finding {
  let rewrite: Rewrite | undefined;
  const onProof = (text: string): void => {
    rewrite = withCertificate(submission, claim, text) ?? rewrite;
    if (rewrite !== undefined) onRewrite?.(rewrite);
  };
  const outcome = solveClaim(claim, { ...options, onProof });
  if (outcome.kind !== "proved") return failure(outcome, claim);
  const witness = outcome.solution?.kind === "proof" ? showWitness(outcome.solution.witness, claim) : undefined;
  return rewrite === undefined ? TOO_LONG : { kind: "proved", rewrite, witness };
}

/** The claim that f ≥ 0 for another f, under the same assumptions. */
export function claimFor(claim: ReadClaim, f: Polynomial): ReadClaim {
  const goals = [{ left: polynomialTree(f), relation: ">=", right: numberTree(Q.ZERO) } as const];
  return { ...claim, f, goals: [{ polynomial: f, signs: GE }], statement: { ...claim.statement, goals, working: [] } };
}

/** The identity so far, if any of its summands is well formed. */
export function identitySoFar({ submission }: Setting): Identity | undefined {
  const identity = finishedPart(submission, check(submission));
  return identity?.summands.some(({ value }) => value) && identity.fault?.reason !== "multiplier"
    ? identity
    : undefined;
}

/** Keeps the well-formed summands, and solves what they leave. */
export function finish(setting: Setting): Finding {
  const identity = identitySoFar(setting);
  if (identity === undefined) return setting.submission.certificate.trim() === "" ? find(setting) : afresh(setting);
  const { submission, claim, options } = setting;
  const rest = residualOf(claim, identity);
  const outcome = solveClaim(claimFor(claim, rest), options);
  if (outcome.kind === "negative") {
    const { point } = outcome.refuted;
    const where = point.size > 0 ? [" at ", showPoint(point, claim.statement.variables)] : [];
    return {
      kind: "dead-end",
      sentence: [
        "What they leave of ",
        F,
        " is ",
        showValue(rest, point),
        ...where,
        ", and more squares can’t be negative.",
      ],
    };
  }
  if (outcome.kind === "unknown")
    return {
      kind: "unknown",
      message: "No way was found to write what is left as squares. Another start may do better.",
    };
  const { box, tree, summands } = identity;
  // What follows the last side is a plus, a half-typed summand or "≥ 0".
  const written = submission[box] ?? "";
  const kept = {
    ...submission,
    [box]:
      withoutTail(written).length > tree.span.end && check(submission).identity
        ? written
        : written.slice(0, tree.span.end),
  };
  const faulty = new Map(summands.flatMap(({ fault }, i) => (fault ? [[i, ""] as const] : [])));
  // A proof of several steps is no summand, so the summands go into its steps.
  const summand = /^(?:f = )?([^=<>\n]*)(?: >= 0)?$/.exec(outcome.text)?.[1];
  const rewrite =
    (summand && withSummands({ submission: kept, claim, identity }, faulty, P.isZero(rest) ? [] : [summand])) ||
    withCertificate(submission, claim, aboutRest(outcome.text, identity));
  return rewrite ? { kind: "proved", rewrite } : afresh(setting);
}

/** A proof for what the summands leave of f, as one for f. */
function aboutRest(text: string, { summands }: Identity): string {
  const own = summands.flatMap(({ tree, scale, value }) => (value ? scaledTree(scale, [withoutBrackets(tree)]) : []));
  const written = treeText(sumTree(own));
  const steps = text.replace(/^f = (0$)?/gm, (_, zero) => `f = ${written}${zero ? "" : " + "}`);
  return steps === text ? `${text}\nSo f - (${written}) >= 0.` : steps;
}

/** A proof that does not go on from the user's work is offered, and not written over it. */
function afresh(setting: Setting): Finding {
  const finding = find({ ...setting, onRewrite: undefined });
  return finding.kind === "proved" ? { kind: "other-proof", rewrite: finding.rewrite } : finding;
}
