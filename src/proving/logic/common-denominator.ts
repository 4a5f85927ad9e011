import type { Polynomial } from "../../algebra/polynomial";
import * as P from "../../algebra/polynomial";
import { coefficientsIn } from "../../algebra/substitution";
import { atomOf, isAtom } from "../../kernel/atoms";
import { normalForm } from "../../kernel/normal-form";
import { polynomialTree } from "../../syntax/print/trees";
import { powerTree, productTree, type Tree } from "../../syntax/tree";
import type { Context } from "./context";
import { canonical } from "./equations";

/** The polynomials in normal form, all times one denominator. Each is tagged with a power of a spare variable meanwhile. */
export function overOneDenominator(
  context: Context,
  list: readonly Polynomial[],
): { numerators: readonly Polynomial[]; denominator?: Tree } {
  if (!list.some(({ variables }) => variables.some(isAtom))) return { numerators: list };
  const tagged = P.sum(list.map((each, i) => P.multiply(each, P.power(P.variable("#"), i))));
  const { numerator, inverses } = normalForm(canonical(context, tagged).value);
  const parts = coefficientsIn(numerator, "#");
  const factors = inverses.variables.map((name, i) =>
    powerTree(polynomialTree(atomOf(name)?.of[0] ?? P.ONE), inverses.terms[0].exponents[i]),
  );
  return {
    numerators: list.map((_, i) => parts.find(({ power }) => power === i)?.coefficient ?? P.ZERO),
    denominator: factors.length > 0 ? productTree(factors) : undefined,
  };
}
