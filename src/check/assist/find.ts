import { proofText } from "../../export/notation";
import { firstVerified } from "../rewrite";

import type { Finding } from "./finding";
import { failure, proofIn, type Setting, search, showWitness, TOO_LONG } from "./search";

export function find(setting: Setting): Finding {
  const { submission, claim, chain } = setting;
  const solution = search(setting, claim);
  const proof = proofIn(solution);
  if (proof === undefined) return failure(solution, setting);
  const rewrite = firstVerified(submission, claim, [(style) => style(proofText(claim, proof, chain.variables))]);
  const witness = solution.kind === "proof" ? showWitness(solution.witness, setting) : undefined;
  return rewrite === undefined ? TOO_LONG : { kind: "proved", rewrite, witness };
}
