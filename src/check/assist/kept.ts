import { coneSummands, quotientText, rightSummands, textNotation } from "../../export/notation";
import type { Claim } from "../../proving/cone-proof";
import { joinSigned } from "../../syntax/print/text";
import { coneOf } from "../cone";
import { finishedPart } from "../explain";
import type { Style } from "../rewrite";
import { verify } from "../verify";
import { statedIdeal } from "../written-proof";

import type { Setting } from "./search";

/** The user's well-formed summands, as ways to write them, and the claim that they leave to prove. */
interface Kept {
  readonly rest: Claim;
  /** Given the summands that are to follow. The first keeps the user's own text. */
  readonly writers: (more: readonly string[]) => ((style: Style) => string)[];
}

export function keptPart({ submission, claim, chain }: Setting): Kept | undefined {
  const verdict = verify(submission);
  if (verdict.claim === undefined) return undefined;
  const judgement = finishedPart(submission, verdict) ?? verdict.judgement;
  const values = judgement.summands.flatMap(({ value }) => value ?? []);
  const terms = values.flatMap(({ terms }) => terms);
  if (terms.length === 0 || ("fault" in judgement && judgement.fault.reason === "multiplier")) return undefined;

  const notation = textNotation(chain.variables);
  const cone = terms.map(({ constraints, ...square }) => ({ constraints, squares: [square] }));
  const own = rightSummands({ cone, ideal: statedIdeal(values, claim) }, claim, notation);
  const multiplier =
    judgement.multiplier &&
    coneSummands(coneOf(judgement.multiplier.values.flatMap(({ terms }) => terms)), claim, notation);
  const written = submission.certificate.trimEnd().replace(/(?: ?(?:≥|>=|\\geq?) ?0)?[\s+.,;]{0,8}$/, "");
  const isIntact =
    !multiplier && verdict.box === "certificate" && verify({ ...submission, certificate: written }).kind === "identity";
  const writers: Kept["writers"] = (more) => [
    ...(isIntact ? [(style: Style) => joinSigned([written, ...more.map(style)])] : []),
    (style) => style(quotientText([...own, ...more], multiplier)),
  ];
  return { rest: { ...claim, f: judgement.residual }, writers };
}
