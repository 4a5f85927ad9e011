import type { Polynomial } from "../algebra/polynomial";
import * as P from "../algebra/polynomial";
import { readClaim, type Unread } from "../certificate/claim";
import type { Claim } from "../certificate/proof";
import { type Fault, readSquare, summandsOf } from "../certificate/shape";
import { expandSquare } from "../certificate/squares";
import { faultKind, judge } from "../certificate/verify";
import { polynomialOf } from "../syntax/evaluate";
import { boundedTimes } from "../syntax/limits";
import { attempt } from "../syntax/refusal";
import { type Box, type Chain, readChain, type Side, type Submission } from "../syntax/submission";
import { isWrittenZero, type Tree, withoutBrackets } from "../syntax/tree";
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

export type Verdict = { readonly chain: Chain } & (
  | (Unread & { readonly claim?: undefined })
  | {
      readonly kind: Exclude<VerdictKind, "unreadable">;
      readonly claim: Claim;
      /** The box that the judgement's spans point into. */
      readonly box: Box;
      /** Of the certificate alone. Where it is accepted and the verdict is not, a link is wrong. */
      readonly judgement: ProofJudgement;
      /** The sides between f and the certificate, each compared with f. */
      readonly links: readonly Link[];
    }
);

/** Checks text as it was handed in. "accepted" comes only from src/certificate, and needs every link to hold too. */
export function verify(submission: Submission): Verdict {
  const chain = readChain(submission);
  const reading = readClaim(chain);
  if (reading.kind !== "claim") return { ...reading, chain };
  const { claim } = reading;
  let { box } = chain.steps;

  const checked = attempt(() => {
    if (!chain.steps.ok) return { judgement: unparsed(claim, chain.steps.refusal), links: [] };
    const steps = chain.steps.value;
    if (submission.strict) return { judgement: strictJudgement(claim.f, steps[0].tree), links: [] };

    const stated = steps.length > 1 && chain.startsAfresh ? multiplierIn(steps[0].tree, claim.f, chain) : undefined;
    const sides = steps.slice(stated === undefined ? 0 : 1);
    const judgeSide = (side: Side): ProofJudgement => {
      box = side.box;
      const { numerator, denominator } = fractionOf(side.tree);
      const isPlain = stated === undefined && denominator.length === 0;
      const span = stated?.span ?? denominator[0]?.tree.span;
      return judgeWrittenProof(
        claim,
        numerator,
        isPlain ? undefined : times(stated ? [stated] : [], denominator, span),
      );
    };
    const left = stated === undefined ? claim.f : boundedTimes(polynomialOf(stated), claim.f, stated.span);
    const linkTo = (side: Side): Link => {
      box = side.box;
      return linkOf(left, side, claim);
    };

    const links = sides.slice(0, -1).map(linkTo);
    const last = sides[sides.length - 1];
    const judgement = judgeSide(last);
    if (judgement.kind === "structural" && sides.length > 1) {
      // "squares = their expansion" is the same derivation, written from the other end.
      const reversed = judgeSide(sides[0]);
      if (reversed.kind === "accepted") {
        const rest = sides.slice(1).map(linkTo);
        box = sides[0].box;
        return { judgement: reversed, links: rest };
      }
      box = last.box;
    }
    return { judgement, links };
  });

  const { judgement, links } = checked.ok ? checked.value : { judgement: unparsed(claim, checked.refusal), links: [] };
  const isBroken = judgement.kind === "accepted" && links.some(({ holds }) => !holds);
  return { kind: isBroken ? "identity" : judgement.kind, claim, box, judgement, links, chain };
}

function unparsed({ f }: Claim, fault: Fault): ProofJudgement {
  return { kind: faultKind(fault), fault, summands: [], implied: [], residual: f };
}

/** The paper's verdict, with its summands laid out like those of a proof so that both are explained alike. */
function strictJudgement(f: Polynomial, certificate: Tree): ProofJudgement {
  const judgement = judge(f, certificate);
  const isEmptySum = judgement.kind === "accepted" && isWrittenZero(certificate);
  const summands = isEmptySum
    ? []
    : summandsOf(certificate, (product, span) => {
        const square = readSquare(product, span);
        if ("fault" in square) return square;
        return { value: { polynomial: expandSquare(square.value), terms: [{ ...square.value, constraints: [] }] } };
      });
  const residual = P.subtract(f, P.sum(summands.flatMap(({ value }) => value?.polynomial ?? [])));
  const written = { summands, implied: [], residual };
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

function linkOf(start: Polynomial, side: Side, { equalities }: Claim): Link {
  const { numerator, denominator } = fractionOf(side.tree);
  const left = boundedTimes(start, polynomialOf(times([], denominator, side.tree.span)), side.tree.span);
  const right = polynomialOf(numerator);
  return { side, left, right, holds: P.isZero(reduceByEqualities(P.subtract(left, right), equalities).remainder) };
}
