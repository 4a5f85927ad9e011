import type { Polynomial } from "../../algebra/polynomial";
import * as P from "../../algebra/polynomial";
import * as Q from "../../algebra/rational";
import { spendFlops } from "../../algebra/work";

/** A polynomial compiled for fast evaluation, scaled so that its largest coefficient is ±1. */
export class FloatPolynomial {
  /** Σ |term| at the last point evaluated: the scale against which its value's rounding error is measured. */
  magnitude = 0;
  /** The cost of one evaluation, in multiplications. */
  readonly cost: number;
  private readonly coefficients: Float64Array;
  /** Term t is the product of powers[factors[k]] for starts[t] ≤ k < starts[t + 1]. */
  private readonly starts: Int32Array;
  private readonly factors: Int32Array;
  /** powers[i·stride + e] = xᵢᵉ */
  private readonly powers: Float64Array;
  private readonly slopes: Float64Array;
  private readonly stride: number;

  constructor(p: Polynomial, variables: readonly string[]) {
    const terms = P.termsOver(p, variables);
    const largest = terms.reduce(
      (most, { coefficient }) => (Q.compare(Q.abs(coefficient), most) > 0 ? Q.abs(coefficient) : most),
      Q.ZERO,
    );
    this.stride = P.degree(p) + 1;
    this.coefficients = new Float64Array(terms.length);
    this.starts = new Int32Array(terms.length + 1);
    const factors: number[] = [];
    terms.forEach(({ exponents, coefficient }, t) => {
      this.coefficients[t] = Q.toNumber({
        numerator: coefficient.numerator * largest.denominator,
        denominator: coefficient.denominator * largest.numerator,
      });
      exponents.forEach((exponent, i) => {
        if (exponent > 0) factors.push(i * this.stride + exponent);
      });
      this.starts[t + 1] = factors.length;
    });
    this.factors = Int32Array.from(factors);
    this.powers = new Float64Array(variables.length * this.stride);
    this.slopes = this.powers.slice();
    this.cost = terms.length + factors.length + this.powers.length;
  }

  valueAt(x: ArrayLike<number>): number {
    const { coefficients, starts, factors, powers, stride } = this;
    spendFlops(3 * this.cost);
    for (let i = 0; i < x.length; i++) {
      powers[i * stride] = 1;
      for (let e = 1; e < stride; e++) powers[i * stride + e] = powers[i * stride + e - 1] * x[i];
    }
    let value = 0;
    let magnitude = 0;
    for (let t = 0; t < coefficients.length; t++) {
      let term = coefficients[t];
      for (let k = starts[t]; k < starts[t + 1]; k++) term *= powers[factors[k]];
      value += term;
      magnitude += Math.abs(term);
    }
    this.magnitude = magnitude;
    return value;
  }

  /** Adds weight·∇p, at the last point evaluated. */
  addGradient(weight: number, gradient: Float64Array): void {
    spendFlops(6 * this.cost);
    const { coefficients, starts, factors, powers, stride, slopes } = this;
    // slopes[k] is the derivative of p in powers[k], from the products of the factors before it and after it.
    slopes.fill(0);
    for (let t = 0; t < coefficients.length; t++) {
      const to = starts[t + 1];
      let partial = coefficients[t];
      for (let k = starts[t]; k < to; k++) {
        let rest = partial;
        for (let later = k + 1; later < to; later++) rest *= powers[factors[later]];
        slopes[factors[k]] += rest;
        partial *= powers[factors[k]];
      }
    }
    for (let i = 0; i < gradient.length; i++) {
      let sum = 0;
      for (let e = 1, k = i * stride + 1; e < stride; e++, k++)
        if (slopes[k] !== 0) sum += e * slopes[k] * powers[k - 1];
      gradient[i] += weight * sum;
    }
  }
}
