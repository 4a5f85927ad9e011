import type { Polynomial } from "../algebra/polynomial";
import * as P from "../algebra/polynomial";
import { type Random, seededRandom } from "../algebra/random";
import * as Q from "../algebra/rational";
import type { Point } from "../algebra/substitution";
import { expandSquares, type Square } from "../proving/certificate/squares";
import { SOS_STRATA, type SosStrata } from "./catalog";
import { resample, samplePolynomial, sampleVariables, scrambledText } from "./sampler";
import type { Strata } from "./task";

export interface SosInstance {
  /** All that a player or the solver may see. A declared variable need not occur. */
  readonly problem: { polynomial: string; variables: string[] };
  readonly strata: SosStrata & Strata;
  readonly target: Polynomial;
  readonly hidden: readonly Square[];
  /** Where the target is negative, if it is no sum of squares. Then nothing is hidden. */
  readonly point?: Point;
}

/** Problem number `index` of a seed. What `stratum` leaves open is uniform; what it fixes must be in SOS_STRATA. */
export function generateSos(seed: number, index: number, stratum: Partial<SosStrata> = {}): SosInstance {
  return sampleSos(seededRandom(seed, "sos", index), stratum);
}

/** Equation A4: hide m weighted squares, expand them, scramble the terms. */
export function sampleSos(random: Random, stratum: Partial<SosStrata> = {}): SosInstance {
  const choose = (name: keyof SosStrata): number => {
    const allowed: readonly number[] = SOS_STRATA[name];
    const value = stratum[name] ?? random.pick(allowed);
    if (!allowed.includes(value)) throw new RangeError(`${name} must be one of ${allowed.join(", ")}, not ${value}`);
    return value;
  };
  const strata = { squares: choose("squares"), degree: choose("degree"), variables: choose("variables") };
  const variables = sampleVariables(random, strata.variables);
  const half = strata.degree / 2;
  // Leading forms of squares cannot cancel, so deg f is twice the highest degree among the bases.
  const bases = resample(
    () => Array.from({ length: strata.squares }, () => samplePolynomial(random, variables, half)),
    (drawn) => drawn.some((base) => P.degree(base) === half),
  );
  const hidden = bases.map((base) => ({ weight: Q.of(random.integer(1, 10)), base }));
  const target = expandSquares(hidden);
  return { problem: { polynomial: scrambledText(random, target), variables }, strata, target, hidden };
}
