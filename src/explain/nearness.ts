import type { Polynomial } from "../algebra/polynomial";
import * as P from "../algebra/polynomial";
import * as Q from "../algebra/rational";
import { isAtom } from "../kernel/atoms";
import { expandGram } from "../proving/certificate/gram";
import type { Submission, Verdict } from "../proving/verdict";
import { leftSideOf, residualOf } from "./identity";

/** The largest relative error that is put down to floating point. */
const NEAR = 2e-3;

const height = (p: Polynomial): number =>
  p.terms.reduce((most, { coefficient }) => Math.max(most, Math.abs(Q.toNumber(coefficient))), 0);

/** The largest error in a coefficient, where a certificate in decimals misses f by no more than their rounding. */
export function roundingError(
  { certificate, strict }: Submission,
  { kind, claim, identity, gram }: Verdict,
): number | undefined {
  if (strict || claim === undefined || kind === "accepted" || !/\.\d{3}|\de-\d/i.test(certificate)) return undefined;
  const isWhole = identity !== undefined && kind === "identity";
  const [left, residual] = gram
    ? [claim.f, P.subtract(claim.f, expandGram(gram))]
    : isWhole
      ? [leftSideOf(claim, identity), residualOf(claim, identity)]
      : [];
  if (left === undefined || residual === undefined || residual.variables.some(isAtom)) return undefined;
  const error = height(residual);
  // A matrix that gives f exactly can be off only in its eigenvalues.
  return error <= NEAR * height(left) && (error > 0 || /\.\d{6}/.test(certificate)) ? error : undefined;
}

export function showMagnitude(value: number): { text: string; latex: string } {
  const [digit, exponent] = value.toExponential(0).split("e");
  return { text: value.toExponential(0), latex: `${digit} \\times 10^{${Number(exponent)}}` };
}
