import { cofactor } from "../../algebra/exact-division";
import { commonMonomial } from "../../algebra/modular/gcd";
import type { Polynomial } from "../../algebra/polynomial";
import * as P from "../../algebra/polynomial";
import { coefficientsIn } from "../../algebra/substitution";
import * as Atoms from "../../kernel/atoms";
import { normalForm } from "../../kernel/normal-form";
import { Context } from "../logic/context";
import { isZero } from "../logic/equations";
import type { Images } from "./symmetry";

/** One way to solve an equation for an unknown. The lower its cost, the more surely it loses no solution. */
interface Solved {
  readonly name: string;
  readonly value: Polynomial;
  readonly cost: number;
}

/**
 * The new variables of a substitution in terms of the old, by solving its equations one at a time. Those that stay free,
 * as one of x, y, z does for a = x/y, b = y/z, c = z/x, become 1. This only proposes: each condition is then proved.
 */
export function inverseOf(context: Context, equations: readonly Polynomial[], unknowns: readonly string[]): Images {
  const images = new Map<string, Polynomial>();
  const fix = (name: string, value: Polynomial): void => {
    const one = new Map([[name, value]]);
    for (const [other, image] of images) images.set(other, Atoms.substitute(image, one));
    images.set(name, value);
  };
  for (;;) {
    const open = unknowns.filter((name) => !images.has(name));
    const left = equations
      .map((each) => Atoms.substitute(each, images))
      .filter((each) => !isZero(new Context(context), each));
    const [best] = left.flatMap((each) => solutionsOf(each, open)).sort((a, b) => a.cost - b.cost);
    if (open.length === 0) return new Map([...images].map(([name, image]) => [name, simplified(image)]));
    fix(best?.name ?? open[open.length - 1], best?.value ?? P.ONE);
  }
}

function simplified(p: Polynomial): Polynomial {
  const { numerator, inverses } = normalForm(p);
  return inverses.variables.length === 0 ? numerator : p;
}

function solutionsOf(equation: Polynomial, unknowns: readonly string[]): Solved[] {
  const { numerator } = normalForm(equation);
  if (P.isZero(numerator)) return [];
  const p = numerator.terms.length > 1 ? cofactor(numerator, commonMonomial([numerator])) : numerator;
  const hasUnknown = (each: Polynomial, names = unknowns): boolean =>
    Atoms.freeVariables([each]).some((name) => names.includes(name));
  return unknowns.flatMap((name) => {
    const [top, rest = { power: 0, coefficient: P.ZERO }, third] = coefficientsIn(p, name);
    if (
      top.power === 0 ||
      rest.power > 0 ||
      third !== undefined ||
      hasUnknown(P.add(top.coefficient, rest.coefficient), [name])
    )
      return [];
    const value = Atoms.root(P.negate(P.multiply(rest.coefficient, Atoms.inverse(top.coefficient))), top.power);
    const cost =
      (top.power > 1 ? 4 : 0) + (hasUnknown(top.coefficient) ? 2 : 0) + (top.coefficient.variables.length > 0 ? 1 : 0);
    // A solution of 0 comes from an equation that the others already imply.
    return P.isZero(value) ? [] : { name, value, cost };
  });
}
