import { dot } from "../../algebra/lattice";
import { spendFlops } from "../../algebra/work";
import { addScaled, cholesky, identity, invert, type Matrix, multiply, norm, solveCholesky } from "../numeric/matrix";
import { addAdjoint, addImage, type FloatBlock } from "./float-program";
import { type SchurProducts, schurProducts } from "./schur";

/** Step lengths to choose among. Each test of one costs a Cholesky factorisation, far less than an eigenvalue. */
const STEPS = [0, 0.005, 0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.97, 1.03, 1.12];
/** The share of the way to the boundary that a step goes. */
const CAUTION = 0.9;
/** Staying near the central path is what makes the limit a solution of greatest rank, with an accurate kernel. */
const LEAST_CENTRING = 0.03;

type Part = { readonly block: FloatBlock; readonly addSchur: SchurProducts; readonly cost?: Matrix } & Readonly<
  Record<"x" | "z" | "dx" | "dz" | "inverse" | "residual" | "correction" | "first" | "second", Matrix>
>;

/**
 * A primal-dual iterate for min ⟨C, X⟩ with A(X) = b, Aᵀy + Z = C and X, Z ⪰ 0. It starts infeasible and moves by
 * Mehrotra's predictor-corrector along the HKM direction.
 */
export class CentralPath {
  readonly parts: readonly Part[];
  readonly y: Float64Array;
  /** ⟨X, Z⟩ over the order of the matrices. */
  mu = 0;
  primalError = 0;
  /** Without costs: X is positive definite and meets the equations, so there is no need to go on. */
  isSolved = false;
  private readonly order: number;
  private readonly residual: Float64Array;
  private readonly dy: Float64Array;
  private readonly schur: Matrix;

  /** With no costs the target must be 0. Residuals then shrink in step with μ, which keeps the iterates bounded. */
  constructor(
    blocks: readonly FloatBlock[],
    private readonly target: Float64Array,
    start: number,
    private readonly costs?: readonly Matrix[],
  ) {
    this.parts = blocks.map((block, b) => {
      const cells = block.size ** 2;
      spendFlops(5000 + 20 * block.cells.length);
      const store = new Float64Array(7 * cells);
      const [dx, dz, inverse, residual, correction, first, second] = [0, 1, 2, 3, 4, 5, 6].map((k) =>
        store.subarray(k * cells, (k + 1) * cells),
      );
      const [x, z] = [identity(block.size, start), identity(block.size, start)];
      return {
        block,
        addSchur: schurProducts(block),
        cost: costs?.[b],
        x,
        z,
        dx,
        dz,
        inverse,
        residual,
        correction,
        first,
        second,
      };
    });
    this.order = blocks.reduce((sum, { size }) => sum + size, 0);
    [this.y, this.residual, this.dy] = [0, 1, 2].map(() => new Float64Array(target.length));
    this.schur = new Float64Array(target.length ** 2);
    this.measure();
  }

  /** False when no step could be taken. */
  advance(): boolean {
    const { parts, schur } = this;
    const m = this.y.length;
    schur.fill(0);
    for (const { block, addSchur, x, z, inverse, first, correction } of parts) {
      if (!invert(z, block.size, first, inverse)) return false;
      addSchur(x, inverse, schur, m);
      correction.fill(0);
    }
    cholesky(schur, m, 1e-17);

    this.findDirection(0);
    const reach = Math.min(1, ...this.longestSteps());
    if (this.costs === undefined && reach >= 0.9 && this.mu > 1e-6 && this.canOvershoot()) {
      for (const { x, dx } of parts) addScaled(x, 1, dx);
      this.isSolved = true;
      this.measure();
      return true;
    }
    for (const { block, dx, dz, correction } of parts) multiply(dx, dz, block.size, block.size, correction);
    this.findDirection(Math.max(LEAST_CENTRING, (1 - reach) ** 2));

    const [primal, dual] = this.longestSteps().map((longest) => Math.min(1, CAUTION * longest));
    for (const { x, z, dx, dz } of parts) {
      addScaled(x, primal, dx);
      addScaled(z, dual, dz);
    }
    addScaled(this.y, dual, this.dy);
    this.measure();
    return primal + dual > 0;
  }

  private measure(): void {
    this.residual.set(this.target);
    this.mu = 0;
    for (const { block, cost, x, z, residual } of this.parts) {
      addImage(block, -1, x, this.residual);
      for (let k = 0; k < z.length; k++) residual[k] = (cost === undefined ? 0 : cost[k]) - z[k];
      addAdjoint(block, -1, this.y, residual);
      this.mu += dot(x, z) / this.order;
    }
    this.primalError = norm(this.residual);
  }

  /** Aims at X·Z = centring·μ·I. */
  private findDirection(centring: number): void {
    const { parts, dy } = this;
    const share = this.costs === undefined ? 1 - centring : 1;
    for (let k = 0; k < dy.length; k++) dy[k] = share * this.residual[k];
    for (const part of parts) {
      for (let k = 0; k < part.dz.length; k++) part.dz[k] = share * part.residual[k];
      primalDirection(part, centring * this.mu);
      addImage(part.block, -1, part.dx, dy);
    }
    solveCholesky(this.schur, dy.length, dy);
    for (const part of parts) {
      addAdjoint(part.block, -1, dy, part.dz);
      primalDirection(part, centring * this.mu);
    }
  }

  /** A whole step of the predictor clears the residual. If a longer one keeps X positive definite, it leaves room too. */
  private canOvershoot(): boolean {
    const last = STEPS.length - 1;
    return this.parts.every(({ block, x, dx, first }) => longestStep(x, dx, block.size, first, last) === last);
  }

  private longestSteps(): [number, number] {
    let [primal, dual] = [STEPS.length - 1, STEPS.length - 1];
    for (const { block, x, dx, first } of this.parts) primal = longestStep(x, dx, block.size, first, primal);
    if (this.costs === undefined) dual = primal;
    for (const { block, z, dz, first } of this.parts) dual = longestStep(z, dz, block.size, first, dual);
    return [STEPS[this.costs === undefined ? dual : primal], STEPS[dual]];
  }
}

/** ΔX = the symmetric part of (μ·I − X·ΔZ − correction)·Z⁻¹ − X */
function primalDirection({ block, x, dx, dz, inverse, correction, first, second }: Part, mu: number): void {
  const n = block.size;
  spendFlops(200 + 10 * n * n);
  if (n === 1) {
    dx[0] = (mu - x[0] * dz[0] - correction[0]) * inverse[0] - x[0];
    return;
  }
  multiply(x, dz, n, n, first);
  addScaled(first, 1, correction);
  multiply(first, inverse, n, n, second);
  for (let i = 0; i < n; i++) {
    for (let j = 0; j <= i; j++) {
      const lower = i * n + j;
      const upper = j * n + i;
      dx[lower] = dx[upper] = mu * inverse[lower] - x[lower] - (second[lower] + second[upper]) / 2;
    }
  }
}

/** The last place in STEPS, up to `limit`, at which point + step·direction is positive definite. */
function longestStep(point: Matrix, direction: Matrix, n: number, scratch: Matrix, limit: number): number {
  if (n === 1) {
    let place = limit;
    while (place > 0 && !(point[0] + STEPS[place] * direction[0] > 0)) place--;
    return place;
  }
  let [good, bad] = [0, limit + 1];
  for (let place = limit; bad - good > 1; place = (good + bad) >> 1) {
    for (let k = 0; k < point.length; k++) scratch[k] = point[k] + STEPS[place] * direction[k];
    if (cholesky(scratch, n)) good = place;
    else bad = place;
  }
  return good;
}
