import * as Z from "../integer";
import type { Dense } from "../modular/dense";
import * as D from "../modular/dense";
import { henselLift, type ModularFactorization, splitOff } from "./hensel";
import { type Basis, dropLongVectors, reduceBasis } from "./lattice";

/** The bits fed to the lattice at a time: few enough for floats to reduce it. */
const SLICE_BITS = 30n;
const SLICE = 1n << SLICE_BITS;

/**
 * The irreducible factors of f over Z in polynomial time, however many modular factors it has (van Hoeij 2002, with the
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

  for (let lifted = start; ; lifted = henselLift(f, lifted, 2 * Z.bitLength(lifted.modulus))) {
    for (const slice of slices(f, lifted)) {
      const column = basis.map((row) => {
        const total = slice.reduce((sum, c, i) => sum + c * BigInt(row[i] / weight), 0n);
        return Number(Z.balancedMod(total, SLICE));
      });
      const width = basis[0].length + 1;
      const bound = width * weight ** 2;
      // A column that is already small on the whole lattice tells nothing.
      if (column.every((entry) => entry ** 2 <= 1024 * bound)) continue;
      const wrapAround = [...basis[0].map(() => 0), Number(SLICE)];
      basis = dropLongVectors(reduceBasis([wrapAround, ...basis.map((row, i) => [...row, column[i]])]), bound);
      const factors = readFactors(f, lifted, basis);
      if (factors !== undefined) return factors;
    }
  }
}

/**
 * For a divisor g = Π gᵢ, f·g′/g = Σ f·gᵢ′/gᵢ has integer coefficients of size at most deg f·‖f‖₁, far below the modulus.
 * So any slice of the leading binary digits of coefficient/modulus sums to nearly 0 (mod 1) over the gᵢ of a divisor.
 */
function* slices(f: Dense, { modulus, factors }: ModularFactorization): Generator<bigint[]> {
  const derivatives = factors.map((g) =>
    D.reduce(D.multiply(D.divide(f, g, modulus).quotient, D.derivative(g)), modulus),
  );
  const largest = BigInt(D.degree(f)) * D.norm1(f);
  for (let shift = SLICE_BITS; largest << shift <= modulus; shift += SLICE_BITS) {
    for (let j = D.degree(f) - 2; j >= 0; j--) {
      yield derivatives.map((c) => ((((c[j] ?? 0n) << shift) + modulus / 2n) / modulus) % SLICE);
    }
  }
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
