import type { Exponents } from "../../algebra/monomial";
import type { Polynomial } from "../../algebra/polynomial";
import * as P from "../../algebra/polynomial";
import * as Q from "../../algebra/rational";
import { spend, withinWork } from "../../algebra/work";
import type { Claim } from "../../proving/certificate/cone-proof";

/** Sends place i to place permutation[i]. */
export type Permutation = readonly number[];

/** A permutation of the variables that fixes f and the set of assumptions, and the one that it makes of the constraints. */
export interface Symmetry {
  readonly variables: Permutation;
  readonly constraints: Permutation;
}

/** Every element, the identity first. */
export type Group = readonly Symmetry[];

/** All permutations of five variables. A proof is a sum over the group, so a larger one would cost more than it saves. */
const MOST_ORDER = 120;
const MOST_VARIABLES = 16;
/** For a claim whose variables look alike in pairs, but can't be exchanged. */
const MOST_WORK = 1e6;

/** The symmetries of a claim. If there are too many, those that fix the first few variables. */
export function symmetriesOf(claim: Claim, variables: readonly string[]): Group {
  let group: Group = [{ variables: [...variables.keys()], constraints: [...claim.constraints.keys()] }];
  if (variables.length < 2 || variables.length > MOST_VARIABLES) return group;
  withinWork(MOST_WORK, () => {
    const extend = extensionSearch(claim, variables);
    // The symmetries that fix all variables before the i-th are cosets, one for each image of it, of those that fix it too.
    for (let i = variables.length - 2; i >= 0; i--) {
      const fixed = group[0].variables.slice(0, i);
      const moves = group[0].variables.slice(i + 1).flatMap((image) => extend(fixed, image) ?? []);
      if ((moves.length + 1) * group.length > MOST_ORDER) return;
      const cosets = moves.flatMap((move) =>
        group.map((each) => ({
          variables: compose(move.variables, each.variables),
          constraints: compose(move.constraints, each.constraints),
        })),
      );
      group = [...group, ...cosets];
    }
  });
  return group;
}

/** First `inner`, then `outer`. */
export function compose(outer: Permutation, inner: Permutation): Permutation {
  return inner.map((place) => outer[place]);
}

export function permuteMonomial(monomial: Exponents, permutation: Permutation): Exponents {
  const image = monomial.slice();
  for (let i = 0; i < image.length; i++) image[permutation[i]] = monomial[i];
  return image;
}

export function permute(p: Polynomial, variables: readonly string[], permutation: Permutation): Polynomial {
  return P.fromTerms(
    p.variables.map((name) => variables[permutation[variables.indexOf(name)]]),
    p.terms,
  );
}

/** Backtracking for a symmetry whose first images are `start` and then `next`. */
function extensionSearch(
  claim: Claim,
  variables: readonly string[],
): (start: Permutation, next: number) => Symmetry | undefined {
  const colours = pairColours(claim, variables);
  const extend = (start: Permutation, next: number): Symmetry | undefined => {
    const [images, i] = [[...start, next], start.length];
    spend(1 + i);
    if (start.includes(next) || images.some((image, k) => colours[i][k] !== colours[next][image])) return undefined;
    if (images.length === variables.length) return asSymmetry(claim, variables, images);
    for (const later of variables.keys()) {
      const found = extend(images, later);
      if (found !== undefined) return found;
    }
    return undefined;
  };
  return extend;
}

/** A hash of how each ordered pair of variables occurs, which every symmetry keeps. An equality's sign doesn't count. */
function pairColours({ f, constraints, equalities }: Claim, variables: readonly string[]): number[][] {
  const colours = variables.map(() => variables.map(() => 0));
  for (const [role, polynomials] of [[f], constraints, equalities].entries()) {
    for (const { exponents, coefficient } of polynomials.flatMap((p) => P.termsOver(p, variables))) {
      spend(2 + variables.length ** 2 / 20);
      const size = Number(BigInt.asIntN(24, Q.abs(coefficient).numerator));
      const base = exponents.reduce((sum, e) => sum + 977 * e * e, 3 * size + role);
      for (let i = 0; i < exponents.length; i++) {
        for (let j = 0; j < exponents.length; j++) {
          const mixed = Math.imul(base + 7919 * exponents[i] + 104729 * exponents[j], 0x9e3779b1);
          colours[i][j] = (colours[i][j] + Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b)) | 0;
        }
      }
    }
  }
  return colours;
}

function asSymmetry(
  { f, constraints, equalities }: Claim,
  variables: readonly string[],
  permutation: Permutation,
): Symmetry | undefined {
  const imageOf = (p: Polynomial): Polynomial => permute(p, variables, permutation);
  const isEquality = (h: Polynomial): boolean => equalities.some((other) => P.equals(other, h));
  if (!P.equals(imageOf(f), f) || !equalities.map(imageOf).every((h) => isEquality(h) || isEquality(P.negate(h))))
    return undefined;
  // Equal constraints keep their order, so that composing two symmetries composes these permutations.
  const places: number[] = [];
  for (const image of constraints.map(imageOf)) {
    places.push(constraints.findIndex((g, k) => !places.includes(k) && P.equals(g, image)));
  }
  return places.includes(-1) ? undefined : { variables: permutation, constraints: places };
}
