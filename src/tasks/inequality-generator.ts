import type { Polynomial } from "../algebra/polynomial";
import * as P from "../algebra/polynomial";
import type { Random } from "../algebra/random";
import * as Q from "../algebra/rational";
import { joinSigned, polynomialText, powerText, scaledText } from "../syntax/print/text";
import { readExpression } from "./reading";
import { resample } from "./sampler";
import type { Sample } from "./task";

/** Assumptions as contests pose them, each with the expressions that it makes nonnegative. */
const DOMAINS = [
  { given: "a >= 0; b >= 0; c >= 0", nonnegative: ["a", "b", "c"] },
  { given: "a >= b; b >= c; c >= 0", nonnegative: ["a - b", "b - c", "c"] },
  { given: "a + b >= c; b + c >= a; c + a >= b", nonnegative: ["a + b - c", "b + c - a", "c + a - b"] },
  { given: "a >= 0; b >= 0; c >= 0; a + b + c <= 1", nonnegative: ["a", "b", "c", "1 - a - b - c"] },
  { given: "a**2 + b**2 + c**2 <= 1; a >= 0", nonnegative: ["1 - a**2 - b**2 - c**2", "a"] },
];

/** With fewer, AM–GM between the terms often settles the claim. */
const FEWEST_NEGATIVE_TERMS = 5;

const BASIS = [P.ONE, ...["a", "b", "c"].map(P.variable)];

/** Hides 2 to 4 products of an assumption and a square, and poses their sum with its negative terms on the right. */
export function sampleInequality(random: Random): Sample<"inequality"> {
  const { given, nonnegative } = random.pick(DOMAINS);
  const factors = nonnegative.map((text) => readExpression(text).value);
  const squares = random.integer(2, 4);
  const linear = (): Polynomial =>
    P.sum(
      random
        .shuffled(BASIS)
        .slice(0, random.integer(3, 4))
        .map((p) => P.scale(p, Q.of(random.pick([-3, -2, -1, 1, 2, 3])))),
    );
  const { parts, f } = resample(
    () => {
      const parts = Array.from({ length: squares }, () => ({
        weight: Q.of(random.integer(1, 4)),
        factor: random.pick(factors),
        base: linear(),
      }));
      return {
        parts,
        f: P.sum(parts.map(({ weight, factor, base }) => P.scale(P.product([factor, base, base]), weight))),
      };
    },
    ({ parts, f }) =>
      new Set(parts.map(({ factor }) => factor)).size > 1 &&
      !P.isZero(side(f, 1)) &&
      side(f, -1).terms.length >= FEWEST_NEGATIVE_TERMS,
  );
  const [left, right] = [side(f, 1), P.negate(side(f, -1))].map((p) => polynomialText(p));
  const sum = joinSigned(
    parts.map(({ weight, factor, base }) => scaledText(weight, [`(${polynomialText(factor)})`, powerText(base, 2)])),
  );
  return {
    problem: { polynomial: `${left} >= ${right}`, given },
    reference: `${polynomialText(f)} = ${sum} >= 0`,
    strata: { squares, degree: P.degree(f), variables: f.variables.length, assumptions: factors.length },
    essence: [f],
  };
}

function side(f: Polynomial, sign: 1 | -1): Polynomial {
  return P.fromTerms(
    f.variables,
    f.terms.filter(({ coefficient }) => Q.sign(coefficient) === sign),
  );
}
