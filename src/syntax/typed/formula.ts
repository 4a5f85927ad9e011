import type { Doubt, Reading } from "../refusal";
import type { Tree } from "../tree";
import { scanTogether } from "./scan";
import { readChain } from "./submission";

// One formula as people type it, for those who need a tree and no verdict. Text with two readings is refused.

function unlessDoubted(tree: Reading<Tree>, [doubt]: readonly Doubt[]): Reading<Tree> {
  return tree.ok && doubt !== undefined ? { ok: false, refusal: { reason: "syntax", ...doubt } } : tree;
}

/** `x^2 + xy`, `f(x, y) = …`, or `L ≥ R` as L − R. `variables` may name whole words. */
export function readTypedTarget(text: string, variables: readonly string[] = []): Reading<Tree> {
  const { target, doubts } = readChain({ polynomial: text, certificate: "", variables });
  return unlessDoubted(target, doubts);
}

/** The last side of `squares`, `f = squares ≥ 0` or `A = B = squares`, in the target's variables. */
export function readTypedCertificate(text: string, variables: readonly string[]): Reading<Tree> {
  const { steps, doubts } = readChain({ polynomial: "0", certificate: text, variables });
  return unlessDoubted(steps.ok ? { ok: true, value: steps.value[steps.value.length - 1].tree } : steps, doubts);
}

/** An expression alone, with no label and no relation. */
export function readTypedExpression(text: string, variables: readonly string[]): Reading<Tree> {
  const [scan] = scanTogether([text, "", ""], variables).boxes;
  if (scan.ok && (scan.value.isLabelled || scan.value.tokens.some(({ kind }) => kind === "relation"))) {
    const span = { start: 0, end: text.length };
    return { ok: false, refusal: { reason: "syntax", message: "This is a statement, not an expression.", span } };
  }
  return readTypedTarget(text, variables);
}
