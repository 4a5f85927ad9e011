// Exact values of expressions at points, worked out with none of the reader's or the kernel's code.
import * as Q from "../../src/algebra/rational";
import { atomOf } from "../../src/kernel/atoms";

/** Thrown where a value is irrational or undefined. */
export const NO_VALUE = Symbol("no value");

export function orNone(compute) {
  try {
    return compute();
  } catch (thrown) {
    if (thrown !== NO_VALUE) throw thrown;
    return undefined;
  }
}

export function root(value, index) {
  const whole = (n) => {
    const guess = BigInt(Math.round(Math.min(Number(n), 1e30) ** (1 / index)));
    if (guess ** BigInt(index) !== n) throw NO_VALUE;
    return guess;
  };
  if (Q.sign(value) >= 0) return Q.of(whole(value.numerator), whole(value.denominator));
  if (index % 2 === 0) throw NO_VALUE;
  return Q.negate(root(Q.negate(value), index));
}

export const largest = (values) => values.toSorted(Q.compare).at(-1);

/** With the kernel's convention that 1/0 and an even root of a negative number are 0. */
export function valueAt(p, point) {
  const values = p.variables.map((name) => {
    const atom = atomOf(name);
    if (atom === undefined) return point[name];
    const inside = atom.of.map((each) => valueAt(each, point));
    const [x] = inside;
    if (atom.kind === "inverse") return Q.isZero(x) ? x : Q.divide(Q.ONE, x);
    if (atom.kind === "root") return Q.sign(x) < 0 && atom.index % 2 === 0 ? Q.ZERO : root(x, atom.index);
    return atom.kind === "abs" ? Q.abs(x) : largest(inside);
  });
  return p.terms
    .map(({ exponents, coefficient }) =>
      exponents.reduce((x, e, i) => Q.multiply(x, Q.power(values[i], e)), coefficient),
    )
    .reduce(Q.add, Q.ZERO);
}

export function holds({ polynomial, signs }, point) {
  return (signs & [1, 2, 4][Q.sign(valueAt(polynomial, point)) + 1]) !== 0;
}
