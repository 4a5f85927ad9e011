import { useEffect, useMemo } from "react";
import type { Counterexample } from "../../explain/counterexample";
import type { Explanation } from "../../explain/explanation";
import type { Submission } from "../../proving/verdict";
import { useJob } from "../engine";
import { useAfterPaint } from "../paint";
import { unlight } from "./editor/pointing";
import type { Draft } from "./link";

export interface Checked {
  readonly submission: Submission;
  /** Of exactly this submission. It comes a frame before `explanation`, whose formulas are slower to show. */
  readonly fresh: Explanation | undefined;
  /** While `stale`, it belongs to earlier text. */
  readonly explanation: Explanation | undefined;
  /** To the claim of `explanation`. */
  readonly counterexample: Counterexample | undefined;
  readonly stale: boolean;
  readonly error: Error | null;
}

/** The limit on work decides what is too large, the same on every machine. This only catches a worker that hangs. */
const BACKSTOP_SECONDS = 300;

/** The verdict that follows typing, on a worker of its own. */
export function useExplanation({ polynomial, certificate, given, strict }: Draft): Checked {
  const submission = useMemo(
    () => ({ polynomial, certificate, given: strict ? "" : given, strict }),
    [polynomial, certificate, given, strict],
  );
  const { data, isPlaceholderData, error } = useJob("explain", [submission], {
    pool: "typing",
    seconds: BACKSTOP_SECONDS,
    keepPrevious: true,
  });
  // Lit spans count into the text that they came from.
  useEffect(() => (submission ? unlight : undefined), [submission]);
  const explanation = useAfterPaint(data);
  const fresh = isPlaceholderData ? undefined : data;
  // The claim alone keys this job, so that typing a certificate doesn't run it again.
  const claim = explanation?.target?.claim;
  const isOpen = claim !== undefined && explanation?.verdict !== "accepted" && explanation?.verdict !== "contradictory";
  const counterexample = useJob("counterexample", isOpen ? [claim] : undefined).data ?? undefined;
  const stale = explanation !== undefined && explanation !== fresh;
  return { submission, fresh, explanation, counterexample, stale, error };
}
