import * as Q from "../../algebra/rational";
import { spectraOf } from "../gram/faces";
import { type Interior, solveOnFace, unscale } from "../gram/facial-reduction";
import { lowRankPoints } from "../gram/low-rank";
import type { GramSolution, Program } from "../gram/program";
import { snapSolution } from "../gram/rounding";
import type { Deadline } from "../search";
import { decompose } from "./decompose";
import { fromSimpleSquares } from "./dictionary";
import { type Length, solutionLength } from "./length";
import { sparseFaces } from "./sparse-face";

/** The optimisations each cost a few times the search itself, so they are kept for programs up to this size. */
const MOST_EQUATIONS = 250;

/** The shortest to write of several exact solutions, starting from the central one, which is the densest of all. It stops at one that is short `enough`. */
export function shorten(
  program: Program,
  { solution, interior }: { readonly solution: GramSolution; readonly interior?: Interior },
  lengths: readonly Length[],
  enough: number,
  deadline: Deadline,
): GramSolution {
  let best = solution;
  const consider = (candidate: GramSolution | undefined): boolean => {
    if (candidate === undefined) return false;
    const rewritten = candidate.map((terms, b) => (deadline.passed() ? terms : decompose(terms, lengths[b])));
    if (solutionLength(rewritten, lengths) >= solutionLength(best, lengths)) return false;
    best = rewritten;
    return true;
  };
  const isDone = (): boolean => solutionLength(best, lengths) <= enough || deadline.passed();
  consider(solution);
  if (interior === undefined || isDone() || interior.float.target.length > MOST_EQUATIONS) return best;

  const lowRank = lowRankSolution(interior, best.flat().length, deadline);
  if (consider(lowRank && interior.lift(lowRank)) || isDone()) return best;

  const units = interior.program.blocks.map(({ columns }) =>
    columns.map((_, i) => ({ weight: Q.ONE, vector: columns.map((_, j) => (i === j ? 1n : 0n)) })),
  );
  const prices = interior.lift(units).map((terms, b) => terms.map(lengths[b]));
  for (const face of sparseFaces(interior.program, interior.float, prices, deadline)) {
    const result = solveOnFace(interior.program, face, 3, deadline);
    if (result.kind === "solved" && consider(interior.lift(result.solution))) break;
  }
  if (!isDone()) consider(fromSimpleSquares(program, interior, best, lengths, deadline));
  return best;
}

function lowRankSolution({ program, float, x }: Interior, below: number, deadline: Deadline): GramSolution | undefined {
  for (const point of lowRankPoints(float, spectraOf(x), below, { probes: 3, iterations: 40 }, deadline)) {
    const solution = snapSolution(program, unscale(program, float, point.x), deadline);
    if (solution !== undefined) return solution;
  }
  return undefined;
}
