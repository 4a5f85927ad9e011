import { spendFlops } from "../../algebra/work";
import { norm } from "../numeric/matrix";

/** Returns the value at x and writes the gradient there. */
export type Objective = (x: Float64Array, gradient: Float64Array) => number;

/** BFGS with backtracking. Moves x downhill until it stalls, `isDone` holds or the evaluations are spent. */
export function descend(
  objective: Objective,
  x: Float64Array,
  evaluations: number,
  isDone: (value: number) => boolean,
): void {
  const n = x.length;
  const [gradient, nextGradient, next, step, change, image] = [0, 1, 2, 3, 4, 5].map(() => new Float64Array(n));
  const inverseHessian = new Float64Array(n * n);
  let value = objective(x, gradient);
  const reach = 0.3 * Math.max(norm(x), 1e-3);
  for (let i = 0; i < n; i++) inverseHessian[i * n + i] = reach / norm(gradient);

  const apply = (vector: Float64Array, result: Float64Array): number => {
    let form = 0;
    spendFlops(300 + 4 * n * n);
    for (let i = 0; i < n; i++) {
      let sum = 0;
      for (let j = 0; j < n; j++) sum += inverseHessian[i * n + j] * vector[j];
      result[i] = sum;
      form += sum * vector[i];
    }
    return form;
  };

  for (let left = evaluations; left > 0 && !isDone(value); ) {
    const slope = apply(gradient, step);
    if (!(slope > 0 && slope < Infinity)) return;
    let length = 1;
    let nextValue: number;
    for (; ; length /= 4) {
      for (let i = 0; i < n; i++) next[i] = x[i] - length * step[i];
      nextValue = objective(next, nextGradient);
      if (nextValue < value - 1e-4 * length * slope) break;
      // Very near a minimum the values are all rounding error, but the gradient still has digits to give.
      if (length * norm(step) < 1e-6 * norm(x) && norm(nextGradient) < 0.5 * norm(gradient)) break;
      if (--left <= 0 || length < 1e-6) return;
    }
    left--;
    let curvature = 0;
    for (let i = 0; i < n; i++) {
      step[i] = next[i] - x[i];
      change[i] = nextGradient[i] - gradient[i];
      curvature += step[i] * change[i];
    }
    if (curvature > 0) {
      const stretch = 1 + apply(change, image) / curvature;
      for (let i = 0; i < n; i++) {
        for (let j = 0; j < n; j++) {
          inverseHessian[i * n + j] +=
            (stretch * step[i] * step[j] - image[i] * step[j] - step[i] * image[j]) / curvature;
        }
      }
    } else {
      // The function curves downward along the step, so a longer one will do better.
      for (let k = 0; k < n * n; k++) inverseHessian[k] *= 3;
    }
    x.set(next);
    gradient.set(nextGradient);
    value = nextValue;
  }
}
