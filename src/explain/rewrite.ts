import type { ReadClaim } from "../proving/claim";
import type { Submission } from "../proving/verdict";
import { AS_PEOPLE, AS_PROGRAMS, type Style, WITH_CARETS } from "../syntax/print/style";
import { comparisonText, treeText } from "../syntax/print/tree-text";
import { type Comparison, isWrittenZero } from "../syntax/tree";
import { check } from "./check";

/** New text for the boxes. The claim's changes only when its box also held the certificate. */
export interface Rewrite {
  readonly polynomial: string;
  readonly certificate: string;
}

/** Tidiest first, in the manner of what the user wrote. Each is to be tried against the verifier. */
export function stylesFor({ polynomial, certificate, strict }: Submission): Style[] {
  const written = polynomial + certificate;
  if (written.includes("**")) return [AS_PROGRAMS];
  return strict || written.includes("*") ? [WITH_CARETS] : [AS_PEOPLE, WITH_CARETS];
}

/** Typed text for a goal under the assumptions of the claim's box. A label declares any name that would otherwise be split. */
export function restate({ statement: { variables, assumptions } }: ReadClaim, goal: Comparison): string {
  const label = variables.every((name) => /^(?:[a-hj-z]|[A-Za-z]\d+)$/.test(name))
    ? ""
    : `f(${variables.join(", ")}) = `;
  const own = assumptions.filter(({ box }) => box === "polynomial").map(comparisonText);
  const text =
    goal.relation === ">=" && isWrittenZero(goal.right) && own.length === 0
      ? treeText(goal.left)
      : comparisonText(goal);
  return WITH_CARETS(`${label}${text}${own.length > 0 ? ` for ${own.join("; ")}` : ""}`);
}

/** The first of the rewrites, in the tidiest style, that the verifier accepts. Nothing unverified is ever offered. */
export function firstVerified(
  submission: Submission,
  writers: readonly ((style: Style) => Partial<Rewrite>)[],
): Rewrite | undefined {
  for (const write of writers) {
    for (const style of stylesFor(submission)) {
      const { polynomial, certificate } = { ...submission, ...write(style) };
      if (check({ ...submission, polynomial, certificate }).kind === "accepted") return { polynomial, certificate };
    }
  }
  return undefined;
}

/** A whole new certificate. An identity that stood in one box gives way to it. */
export function withCertificate(submission: Submission, claim: ReadClaim, text: string): Rewrite | undefined {
  const { working, goals } = claim.statement;
  const polynomial = working.length > 0 ? restate(claim, goals[0]) : submission.polynomial;
  return firstVerified(submission, [(style) => ({ polynomial, certificate: style(text) })]);
}
