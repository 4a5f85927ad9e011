import * as P from "../../algebra/polynomial";
import * as Q from "../../algebra/rational";
import { spend } from "../../algebra/work";
import type { ConePart } from "../../proving/certificate/cone-proof";
import type { Square } from "../../proving/certificate/squares";
import { type Group, permute } from "./group";

/** A proof as a sum over a group: its cone is Σ g(cone) over every g, and likewise its multiplier. */
export interface Orbits {
  /** Each element as a renaming of all the variables, the identity first. It permutes the constraints too. */
  readonly group: readonly ReadonlyMap<string, string>[];
  readonly cone: readonly ConePart[];
  readonly multiplier?: readonly ConePart[];
}

/** Undefined when the identity is the only symmetry. */
export function orbitsOf(group: Group, variables: readonly string[], parts: Omit<Orbits, "group">): Orbits | undefined {
  if (group.length === 1) return undefined;
  const renamings = group.map((g) => new Map(variables.map((name, i) => [name, variables[g.variables[i]]])));
  return { group: renamings, ...parts };
}

/** Σ g(parts) over the group, with one part for each product of constraints, in which no base repeats. */
export function sumOverGroup(
  group: Group,
  variables: readonly string[],
  parts: readonly ConePart[],
): readonly ConePart[] {
  if (group.length === 1) return parts;
  const sums = new Map<string, { constraints: number[]; squares: Map<string, Square> }>();
  for (const part of parts) {
    for (const square of part.squares) {
      for (const g of group) {
        const constraints = part.constraints.map((k) => g.constraints[k]).sort((a, b) => a - b);
        const sum = sums.get(constraints.join()) ?? { constraints, squares: new Map<string, Square>() };
        sums.set(constraints.join(), sum);
        const image = permute(square.base, variables, g.variables);
        const base = Q.sign(image.terms[0].coefficient) < 0 ? P.negate(image) : image;
        spend(3 * base.terms.length);
        const key = P.termsOver(base, variables)
          .map(({ exponents, coefficient }) => `${Q.toText(coefficient)}:${exponents}`)
          .join();
        sum.squares.set(key, { weight: Q.add(sum.squares.get(key)?.weight ?? Q.ZERO, square.weight), base });
      }
    }
  }
  return [...sums.values()].map(({ constraints, squares }) => ({ constraints, squares: [...squares.values()] }));
}

export function dividedBy(parts: readonly ConePart[], divisor: Q.Rational): ConePart[] {
  return parts.map(({ constraints, squares }) => ({
    constraints,
    squares: squares.map(({ weight, base }) => ({ weight: Q.divide(weight, divisor), base })),
  }));
}
