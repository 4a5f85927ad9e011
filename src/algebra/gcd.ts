import { cofactor, exactQuotient } from "./exact-division";
import * as Z from "./integer";
import * as D from "./modular/dense";
import { largePrime } from "./modular/primes";
import { imageOf, liftDivisor } from "./modular/sparse-lift";
import type { Polynomial } from "./polynomial";
import * as P from "./polynomial";
import { seededRandom } from "./random";
import * as Q from "./rational";
import { coefficientsIn } from "./substitution";

/** The greatest common divisor over Q, with coprime integer coefficients and a positive leading one. gcd(0, 0) = 0. */
export function gcd(a: Polynomial, b: Polynomial): Polynomial {
  const [f, g] = [a, b].map(primitivePart).sort(bySize);
  if (P.isZero(f)) return g;
  if (f.terms.length === 1) return commonMonomial([f, g]);
  if (exactQuotient(g, f) !== undefined) return f;
  // A common divisor can't hold a variable that one side lacks.
  const lone = P.variablesOf([f, g]).find((name) => !(f.variables.includes(name) && g.variables.includes(name)));
  if (lone !== undefined) return contentIn([f, g], lone);
  const x = mainVariable(f);
  return P.multiply(contentIn([f, g], x), primitiveGcd(f, g, x));
}

/** The greatest divisor of all the polynomials that is free of the named variable. */
export function contentIn(polynomials: readonly Polynomial[], name: string): Polynomial {
  const coefficients = polynomials.flatMap((p) => coefficientsIn(p, name).map(({ coefficient }) => coefficient));
  let common = P.ZERO;
  for (const coefficient of coefficients.sort(bySize)) {
    common = gcd(common, coefficient);
    if (common.variables.length === 0) break;
  }
  return common;
}

/** The greatest monomial that divides all the polynomials. Requires that one of them is not zero. */
export function commonMonomial(polynomials: readonly Polynomial[]): Polynomial {
  const variables = P.variablesOf(polynomials);
  const terms = polynomials.flatMap((p) => P.termsOver(p, variables));
  const exponents = variables.map((_, i) => terms.reduce((low, term) => Math.min(low, term.exponents[i]), Infinity));
  return P.fromTerms(variables, [{ exponents, coefficient: Q.ONE }]);
}

/** The variable of least degree, which has the smallest univariate images. Requires that there is one. */
export function mainVariable(p: Polynomial): string {
  const degrees = p.variables.map((name) => P.degreeIn(p, name));
  return p.variables[degrees.indexOf(Math.min(...degrees))];
}

export function leadingCoefficient(p: Polynomial, name: string): Polynomial {
  return coefficientsIn(p, name)[0].coefficient;
}

export function primitivePart(p: Polynomial): Polynomial {
  return P.splitContent(p).primitive;
}

/** The bits of the largest numerator. */
export function heightBits(p: Polynomial): number {
  const sizes = p.terms.map(({ coefficient }) => Z.abs(coefficient.numerator));
  return Z.bitLength(sizes.reduce((largest, size) => (size > largest ? size : largest), 0n));
}

function bySize(a: Polynomial, b: Polynomial): number {
  return a.terms.length - b.terms.length;
}

/**
 * The gcd without its content in x, lifted from the gcd of two images (Wang's EEZ-GCD). Requires integer coefficients.
 *
 * γ is a multiple of the gcd's leading coefficient, so where γ does not vanish the images' gcd has at least the true
 * degree. A common divisor of that degree is therefore the greatest.
 */
function primitiveGcd(f: Polynomial, g: Polynomial, x: string): Polynomial {
  const [left, right] = [f, g].map((p) => P.splitContent(leadingCoefficient(p, x)));
  const gamma = P.scale(
    gcd(left.primitive, right.primitive),
    Q.of(Z.gcd(left.content.numerator, right.content.numerator)),
  );
  const variables = [x, ...f.variables.filter((name) => name !== x)];
  const bits = Math.min(heightBits(f), heightBits(g));
  const random = seededRandom("gcd");
  for (let attempt = 0; ; attempt++) {
    const prime = largePrime(bits, attempt);
    const draw = (): bigint => BigInt(random.integer(2, 2 ** 24));
    const evaluation = { variables, values: variables.map(draw) };
    const [scale, ...images] = [gamma, f, g].map((p) => D.reduce(imageOf(p, evaluation), prime));
    const image = D.gcd(images[0], images[1], prime);
    if (scale.length === 0 || image.length === 0) continue;
    if (image.length === 1) return P.ONE;
    // The gcd may share a factor with either cofactor, but not with a random combination of the two.
    const multiple = P.add(f, P.scale(g, Q.of(draw())));
    const lifted = liftDivisor({ multiple, leading: gamma, image }, evaluation, prime, random);
    if (lifted === undefined || P.degreeIn(lifted, x) !== D.degree(image)) continue;
    const candidate = primitivePart(cofactor(lifted, contentIn([lifted], x)));
    if ([f, g].every((p) => exactQuotient(p, candidate) !== undefined)) return candidate;
  }
}
