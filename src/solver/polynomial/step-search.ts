import type { Search } from "../../proving/filling/search";
import { GLANCE, QUICK } from "../points/counterexample";
import { refute, samples } from "../points/refute";
import { solve } from "./solve";

/** A clock that stands still. What ends these searches is the work budget of the step that asked for them. */
const TIMELESS = { now: () => 0, seconds: 1 };

/** The solver, as the steps of a written proof use it. */
export const STEP_SEARCH: Search = {
  prove(problem) {
    const solution = solve(problem, TIMELESS);
    if (solution.kind === "squares") return { cone: [{ constraints: [], squares: solution.squares }] };
    return solution.kind === "proof" ? solution.proof : undefined;
  },
  refute: (claim, effort) => refute(claim, effort === "glance" ? GLANCE : QUICK),
  samples,
};
