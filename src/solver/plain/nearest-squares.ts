import type { Polynomial } from "../../algebra/polynomial";
import * as P from "../../algebra/polynomial";
import * as Q from "../../algebra/rational";
import { certifies, expandSquare, type Square } from "../../proving/certificate/squares";
import { linearCombination } from "../exact/combination";
import { asSingleSquare } from "./single-square";

/**
 * The smallest change that makes the squares right. `repaired` has passed the verifier, and keeps every untouched
 * square as the same object. `index` counts the given squares from 0.
 */
export type Diagnosis =
  | { readonly kind: "far-off" }
  | ({ readonly repaired: readonly Square[] } & (
      | { readonly kind: "weights"; readonly changed: readonly number[] }
      /** One term of one base has to change: `from` and `to` are that term, and either may be zero. */
      | {
          readonly kind: "sign" | "coefficient";
          readonly index: number;
          readonly from: Polynomial;
          readonly to: Polynomial;
        }
      | { readonly kind: "missing-square"; readonly square: Square }
      | { readonly kind: "extra-square"; readonly index: number }
    ));

type Repair = Exclude<Diagnosis, { kind: "far-off" }>;

/** For squares with positive weights that expand to something other than f. */
export function diagnose(f: Polynomial, squares: readonly Square[]): Diagnosis {
  const expansions = squares.map(expandSquare);
  const residual = P.subtract(f, P.sum(expansions));
  for (const repair of repairs(residual, squares, expansions)) {
    if (certifies(repair.repaired, f)) return repair;
  }
  return { kind: "far-off" };
}

/** Single changes come first: with many squares and few monomials, new weights can explain any residual by chance. */
function* repairs(
  residual: Polynomial,
  squares: readonly Square[],
  expansions: readonly Polynomial[],
): Generator<Repair> {
  // What each square would have to expand to, if it alone were at fault.
  const wanted = expansions.map((expansion) => P.add(expansion, residual));
  const extra = wanted.findIndex(P.isZero);
  if (extra >= 0) yield { kind: "extra-square", index: extra, repaired: squares.toSpliced(extra, 1) };

  for (const [index, expansion] of expansions.entries()) {
    if (expansion.terms.length !== residual.terms.length) continue;
    const [growth] = linearCombination(residual, [expansion]) ?? [];
    if (growth)
      yield reweighted(
        squares,
        squares.map((_, j) => (j === index ? growth : Q.ZERO)),
      );
  }

  const termChanges = wanted.flatMap((p, index) => termChange(p, squares, index) ?? []);
  yield* termChanges.filter(({ kind }) => kind === "sign");
  yield* termChanges.filter(({ kind }) => kind !== "sign");

  const square = asSingleSquare(residual);
  if (square !== undefined) yield { kind: "missing-square", square, repaired: [...squares, square] };

  const growths = linearCombination(residual, expansions);
  if (growths !== undefined) yield reweighted(squares, growths);
}

/** Multiplies weight j by 1 + growths[j]. */
function reweighted(squares: readonly Square[], growths: readonly Q.Rational[]): Repair {
  const changed = growths.flatMap((growth, j) => (Q.isZero(growth) ? [] : j));
  const repaired = squares.map((square, j) =>
    changed.includes(j) ? { base: square.base, weight: Q.multiply(square.weight, Q.add(Q.ONE, growths[j])) } : square,
  );
  return { kind: "weights", changed, repaired };
}

/** Whether `wanted` is the square at `index` with the same weight and one term of its base changed. */
function termChange(wanted: Polynomial, squares: readonly Square[], index: number): Repair | undefined {
  const { weight, base } = squares[index];
  const square = asSingleSquare(wanted);
  const scale = square && Q.sqrt(Q.divide(square.weight, weight));
  if (square === undefined || scale === undefined) return undefined;
  const changes = [scale, Q.negate(scale)].flatMap((factor) => {
    const better = P.scale(square.base, factor);
    const change = P.subtract(better, base);
    if (change.terms.length !== 1) return [];
    const from = termLike(base, change);
    const to = P.add(from, change);
    const kind = P.isZero(P.add(from, to)) ? "sign" : "coefficient";
    return { kind, index, from, to, repaired: squares.with(index, { weight, base: better }) } as const;
  });
  // (x + y)² for (x − y)² can be mended at either term; keep the leading one as written.
  return changes.find(({ from }) => !P.equals(from, P.fromTerms(base.variables, base.terms.slice(0, 1)))) ?? changes[0];
}

/** The term of p with the monomial of `term`, or zero. */
function termLike(p: Polynomial, term: Polynomial): Polynomial {
  const variables = P.variablesOf([p, term]);
  const key = P.termsOver(term, variables)[0].exponents.join();
  return P.fromTerms(
    variables,
    P.termsOver(p, variables).filter(({ exponents }) => exponents.join() === key),
  );
}
