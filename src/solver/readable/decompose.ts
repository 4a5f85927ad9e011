import { type ExactMatrix, pivotTerm, type RankOne, subtractTerm, sumOfTerms } from "../../algebra/ldl";
import type { Rational } from "../../algebra/rational";
import * as Q from "../../algebra/rational";
import { eigenpairs, norm } from "../numeric/matrix";
import { findRelations } from "../numeric/relations";
import { type Length, totalLength } from "./length";

/** Past this rank a matrix is not a few small squares in disguise, and trying costs more than it saves. */
const MOST_RANK = 12;

/**
 * The same matrix G as a sum that is shorter to write. For any v in G's range, G − vvᵀ/(vᵀG⁺v) is semidefinite and
 * of lower rank. LDLᵀ takes v among the rows of G; short integer vectors often do better.
 */
export function decompose(terms: readonly RankOne[], length: Length): readonly RankOne[] {
  if (terms.length <= 1 || terms.length > 4 * MOST_RANK) return terms;
  let rest = sumOfTerms(terms[0].vector.length, terms);
  const triangular = byShortestPivots(rest, length);
  const options = [terms, triangular];
  if (triangular.length <= MOST_RANK) {
    const taken: RankOne[] = [];
    for (const term of orthogonalTerms(triangular, length)) {
      taken.push(term);
      rest = subtractTerm(rest, term);
      options.push([...taken, ...byShortestPivots(rest, length)]);
    }
  }
  return options.reduce((best, option) => (totalLength(option, length) < totalLength(best, length) ? option : best));
}

function byShortestPivots(matrix: ExactMatrix, length: Length): RankOne[] {
  const terms: RankOne[] = [];
  for (let rest = matrix; ; ) {
    const options = rest.entries.flatMap((row, k) => (row[k] === 0n ? [] : [pivotTerm(rest, k)]));
    if (options.length === 0) return terms;
    const lengths = options.map(length);
    const best = options[lengths.indexOf(Math.min(...lengths))];
    terms.push(best);
    rest = subtractTerm(rest, best);
  }
}

/** Terms on short vectors, shortest first, that are orthogonal under G⁺, so that all can be taken from G at once. */
function orthogonalTerms(triangular: readonly RankOne[], length: Length): RankOne[] {
  const product = (a: readonly Rational[], b: readonly Rational[]): Rational =>
    triangular.reduce(
      (sum, { weight }, k) =>
        Q.isZero(a[k]) || Q.isZero(b[k]) ? sum : Q.add(sum, Q.divide(Q.multiply(a[k], b[k]), weight)),
      Q.ZERO,
    );
  const candidates = shortVectors(triangular)
    .flatMap((vector) => {
      const coordinates = coordinatesIn(triangular, vector);
      if (coordinates === undefined) return [];
      const term = { weight: Q.divide(Q.ONE, product(coordinates, coordinates)), vector };
      return [{ term, coordinates, length: length(term) }];
    })
    .sort((a, b) => a.length - b.length);
  const chosen: typeof candidates = [];
  for (const candidate of candidates) {
    if (chosen.every(({ coordinates }) => Q.isZero(product(coordinates, candidate.coordinates))))
      chosen.push(candidate);
  }
  return chosen.map(({ term }) => term);
}

/** A reduced basis of the integer vectors in the range, and at low rank its sums and differences. */
function shortVectors(terms: readonly RankOne[]): bigint[][] {
  const n = terms[0].vector.length;
  const spread = new Float64Array(n * n);
  for (const { vector } of terms) {
    const v = Float64Array.from(vector, Number);
    const size = norm(v);
    for (let cell = 0; cell < n * n; cell++) spread[cell] += (v[Math.floor(cell / n)] / size) * (v[cell % n] / size);
  }
  if (!spread.every(Number.isFinite)) return [];
  const kernel = terms.length === n ? [] : eigenpairs(spread, n).slice(terms.length);
  const [relations] = findRelations(
    kernel.map(({ vector }) => vector),
    new Float64Array(n).fill(1),
  );
  const basis = (relations?.vectors ?? []).map((row) => Array.from(row, BigInt));
  if (basis.length > 4) return basis;
  return basis.flatMap((u, k) => [
    u,
    ...basis.slice(0, k).flatMap((v) => [1n, -1n].map((sign) => u.map((value, i) => value + sign * v[i]))),
  ]);
}

/** vector = Σ coordinates[k]·terms[k].vector, where each term has an entry that is zero in all later ones. */
function coordinatesIn(terms: readonly RankOne[], vector: readonly bigint[]): Rational[] | undefined {
  let [rest, denominator] = [vector, 1n];
  const coordinates = terms.map((term, k) => {
    const pivot = term.vector.findIndex(
      (value, i) => value !== 0n && terms.every((later, l) => l <= k || later.vector[i] === 0n),
    );
    const ratio = Q.of(rest[pivot], term.vector[pivot]);
    if (Q.isZero(ratio)) return Q.ZERO;
    rest = rest.map((value, i) => value * ratio.denominator - ratio.numerator * term.vector[i]);
    denominator *= ratio.denominator;
    return Q.of(ratio.numerator, denominator);
  });
  return rest.every((value) => value === 0n) ? coordinates : undefined;
}
