import type { Polynomial } from "../algebra/polynomial";
import * as P from "../algebra/polynomial";
import { readClaim, type Unread } from "../proving/claim";
import type { Claim } from "../proving/cone-proof";
import { faultKind, judge } from "../proving/paper-rule";
import type { Fault } from "../proving/summands";
import { polynomialOf } from "../syntax/evaluate";
import { boundedTimes } from "../syntax/limits";
import { attempt } from "../syntax/refusal";
import { type Tree, withoutBrackets } from "../syntax/tree";
import { type Box, type Chain, readChain, type Side, type Submission } from "../syntax/typed/submission";
import { fractionOf, times } from "./fraction";
import { judgeWrittenProof, type ProofJudgement, reduceByEqualities } from "./written-proof";

/** One "=" of a derivation. `left` and `right` are its sides, times any denominator. */
export interface Link {
  readonly side: Side;
  readonly left: Polynomial;
  readonly right: Polynomial;
  readonly holds: boolean;
}

export type VerdictKind = "accepted" | "structural" | "identity" | "unreadable" | "too_large";

interface Checked {
  /** The box that the judgement's spans point into. */
  readonly box: Box;
  /** Of the certificate alone. Where it is accepted and the verdict is not, a link is wrong. */
  readonly judgement: ProofJudgement;
  /** The sides between f and the certificate, each compared with f. */
  readonly links: readonly Link[];
}

export type Verdict = { readonly chain: Chain } & (
  | (Unread & { readonly claim?: undefined })
  | (Checked & { readonly kind: Exclude<VerdictKind, "unreadable">; readonly claim: Claim })
);

/** Checks text as it was handed in. "accepted" comes only from src/certificate, and needs every link to hold too. */
export function verify(submission: Submission): Verdict {
  const chain = readChain(submission);
  const reading = readClaim(chain);
  if (reading.kind !== "claim") return { ...reading, chain };
  const { claim } = reading;
  const { steps } = chain;

  let checked: Checked;
  if (!steps.ok) checked = { box: steps.box, judgement: unparsed(claim, steps.refusal), links: [] };
  else if (submission.strict)
    checked = { box: steps.box, judgement: strictJudgement(claim.f, steps.value[0].tree), links: [] };
  else checked = checkDerivation(claim, steps.value, chain);
  const { judgement, links } = checked;
  const isBroken = judgement.kind === "accepted" && links.some(({ holds }) => !holds);
  return { ...checked, kind: isBroken ? "identity" : judgement.kind, claim, chain };
}

function checkDerivation(claim: Claim, steps: readonly Side[], chain: Chain): Checked {
  const stated = steps.length > 1 && chain.startsAfresh ? multiplierIn(steps[0].tree, claim.f, chain) : undefined;
  const sides = steps.slice(stated === undefined ? 0 : 1);

  const withLinks = ({ box }: Side, judgement: ProofJudgement, others: readonly Side[]): Checked => {
    const links: Link[] = [];
    for (const side of others) {
      const link = attempt(() => linkOf(claim, side, stated));
      if (!link.ok) return { box: side.box, judgement: unparsed(claim, link.refusal), links: [] };
      links.push(link.value);
    }
    return { box, judgement, links };
  };

  const last = sides[sides.length - 1];
  const judgement = judgeSide(claim, last, stated);
  // "squares = their expansion" is the same derivation, written from the other end.
  const reversed = judgement.kind === "structural" && sides.length > 1 ? judgeSide(claim, sides[0], stated) : undefined;
  return reversed?.kind === "accepted"
    ? withLinks(sides[0], reversed, sides.slice(1))
    : withLinks(last, judgement, sides.slice(0, -1));
}

/** Judges stated·f = side as a proof. */
function judgeSide(claim: Claim, { tree }: Side, stated: Tree | undefined): ProofJudgement {
  const judgement = attempt(() => {
    const { numerator, denominator } = fractionOf(tree);
    const span = stated?.span ?? denominator.at(0)?.tree.span;
    return judgeWrittenProof(claim, numerator, span && times(stated ? [stated] : [], denominator, span));
  });
  return judgement.ok ? judgement.value : unparsed(claim, judgement.refusal);
}

function unparsed({ f }: Claim, fault: Fault): ProofJudgement {
  return { kind: faultKind(fault), fault, summands: [], implied: [], residual: f };
}

/** The paper's verdict, with its summands laid out like those of a proof so that both are explained alike. */
function strictJudgement(f: Polynomial, certificate: Tree): ProofJudgement {
  const judgement = judge(f, certificate);
  const summands = judgement.summands.map((summand) => {
    if (summand.fault !== undefined) return summand;
    const { weight, base, expansion } = summand.value;
    return { ...summand, value: { polynomial: expansion, terms: [{ weight, base, constraints: [] }] } };
  });
  const written = { summands, implied: [], residual: judgement.residual };
  if (judgement.kind === "identity") return { ...written, kind: "identity" };
  if (judgement.kind !== "accepted") return { ...written, kind: judgement.kind, fault: judgement.fault };
  return { ...written, kind: "accepted", proof: { cone: [{ constraints: [], squares: judgement.squares }] } };
}

/** M, where a derivation starts from M·f with f named or written out. */
function multiplierIn(side: Tree, f: Polynomial, { targetName, variables }: Chain): Tree | undefined {
  const product = withoutBrackets(side);
  if (product.kind !== "product") return undefined;
  const index = product.factors.findIndex((factor) => {
    if (factor.kind === "variable" && factor.name === targetName) return !variables.includes(targetName);
    const value = attempt(() => polynomialOf(factor));
    return value.ok && P.equals(value.value, f);
  });
  return index < 0 ? undefined : { ...product, factors: product.factors.toSpliced(index, 1) };
}

function linkOf({ f, equalities }: Claim, side: Side, stated: Tree | undefined): Link {
  const { span } = side.tree;
  const { numerator, denominator } = fractionOf(side.tree);
  const left = boundedTimes(f, polynomialOf(times(stated ? [stated] : [], denominator, span)), span);
  const right = polynomialOf(numerator);
  return { side, left, right, holds: P.isZero(reduceByEqualities(P.subtract(left, right), equalities).remainder) };
}
