import { dot } from "../../algebra/lattice";
import * as P from "../../algebra/polynomial";
import type { Random } from "../../algebra/random";
import type { Claim } from "../../proving/certificate/cone-proof";
import { balancingExponents } from "../formulation/balance";
import { addScaled } from "../numeric/matrix";
import { descend } from "./descent";
import { FloatPolynomial } from "./float-polynomial";

/** A value within this share of its terms' sizes may be rounding error alone. */
const NOISE = 1e-13;

/** A claim in floats, for looking at many points quickly. */
export class Landscape {
  readonly variables: readonly string[];
  readonly f: FloatPolynomial;
  /** Whether f and the assumptions are all forms, so that only a point's direction matters. */
  readonly isConical: boolean;
  private readonly constraints: readonly FloatPolynomial[];
  private readonly equalities: readonly FloatPolynomial[];
  private widths: readonly number[] | undefined;

  constructor(private readonly claim: Claim) {
    const all = [claim.f, ...claim.constraints, ...claim.equalities];
    this.variables = P.variablesOf(all);
    const compiled = all.map((p) => new FloatPolynomial(p, this.variables));
    [this.f] = compiled;
    this.constraints = compiled.slice(1, 1 + claim.constraints.length);
    this.equalities = compiled.slice(1 + claim.constraints.length);
    this.isConical = all.every(P.isHomogeneous);
  }

  /** The sign of f at x: 0 where floats can't tell, and 1 where f is 0 term by term. */
  signAt(x: ArrayLike<number>): number {
    const value = this.f.valueAt(x);
    const noise = NOISE * this.f.magnitude;
    return value < -noise ? -1 : value < noise ? 0 : 1;
  }

  meetsConstraints(x: ArrayLike<number>, tolerance = NOISE): boolean {
    return this.constraints.every((g) => g.valueAt(x) >= -tolerance * (1 + g.magnitude));
  }

  meetsEqualities(x: ArrayLike<number>, tolerance = NOISE): boolean {
    return this.equalities.every((h) => Math.abs(h.valueAt(x)) <= tolerance * (1 + h.magnitude));
  }

  /** Around the sizes at which f's terms balance, more widely for later starts. */
  randomPoint(start: number, random: Random): Float64Array {
    this.widths ??= balancingExponents(this.claim.f, this.variables).map((slope) => 2 ** -slope);
    const spread = Math.min(start / 3, 6);
    return Float64Array.from(this.widths, (width) => {
      const size =
        (start % 2 === 0 && width > 0 && width < Infinity ? width : 1) * 2 ** (spread * (2 * random.fraction() - 1));
      return size * (4 * random.fraction() - 2);
    });
  }

  /**
   * Moves x towards a local minimum of f on the set, by the augmented Lagrangian method. Each constraint is held
   * `margin` above 0, which leaves room to round. Stops early where f is plainly negative, if `isAnyNegativeEnough`.
   */
  descend(x: Float64Array, evaluations: number, margin: number, isAnyNegativeEnough: boolean): void {
    const { f, constraints } = this;
    const assumptions = [...constraints, ...this.equalities];
    const prices = new Float64Array(assumptions.length);
    const staysOnSphere = this.isConical && isAnyNegativeEnough;
    let stiffness = 10;
    const pull = (k: number, at: Float64Array): number => {
      const value = assumptions[k].valueAt(at);
      return k < constraints.length
        ? Math.min(0, value - margin + prices[k] / stiffness)
        : value + prices[k] / stiffness;
    };
    const objective = (at: Float64Array, gradient: Float64Array): number => {
      let value = f.valueAt(at);
      f.addGradient(1, gradient.fill(0));
      for (let k = 0; k < assumptions.length; k++) {
        const excess = pull(k, at);
        value += (stiffness * excess * excess) / 2;
        if (excess !== 0) assumptions[k].addGradient(stiffness * excess, gradient);
      }
      if (!staysOnSphere) return value;
      const excess = dot(at, at) - at.length;
      addScaled(gradient, 4 * excess, at);
      return value + excess * excess;
    };
    const isEnough = (value: number): boolean =>
      isAnyNegativeEnough && value < -1e-2 * f.magnitude && this.meetsConstraints(x) && this.meetsEqualities(x, 1e-3);
    for (let round = 0; round < (assumptions.length === 0 ? 1 : 8); round++, stiffness *= 5) {
      const before = x.slice();
      descend(objective, x, evaluations, (value) => isEnough(value) || dot(x, x) > 1e8 * (1 + dot(before, before)));
      // A penalty too weak for f lets the point run away.
      if (dot(x, x) > 1e8 * (1 + dot(before, before)) && !this.meetsAll(x)) x.set(before);
      else for (let k = 0; k < prices.length; k++) prices[k] = stiffness * pull(k, x);
    }
  }

  meetsAll(x: ArrayLike<number>, tolerance = NOISE): boolean {
    return this.meetsConstraints(x, tolerance) && this.meetsEqualities(x, tolerance);
  }
}
