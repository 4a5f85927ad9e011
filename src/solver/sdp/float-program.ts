import { spend, spendFlops } from "../../algebra/work";
import type { Matrix } from "../numeric/matrix";
import type { Program } from "./program";

/** The block's share of each equation: a sparse symmetric matrix, with both triangles stored row by row. */
export interface FloatBlock {
  readonly size: number;
  /** Ascending. Entry k of this list owns `cells` and `values` from starts[k] up to starts[k + 1]. */
  readonly equations: readonly number[];
  readonly starts: readonly number[];
  /** i·size + j */
  readonly cells: readonly number[];
  readonly values: readonly number[];
}

/** A(X) = target in floats, where A's rows and the target have norm 1. Xᵢⱼ stands for Gᵢⱼ / (unit·scaleᵢ·scaleⱼ). */
export interface FloatProgram {
  readonly blocks: readonly FloatBlock[];
  readonly target: Float64Array;
  readonly unit: number;
  /** For each row, the exact equation that it came from, and what that was divided by. */
  readonly sources: readonly { readonly equation: number; readonly divisor: number }[];
}

/** Undefined when some number is beyond the range of floats. Equations with no unknown are left out. */
export function toFloat(program: Program): FloatProgram | undefined {
  const squares = new Float64Array(program.equations);
  const shares = program.blocks.map(({ columns, scales }) => {
    const size = columns.length;
    const share = new Map<number, { cells: number[]; values: number[] }>();
    for (let i = 0; i < size; i++) {
      spend(2 * size);
      for (let j = 0; j < size; j++) {
        for (const [equation, coefficient] of i < j ? columns[j][i] : columns[i][j]) {
          const value = Number(coefficient) * scales[i] * scales[j];
          const entries = share.get(equation) ?? { cells: [], values: [] };
          if (entries.cells.length === 0) share.set(equation, entries);
          entries.cells.push(i * size + j);
          entries.values.push(value);
          squares[equation] += value * value;
        }
      }
    }
    return share;
  });
  const sources: { equation: number; divisor: number }[] = [];
  const rowOf = new Int32Array(program.equations);
  squares.forEach((square, equation) => {
    if (square !== 0) rowOf[equation] = sources.push({ equation, divisor: Math.sqrt(square) }) - 1;
  });
  const target = Float64Array.from(
    sources,
    ({ equation, divisor }) => Number(program.target.get(equation) ?? 0n) / divisor,
  );
  const unit = Math.hypot(...target);
  if (!(unit > 0 && unit < Infinity && squares.every(Number.isFinite))) return undefined;
  const blocks = shares.map((share, b) =>
    floatBlock(
      program.blocks[b].columns.length,
      [...share].map(([equation, { cells, values }]) => {
        const row = rowOf[equation];
        return { row, cells, values: values.map((value) => value / sources[row].divisor) };
      }),
    ),
  );
  return { blocks, target: target.map((value) => value / unit), unit, sources };
}

interface Share {
  readonly row: number;
  readonly cells: readonly number[];
  readonly values: readonly number[];
}

export function floatBlock(size: number, shares: Share[]): FloatBlock {
  spend(10 + 5 * shares.length);
  const block = { size, equations: [] as number[], starts: [0], cells: [] as number[], values: [] as number[] };
  for (const { row, cells, values } of shares.sort((a, b) => a.row - b.row)) {
    for (let k = 0; k < cells.length; k++) {
      block.cells.push(cells[k]);
      block.values.push(values[k]);
    }
    block.equations.push(row);
    block.starts.push(block.cells.length);
  }
  return block;
}

/** The program with only these rows, which must ascend. */
export function keepRows(program: FloatProgram, rows: readonly number[]): FloatProgram {
  if (rows.length === program.target.length) return program;
  const places = new Map(rows.map((row, place) => [row, place]));
  const blocks = program.blocks.map(({ size, equations, starts, cells, values }) =>
    floatBlock(
      size,
      equations.flatMap((equation, k) => {
        const row = places.get(equation);
        const [from, to] = [starts[k], starts[k + 1]];
        return row === undefined ? [] : [{ row, cells: cells.slice(from, to), values: values.slice(from, to) }];
      }),
    ),
  );
  const target = Float64Array.from(rows, (row) => program.target[row]);
  return { blocks, target, unit: program.unit, sources: rows.map((row) => program.sources[row]) };
}

/** result += factor·A(x) */
export function addImage(
  { equations, starts, cells, values }: FloatBlock,
  factor: number,
  x: Matrix,
  result: Float64Array,
): void {
  spendFlops(3 * cells.length);
  for (let k = 0; k < equations.length; k++) {
    let sum = 0;
    for (let e = starts[k]; e < starts[k + 1]; e++) sum += values[e] * x[cells[e]];
    result[equations[k]] += factor * sum;
  }
}

/** result += factor·Aᵀ(y) */
export function addAdjoint(
  { equations, starts, cells, values }: FloatBlock,
  factor: number,
  y: Float64Array,
  result: Matrix,
): void {
  spendFlops(3 * cells.length);
  for (let k = 0; k < equations.length; k++) {
    const weight = factor * y[equations[k]];
    for (let e = starts[k]; e < starts[k + 1]; e++) result[cells[e]] += weight * values[e];
  }
}
