import { dot } from "../../algebra/lattice";
import { type Matrix, trace } from "../numeric/matrix";
import { type FloatProgram, floatBlock } from "./float-program";
import { CentralPath } from "./newton";

export type Centre =
  /** Near the solution of greatest rank. `isInterior` when that is positive definite, with room to round. */
  | { readonly kind: "feasible"; readonly x: readonly Matrix[]; readonly isInterior: boolean }
  /** −Aᵀy ⪰ 0 and target·y > 0, as far as floats can tell. It proves nothing. */
  | { readonly kind: "infeasible"; readonly y: Float64Array };

const MOST_ITERATIONS = 80;
/** One side of X·Z = μ·I this small leaves the other's least eigenvalue far above the residuals. */
const VANISHED = 1e-3;

/**
 * The homogeneous self-dual embedding: A(X) = τ·target, with τ ≥ 0 as one more block and κ as its dual. It needs no
 * interior point. Either τ stays positive and X/τ is a solution, or κ does and y shows that there is none.
 */
export function findCentre(program: FloatProgram): Centre {
  const shares = Array.from(program.target, (value, row) => ({ row, cells: [0], values: [-value] }));
  const last = floatBlock(
    1,
    shares.filter(({ values }) => values[0] !== 0),
  );
  const path = new CentralPath([...program.blocks, last], new Float64Array(shares.length), 1);
  const { x: tau, z: kappa } = path.parts[program.blocks.length];
  const traceOf = (side: "x" | "z"): number =>
    path.parts.reduce((sum, part) => sum + trace(part[side], part.block.size), 0);
  let best: Centre = { kind: "infeasible", y: path.y };
  follow(path, () => {
    const [isInterior, isRefuted] = [
      path.isSolved || traceOf("z") < VANISHED,
      !path.isSolved && traceOf("x") < VANISHED,
    ];
    best =
      path.isSolved || (tau[0] > kappa[0] && !isRefuted)
        ? { kind: "feasible", isInterior, x: path.parts.slice(0, -1).map(({ x }) => x.map((value) => value / tau[0])) }
        : { kind: "infeasible", y: path.y.slice() };
    return isInterior || isRefuted || tau[0] < 1e-10 * kappa[0];
  });
  return best;
}

export interface Optimum {
  readonly x: readonly Matrix[];
  readonly y: Float64Array;
  /** ⟨C, X⟩ */
  readonly value: number;
  /** The duality gap and the residual together: small only when the method converged. */
  readonly error: number;
}

/** Minimises ⟨C, X⟩ for costs of about norm 1, until the error is under `tolerance` or stops falling. */
export function minimise(program: FloatProgram, costs: readonly Matrix[], tolerance: number): Optimum {
  const path = new CentralPath(program.blocks, program.target, 100, costs);
  let best: Optimum = { x: [], y: path.y, value: Number.NaN, error: Infinity };
  follow(path, () => {
    const value = path.parts.reduce((sum, { x }, b) => sum + dot(x, costs[b]), 0);
    const error = Math.abs(value - dot(program.target, path.y)) + path.primalError + path.mu;
    if (error < best.error) best = { x: path.parts.map(({ x }) => x.slice()), y: path.y.slice(), value, error };
    return error < tolerance;
  });
  return best;
}

/** Calls `record` on each iterate that is the best so far, until it returns true or rounding errors take over. */
function follow(path: CentralPath, record: () => boolean): void {
  let [least, setbacks] = [Infinity, 0];
  for (let iteration = 0; iteration < MOST_ITERATIONS && path.advance(); iteration++) {
    const merit = Math.max(path.mu, path.primalError / 10);
    if ((merit < least || path.isSolved) && record()) return;
    setbacks = merit < 0.8 * least ? 0 : setbacks + 1;
    least = Math.min(least, merit);
    if (least < 1e-14 || setbacks >= (least < 1e-8 ? 2 : 8)) return;
  }
}
