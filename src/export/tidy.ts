import * as P from "../algebra/polynomial";
import * as Q from "../algebra/rational";
import type { ConePart, Proof } from "../proving/cone-proof";
import type { Square } from "../proving/squares";
import { polynomialText } from "../syntax/print/text";

/** The same proof with like squares added up, and without summands that are zero. */
export function tidied({ multiplier, cone, ideal, interior }: Proof): Proof {
  return {
    multiplier: multiplier && tidiedCone(multiplier),
    cone: tidiedCone(cone),
    ideal: ideal?.every(P.isZero) ? undefined : ideal,
    interior,
  };
}

function tidiedCone(parts: readonly ConePart[]): ConePart[] {
  return parts.map((part) => ({ ...part, squares: merged(part.squares) })).filter(({ squares }) => squares.length > 0);
}

/** Bases that differ by a number make one square, which keeps the first of them. */
function merged(squares: readonly Square[]): Square[] {
  const alike = new Map<string, Square>();
  for (const { weight, base } of squares) {
    if (P.isZero(base)) continue;
    const lead = base.terms[0].coefficient;
    const key = polynomialText(P.scale(base, Q.divide(Q.ONE, lead)));
    const first = alike.get(key) ?? { weight: Q.ZERO, base };
    const ratio = Q.divide(lead, first.base.terms[0].coefficient);
    alike.set(key, { base: first.base, weight: Q.add(first.weight, Q.multiply(weight, Q.power(ratio, 2))) });
  }
  return [...alike.values()];
}
