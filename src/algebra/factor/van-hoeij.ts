import * as Z from "../integer";
import type { Dense } from "../modular/dense";
import * as D from "../modular/dense";
import { henselLift, type ModularFactorization, splitOff } from "./hensel";
import { type Basis, dropLongVectors, reduceBasis } from "./lattice";

/** The bits fed to the lattice at a time: few enough for floats to reduce it. */
const STEP_BITS = 24n;

/**
 * The irreducible factors of f over Z, without trying subsets of its modular factors (van Hoeij 2002, with the
 * logarithmic derivatives of Belabas, van Hoeij, Klüners and Steel). Requires what `splitOff` does.
 *
 * A true factor is a 0/1 vector that chooses modular factors. Each column added to the lattice is small on those
 * vectors and random on others, so reduction separates them. Invariant: every true factor's vector is in the lattice.
 */
export function recombineByLattice(f: Dense, start: ModularFactorization): Dense[] {
  const r = start.factors.length;
  // On a true factor, a column holds at most ½ for each rounding and 1 for the exact value. The same weight on the
  // choices keeps the two parts of a vector in balance.
  const weight = Math.ceil(r / 2) + 1;
  let basis: Basis = start.factors.map((_, i) => start.factors.map((_, j) => (i === j ? weight : 0)));

  // For a divisor g = Π gᵢ, f·g′/g = Σ f·gᵢ′/gᵢ has integer coefficients no larger than this, far below the modulus.
  const largest = BigInt(D.degree(f)) * D.norm1(f);
  const combine = (row: readonly number[], values: readonly bigint[]): bigint =>
    values.reduce((sum, value, i) => sum + value * BigInt(row[i] / weight), 0n);

  for (let lifted = start; ; lifted = henselLift(f, lifted, 2 * Z.bitLength(lifted.modulus))) {
    const { modulus } = lifted;
    for (const c of logarithmicDerivatives(f, lifted)) {
      const tellsApart = (row: readonly number[]): boolean =>
        Z.abs(Z.balancedMod(combine(row, c), modulus)) > largest << STEP_BITS;
      // The new column holds Σ choiceᵢ·round(2ˢ·cᵢ/modulus) − q·2ˢ for any integer q, and s grows step by step.
      const width = basis[0].length + 1;
      let rows: Basis = [[...basis[0].map(() => 0), 1], ...basis.map((row) => [...row, 0])];
      let rounded = c.map(() => 0n);
      for (let s = STEP_BITS; largest << s <= modulus && basis.some(tellsApart); s += STEP_BITS) {
        const finer = c.map((value) => ((value << s) + modulus / 2n) / modulus);
        const digits = finer.map((value, i) => value - (rounded[i] << STEP_BITS));
        rows = rows.map((row) => row.with(-1, Number((BigInt(row[width - 1]) << STEP_BITS) + combine(row, digits))));
        if (!rows.every((row) => Number.isSafeInteger(row[width - 1]))) break;
        rounded = finer;
        rows = dropLongVectors(reduceBasis(rows), width * weight ** 2);
        basis = rows;
        const factors = readFactors(f, lifted, basis);
        if (factors !== undefined) return factors;
      }
    }
  }
}

/** For each power of x from the top down, its coefficient in f·gᵢ′/gᵢ for every modular factor gᵢ. */
function logarithmicDerivatives(f: Dense, { modulus, factors }: ModularFactorization): bigint[][] {
  const products = factors.map((g) => D.reduce(D.multiply(D.divide(f, g, modulus).quotient, D.derivative(g)), modulus));
  return f.slice(1).map((_, j) => products.map((product) => product[D.degree(f) - 1 - j] ?? 0n));
}

/**
 * Modular factors that no vector of the lattice tells apart belong to the same true factor. So if each such class
 * gives a divisor, those divisors are irreducible.
 */
function readFactors(f: Dense, { modulus, factors }: ModularFactorization, basis: Basis): Dense[] | undefined {
  const classes = new Map<string, Dense[]>();
  factors.forEach((g, i) => {
    const key = basis.map((row) => row[i]).join();
    classes.set(key, [...(classes.get(key) ?? []), g]);
  });
  if (classes.size > basis.length) return undefined;
  const found: Dense[] = [];
  let rest = f;
  for (const chosen of [...classes.values()].sort((a, b) => a.length - b.length).slice(0, -1)) {
    const split = splitOff(rest, chosen, modulus);
    if (split === undefined) return undefined;
    found.push(split.divisor);
    rest = split.quotient;
  }
  return [...found, rest];
}
