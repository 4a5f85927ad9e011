import { cofactor, exactQuotient } from "../exact-division";
import * as Z from "../integer";
import type { Polynomial } from "../polynomial";
import * as P from "../polynomial";
import { seededRandom } from "../random";
import * as Q from "../rational";
import { coefficientsIn } from "../substitution";
import * as D from "./dense";
import { largePrime } from "./primes";
import { imageOf, liftDivisor } from "./sparse-lift";

/** The greatest common divisor over Q, with coprime integer coefficients and a positive leading one. gcd(0, 0) = 0. */
export function gcd(a: Polynomial, b: Polynomial): Polynomial {
  const [f, g] = [a, b].map(primitivePart).sort(bySize);
  if (P.isZero(f)) return g;
  if (f.terms.length === 1) return commonMonomial([f, g]);
  const heuristic = P.variablesOf([f, g]).length === 1 ? gcdFromValues(f, g) : undefined;
  if (heuristic !== undefined) return heuristic;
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
    if (coefficient.terms.length === 1) return commonMonomial(coefficients);
    common = gcd(common, coefficient);
    if (common.variables.length === 0) break;
  }
  return common;
}

/** The greatest monomial that divides all the polynomials. Requires that one of them is not zero. */
export function commonMonomial(polynomials: readonly Polynomial[]): Polynomial {
  const variables = P.variablesOf(polynomials);
  const exponents = P.termsOver(polynomials.find((p) => !P.isZero(p)) ?? P.ONE, variables)[0].exponents.slice();
  for (const p of polynomials) {
    for (const term of P.termsOver(p, variables)) {
      for (let i = 0; i < exponents.length; i++) exponents[i] = Math.min(exponents[i], term.exponents[i]);
    }
  }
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

/** Past this many bits in a value, the integer gcd is slower than lifting. */
const MOST_VALUE_BITS = 4000;

/**
 * For primitive f and g in one variable: reads the gcd of their values at ξ as digits in base ξ. With ξ above twice
 * either's height, a common divisor found this way is the greatest (Char, Geddes and Gonnet 1989).
 */
function gcdFromValues(f: Polynomial, g: Polynomial): Polynomial | undefined {
  const bits = Math.min(heightBits(f), heightBits(g)) + 8;
  if (bits * Math.max(P.degree(f), P.degree(g)) > MOST_VALUE_BITS) return undefined;
  const [left, right] = [D.fromPolynomial(f), D.fromPolynomial(g)];
  const xi = (1n << BigInt(bits)) + 1n;
  const digits: bigint[] = [];
  for (let rest = Z.gcd(D.valueAt(left, xi), D.valueAt(right, xi)); rest !== 0n; ) {
    digits.push(Z.balancedMod(rest, xi));
    rest = (rest - D.leading(digits)) / xi;
  }
  if (digits.length === 1) return P.ONE;
  const common = D.primitivePart(digits);
  return D.exactQuotient(left, common) && D.exactQuotient(right, common) && D.toPolynomial(common, f.variables[0]);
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
