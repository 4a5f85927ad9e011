import * as P from "../../src/algebra/polynomial";
import * as Q from "../../src/algebra/rational";
import { coefficientsIn, substitute } from "../../src/algebra/substitution";
import { readStrict } from "../../src/syntax/strict/read";

export function read(text) {
  const reading = readStrict(text);
  if (!reading.ok) throw new Error(`${text.slice(0, 80)}: ${reading.refusal.message}`);
  return reading.value;
}

/** Π (x ± √p₁ ± √p₂ …): irreducible, yet modulo every prime a product of factors of degree at most 2. */
export function swinnertonDyer(primes) {
  return primes.reduce((f, prime) => {
    // f(x + √p) = even + odd·√p, and the product with its conjugate is even² − p·odd².
    const parts = coefficientsIn(substitute(f, new Map([["x", read("x + r")]])), "r");
    const [even, odd] = [0, 1].map((parity) =>
      P.sum(
        parts
          .filter(({ power }) => power % 2 === parity)
          .map(({ power, coefficient }) => P.scale(coefficient, Q.power(Q.of(prime), power >> 1))),
      ),
    );
    return P.subtract(P.power(even, 2), P.scale(P.power(odd, 2), Q.of(prime)));
  }, P.variable("x"));
}
