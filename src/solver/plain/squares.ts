import type { Exponents } from "../../algebra/monomial";
import type { Polynomial } from "../../algebra/polynomial";
import * as P from "../../algebra/polynomial";
import * as Q from "../../algebra/rational";
import { sufficientBasis } from "../../kernel/witness";
import type { Square } from "../../proving/certificate/squares";
import { type Formulation, formulate } from "../formulation/formulate";
import { MonomialIndex } from "../formulation/monomials";
import { Symmetries } from "../formulation/symmetries";
import { shorten } from "../readable/shorten";
import { solveProgram, type Unsolved } from "../sdp/sdp";
import { dividedBy, type Orbits, orbitsOf, sumOverGroup } from "../symmetry/orbits";
import type { Draft } from "../time/search";
import { obviousSquares, withoutSquareFactor } from "./shortcuts";
import { linkedGroups, rootsOfTerms, withoutCancellation } from "./sparse";

/** A certificate of about this many characters is read at a glance, and not worth more work. */
const SHORT_ENOUGH = 70;

/** The sparse guess ignores symmetry, so it is kept to sizes where that costs little. */
const MOST_SPARSE = 150;

/** Past this size, looking for a square factor costs little beside the search that it may spare. */
const LARGE_BASIS = 100;

export interface FoundSquares {
  readonly squares: readonly Square[];
  /** The same sum in short, if f's symmetries were used. */
  readonly orbits?: Orbits;
}

export type SquaresResult = { readonly kind: "squares"; readonly draft: Draft<FoundSquares> } | Unsolved;

/** f as a weighted sum of squares, by the cheapest route that works. The caller checks the result. */
export function findSquares(f: Polynomial): SquaresResult {
  const obvious = obviousSquares(f);
  if (obvious !== undefined) return { kind: "squares", draft: () => ({ squares: obvious }) };
  const roots = rootsOfTerms(f);
  const sparse = roots && withoutCancelling(f, linkedGroups(roots, f));
  if (sparse?.kind === "squares") return sparse;

  const symmetries = new Symmetries({ f, constraints: [], equalities: [] });
  const basis = sufficientBasis(f);
  const isLarge = (basis?.length ?? Infinity) > LARGE_BASIS;
  const factored = isLarge ? aroundSquareFactor(f) : undefined;
  if (factored !== undefined) return factored;
  if (roots !== undefined && roots.length < (basis?.length ?? Infinity)) {
    const onRoots = overMonomials(f, roots, symmetries);
    if (onRoots.kind === "squares") return onRoots;
  }
  const full: SquaresResult = basis === undefined ? { kind: "too-large" } : overMonomials(f, basis, symmetries);
  return full.kind === "squares" || full.kind === "infeasible" || isLarge ? full : (aroundSquareFactor(f) ?? full);
}

function aroundSquareFactor(f: Polynomial): SquaresResult | undefined {
  const parts = withoutSquareFactor(f);
  if (parts === undefined) return undefined;
  const inner = findSquares(parts.rest);
  if (inner.kind !== "squares") return undefined;
  return {
    kind: "squares",
    draft: (deadline) => ({
      squares: inner
        .draft(deadline)
        .squares.map(({ weight, base }) => ({ weight, base: P.multiply(parts.root, base) })),
    }),
  };
}

function withoutCancelling(f: Polynomial, bases: readonly Exponents[][]): SquaresResult {
  if (bases.some(({ length }) => length > MOST_SPARSE)) return { kind: "too-large" };
  const formulation = formulate(
    new MonomialIndex(f.variables),
    f,
    bases.map((basis) => ({ factor: P.ONE, basis })),
  );
  return solveFor({ ...formulation, program: withoutCancellation(formulation.program) }, 10, (squares) => ({
    squares,
  }));
}

function overMonomials(f: Polynomial, monomials: readonly Exponents[], symmetries: Symmetries): SquaresResult {
  const { group, variables } = symmetries;
  const spans = symmetries.spans([], monomials);
  if (spans === undefined) return { kind: "too-large" };
  const formulation = formulate(
    new MonomialIndex(variables, group),
    f,
    spans.map((span) => ({ factor: P.ONE, ...span })),
  );
  return solveFor(formulation, 40, (squares) => {
    const cone = dividedBy([{ constraints: [], squares }], Q.of(group.length));
    return { squares: sumOverGroup(group, variables, cone)[0].squares, orbits: orbitsOf(group, variables, { cone }) };
  });
}

function solveFor(
  { program, lengths, squaresOf }: Formulation,
  failures: number,
  write: (squares: Square[]) => FoundSquares,
): SquaresResult {
  const result = solveProgram(program, failures);
  if (result.kind !== "solved") return result;
  return {
    kind: "squares",
    draft: (deadline) => write(squaresOf(shorten(program, result, lengths, SHORT_ENOUGH, deadline)).flat()),
  };
}
