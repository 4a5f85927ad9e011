import * as Q from "../../algebra/rational";
import type { RankOne } from "../exact/ldl";
import { type Interior, solveOnFace } from "../gram/facial-reduction";
import { toFloat } from "../gram/float-program";
import { independentRows } from "../gram/independent";
import { type GramSolution, lift, type Program, restrict } from "../gram/program";
import type { Deadline } from "../search";
import type { Length } from "./length";
import { sparseFaces } from "./sparse-face";

const MOST_SQUARES = 900;

/**
 * A solution made of few, simple squares, the way people write them: a linear program chooses among the face's basis
 * vectors, their sums and differences, and the squares of a known solution, which keep it feasible.
 */
export function fromSimpleSquares(
  program: Program,
  interior: Interior,
  known: GramSolution,
  lengths: readonly Length[],
  deadline: Deadline,
): GramSolution | undefined {
  const sizes = interior.program.blocks.map(({ columns }) => columns.length);
  if (sizes.reduce((sum, n) => sum + n * n, 0) > MOST_SQUARES) return undefined;
  const squares = interior.lift(sizes.map(unitsAndPairs)).flatMap((terms, b) => {
    const vectors = [...terms, ...known[b]].map(({ vector }) => vector);
    const distinct = new Map(vectors.map((vector) => [signless(vector).join(), vector]));
    return [...distinct.values()].filter(isSmall).map((vector) => ({ b, vector }));
  });
  // Each square is a 1 × 1 block of its own.
  const face = squares.map(({ vector }) => [Float64Array.from(vector, Number)]);
  const linear = restrict({ ...program, blocks: squares.map(({ b }) => program.blocks[b]) }, face);
  const all = toFloat(linear);
  const float = all && independentRows(all);
  if (float === undefined) return undefined;
  const prices = squares.map(({ b, vector }) => [lengths[b]({ weight: Q.ONE, vector })]);
  for (const support of sparseFaces(linear, float, prices, deadline)) {
    const result = solveOnFace(linear, support, 2, deadline);
    if (result.kind !== "solved") continue;
    const chosen = lift(result.solution, face);
    return known.map((_, b) => chosen.filter((_, k) => squares[k].b === b).flat());
  }
  return undefined;
}

function unitsAndPairs(n: number): RankOne[] {
  const terms: RankOne[] = [];
  const vectorOf = (i: number, j: number, sign: bigint): bigint[] =>
    Array.from({ length: n }, (_, k) => (k === i ? 1n : k === j ? sign : 0n));
  for (let i = 0; i < n; i++) {
    terms.push({ weight: Q.ONE, vector: vectorOf(i, i, 0n) });
    for (let j = 0; j < i; j++)
      for (const sign of [1n, -1n]) terms.push({ weight: Q.ONE, vector: vectorOf(i, j, sign) });
  }
  return terms;
}

function signless(vector: readonly bigint[]): readonly bigint[] {
  return (vector.find((value) => value !== 0n) ?? 0n) < 0n ? vector.map((value) => -value) : vector;
}

function isSmall(vector: readonly bigint[]): boolean {
  return vector.every((value) => Math.abs(Number(value)) < 1e6);
}
