import { negativeDirection } from "../proving/certificate/gram";
import { usesContinuity } from "../proving/derivation";
import type { Identity, Verdict } from "../proving/verdict";
import type { Shortfall } from "./heading";
import { showMagnitude } from "./nearness";
import { type Sentence, showFact, showList, showRational } from "./shown";
import type { Target } from "./target";

const LIKELY_CAUSES: Partial<Record<string, string>> = {
  "odd-power": "Nothing is factored for you: a square counts only when it is written as one.",
  "negative-weight": "A subtracted square can make the sum negative, so the identity would prove nothing.",
};

/** What is said under the heading. `error` is how far a certificate in floating point is off. */
export function summaryOf(
  verdict: Verdict,
  target: Target,
  identity: Identity | undefined,
  shortfall: Shortfall | undefined,
  error = 0,
): Sentence[] {
  const { fault, gram, steps } = verdict;
  if (verdict.kind === "contradictory") {
    const used = [...verdict.absurdity.hypotheses.values()].map((fact) =>
      showFact(fact, verdict.claim.statement.variables),
    );
    return [["No point has ", showList(used), ". Anything would follow, so nothing is verified."]];
  }
  if (shortfall === "unfinished") return [["These summands are sound, and there is more to cover."]];
  if (shortfall === "rounded") {
    const miss: Sentence =
      error > 0
        ? ["Taken exactly, these decimals miss a coefficient of the claim by up to ", showMagnitude(error), "."]
        : ["Taken exactly, this matrix has a negative eigenvalue."];
    return [[...miss, " However small, that proves nothing: a false claim can be as near."]];
  }
  if (gram !== undefined && fault?.reason === "indefinite") {
    const { vector, value } = negativeDirection(gram);
    const entries = showList(vector.map(showRational));
    const [v, form] = [{ text: `v = (${entries.text})`, latex: `v = (${entries.latex})` }, showRational(value)];
    return [
      [
        "For ",
        v,
        ", ",
        { text: `v'Qv = ${form.text}`, latex: `v^{\\mathsf T} Q v = ${form.latex}` },
        ". So this matrix gives no sum of squares, although another may.",
      ],
    ];
  }
  if (verdict.kind !== "accepted") {
    const isListed = identity?.summands.some((summand) => summand.fault?.message === fault?.message);
    const cause = identity && LIKELY_CAUSES[fault?.reason ?? ""];
    return [...(fault && fault.reason !== "empty" && !isListed ? [[fault.message]] : []), ...(cause ? [[cause]] : [])];
  }
  const conditions = [...target.given, ...target.domain];
  const isIdentity =
    identity !== undefined && steps.every(({ status }) => status.kind === "holds" && status.method === "form");
  const how = isIdentity
    ? `${gram ? "The matrix is positive semidefinite, and these are its squares. " : ""}Both sides are equal${target.given.length > 0 ? " under the assumptions" : " when expanded"}, and no summand is ever negative. `
    : "Every step holds. ";
  return [
    [
      how,
      usesContinuity(verdict.proved.theorems)
        ? "Where a denominator of the proof is 0, continuity covers the claim. "
        : "",
      "So ",
      target.goals ? showList(target.goals) : { text: "f >= 0", latex: "f \\ge 0" },
      ...(target.variables.length > 0 ? [" for all real ", showList(target.variables)] : []),
      ...(conditions.length > 0 ? [" with ", showList(conditions)] : []),
      ".",
    ],
  ];
}
