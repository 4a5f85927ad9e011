import { contentOf, type RankOne } from "../../algebra/ldl";
import * as Q from "../../algebra/rational";
import { spend } from "../../algebra/work";
import { addMultiple, type SparseVector } from "../exact/echelon";

/** The most rows in one matrix. */
export const MOST_ROWS = 200;

/** Past this many equations one step of the interior-point method takes seconds. */
export const MOST_EQUATIONS = 2000;

/** Coefficients by equation. */
export type Column = ReadonlyMap<number, bigint>;

/** One unknown positive semidefinite matrix G. */
export interface Block {
  /** columns[j][i], for i ≤ j, is what Gᵢⱼ adds to the equations, and so does Gⱼᵢ. */
  readonly columns: readonly (readonly Column[])[];
  /** A guess at each √Gᵢᵢ, up to a factor common to all blocks, which keeps floating point in range. */
  readonly scales: Float64Array;
}

/** Find rational G ⪰ 0 for every block, with Σ Gᵢⱼ·column(i, j) = target. Nothing here knows of polynomials. */
export interface Program {
  readonly equations: number;
  readonly blocks: readonly Block[];
  readonly target: Column;
}

/** Each block's G, as a sum of rank-one terms. */
export type GramSolution = readonly (readonly RankOne[])[];

/** For each block, independent integer rows W: the matrices G = Wᵀ·H·W with H ⪰ 0 are a face of its cone. */
export type Face = readonly (readonly Float64Array[])[];

/** The program in the unknowns H. */
export function restrict(program: Program, face: Face): Program {
  return { ...program, blocks: program.blocks.map((block, b) => restrictBlock(block, face[b])) };
}

export function restrictBlock({ columns, scales }: Block, face: readonly Float64Array[]): Block {
  const rows = face.map(entriesOf);
  const product = (left: readonly Entry[], right: readonly Entry[]): Column => {
    const sum: SparseVector = new Map();
    spend(1);
    for (const p of left) {
      for (const q of right) {
        const column = p.index < q.index ? columns[q.index][p.index] : columns[p.index][q.index];
        if (left.length === 1 && right.length === 1 && p.value === q.value && p.value === 1n) return column;
        addMultiple(sum, p.value * q.value, column);
      }
    }
    return sum;
  };
  return {
    columns: rows.map((right, j) => rows.slice(0, j + 1).map((left) => product(left, right))),
    scales: new Float64Array(
      rows.map((row) => 1 / Math.hypot(...row.map(({ index, value }) => Number(value) / scales[index]))),
    ),
  };
}

/** From a solution of the restricted program to one of the program itself. */
export function lift(solution: GramSolution, face: Face): GramSolution {
  return solution.map((terms, b) => (terms.length === 0 ? terms : terms.map(liftFrom(face[b]))));
}

export function liftFrom(face: readonly Float64Array[]): (term: RankOne) => RankOne {
  const rows = face.map(entriesOf);
  return ({ weight, vector }) => {
    const lifted = new Array<bigint>(face[0].length).fill(0n);
    for (let k = 0; k < rows.length; k++) {
      if (vector[k] === 0n) continue;
      spend(rows[k].length);
      for (const { index, value } of rows[k]) lifted[index] += vector[k] * value;
    }
    const content = contentOf(lifted);
    if (content === 1n) return { weight, vector: lifted };
    return { weight: Q.multiply(weight, Q.of(content * content)), vector: lifted.map((value) => value / content) };
  };
}

interface Entry {
  readonly index: number;
  readonly value: bigint;
}

function entriesOf(row: Float64Array): Entry[] {
  const entries: Entry[] = [];
  for (let index = 0; index < row.length; index++)
    if (row[index] !== 0) entries.push({ index, value: BigInt(row[index]) });
  return entries;
}

/** The face on which only the chosen rows and columns of each G may be nonzero. */
export function coordinateFace(program: Program, isKept: (block: number, index: number) => boolean): Face {
  return program.blocks.map(({ columns }, b) =>
    columns.flatMap((_, i) => (isKept(b, i) ? [new Float64Array(columns.length).fill(1, i, i + 1)] : [])),
  );
}

/** The total number of rows in the program's matrices. */
export function orderOf({ blocks }: Program): number {
  return blocks.reduce((sum, { columns }) => sum + columns.length, 0);
}

/** The equations that hold an unknown. */
export function usedEquations(program: Program): Set<number> {
  const used = new Set<number>();
  forEachUnknown(program, (column) => {
    for (const equation of column.keys()) used.add(equation);
  });
  return used;
}

/** Visits the upper triangles in one fixed order, which numbers the unknowns. */
export function forEachUnknown(
  { blocks }: Program,
  visit: (column: Column, block: number, i: number, j: number) => void,
): void {
  blocks.forEach(({ columns }, b) => {
    spend(1 + columns.length ** 2);
    for (let j = 0; j < columns.length; j++) for (let i = 0; i <= j; i++) visit(columns[j][i], b, i, j);
  });
}
