import type { Dense } from "../modular/dense";
import * as D from "../modular/dense";
import { nextPrime } from "../modular/primes";
import type { Polynomial } from "../polynomial";
import { seededRandom } from "../random";
import { spend } from "../work";
import { type DegreeClass, distinctDegree, equalDegree } from "./cantor-zassenhaus";
import type { Factor } from "./factor";
import { divisorBits, henselLift } from "./hensel";
import { type Residues, SmallField } from "./small-field";
import { factorSpecialForm } from "./special-forms";
import { squareFreeDecomposition } from "./square-free";
import { recombine } from "./zassenhaus";

/** Each further prime may have fewer factors, and rules out more degrees. */
const PRIMES_COMPARED = 3;
/** Up to this degree, lifting is most of the work, so one larger prime does better than the best of several. */
const LOW_DEGREE = 8;

/** Large enough that a square-free polynomial nearly always stays so. */
const SCREENING_FIELD = new SmallField(4093);

/** Requires a primitive p in one variable, with a positive leading coefficient and a constant term. */
export function factorUnivariate(p: Polynomial): Factor[] {
  const [x] = p.variables;
  const dense = D.fromPolynomial(p);
  const isSquareFree =
    dense.length === 3
      ? dense[1] ** 2n !== 4n * dense[0] * dense[2]
      : squareFreeImage(dense, SCREENING_FIELD) !== undefined;
  const parts = isSquareFree ? [{ factor: p, multiplicity: 1 }] : squareFreeDecomposition(p, x);
  return parts.flatMap(({ factor, multiplicity }) => {
    const f = D.fromPolynomial(factor);
    return irreducibleFactors(f).map((g) => ({ factor: D.toPolynomial(g, x), multiplicity }));
  });
}

function irreducibleFactors(f: Dense): Dense[] {
  const special = factorSpecialForm(f);
  if (special !== undefined) return special;
  const linear = D.degree(f) <= LOW_DEGREE ? linearFactor(f) : undefined;
  const rest = linear && D.exactQuotient(f, linear);
  return linear && rest ? [linear, ...irreducibleFactors(rest)] : factorSquareFree(f);
}

/** A guess at a factor, from a real root in floats. Times lc(f), a rational root is an integer. */
function linearFactor(f: Dense): Dense | undefined {
  const coefficients = f.map(Number);
  for (let x of [0.3, -0.7, 9.1, -9.3]) {
    spend(2 * f.length);
    for (let step = 0, change = 1; step < 25 && Math.abs(change) > 1e-9; step++, x -= change) {
      let value = 0;
      let slope = 0;
      for (let i = f.length - 1; i >= 0; i--) {
        slope = slope * x + value;
        value = value * x + coefficients[i];
      }
      change = value / slope;
    }
    const scaled = x * coefficients[f.length - 1];
    if (Math.abs(scaled - Math.round(scaled)) < 1e-6)
      return D.primitivePart([-BigInt(Math.round(scaled)), D.leading(f)]);
  }
  return undefined;
}

/** f modulo the prime, made monic, if it keeps its degree and has no repeated factor there. */
function squareFreeImage(f: Dense, field: SmallField): Residues | undefined {
  const image = field.from(f);
  const slope = field.reduce(image.slice(1).map((c, i) => c * (i + 1)));
  return image.length === f.length && field.gcd(image, slope).length === 1 ? field.monic(image) : undefined;
}

/** Factor modulo a prime, lift, recombine. */
function factorSquareFree(f: Dense): Dense[] {
  const trials: { field: SmallField; classes: DegreeClass[]; count: number }[] = [];
  // Bit d is set while, modulo every prime so far, some factors have degrees that add up to d.
  let degrees = -1n;
  const isLow = D.degree(f) <= LOW_DEGREE;
  for (let p = isLow ? 251 : 11; trials.length < (isLow ? 1 : PRIMES_COMPARED); p = nextPrime(p)) {
    const field = new SmallField(p);
    const image = squareFreeImage(f, field);
    if (image === undefined) continue;
    const classes = distinctDegree(image, field);
    const each = classes.flatMap(({ degree, product }) =>
      new Array<number>((product.length - 1) / degree).fill(degree),
    );
    degrees &= each.reduce((sums, degree) => sums | (sums << BigInt(degree)), 1n);
    if (degrees === 1n + (1n << BigInt(D.degree(f)))) return [f];
    trials.push({ field, classes, count: each.length });
  }
  const { field, classes } = trials.reduce((best, trial) => (trial.count <= best.count ? trial : best));
  const random = seededRandom("equal degree");
  const factors = classes.flatMap((part) => equalDegree(part, field, random)).map((g) => g.map(BigInt));
  const prime = BigInt(field.p);
  return recombine(f, henselLift(f, { prime, modulus: prime, factors }, divisorBits(f)), degrees);
}
