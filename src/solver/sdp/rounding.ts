import { simplestNear } from "../../algebra/approximate";
import * as Z from "../../algebra/integer";
import { exactMatrix, ldl, type RankOne } from "../../algebra/ldl";
import type { Rational } from "../../algebra/rational";
import * as Q from "../../algebra/rational";
import { Echelon, type SparseVector } from "../exact/echelon";
import { cholesky, type Matrix } from "../numeric/matrix";
import { roundedFactor } from "./dominant";
import { forEachUnknown, type GramSolution, type Program } from "./program";

/** The place of the target in a row: Σ row[u]·unknown[u] + row[CONSTANT] = 0. */
const CONSTANT = -1;

/** Grids to round on, as shares of √(Gᵢᵢ·Gⱼⱼ). Coarse ones give short certificates. */
const GRIDS = [1, 2, 3, 4, 6, 8, 11, 14, 18, 22, 27, 32, 38, 44].map((bits) => 2 ** -bits);

/** Past this size, rounded factors are shorter to write than exact ones, for all the binomials that they need. */
const MOST_ROWS_FOR_LDL = 32;

/** The one solution of a program whose equations leave no entry free, if it is positive semidefinite. */
export function solveDetermined(program: Program): GramSolution | undefined {
  const magnitudes: number[] = [];
  forEachUnknown(program, () => magnitudes.push(1));
  const equations = eliminate(program, magnitudes);
  return (
    equations &&
    factorise(
      program,
      backSubstitute(
        equations,
        magnitudes.map(() => Q.ZERO),
      ),
    )
  );
}

/** Rounds the free entries of approximate matrices G, coarsest grid first, and solves for the others exactly. */
export function roundSolution(program: Program, g: readonly Matrix[]): GramSolution | undefined {
  const entries: number[] = [];
  const magnitudes: number[] = [];
  forEachUnknown(program, (_, b, i, j) => {
    const n = program.blocks[b].columns.length;
    entries.push(g[b][i * n + j]);
    magnitudes.push(Math.sqrt(Math.abs(g[b][i * n + i])) * Math.sqrt(Math.abs(g[b][j * n + j])));
  });
  const equations = eliminate(program, magnitudes);
  if (equations === undefined) return undefined;
  const isLarge = program.blocks.some(({ columns }) => columns.length > MOST_ROWS_FOR_LDL);
  const factored = isLarge ? roundFactors(program, g, equations) : undefined;
  if (factored !== undefined) return factored;
  for (const grid of GRIDS) {
    const free = entries.map((entry, u) => (equations.isPivot(u) ? Q.ZERO : roundWithin(entry, grid * magnitudes[u])));
    const solution = factorise(program, backSubstitute(equations, free));
    if (solution !== undefined) return solution;
  }
  return undefined;
}

/** Takes the free entries from rounded factors, so that only the entries solved for leave a remainder. */
function roundFactors(program: Program, g: readonly Matrix[], equations: Echelon): GramSolution | undefined {
  for (const extraBits of [4, 7, 10, 14]) {
    const factors = program.blocks.flatMap(({ columns }, b) => roundedFactor(g[b], columns.length, extraBits) ?? []);
    if (factors.length < g.length) return undefined;
    const free: Rational[] = [];
    forEachUnknown(program, (_, b, i, j) => free.push(factors[b].entry(i, j)));
    const matrices = matricesOf(program, backSubstitute(equations, free));
    const solution = matrices.map(({ entry }, b) => factors[b].termsOf(entry));
    if (solution.every((terms) => terms !== undefined)) return solution;
  }
  return undefined;
}

/** For an accurate solution of low rank, which no grid would keep semidefinite: takes each entry as a simple fraction. */
export function snapSolution(program: Program, g: readonly Matrix[]): GramSolution | undefined {
  const tolerance = 1e-8 * g.reduce((most, matrix) => matrix.reduce((a, b) => Math.max(a, b), most), 0);
  const values: Rational[] = [];
  forEachUnknown(program, (_, b, i, j) => {
    values.push(simplestNear(g[b][i * program.blocks[b].columns.length + j], tolerance));
  });
  // Any real number is this close to some fraction with a denominator near 1/√tolerance.
  if (values.some(({ denominator }) => Number(denominator) ** 2 > Math.max(4, 0.01 / tolerance))) return undefined;
  const equations = eliminate(
    program,
    values.map(() => 1),
  );
  return equations && factorise(program, backSubstitute(equations, values));
}

