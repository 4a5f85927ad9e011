import type { GramSolution, Program } from "../sdp/program";
import type { Solved } from "../sdp/sdp";
import { before, type Deadline } from "../time/search";
import { decompose } from "./decompose";
import { fromSimpleSquares } from "./dictionary";
import { type Length, solutionLength } from "./length";

/** The optimisations each cost a few times the search itself, so they are kept for programs up to this size. */
const MOST_EQUATIONS = 250;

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
  { solution, others }: Solved,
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
  if (others === undefined || others.equations > MOST_EQUATIONS) return;
  if (improves(others.ofLowRank(best.flat().length))) return yield best;
  for (const sparse of others.sparse((term, b) => lengths[b](term))) {
    if (!improves(sparse)) continue;
    yield best;
    break;
  }
  if (improves(fromSimpleSquares(program, others, best, lengths))) yield best;
}
