import type { Polynomial, Term } from "./polynomial";
import * as P from "./polynomial";
import type { Rational } from "./rational";
import * as Q from "./rational";
import { spend } from "./work";

export type Point = ReadonlyMap<string, Rational>;

/** The exact value of p. Requires a coordinate for each of its variables. */
export function valueAt(p: Polynomial, point: Point): Rational {
  const coordinates = p.variables.map((name) => {
    const coordinate = point.get(name);
    if (coordinate === undefined) throw new RangeError(`the point has no coordinate for ${name}`);
    return coordinate;
  });
  // Over the denominator Π dᵢ^degreeᵢ, the power xᵢᵉ is the integer nᵢᵉ·dᵢ^(degreeᵢ − e), so only the total is reduced.
  const powers = coordinates.map(({ numerator, denominator }, i) => {
    const degree = P.degreeIn(p, p.variables[i]);
    const known: Rational[] = [];
    return (e: number): Rational =>
      (known[e] ??= Q.multiply(Q.power(Q.of(numerator), e), Q.power(Q.of(denominator), degree - e)));
  });
  let total = Q.ZERO;
  for (const { exponents, coefficient } of p.terms) {
    total = Q.add(
      total,
      powers.reduce((partial, power, i) => Q.multiply(partial, power(exponents[i])), coefficient),
    );
  }
  return Q.divide(
    total,
    powers.reduce((product, power) => Q.multiply(product, power(0)), Q.ONE),
  );
}

/** p with each listed variable replaced, all at once; the others stay. */
export function substitute(p: Polynomial, images: ReadonlyMap<string, Polynomial>): Polynomial {
  const name = p.variables.find((candidate) => (images.get(candidate)?.terms.length ?? 0) > 1);
  const image = name === undefined ? undefined : images.get(name);
  if (name === undefined || image === undefined) return substituteTerms(p, images);
  // Horner's rule multiplies only by the image, never by its long powers.
  const steps = coefficientsIn(p, name);
  return steps.reduce(
    (partial, { power, coefficient }, k) =>
      P.multiply(P.add(partial, substitute(coefficient, images)), P.power(image, power - (steps[k + 1]?.power ?? 0))),
    P.ZERO,
  );
}

/** Where no image has more than one term, as in a renaming or at a point, each term becomes one term. */
function substituteTerms(p: Polynomial, images: ReadonlyMap<string, Polynomial>): Polynomial {
  if (!p.variables.some((name) => images.has(name))) return p;
  const list = p.variables.map((name) => images.get(name) ?? P.variable(name));
  const variables = P.variablesOf(list);
  const places = list.map((image) => image.variables.map((name) => variables.indexOf(name)));
  spend(p.terms.length * (1 + (list.length + variables.length) / 5));
  const terms = p.terms.map((term) => {
    const exponents = variables.map(() => 0);
    let { coefficient } = term;
    term.exponents.forEach((e, i) => {
      if (e === 0) return;
      const [image] = list[i].terms;
      for (let k = 0; k < places[i].length; k++) exponents[places[i][k]] += e * image.exponents[k];
      const factor = image?.coefficient ?? Q.ZERO;
      if (!Q.isOne(factor)) coefficient = Q.multiply(coefficient, Q.power(factor, e));
    });
    return { exponents, coefficient };
  });
  return P.fromTerms(variables, terms);
}

/** p = Σ coefficient·name^power, by descending power, with each coefficient nonzero and free of `name`. */
export function coefficientsIn(p: Polynomial, name: string): { power: number; coefficient: Polynomial }[] {
  const index = p.variables.indexOf(name);
  if (index < 0) return P.isZero(p) ? [] : [{ power: 0, coefficient: p }];
  const others = p.variables.toSpliced(index, 1);
  // The sort is stable, so each coefficient's terms stay in order.
  const sorted = index === 0 ? p.terms : p.terms.toSorted((a, b) => b.exponents[index] - a.exponents[index]);
  const coefficients: { power: number; coefficient: Polynomial }[] = [];
  for (let i = 0; i < sorted.length; ) {
    const power = sorted[i].exponents[index];
    const terms: Term[] = [];
    for (; i < sorted.length && sorted[i].exponents[index] === power; i++) {
      terms.push({ exponents: sorted[i].exponents.filter((_, k) => k !== index), coefficient: sorted[i].coefficient });
    }
    coefficients.push({ power, coefficient: P.fromTerms(others, terms) });
  }
  return coefficients;
}

/** The partial derivative of p in one variable, taken `times` times. */
export function derivative(p: Polynomial, name: string, times = 1): Polynomial {
  if (times === 0) return p;
  const index = p.variables.indexOf(name);
  if (index < 0) return P.ZERO;
  const terms = p.terms
    .filter(({ exponents }) => exponents[index] >= times)
    .map(({ exponents, coefficient }) => {
      let falling = 1n;
      spend(times * (1 + times / 200));
      for (let i = 0; i < times; i++) falling *= BigInt(exponents[index] - i);
      return {
        exponents: exponents.with(index, exponents[index] - times),
        coefficient: Q.multiply(coefficient, Q.of(falling)),
      };
    });
  return P.fromTerms(p.variables, terms);
}
