import * as Z from "../integer";
import { compareLex } from "../monomial";
import type { Polynomial } from "../polynomial";
import * as P from "../polynomial";
import type { Random } from "../random";
import * as Q from "../rational";
import type { IntegerTerm } from "../term-table";
import { spend } from "../work";
import { type Bivariate, liftBivariate } from "./bivariate-lift";
import type { Dense } from "./dense";
import * as D from "./dense";

/** Sends a polynomial to its image in the first variable, by giving each other variable the value at its index. */
export interface Evaluation {
  readonly variables: readonly string[];
  /** The first is unused. */
  readonly values: readonly bigint[];
}

/** The exact image of p. Requires integer coefficients. */
export function imageOf(p: Polynomial, { variables, values }: Evaluation): Dense {
  const image = D.zeros(P.degreeIn(p, variables[0]) + 1);
  const powers = values.map(() => [1n]);
  spend(p.terms.length * values.length * (1 + P.degree(p) / 100));
  for (const { exponents, coefficient } of P.termsOver(p, variables)) {
    let value = coefficient.numerator;
    for (let i = 1; i < exponents.length; i++) {
      if (exponents[i] === 0) continue;
      powers[i][exponents[i]] ??= values[i] ** BigInt(exponents[i]);
      value *= powers[i][exponents[i]];
    }
    image[exponents[0]] += value;
  }
  return image.slice(0, image.findLastIndex((c) => c !== 0n) + 1);
}

export interface DivisorSought {
  readonly multiple: Polynomial;
  /** A multiple of the divisor's leading coefficient in the first variable. */
  readonly leading: Polynomial;
  /** The divisor's image, up to a constant. It must be coprime to the rest of the multiple's image. */
  readonly image: Dense;
}

/**
 * Sparse Hensel lifting (Zippel 1981; Chen and Monagan 2020): proposes the divisor with the given image, scaled to have
 * the given leading coefficient. The caller must check it, since an unlucky point or a small prime gives a wrong one.
 *
 * The variables come back one at a time. Bringing back y almost never needs a new monomial in the earlier ones, so a
 * few bivariate lifts in (x, y) determine every coefficient, and the work follows the number of terms.
 */
export function liftDivisor(
  { multiple, leading, image }: DivisorSought,
  evaluation: Evaluation,
  prime: bigint,
  random: Random,
): Polynomial | undefined {
  const { variables, values } = evaluation;
  const [multiples, leadings] = [multiple, leading].map((p) => restrictions(p, evaluation, prime));
  const scale = Z.mod(leadings[0][0]?.coefficient ?? 0n, prime);
  if (scale === 0n || D.leading(image) % prime === 0n) return undefined;
  let g: IntegerTerm[] = D.scale(D.monic(image, prime), scale, prime)
    .map((coefficient, power) => ({ exponents: [power], coefficient }))
    .filter(({ coefficient }) => coefficient !== 0n);

  for (let y = 1; y < variables.length; y++) {
    // Image number k is taken with each variable between x and y at the k-th power of its own random base.
    const bases = values.slice(1, y).map(() => powersOf(BigInt(random.integer(2, 2 ** 31 - 1)), prime));
    const nodeOf = ({ exponents }: IntegerTerm): bigint =>
      bases.reduce((node, power, i) => (exponents[i + 1] === 0 ? node : (node * power(exponents[i + 1])) % prime), 1n);
    const [nextOfF, nextOfLeading, nextOfG] = [multiples[y], leadings[y], g].map((terms) =>
      successiveImages(terms, y, terms.map(nodeOf), prime),
    );
    const groups = groupByPowerOfX(g);
    const count = groups.reduce((most, group) => Math.max(most, group.length), 0);
    const lifts: Bivariate[] = [];
    while (lifts.length < count) {
      const lift = liftBivariate(nextOfF(), nextOfLeading(), nextOfG()[0], values[y], prime);
      if (lift === undefined) return undefined;
      lifts.push(lift);
    }

    g = [];
    for (const group of groups) {
      const inverse = inverseVandermonde(group.map(nodeOf), prime);
      if (inverse === undefined) return undefined;
      for (const [i, { exponents }] of group.entries()) {
        spend(lifts[0].length * count * D.costModulo(prime));
        for (let power = 0; power < lifts[0].length; power++) {
          const sum = inverse[i].reduce((total, w, k) => total + w * (lifts[k][power]?.[exponents[0]] ?? 0n), 0n);
          if (sum % prime !== 0n) g.push({ exponents: [...exponents, power], coefficient: sum % prime });
        }
      }
    }
  }
  return P.fromTerms(
    variables,
    g.map(({ exponents, coefficient }) => ({ exponents, coefficient: Q.of(Z.balancedMod(coefficient, prime)) })),
  );
}

