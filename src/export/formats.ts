import type { Verdict } from "../proving/verdict";
import { latexExport } from "./latex";
import { leanExport } from "./lean";
import { sympyExport } from "./sympy";

export type ExportFormat = "latex" | "sympy" | "lean";

export type Accepted = Extract<Verdict, { kind: "accepted" }>;

export const EXPORTS: Record<ExportFormat, (verdict: Accepted) => string> = {
  latex: latexExport,
  sympy: sympyExport,
  lean: leanExport,
};
