import type { Polynomial } from "../../algebra/polynomial";
import * as P from "../../algebra/polynomial";
import { withinWork } from "../../algebra/work";
import type { Claim } from "../../proving/certificate/cone-proof";
import { withIntegerCoefficients } from "../formulation/monomials";
import { type Ray, seriesAlong, type TightRay } from "../formulation/rays";
import { Landscape } from "./landscape";

/** In sixths, by how often inequalities are tight there. */
const COORDINATES = [0, 6, 12, -6, 18, 3, 9, 24, 2, 4, -12, -3];
const STEPS = [0, 1, -1, 2];
const [MOST_POINTS, MOST_DIRECTIONS, MOST_ZEROS] = [2000, 100, 24];
/** Orders are followed up to here. */
const MOST_ORDER = 5;
/** Of order 3 or more. Where f is flat every direction is one, and a few say as much as all. */
const MOST_FLAT_RAYS = 8;
/** The rays are only a shortcut: the numerical search finds whatever face they leave out. */
const MOST_WORK = 1e5;

/** The equality cases with simple coordinates, each with the simple directions that stay within the assumptions. */
export function tightRays(claim: Claim): TightRay[] {
  const landscape = new Landscape(claim);
  const { variables } = landscape;
  const leadingTerm = (p: Polynomial): LeadingTerm => leadingTermFinder(p, variables);
  const [f, constraints, equalities] = [
    leadingTerm(claim.f),
    claim.constraints.map(leadingTerm),
    claim.equalities.map(leadingTerm),
  ];
  const directions: number[][] = [];
  visitGrid(STEPS, variables.length, MOST_DIRECTIONS, (x) => directions.push(Array.from(x)));

  const tight = (ray: Ray): TightRay[] => {
    if (equalities.some((h) => h(ray).order < Infinity)) return [];
    const bounds = constraints.map((g) => g(ray));
    if (!bounds.every(({ sign }) => sign >= 0)) return [];
    const order = Math.min(f(ray).order, MOST_ORDER);
    return order === 0 ? [] : [{ ...ray, order, constraintOrders: bounds.map((bound) => bound.order) }];
  };
  const zeros: Omit<Ray, "direction">[] = [];
  visitGrid(
    COORDINATES.map((sixths) => sixths / 6),
    variables.length,
    MOST_POINTS,
    (x) => {
      if (zeros.length >= MOST_ZEROS || !landscape.meetsEqualities(x) || !landscape.meetsConstraints(x)) return;
      if (Math.abs(landscape.f.valueAt(x)) > 1e-12 * landscape.f.magnitude) return;
      const sixths = Array.from(x, (value) => Math.round(6 * value));
      // For forms, only a point's direction matters.
      const common =
        [24, 18, 12, 9, 6, 4, 3, 2, 1].find(
          (d) => (landscape.isConical || 6 % d === 0) && sixths.every((value) => value % d === 0),
        ) ?? 1;
      const zero = { origin: sixths.map((value) => value / common), denominator: landscape.isConical ? 1 : 6 / common };
      const isNew = zeros.every(
        ({ origin, denominator }) => denominator !== zero.denominator || origin.join() !== zero.origin.join(),
      );
      if (isNew && !(landscape.isConical && sixths.every((value) => value === 0))) zeros.push(zero);
    },
  );
  const rays: TightRay[] = [];
  withinWork(MOST_WORK, () => {
    for (const zero of zeros) {
      // Scaling a ray of forms keeps its orders, so one coordinate need not move.
      const still = landscape.isConical ? zero.origin.findIndex((value) => value !== 0) : -1;
      const found = directions.flatMap((direction) =>
        still >= 0 && direction[still] !== 0 ? [] : tight({ ...zero, direction }),
      );
      const isFlat = ({ order, direction }: TightRay): boolean => order > 2 && direction.some((step) => step !== 0);
      const flat = found.filter(isFlat).sort((a, b) => b.order - a.order);
      const stride = Math.ceil(flat.length / MOST_FLAT_RAYS);
      rays.push(
        ...found.map((ray) => ({ ...ray, order: Math.min(ray.order, 2) })),
        ...flat.filter((_, k) => k % stride === 0),
      );
    }
  });
  return rays;
}

/** The order and sign of a polynomial along a ray. Where floats can't be exact, the sign is NaN and the order a lower bound. */
type LeadingTerm = (ray: Ray) => { order: number; sign: number };

function leadingTermFinder(p: Polynomial, variables: readonly string[]): LeadingTerm {
  const terms = P.termsOver(withIntegerCoefficients(p).integral, variables);
  const monomials = terms.map(({ exponents }) => exponents);
  const coefficients = terms.map(({ coefficient }) => Number(coefficient.numerator));
  const degree = P.degree(p);
  /** Where p is not 0, the direction does not matter. */
  let last: { origin: Ray["origin"]; sign: number } | undefined;
  return (ray) => {
    if (last?.origin === ray.origin) return { order: 0, sign: last.sign };
    // Nearly every order is under 3, and the short series is much the cheaper.
    for (const count of [3, MOST_ORDER]) {
      const series = seriesAlong(ray, monomials, count);
      for (let order = 0; order < count; order++) {
        let sum = 0;
        let magnitude = 0;
        for (let k = 0; k < monomials.length; k++) {
          sum += coefficients[k] * series[order][k];
          magnitude += Math.abs(coefficients[k] * series[order][k]);
        }
        if (!Number.isSafeInteger(magnitude)) return { order, sign: Number.NaN };
        if (sum !== 0 && order === 0) last = { origin: ray.origin, sign: Math.sign(sum) };
        if (sum !== 0) return { order, sign: Math.sign(sum) };
      }
      if (count > degree || ray.direction.every((step) => step === 0)) return { order: Infinity, sign: 0 };
    }
    return { order: MOST_ORDER, sign: Number.NaN };
  };
}

/** Every point whose coordinates are among the first values, taking as many of those as keep the count within `most`. */
export function visitGrid(
  values: readonly number[],
  dimension: number,
  most: number,
  visit: (x: Float64Array) => void,
): void {
  const size = Math.min(values.length, Math.floor(most ** (1 / dimension)));
  const x = new Float64Array(dimension);
  for (let count = 0; count < size ** dimension; count++) {
    for (let i = 0, rest = count; i < dimension; i++, rest = Math.floor(rest / size)) x[i] = values[rest % size];
    visit(x);
  }
}
