import { simplestNear } from "../../algebra/approximate";
import * as Z from "../../algebra/integer";
import type { Polynomial } from "../../algebra/polynomial";
import type { Rational } from "../../algebra/rational";
import * as Q from "../../algebra/rational";
import type { Point } from "../../algebra/substitution";
import type { Landscape } from "./landscape";
import { visitSmallPoints } from "./small-points";
import { ontoVariety } from "./variety";

const TOLERANCES = [0.6, 0.2, 0.05, 0.01, 1e-3, 1e-4, 1e-5, 1e-6, 1e-8, 1e-10, 1e-13, 1e-16];

/** Turns points found in floats into exact ones. */
export class RationalPoints {
  private onVariety: { readonly point?: Point } | undefined;

  constructor(
    private readonly landscape: Landscape,
    private readonly equalities: readonly Polynomial[],
  ) {}

  /** For coordinates that are simple fractions already. */
  at(x: ArrayLike<number>): Point {
    return this.pointOf(Array.from(x, (value) => simplestNear(value, 1e-12 * Math.abs(value))));
  }

  /** Points ever closer to x, simplest first, that are meant to satisfy the equalities and that `isPromising` lets through. */
  *near(x: Float64Array, isPromising: (x: readonly number[]) => boolean): Generator<Point> {
    const largest = Math.max(...x.map(Math.abs));
    if (!(largest < 1e100)) return;
    const unit = this.landscape.isConical && largest > 0 ? largest : 1;
    const seen = new Set<string>();
    for (const tolerance of TOLERANCES) {
      const coordinates = Array.from(x, (value) => simplestNear(value / unit, tolerance));
      const floats = coordinates.map(Q.toNumber);
      if (seen.has(floats.join())) continue;
      seen.add(floats.join());
      if (this.equalities.length === 0 && !isPromising(floats)) continue;
      for (const point of ontoVariety(this.pointOf(coordinates), this.equalities, () => this.anyOnVariety())) {
        yield this.landscape.isConical ? withoutDenominators(point) : point;
      }
    }
  }

  private pointOf(coordinates: readonly Rational[]): Point {
    return new Map(this.landscape.variables.map((name, i) => [name, coordinates[i]]));
  }

  private anyOnVariety(): Point | undefined {
    if (this.onVariety !== undefined) return this.onVariety.point;
    this.onVariety = {};
    visitSmallPoints(this.landscape.variables.length, 50_000, (x) => {
      if (x.some((value) => value !== 0) && this.landscape.meetsEqualities(x)) this.onVariety = { point: this.at(x) };
      return this.onVariety?.point !== undefined;
    });
    return this.onVariety.point;
  }
}

function withoutDenominators(point: Point): Point {
  const common = [...point.values()].reduce((multiple, { denominator }) => Z.lcm(multiple, denominator), 1n);
  return new Map([...point].map(([name, x]) => [name, Q.multiply(x, Q.of(common))]));
}
