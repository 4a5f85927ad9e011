import type { Claim, Proof } from "../proving/cone-proof";
import { latexExport } from "./latex";
import { leanExport } from "./lean";
import { sympyExport } from "./sympy";

export type ExportFormat = "latex" | "sympy" | "lean";

/** Each takes a claim, its accepted proof and the order of the variables. */
export const EXPORTS: Record<ExportFormat, (claim: Claim, proof: Proof, order: readonly string[]) => string> = {
  latex: latexExport,
  sympy: sympyExport,
  lean: leanExport,
};
