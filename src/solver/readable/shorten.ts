import * as Q from "../../algebra/rational";
import { spectraOf } from "../gram/faces";
import { type Interior, solveOnFace, unscale } from "../gram/facial-reduction";
import { lowRankPoints } from "../gram/low-rank";
import type { GramSolution, Program } from "../gram/program";
import { snapSolution } from "../gram/rounding";
import { before, type Deadline } from "../search";
import { decompose } from "./decompose";
import { fromSimpleSquares } from "./dictionary";
import { type Length, solutionLength } from "./length";
import { sparseFaces } from "./sparse-face";

/** The optimisations each cost a few times the search itself, so they are kept for programs up to this size. */
const MOST_EQUATIONS = 250;

type Solved = { readonly solution: GramSolution; readonly interior?: Interior };

/** The shortest to write of several exact solutions, starting from the central one, which is the densest of all. It stops at one that is short `enough`. */
export function shorten(
  program: Program,
  solved: Solved,
  lengths: readonly Length[],
  enough: number,
  deadline: Deadline,
): GramSolution {
  let best = solved.solution;
  before(deadline, () => {
    for (const shorter of shorterSolutions(program, solved, lengths)) {
      best = shorter;
      if (solutionLength(best, lengths) <= enough) return;
    }
  });
  return best;
}

function* shorterSolutions(
  program: Program,
  { solution, interior }: Solved,
  lengths: readonly Length[],
): Generator<GramSolution> {
  const rewrite = (candidate: GramSolution): GramSolution => candidate.map((terms, b) => decompose(terms, lengths[b]));
  let best = rewrite(solution);
  const improves = (candidate: GramSolution | undefined): boolean => {
    const rewritten = candidate && rewrite(candidate);
    if (rewritten === undefined || solutionLength(rewritten, lengths) >= solutionLength(best, lengths)) return false;
    best = rewritten;
    return true;
  };
  yield best;
  if (interior === undefined || interior.float.target.length > MOST_EQUATIONS) return;

  const lowRank = lowRankSolution(interior, best.flat().length);
  if (improves(lowRank && interior.lift(lowRank))) return yield best;

  const units = interior.program.blocks.map(({ columns }) =>
    columns.map((_, i) => ({ weight: Q.ONE, vector: columns.map((_, j) => (i === j ? 1n : 0n)) })),
  );
  const prices = interior.lift(units).map((terms, b) => terms.map(lengths[b]));
  for (const face of sparseFaces(interior.program, interior.float, prices)) {
    const result = solveOnFace(interior.program, face, 3);
    if (result.kind !== "solved" || !improves(interior.lift(result.solution))) continue;
    yield best;
    break;
  }
  if (improves(fromSimpleSquares(program, interior, best, lengths))) yield best;
}

function lowRankSolution({ program, float, x }: Interior, below: number): GramSolution | undefined {
  for (const point of lowRankPoints(float, spectraOf(x), below, { probes: 3, iterations: 40 })) {
    const solution = snapSolution(program, unscale(program, float, point.x));
    if (solution !== undefined) return solution;
  }
  return undefined;
}
