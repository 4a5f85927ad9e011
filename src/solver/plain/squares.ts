import type { Exponents } from "../../algebra/monomial";
import type { Polynomial } from "../../algebra/polynomial";
import * as P from "../../algebra/polynomial";
import { sufficientBasis } from "../../kernel/witness";
import type { Square } from "../../proving/squares";
import { formulate } from "../formulation/formulate";
import { MonomialIndex } from "../formulation/monomials";
import { signClasses } from "../formulation/sign-classes";
import { shorten } from "../readable/shorten";
import { MOST_ROWS } from "../sdp/program";
import { solveProgram, type Unsolved } from "../sdp/sdp";
import type { Draft } from "../search";
import { obviousSquares, withoutSquareFactor } from "./shortcuts";
import { linkedGroups, rootsOfTerms, withoutCancellation } from "./sparse";

/** A certificate of about this many characters is read at a glance, and not worth more work. */
const SHORT_ENOUGH = 70;

export type SquaresResult = { readonly kind: "squares"; readonly draft: Draft<readonly Square[]> } | Unsolved;

/** f as a weighted sum of squares, by the cheapest route that works. The caller checks the result. */
export function findSquares(f: Polynomial): SquaresResult {
  const obvious = obviousSquares(f);
  if (obvious !== undefined) return { kind: "squares", draft: () => obvious };
  const split = signClasses([f], f.variables);
  const roots = rootsOfTerms(f);
  const sparse = roots && overBases(f, linkedGroups(roots, f), true);
  if (sparse?.kind === "squares") return sparse;

  const basis = sufficientBasis(f);
  if (roots !== undefined && roots.length < (basis?.length ?? Infinity)) {
    const onRoots = overBases(f, split(roots), false);
    if (onRoots.kind === "squares") return onRoots;
  }
  const full: SquaresResult = basis === undefined ? { kind: "too-large" } : overBases(f, split(basis), false);
  if (full.kind === "squares" || full.kind === "infeasible") return full;

  const parts = withoutSquareFactor(f);
  if (parts === undefined) return full;
  const inner = findSquares(parts.rest);
  if (inner.kind !== "squares") return full;
  return {
    kind: "squares",
    draft: (deadline) =>
      inner.draft(deadline).map(({ weight, base }) => ({ weight, base: P.multiply(parts.root, base) })),
  };
}

function overBases(f: Polynomial, bases: readonly Exponents[][], isSparse: boolean): SquaresResult {
  if (bases.some(({ length }) => length > MOST_ROWS)) return { kind: "too-large" };
  const pieces = bases.map((basis) => ({ factor: P.ONE, basis }));
  const formulation = formulate(new MonomialIndex(f.variables), f, pieces);
  const program = isSparse ? withoutCancellation(formulation.program) : formulation.program;
  const result = solveProgram(program, isSparse ? 10 : 40);
  if (result.kind !== "solved") return result;
  return {
    kind: "squares",
    draft: (deadline) =>
      formulation.squaresOf(shorten(program, result, formulation.lengths, SHORT_ENOUGH, deadline)).flat(),
  };
}