/** 0 where that is near enough; else a multiple of a power of two, so that all entries share their denominators. */
function roundWithin(value: number, tolerance: number): Rational {
  if (!(Math.abs(value) > tolerance && tolerance > 0)) return Q.ZERO;
  const exponent = Math.ceil(Math.log2(tolerance));
  return Q.multiply(Q.of(Math.round(value / 2 ** exponent)), Q.power(Q.of(2), exponent));
}

/** Row-reduces the equations. Undefined when they are inconsistent. */
function eliminate(program: Program, magnitudes: readonly number[]): Echelon | undefined {
  const rows = Array.from({ length: program.equations }, (): SparseVector => new Map());
  const occurrences: number[] = [];
  forEachUnknown(program, (column, _, i, j) => {
    for (const [equation, value] of column) rows[equation].set(occurrences.length, i === j ? value : 2n * value);
    occurrences.push(column.size);
  });
  for (const [equation, value] of program.target) rows[equation].set(CONSTANT, -value);

  const echelon = new Echelon();
  for (const row of rows.sort((a, b) => a.size - b.size)) {
    echelon.reduce(row);
    if (row.size === 0) continue;
    // The pivot takes up the others' rounding errors, so it must be large. Few occurrences and a small coefficient
    // keep the other rows sparse and the denominators small.
    const options = [...row]
      .filter(([u]) => u !== CONSTANT)
      .map(([u, value]) => ({ u, bits: Z.bitLength(value), size: Z.bitLength(value) + Math.log2(magnitudes[u]) }));
    if (options.length === 0) return undefined;
    const largest = options.reduce((most, { size }) => Math.max(most, size), -Infinity);
    const cost = ({ u, bits, size }: (typeof options)[number]): number =>
      size < largest - 6 ? Infinity : occurrences[u] + bits - size / 2;
    echelon.add(options.reduce((best, option) => (cost(option) < cost(best) ? option : best)).u, row);
  }
  return echelon;
}

function backSubstitute({ rows }: Echelon, values: Rational[]): Rational[] {
  for (const { pivot, row } of rows.toReversed()) {
    let [numerator, denominator] = [0n, 1n];
    for (const [u, coefficient] of row) {
      const value = u === CONSTANT ? Q.ONE : values[u];
      if (u === pivot || value.numerator === 0n) continue;
      const common = Z.lcm(denominator, value.denominator);
      numerator = numerator * (common / denominator) + coefficient * value.numerator * (common / value.denominator);
      denominator = common;
    }
    values[pivot] = Q.of(-numerator, denominator * (row.get(pivot) ?? 1n));
  }
  return values;
}

/** From the unknowns in the order of `forEachUnknown`. An entry is asked for at i ≤ j. */
function matricesOf(
  { blocks }: Program,
  values: readonly Rational[],
): { n: number; entry: (i: number, j: number) => Rational }[] {
  let offset = 0;
  return blocks.map(({ columns: { length: n } }) => {
    const start = offset;
    offset += (n * (n + 1)) / 2;
    return { n, entry: (i: number, j: number): Rational => values[start + (j * (j + 1)) / 2 + i] };
  });
}

/** Exact LDLᵀ of each block, after a quick test in floats. */
function factorise(program: Program, values: readonly Rational[]): GramSolution | undefined {
  const matrices = matricesOf(program, values);
  if (matrices.some(({ n, entry }) => isPlainlyIndefinite(n, entry))) return undefined;
  const solution: RankOne[][] = [];
  for (const { n, entry } of matrices) {
    const terms = ldl(exactMatrix(n, entry));
    if (terms === undefined) return undefined;
    solution.push(terms);
  }
  return solution;
}

function isPlainlyIndefinite(n: number, entry: (i: number, j: number) => Rational): boolean {
  const padded = new Float64Array(n * n);
  for (let j = 0; j < n; j++) {
    for (let i = 0; i <= j; i++) padded[j * n + i] = Q.toNumber(entry(i, j));
    padded[j * n + j] = padded[j * n + j] * (1 + 1e-12) + 1e-300;
  }
  return padded.every(Number.isFinite) && !cholesky(padded, n);
}
