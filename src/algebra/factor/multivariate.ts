import { exactQuotient } from "../exact-division";
import * as D from "../modular/dense";
import { heightBits, leadingCoefficient, primitivePart } from "../modular/gcd";
import { largePrime, nextPrime } from "../modular/primes";
import { type Evaluation, imageOf, liftDivisor } from "../modular/sparse-lift";
import type { Polynomial } from "../polynomial";
import * as P from "../polynomial";
import { type Random, seededRandom } from "../random";
import { derivative } from "../substitution";
import type { Factor, Factorization } from "./factor";
import { leadingCoefficientFinder } from "./leading-coefficient";

/**
 * The irreducible factors of f, lifted one by one from those of a univariate image. Requires a positive leading
 * coefficient and no content, neither a number nor a polynomial free of x. `factorSmaller` factors in fewer variables.
 *
 * Every factor of such an f holds x, so a divisor whose image keeps its degree and is irreducible is irreducible
 * itself. Nothing is returned without that proof. At an unlucky point the image has too many factors, and those fail
 * to lift; by Hilbert's irreducibility theorem such points grow rare as the range widens.
 */
export function factorMultivariate(
  f: Polynomial,
  x: string,
  factorSmaller: (p: Polynomial) => Factorization,
  random: Random = seededRandom("factor"),
): Factor[] {
  const found: Factor[] = [];
  let rest = f;
  let leading: Factorization | undefined;
  for (let attempt = 0; rest.variables.length > 0; attempt++) {
    const prime = largePrime(heightBits(f), attempt);
    const evaluation = drawEvaluation(f, x, attempt, random);
    const univariate = (p: Polynomial): Polynomial => D.toPolynomial(imageOf(p, evaluation), x);
    const image = univariate(rest);
    if (P.degree(image) < P.degreeIn(rest, x)) continue;
    const { content, factors } = factorSmaller(image);

    // The last image needs no lifting unless it is repeated, so that place goes to the largest simple one.
    for (const { factor: piece, multiplicity } of factors.toSorted((a, b) => b.multiplicity - a.multiplicity)) {
      if (P.degree(piece) === P.degreeIn(rest, x)) return [...found, { factor: rest, multiplicity: 1 }];
      leading ??= factorSmaller(leadingCoefficient(f, x));
      const leadingOf = leadingCoefficientFinder(leading, content.numerator, evaluation);
      if (leadingOf === undefined) break;
      const dense = D.fromPolynomial(piece);
      // A factor that f holds m times is a simple factor of its (m − 1)-th derivative.
      const multiple = derivative(rest, x, multiplicity - 1);
      const sought = { multiple, leading: leadingOf(D.leading(dense)), image: dense };
      const factor = primitivePart(liftDivisor(sought, evaluation, prime, random) ?? P.ZERO);
      if (!P.equals(primitivePart(univariate(factor)), piece)) continue;
      const quotient = exactQuotient(rest, P.power(factor, multiplicity));
      if (quotient === undefined) continue;
      found.push({ factor, multiplicity });
      rest = quotient;
    }
  }
  return found;
}

/** Distinct primes, which give each variable in a leading coefficient its own marker. Every attempt doubles the range. */
function drawEvaluation(f: Polynomial, x: string, attempt: number, random: Random): Evaluation {
  const others = f.variables.filter((name) => name !== x);
  const gap = 64 * 2 ** Math.min(attempt, 24);
  let last = 16;
  const values = others.map(() => {
    last = nextPrime(last + random.integer(0, gap));
    return BigInt(last);
  });
  return { variables: [x, ...others], values: [0n, ...values] };
}
