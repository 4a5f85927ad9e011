import type { RankOne } from "../../algebra/ldl";
import { type Exponents, monomialKey, multiplyMonomials } from "../../algebra/monomial";
import type { Polynomial } from "../../algebra/polynomial";
import * as P from "../../algebra/polynomial";
import type { Rational } from "../../algebra/rational";
import * as Q from "../../algebra/rational";
import { spend } from "../../algebra/work";
import type { Square } from "../../proving/certificate/squares";
import { type Length, lengthOver } from "../readable/length";
import { type Block, type Column, type GramSolution, liftFrom, type Program, restrictBlock } from "../sdp/program";
import { balancingExponents, log2Of } from "./balance";
import type { TruncatedIdeal } from "./ideal";
import { type MonomialIndex, withIntegerCoefficients } from "./monomials";

/** The polynomials z of a Gram matrix: the monomials of the basis or, given `rows`, those integer combinations of them. */
export interface Span {
  readonly basis: readonly Exponents[];
  readonly rows?: readonly Float64Array[];
}

/** factor·zᵀGz, for an unknown G ⪰ 0. The factor is not 0. */
export interface Piece extends Span {
  readonly factor: Polynomial;
}

export function sizeOf({ basis, rows }: Span): number {
  return (rows ?? basis).length;
}

export interface Formulation {
  readonly program: Program;
  /** For each piece, what its G must be multiplied by, since the program has the contents divided out. */
  readonly units: readonly Rational[];
  /** For each piece, how long a term of its G is to write. */
  readonly lengths: readonly Length[];
  squaresOf(solution: GramSolution): Square[][];
}

/**
 * target = Σ pieces modulo the ideal, as one equation for each place of the index. The sizes of f's terms guide the scaling.
 */
export function formulate(
  index: MonomialIndex,
  target: Polynomial,
  pieces: readonly Piece[],
  f = target,
  ideal?: TruncatedIdeal,
): Formulation {
  const { variables } = index;
  const slopes = balancingExponents(f, variables);
  const bitsAt = (monomial: Exponents): number => monomial.reduce((sum, e, i) => sum + e * slopes[i], 0);
  const whole = withIntegerCoefficients(target);
  const factors = pieces.map(({ factor }) => withIntegerCoefficients(factor));
  const blockOf = (basis: readonly Exponents[], integral: Polynomial): Block => {
    const known = new Map<number | string, Column>();
    const columnOf = (product: Exponents): Column => {
      const key = monomialKey(product);
      spend(1 + product.length / 5);
      const column = known.get(key) ?? index.vectorOf(integral, product);
      known.set(key, column);
      return column;
    };
    const factorBits = P.termsOver(integral, variables).reduce(
      (most, { exponents, coefficient }) => Math.max(most, log2Of(coefficient) - bitsAt(exponents)),
      -Infinity,
    );
    return {
      columns: basis.map((right, j) => basis.slice(0, j + 1).map((left) => columnOf(multiplyMonomials(left, right)))),
      scales: Float64Array.from(basis, (monomial) => 2 ** (bitsAt(monomial) - factorBits / 2)),
    };
  };
  const blocks: Block[] = [];
  for (const [b, { basis, factor }] of pieces.entries()) {
    // The slices of one basis are neighbours, and share its columns.
    const isSame = b > 0 && pieces[b - 1].basis === basis && P.equals(pieces[b - 1].factor, factor);
    blocks.push(isSame ? blocks[b - 1] : blockOf(basis, factors[b].integral));
  }
  const units = factors.map(({ scale }) => Q.divide(whole.scale, scale));
  const overMonomials = { target: index.vectorOf(whole.integral), blocks, equations: index.monomials.length };
  const reduced = ideal?.quotient(overMonomials) ?? overMonomials;
  const lifts = pieces.map(({ rows }) => (rows === undefined ? (term: RankOne) => term : liftFrom(rows)));
  return {
    program: {
      ...reduced,
      blocks: reduced.blocks.map((block, b) =>
        pieces[b].rows === undefined ? block : restrictBlock(block, pieces[b].rows),
      ),
    },
    units,
    lengths: pieces.map(({ basis, factor }, b) => {
      const length = lengthOver(basis, factor);
      return (term) => length(lifts[b](term));
    }),
    squaresOf: (solution) =>
      solution.map((terms, b) =>
        terms.map(lifts[b]).map(({ weight, vector }) => ({
          weight: Q.multiply(weight, units[b]),
          base: baseOf(vector, pieces[b].basis, variables),
        })),
      ),
  };
}

/** With a positive leading coefficient. */
function baseOf(vector: readonly bigint[], basis: readonly Exponents[], variables: readonly string[]): Polynomial {
  const base = P.fromTerms(
    variables,
    basis.map((exponents, i) => ({ exponents, coefficient: Q.of(vector[i]) })),
  );
  return Q.sign(base.terms[0].coefficient) < 0 ? P.negate(base) : base;
}
