import * as P from "../../algebra/polynomial";
import type { ConePart } from "../../proving/certificate/cone-proof";
import { type ConePiece, ProofSpace, type Setting, type Space } from "./cone";
import { classicalMultiplier, ONE } from "./multipliers";

/** (known + unknown)·f = cone, modulo the equalities. With no known part, the unknown one must not be 0. */
export interface Shape {
  readonly degree: number;
  readonly space: Space;
  readonly cone: readonly ConePiece[];
  readonly known: readonly ConePart[];
  readonly unknown: readonly ConePiece[];
}

export interface Freedom {
  /** Every part of the proof is a form. */
  readonly isHomogeneous: boolean;
  /** The multiplier needs no constant summand. */
  readonly mayVanish: boolean;
}

/** Floats give out long before the size limits do in one or two variables. */
const MOST_EXTRA_DEGREE = 12;

export function hasMultiplier({ known, unknown }: Shape): boolean {
  return known[0] !== ONE || known.length + unknown.length > 1;
}

/** By ascending degree, and within a degree the simplest first. Ends with "too-large" if it reaches the size limits. */
export function* shapesFor(setting: Setting, { isHomogeneous, mayVanish }: Freedom): Generator<Shape | "too-large"> {
  const { claim } = setting;
  const hasAssumptions = claim.constraints.length + claim.equalities.length > 0;
  // Among forms, more degree can come only from a multiplier that is a form too, and so has zeros.
  const mostExtra = isHomogeneous && !mayVanish ? 0 : MOST_EXTRA_DEGREE;
  for (let extra = 0; extra <= mostExtra; extra++) {
    const degree = P.degree(claim.f) + extra;
    if (!hasAssumptions && degree % 2 === 1) continue;
    const space = ProofSpace.of(setting, degree, isHomogeneous);
    const cones = space === undefined ? [] : growingCones(space, degree);
    if (space === undefined) return yield "too-large";
    const shape = { degree, space, known: [ONE], unknown: [] };
    if (cones.length === 0) {
      // A product such as (a⁵ + 1)(b⁵ + 1)(c⁵ + 1) has a high degree, but a low one in each variable.
      const cone = hasAssumptions && !isHomogeneous ? space.piecesWithinBox(degree + 3) : undefined;
      if (cone !== undefined) yield { ...shape, cone };
      return yield "too-large";
    }
    if (extra === 0 || (hasAssumptions && !isHomogeneous)) {
      for (const { cone } of cones) yield { ...shape, cone };
    }
    if (extra === 0) continue;
    const { most, cone } = cones[cones.length - 1];
    const known = classicalMultiplier(claim, extra, isHomogeneous);
    if (known !== undefined) yield { ...shape, cone, known };
    const unknown = space.pieces(extra, most) ?? [];
    if (unknown.length > 0 && !isHomogeneous) yield { ...shape, cone, unknown };
    if (unknown.length > 0 && mayVanish) yield { ...shape, cone, known: [], unknown };
  }
}

/** On single constraints, then pairs, then every product, as far as they add pieces and stay within the limits. */
function growingCones(space: ProofSpace, degree: number): { most: number; cone: readonly ConePiece[] }[] {
  const cones: { most: number; cone: readonly ConePiece[] }[] = [];
  for (const most of [1, 2, Infinity]) {
    const cone = space.pieces(degree, most);
    if (cone === undefined) break;
    if (cone.length > (cones.at(-1)?.cone.length ?? -1)) cones.push({ most, cone });
  }
  return cones;
}
