import { spend } from "../../algebra/work";
import type { Matrix } from "../numeric/matrix";
import { countsAtGaps, nullVectorFaces, ranksFor, rationalFaces, spectraOf } from "./faces";
import { type FloatProgram, toFloat } from "./float-program";
import { independentRows } from "./independent";
import { findCentre } from "./interior-point";
import { lowRankPoints } from "./low-rank";
import { factorOf, polish } from "./polish";
import { presolve } from "./presolve";
import {
  coordinateFace,
  type Face,
  forEachUnknown,
  type GramSolution,
  lift,
  MOST_EQUATIONS,
  orderOf,
  type Program,
  restrict,
  usedEquations,
} from "./program";
import { roundSolution, solveDetermined } from "./rounding";

/** The face on which a search ended, where the solutions include positive definite ones, and its centre. */
export interface Centred {
  readonly program: Program;
  readonly float: FloatProgram;
  readonly x: readonly Matrix[];
  /** From this program back to the one that the search began with. */
  readonly lift: (solution: GramSolution) => GramSolution;
}

/** `infeasible` is what floats suggest; `unrounded` has a real solution, it seems, but no rational one was found. */
export interface Unsolved {
  readonly kind: "infeasible" | "unrounded" | "too-large";
}

type Reduction = { readonly kind: "solved"; readonly solution: GramSolution; readonly centre?: Centred } | Unsolved;

/** How many more interior-point runs may lead nowhere. */
interface Effort {
  failures: number;
}

/** Finds the solution of greatest rank in floats. Rounds it if it is positive definite; else moves to its face and recurs. */
export function reduceFaces(program: Program, failures: number): Reduction {
  return search(program, { failures });
}

export function reduceFrom(program: Program, face: Face, failures: number): Reduction {
  return searchFace(program, face, { failures });
}

function search(program: Program, effort: Effort): Reduction {
  spend(100);
  if (program.target.size === 0) return { kind: "solved", solution: program.blocks.map(() => []) };
  const forced = presolve(program);
  if (forced === "infeasible") return { kind: "infeasible" };
  if (forced !== "unchanged") return searchFace(program, forced, effort);

  let [unknowns, areDisjoint] = [0, true];
  const used = usedEquations(program);
  forEachUnknown(program, (column) => {
    unknowns++;
    areDisjoint &&= column.size === 1;
  });
  const determined = (): Reduction => {
    const solution = solveDetermined(program);
    return solution === undefined ? { kind: "infeasible" } : { kind: "solved", solution };
  };
  if (areDisjoint && unknowns === used.size) return determined();
  if (used.size > MOST_EQUATIONS) return { kind: "too-large" };
  const all = toFloat(program);
  if (all === undefined) return { kind: "unrounded" };
  const float = independentRows(all);
  if (float === undefined) return { kind: "infeasible" };
  if (float.target.length === unknowns) return determined();

  const result = fromCentre(program, float, effort);
  if (result.kind !== "solved") effort.failures--;
  return result;
}

function fromCentre(program: Program, float: FloatProgram, effort: Effort): Reduction {
  const centre = findCentre(float);
  if (centre.kind === "infeasible") return { kind: "infeasible" };
  const round = (): Reduction => {
    const solution = roundSolution(program, unscale(program, float, centre.x));
    if (solution === undefined) return { kind: "unrounded" };
    return { kind: "solved", solution, centre: { program, float, x: centre.x, lift: (same) => same } };
  };
  if (centre.isInterior) return round();

  const tried = new Set<string>();
  for (const face of smallerFaces(program, float, centre.x)) {
    if (effort.failures <= 0) break;
    const key = face.map((rows) => rows.map(signature).sort()).join(";");
    if (tried.has(key) || face.flat().length === orderOf(program)) continue;
    tried.add(key);
    // A wrong turn may not use up the allowance of the guesses after it.
    const share = { failures: Math.ceil(effort.failures * 0.7) };
    effort.failures -= share.failures;
    const result = searchFace(program, face, share);
    effort.failures += share.failures;
    if (result.kind === "solved") return result;
  }
  // A solution may be positive definite by less than floats can show.
  return round();
}

function searchFace(program: Program, face: Face, effort: Effort): Reduction {
  const result = search(restrict(program, face), effort);
  if (result.kind !== "solved") return result;
  const { solution, centre } = result;
  return {
    kind: "solved",
    solution: lift(solution, face),
    centre: centre && { ...centre, lift: (inner) => lift(centre.lift(inner), face) },
  };
}

function signature(row: Float64Array): number {
  return Math.abs(row.reduce((sum, value, i) => sum + value * Math.sqrt(i + Math.PI), 0));
}

/** From the scaled unknowns X to the program's own G. */
export function unscale({ blocks }: Program, { unit }: FloatProgram, x: readonly Matrix[]): Matrix[] {
  return blocks.map(({ scales }, b) =>
    x[b].map((value, cell) => value * unit * scales[Math.floor(cell / scales.length)] * scales[cell % scales.length]),
  );
}

/** Cheapest and safest first: vanishing diagonal entries, then the ranks that the spectrum suggests, then low ranks. */
function* smallerFaces(program: Program, float: FloatProgram, x: readonly Matrix[]): Generator<Face> {
  const diagonal = (b: number, i: number): number => x[b][i * (float.blocks[b].size + 1)];
  const largest = Math.max(
    ...float.blocks.map(({ size }, b) => Math.max(0, ...Array.from({ length: size }, (_, i) => diagonal(b, i)))),
  );
  yield coordinateFace(program, (b, i) => diagonal(b, i) > 1e-8 * largest);

  const spectra = spectraOf(x);
  const suggested = countsAtGaps(spectra.flatMap((pairs) => pairs.map(({ value }) => value / largest))).slice(0, 3);
  for (const total of suggested) yield* rationalFaces(program, spectra, ranksFor(spectra, total), true);
  yield* nullVectorFaces(program, spectra, 1e-7 * largest);
  for (const total of suggested) {
    const ranks = ranksFor(spectra, total);
    const start = spectra.map((pairs, b) => factorOf(pairs.length, pairs.slice(0, ranks[b])));
    const polished = polish(float, start, 30);
    if (polished.error < 1e-10) yield* rationalFaces(program, spectraOf(polished.x), ranks, false);
    yield* rationalFaces(program, spectra, ranks, false);
  }
  // With irrational zeros and a small kernel, floats have too few digits to show the face. At low rank they have enough.
  for (const point of lowRankPoints(float, spectra, orderOf(program), { probes: 20, iterations: 100 })) {
    yield* rationalFaces(program, spectraOf(point.x), point.ranks, true);
  }
}
