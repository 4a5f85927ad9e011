import { type Eigenpair, eigenpairs, type Matrix } from "../numeric/matrix";
import { findRelations, orthogonalLattice, SURE_GAP, unitVectors } from "../numeric/relations";
import type { Face, Program } from "./program";

/** Each block's eigenpairs, by descending value. */
export type Spectra = readonly (readonly Eigenpair[])[];

export function spectraOf(x: readonly Matrix[]): Spectra {
  return x.map((matrix) => eigenpairs(matrix, Math.sqrt(matrix.length)));
}

/** Each block's share of the `total` greatest eigenvalues, after each block's are multiplied by its bias. */
export function ranksFor(spectra: Spectra, total: number, biases: readonly number[] = []): number[] {
  const ranks = spectra.map(() => 0);
  const owners = spectra.flatMap((pairs, b) => pairs.map(({ value }) => ({ value: value * (biases[b] ?? 1), b })));
  for (const { b } of owners.sort((first, second) => second.value - first.value).slice(0, total)) ranks[b]++;
  return ranks;
}

/** The counts of values above each wide gap among them, widest gap first. The values are on a scale of about 1. */
export function countsAtGaps(values: readonly number[]): number[] {
  const sorted = values.map((value) => Math.max(value, 1e-15)).sort((a, b) => b - a);
  return sorted
    .slice(1)
    .map((below, k) => ({ count: k + 1, below, gap: sorted[k] / below }))
    .filter(({ below, gap }) => gap > 8 && below < 1e-2 * sorted[0])
    .sort((a, b) => b.gap - a.gap)
    .map(({ count }) => count);
}

/**
 * Rational faces for a solution of these ranks, likeliest first. Every rational solution's range lies among the
 * integer vectors in the range of the solution of greatest rank, and is orthogonal to the integer vectors in its kernel.
 * The first holds on to the solutions when f has irrational zeros; the second needs fewer digits when they are simple.
 */
export function* rationalFaces(
  program: Program,
  spectra: Spectra,
  ranks: readonly number[],
  isSureOnly: boolean,
): Generator<Face> {
  const guesses: Float64Array[][][] = [];
  for (const [b, { scales }] of program.blocks.entries()) {
    const vectors = spectra[b].map(({ vector }) => vector);
    const { sure, others } = blockGuesses(vectors.slice(0, ranks[b]), vectors.slice(ranks[b]), scales);
    if (isSureOnly && sure === undefined) return;
    guesses.push(sure === undefined ? others : [sure]);
  }
  yield* combined(guesses, spectra);
}

/**
 * Faces orthogonal to integer vectors v with vᵀXv near 0. This needs no rank. Where several reductions are needed in a
 * row, X's kernel has only a few correct digits, but vᵀXv still has them all for the vectors of the first reduction.
 */
export function* nullVectorFaces(program: Program, spectra: Spectra, negligible: number): Generator<Face> {
  const guesses = program.blocks.map(({ scales }, b) => {
    const most = spectra[b].filter(({ value }) => value < negligible).length;
    if (most === scales.length) return [[]];
    const roots = spectra[b].map(({ value, vector }) => vector.map((entry) => entry * Math.sqrt(Math.abs(value))));
    const inverses = scales.map((scale) => 1 / scale);
    return findRelations(roots, scales, most)
      .sort((first, second) => second.gap - first.gap)
      .slice(0, 2)
      .map(({ vectors }) => orthogonalLattice(vectors, inverses))
      .filter((rows) => rows !== undefined);
  });
  yield* combined(guesses, spectra);
}

/** Every block's first guess together, then every second guess, and so on. A block with no guess stays whole. */
function* combined(guesses: readonly (readonly Float64Array[])[][], spectra: Spectra): Generator<Face> {
  const most = guesses.reduce((count, { length }) => Math.max(count, length), 0);
  for (let k = 0; k < most; k++) {
    yield guesses.map((list, b) => list[Math.min(k, list.length - 1)] ?? unitVectors(spectra[b].length));
  }
}

/** `sure` is a basis of the whole range. */
function blockGuesses(
  range: readonly Float64Array[],
  kernel: readonly Float64Array[],
  scales: Float64Array,
): { sure?: Float64Array[]; others: Float64Array[][] } {
  if (range.length === 0) return { sure: [], others: [] };
  const inverses = scales.map((scale) => 1 / scale);
  const inRange = findRelations(kernel, inverses);
  if (inRange[0]?.vectors.length === range.length && inRange[0].gap > SURE_GAP) {
    return { sure: [...inRange[0].vectors], others: [] };
  }
  const inKernel = findRelations(range, scales);
  const faces = inKernel
    .filter(({ gap, vectors }) => gap > SURE_GAP || vectors.length === kernel.length)
    .slice(0, 2)
    .map(({ vectors }) => orthogonalLattice(vectors, inverses))
    .filter((rows) => rows !== undefined);
  if (faces[0]?.length === range.length && inKernel[0].gap > SURE_GAP) return { sure: faces[0], others: [] };
  return { others: [...faces, ...inRange.slice(0, 3).map(({ vectors }) => [...vectors])] };
}
