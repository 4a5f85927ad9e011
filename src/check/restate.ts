import type { Polynomial } from "../algebra/polynomial";
import type { Claim } from "../proving/cone-proof";
import { polynomialText } from "../syntax/print/text";
import type { Chain, Submission } from "../syntax/typed/submission";

/** Typed text for f that reads the same on its own. A label declares any name that would otherwise be split. */
export function restatePolynomial(f: Polynomial, order: readonly string[]): string {
  const text = polynomialText(f, order).replaceAll("**", "^");
  return order.every((name) => /^(?:[a-z]|[A-Za-z]\d+)$/.test(name)) ? text : `f(${order.join(", ")}) = ${text}`;
}

/** Whether each constraint, in the claim's order, was written as a strict inequality. */
export function weakenedConstraints({ assumptions }: Chain): boolean[] {
  return (assumptions.ok ? assumptions.value : []).flatMap(({ kind, weakened }) =>
    kind === "constraint" ? weakened : [],
  );
}

/** The claim alone, in canonical text: the same however it was written, and whatever the certificate is. */
export function restateClaim({ f, constraints, equalities }: Claim, chain: Chain): Submission {
  const weakened = weakenedConstraints(chain);
  const given = [
    ...constraints.map((g, i) => `${polynomialText(g)} ${weakened[i] ? ">" : ">="} 0`),
    ...equalities.map((h) => `${polynomialText(h)} = 0`),
  ];
  const { variables } = chain;
  return { polynomial: restatePolynomial(f, variables), certificate: "", given: given.join("; "), variables };
}
