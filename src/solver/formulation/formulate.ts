import { type Exponents, multiplyMonomials } from "../../algebra/monomial";
import type { Polynomial } from "../../algebra/polynomial";
import * as P from "../../algebra/polynomial";
import type { Rational } from "../../algebra/rational";
import * as Q from "../../algebra/rational";
import { spend } from "../../algebra/work";
import type { Square } from "../../proving/squares";
import { type Length, lengthOver } from "../readable/length";
import type { Block, Column, GramSolution, Program } from "../sdp/program";
import { balancingExponents, log2Of } from "./balance";
import { type MonomialIndex, withIntegerCoefficients } from "./monomials";

/** factor·zᵀGz, for the monomials z of the basis and an unknown G ⪰ 0. The factor is not 0. */
export interface Piece {
  readonly factor: Polynomial;
  readonly basis: readonly Exponents[];
}

export interface Formulation {
  readonly program: Program;
  /** For each piece, what its G must be multiplied by, since the program has the contents divided out. */
  readonly units: readonly Rational[];
  /** For each piece, how long a term of its G is to write. */
  readonly lengths: readonly Length[];
  squaresOf(solution: GramSolution): Square[][];
}

/** target = Σ pieces, as one equation for each monomial of the index. The sizes of f's terms guide the scaling. */
export function formulate(index: MonomialIndex, target: Polynomial, pieces: readonly Piece[], f = target): Formulation {
  const { variables } = index;
  const slopes = balancingExponents(f, variables);
  const bitsAt = (monomial: Exponents): number => monomial.reduce((sum, e, i) => sum + e * slopes[i], 0);
  const whole = withIntegerCoefficients(target);
  const factors = pieces.map(({ factor }) => withIntegerCoefficients(factor));
  const blocks = pieces.map(({ basis }, b): Block => {
    const { integral } = factors[b];
    const known = new Map<string, Column>();
    const columnOf = (product: Exponents): Column => {
      const key = product.join();
      spend(3 + product.length / 3);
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
  });
  const units = factors.map(({ scale }) => Q.divide(whole.scale, scale));
  return {
    program: { target: index.vectorOf(whole.integral), blocks, equations: index.monomials.length },
    units,
    lengths: pieces.map(({ basis, factor }) => lengthOver(basis, factor)),
    squaresOf: (solution) =>
      solution.map((terms, b) =>
        terms.map(({ weight, vector }) => ({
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
