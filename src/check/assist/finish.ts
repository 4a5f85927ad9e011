import * as P from "../../algebra/polynomial";
import { proofText } from "../../export/notation";
import { showCounterexample } from "../counterexample";
import { firstVerified } from "../rewrite";
import { find } from "./find";
import type { Finding } from "./finding";
import { keptPart } from "./kept";
import { proofIn, type Setting, search, TOO_LONG } from "./search";

export function finish(setting: Setting): Finding {
  const kept = keptPart(setting);
  if (kept === undefined) return find(setting);
  const { submission, claim, chain } = setting;
  const solution = search(setting, kept.rest);
  const proof = proofIn(solution);
  if (proof !== undefined) {
    const more = P.isZero(kept.rest.f) ? [] : [proofText(claim, proof, chain.variables)];
    const rewrite = firstVerified(submission, claim, kept.writers(more));
    return rewrite === undefined ? TOO_LONG : { kind: "proved", rewrite };
  }
  if (solution.kind === "negative") {
    return { kind: "dead-end", counterexample: showCounterexample(solution.point, kept.rest, chain) };
  }
  return {
    kind: "unknown",
    message: "No way was found to write what is left as squares. Another start may do better.",
  };
}
