import type { Polynomial } from "./polynomial";
import { coefficientsIn } from "./substitution";

/** Equation A6. Starting from 0, each step adds its coefficient and then multiplies by variable^gap. */
export type Horner =
  | { readonly kind: "coefficient"; readonly value: Polynomial }
  | { readonly kind: "nest"; readonly variable: string; readonly steps: readonly HornerStep[] };

export interface HornerStep {
  readonly coefficient: Horner;
  /** A run of missing powers is one step. Only the last gap can be 0. */
  readonly gap: number;
}

/** p nested in the first variable of `order`, and its coefficients in the rest. Unlisted variables stay expanded. */
export function hornerForm(p: Polynomial, order: readonly string[]): Horner {
  const variable = order.find((name) => p.variables.includes(name));
  if (variable === undefined) return { kind: "coefficient", value: p };
  const steps = coefficientsIn(p, variable).map(({ power, coefficient }, i, all) => ({
    coefficient: hornerForm(coefficient, order),
    gap: power - (all[i + 1]?.power ?? 0),
  }));
  return { kind: "nest", variable, steps };
}
