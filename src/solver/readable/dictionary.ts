import type { RankOne } from "../../algebra/ldl";
import * as Q from "../../algebra/rational";
import { type GramSolution, lift, type Program, restrict } from "../sdp/program";
import { type SolutionSet, solveCheaply } from "../sdp/sdp";
import { type Length, solutionLength } from "./length";

const MOST_SQUARES = 900;

/**
 * A solution made of few, simple squares, the way people write them: a linear program chooses among the `known` squares
 * and the short combinations of the face's basis vectors.
 */
export function fromSimpleSquares(
  program: Program,
  others: SolutionSet,
  known: GramSolution,
  lengths: readonly Length[],
): GramSolution | undefined {
  const { sizes } = others;
  // About how many combinations there are.
  const count = (norm: number): number =>
    sizes.reduce((sum, n) => sum + (n + (norm > 2 ? 0.5 : 0)) ** norm / [1, 1, 1.5, 3][norm - 1], 0);
  const affordable = Math.min(MOST_SQUARES, 2 * solutionLength(known, lengths));
  const norm = [4, 3, 2, 1].find((candidate) => count(candidate) <= affordable);
  if (norm === undefined) return undefined;
  const squares = others.lift(sizes.map((n) => shortCombinations(n, norm))).flatMap((terms, b) => {
    const vectors = [...terms, ...known[b]].map(({ vector }) => vector);
    const distinct = new Map(vectors.map((vector) => [signless(vector).join(), vector]));
    return [...distinct.values()].filter(isSmall).map((vector) => ({ b, vector }));
  });
  // Each square is a 1 × 1 block of its own.
  const face = squares.map(({ vector }) => [Float64Array.from(vector, Number)]);
  const linear = restrict({ ...program, blocks: squares.map(({ b }) => program.blocks[b]) }, face);
  // A long square costs more than its length: it brings large denominators into the weights of the others.
  const prices = squares.map(({ b, vector }) => lengths[b]({ weight: Q.ONE, vector }) ** 2 / 20);
  const solution = solveCheaply(linear, prices);
  if (solution === undefined) return undefined;
  const chosen = lift(solution, face);
  return known.map((_, b) => chosen.filter((_, k) => squares[k].b === b).flat());
}

/** Every nonzero integer vector, up to sign, whose entries' sizes sum to at most `norm`. */
function shortCombinations(n: number, norm: number): RankOne[] {
  const found: RankOne[] = [];
  const vector = new Array<bigint>(n).fill(0n);
  const extend = (from: number, left: number): void => {
    for (let i = from; i < n; i++) {
      for (let value = from === 0 ? 1 : -left; value <= left; value++) {
        if (value === 0) continue;
        vector[i] = BigInt(value);
        found.push({ weight: Q.ONE, vector: vector.slice() });
        if (Math.abs(value) < left) extend(i + 1, left - Math.abs(value));
      }
      vector[i] = 0n;
    }
  };
  extend(0, norm);
  return found;
}

function signless(vector: readonly bigint[]): readonly bigint[] {
  return (vector.find((value) => value !== 0n) ?? 0n) < 0n ? vector.map((value) => -value) : vector;
}

function isSmall(vector: readonly bigint[]): boolean {
  return vector.every((value) => Math.abs(Number(value)) < 1e6);
}
