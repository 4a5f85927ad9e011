import type { Polynomial } from "../algebra/polynomial";
import * as P from "../algebra/polynomial";
import { normalForm } from "../kernel/normal-form";
import { evaluated } from "../proving/certificate/written";
import { readClaim } from "../proving/claim";
import type { Place, Submission } from "../proving/verdict";
import { rearranged } from "../proving/verify";
import { attempt } from "../syntax/refusal";
import { parseStrict } from "../syntax/strict/read";
import type { Tree } from "../syntax/tree";
import { readProof } from "../syntax/typed/proof/proof";
import { stylesFor } from "./rewrite";

/**
 * The box's text with `result`, a strict expression, in the selection's place. A selection need not be a
 * sub-expression, as "b + c" in a − b + c is none, so each way of writing it is tried against the box's value.
 */
export function replaceSelection(submission: Submission, { box, span }: Place, result: string): string | undefined {
  const before = valuesOf(submission);
  if (before.length === 0) return undefined;
  const text = submission[box] ?? "";
  const selected = text.slice(span.start, span.end);
  const head = text.slice(0, span.end - selected.trimStart().length);
  const tail = text.slice(span.start + selected.trimEnd().length);
  // A leading sign was part of the selection's value, so what stands before it needs a new one.
  const sign = /^\s*[-+−]/.test(selected) && /[^\s=([{]$/.test(head.trimEnd()) ? "+ " : "";
  for (const inner of [result, `(${result})`]) {
    for (const style of stylesFor(submission)) {
      const signed = sign !== "" && inner.startsWith("-") ? `- ${inner.slice(1)}` : sign + inner;
      const edited = head + style(signed) + tail;
      const after = valuesOf({ ...submission, [box]: edited });
      if (
        after.length === before.length &&
        after.every((value, i) => P.isZero(normalForm(P.subtract(value, before[i])).numerator))
      )
        return edited;
    }
  }
  return undefined;
}

/** Every side of the submission, or none where a box that holds text can't be read. */
function valuesOf(written: Submission): Polynomial[] {
  const submission = rearranged(written);
  const claim = readClaim(submission);
  if (!claim.ok) return [];
  const { statement } = claim.value;
  const strict =
    submission.strict && submission.certificate.trim() !== "" ? parseStrict(submission.certificate) : undefined;
  if (strict?.ok === false) return [];
  const values = attempt(() => {
    const lines = submission.strict
      ? []
      : readProof(submission.certificate, statement, { reading: "likelier", wasNeeded: false });
    const sides: Tree[] = [
      ...statement.working,
      ...(strict ? [strict.value] : []),
      ...lines.flatMap((line) => (line.kind === "chain" ? line.sides : [])),
    ];
    return [...statement.goals.flatMap(({ left, right }) => [left, right]), ...sides].map(evaluated);
  });
  return values.ok ? values.value : [];
}