function powersOf(base: bigint, prime: bigint): (exponent: number) => bigint {
  const known = [1n];
  return (exponent) => {
    while (known.length <= exponent) known.push((known[known.length - 1] * base) % prime);
    return known[exponent];
  };
}

/** Entry y holds p with every variable after the y-th at its value. Exponents past the y-th are to be ignored. */
function restrictions(p: Polynomial, { variables, values }: Evaluation, prime: bigint): IntegerTerm[][] {
  const { terms } = P.clearDenominators(P.termsOver(p, variables));
  const stages = [terms.sort((a, b) => compareLex(a.exponents, b.exponents))];
  for (let y = variables.length - 1; y > 0; y--) {
    const power = powersOf(values[y], prime);
    spend(3 * stages[0].length * D.costModulo(prime));
    const merged: { exponents: readonly number[]; coefficient: bigint }[] = [];
    for (const { exponents, coefficient } of stages[0]) {
      const value = (coefficient * power(exponents[y])) % prime;
      const last = merged.at(-1);
      if (last?.exponents.every((exponent, i) => i >= y || exponent === exponents[i])) last.coefficient += value;
      else merged.push({ exponents, coefficient: value });
    }
    stages.unshift(merged);
  }
  return stages;
}

/** Call number k gives Σ coefficient·nodeᵏ·xⁱ·yʲ over the terms. A term with no exponent for y is free of it. */
function successiveImages(terms: readonly IntegerTerm[], y: number, nodes: Dense, prime: bigint): () => Bivariate {
  const values = terms.map(({ coefficient }) => coefficient);
  return () => {
    const rows: bigint[][] = [[]];
    spend(3 * terms.length * D.costModulo(prime));
    terms.forEach(({ exponents }, i) => {
      values[i] = (values[i] * nodes[i]) % prime;
      const power = y < exponents.length ? exponents[y] : 0;
      while (rows.length <= power) rows.push([]);
      while (rows[power].length <= exponents[0]) rows[power].push(0n);
      rows[power][exponents[0]] += values[i];
    });
    return rows.map((row) => D.reduce(row, prime));
  };
}

/** Requires that terms with the same power are neighbours. */
function groupByPowerOfX(terms: readonly IntegerTerm[]): IntegerTerm[][] {
  const groups: IntegerTerm[][] = [];
  for (const term of terms) {
    const last = groups.at(-1);
    if (last?.[0].exponents[0] === term.exponents[0]) last.push(term);
    else groups.push([term]);
  }
  return groups;
}

/**
 * If vₖ = Σ cᵢ·nodes[i]ᵏ⁺¹, then cᵢ = Σ rows[i][k]·vₖ. Row i is the polynomial that vanishes at every other node, scaled
 * to be 1/nodes[i] at its own. Undefined if two nodes coincide.
 */
function inverseVandermonde(nodes: Dense, prime: bigint): Dense[] | undefined {
  const vanishing = nodes.reduce<Dense>((product, node) => D.reduce(D.multiply([-node, 1n], product), prime), [1n]);
  const rows: Dense[] = [];
  for (const node of nodes) {
    const row = D.divide(vanishing, [-node, 1n], prime).quotient;
    const value = row.reduceRight((partial, c) => ((partial + c) * node) % prime, 0n);
    if (value === 0n) return undefined;
    rows.push(D.scale(row, Z.inverseMod(value, prime), prime));
  }
  return rows;
}
