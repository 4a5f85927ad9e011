import * as Z from "../integer";
import type { Dense } from "../modular/dense";
import { spend } from "../work";

/** Like `Dense`, but modulo a prime so small that floats hold every sum exactly, which is many times faster. */
export type Residues = readonly number[];

/** Keeps 2·degree·p² below 2⁵³ up to degree 2¹⁶, so a sum of products is reduced only once. */
const LARGEST_PRIME = 2 ** 18;

/** Polynomials over the field with p elements. */
export class SmallField {
  constructor(readonly p: number) {
    if (p > LARGEST_PRIME) throw new RangeError("gave up, because every small prime is unlucky");
  }

  from(f: Dense): Residues {
    const modulus = BigInt(this.p);
    return this.reduce(f.map((c) => Number(Z.mod(c, modulus))));
  }

  /** Takes ownership of f. Requires coefficients ≥ 0. */
  reduce(f: number[]): Residues {
    for (let i = 0; i < f.length; i++) f[i] %= this.p;
    while (f.length > 0 && f[f.length - 1] === 0) f.pop();
    return f;
  }

  /** f − xⁿ */
  minusPower(f: Residues, n: number): Residues {
    const difference = f.slice();
    while (difference.length <= n) difference.push(0);
    difference[n] += this.p - 1;
    return this.reduce(difference);
  }

  monic(f: Residues): Residues {
    const unit = this.inverse(f[f.length - 1]);
    return f.map((c) => (c * unit) % this.p);
  }

  /** f = quotient·g + remainder. Requires g ≠ 0. */
  divide(f: Residues, g: Residues): { quotient: Residues; remainder: Residues } {
    const { p } = this;
    const d = g.length - 1;
    const unit = this.inverse(g[d]);
    spend(3 + f.length / 10 + (Math.max(0, f.length - d) * d) / 50);
    const rest = f.slice();
    for (let i = f.length - 1; i >= d; i--) {
      const q = ((rest[i] % p) * unit) % p;
      rest[i] = q;
      if (q !== 0) for (let j = 0; j < d; j++) rest[i - d + j] += (p - q) * g[j];
    }
    return { quotient: rest.splice(d), remainder: this.reduce(rest) };
  }

  /** a·b mod f, fastest when a is the sparser. */
  multiplyModulo(a: Residues, b: Residues, f: Residues): Residues {
    const product = new Array<number>(a.length + b.length).fill(0);
    spend((a.length * b.length) / 50);
    for (let i = 0; i < a.length; i++) {
      if (a[i] !== 0) for (let j = 0; j < b.length; j++) product[i + j] += a[i] * b[j];
    }
    return this.divide(product, f).remainder;
  }

  powerModulo(base: Residues, exponent: bigint, f: Residues): Residues {
    let power: Residues = [1];
    for (const bit of exponent.toString(2)) {
      power = this.multiplyModulo(power, power, f);
      if (bit === "1") power = this.multiplyModulo(base, power, f);
    }
    return power;
  }

  /** Monic. Requires f ≠ 0. */
  gcd(f: Residues, g: Residues): Residues {
    let [a, b] = [f, g];
    while (b.length > 0) [a, b] = [b, this.divide(a, b).remainder];
    return this.monic(a);
  }

  /** By Fermat's little theorem. */
  private inverse(a: number): number {
    if (a === 1) return 1;
    let power = 1;
    for (let square = a, bits = this.p - 2; bits > 0; bits >>= 1, square = (square * square) % this.p) {
      if (bits & 1) power = (power * square) % this.p;
    }
    return power;
  }
}
