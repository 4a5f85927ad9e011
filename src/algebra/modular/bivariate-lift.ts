import * as Z from "../integer";
import { spend } from "../work";
import type { Dense } from "./dense";
import * as D from "./dense";

/** Σ rows[k](x)·yᵏ */
export type Bivariate = readonly Dense[];

/**
 * Hensel lifting in y, modulo a prime: the divisor g(x, y) of f with g(x, a) = start, given its leading coefficient in
 * x as a polynomial in y. Undefined if `start` is not coprime to its cofactor, or lifts to no polynomial.
 *
 * With f = Σ fₖtᵏ, g = Σ gₖtᵏ and h = f/g = Σ hₖtᵏ for t = y − a, each power of t gives gₖh₀ + g₀hₖ = fₖ − Σ gᵢhₖ₋ᵢ
 * (0 < i < k). That fixes gₖ modulo g₀, and the leading coefficient fixes the rest.
 */
export function liftBivariate(
  f: Bivariate,
  leading: Bivariate,
  start: Dense,
  a: bigint,
  prime: bigint,
): Bivariate | undefined {
  const nextOfF = taylorCoefficients(f, a, prime);
  const nextOfLeading = taylorCoefficients(leading, a, prime);
  const [scale] = nextOfLeading();
  if (scale === undefined || D.leading(start) !== scale) return undefined;
  // Lifting g/scale keeps g₀ monic, so that dividing by it needs no inverse.
  const unit = Z.inverseMod(scale, prime);
  const g = [D.scale(start, unit, prime)];
  const { quotient, remainder } = D.divide(nextOfF(), g[0], prime);
  const h = [quotient];
  const s = D.inverseModulo(h[0], g[0], prime);
  if (s === undefined || remainder.length > 0) return undefined;

  for (let k = 1; k < f.length + leading.length; k++) {
    let error = nextOfF();
    for (let i = 1; i < k; i++) error = D.addScaled(error, -1n, D.multiply(g[i], h[k - i]));
    const low = D.multiplyModulo(D.divide(error, g[0], prime).remainder, s, g[0], prime);
    const next = D.reduce(D.addScaled(low, unit * (nextOfLeading()[0] ?? 0n), g[0]), prime);
    // At all but a few a, no Taylor coefficient below a polynomial's degree is zero.
    if (next.length === 0) {
      const nextOfG = taylorCoefficients(g, -a, prime);
      return g.map(() => D.scale(nextOfG(), scale, prime));
    }
    g.push(next);
    h.push(D.divide(D.addScaled(error, -1n, D.multiply(next, h[0])), g[0], prime).quotient);
  }
  return undefined;
}

/** Each call gives the next coefficient of f in powers of y − a, by one synthetic division. */
function taylorCoefficients(f: Bivariate, a: bigint, prime: bigint): () => Dense {
  const rows = f.map((row) => row.slice());
  let done = 0;
  return () => {
    for (let k = rows.length - 2; k >= done; k--) {
      const [row, above] = [rows[k], rows[k + 1]];
      spend(2 * above.length * D.costModulo(prime));
      while (row.length < above.length) row.push(0n);
      for (let i = 0; i < above.length; i++) if (above[i] !== 0n) row[i] = (row[i] + a * above[i]) % prime;
    }
    return D.reduce(rows[done++] ?? [], prime);
  };
}
