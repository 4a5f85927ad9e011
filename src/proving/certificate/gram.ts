import { exactMatrix, ldl } from "../../algebra/ldl";
import type { Polynomial } from "../../algebra/polynomial";
import * as P from "../../algebra/polynomial";
import type { Rational } from "../../algebra/rational";
import * as Q from "../../algebra/rational";
import { spend } from "../../algebra/work";
import { attempt, refuse } from "../../syntax/refusal";
import type { Span } from "../../syntax/tree";
import { readTypedExpression } from "../../syntax/typed/formula";
import { cellText, gridsIn, scaleOf } from "../../syntax/typed/matrices";
import type { Square } from "./squares";
import { evaluated } from "./written";

/** The form basisᵀ·matrix·basis, with a symmetric matrix. */
export interface Gram {
  readonly basis: readonly Polynomial[];
  readonly matrix: readonly (readonly Rational[])[];
  readonly span: Span;
}

/** Cheap enough to ask of every certificate: two rows that each hold two numbers, or a matrix in LaTeX. */
const MAY_HOLD_MATRIX =
  /matrix\*?\}|\\begin\{array|[\d.][ \t,]+[-+−]?[\d.][^;\n\]}]{0,4000}[;\n\]}][\s,[{]*[-+−]?[\d.][\d./e+-]*[ \t,]+[-+−]?[\d.]/;

/** The Gram matrix and basis in a solver's output, if the text holds a square table of numbers. Call it inside `attempt`. */
export function readGram(text: string, variables: readonly string[]): Gram | undefined {
  if (!MAY_HOLD_MATRIX.test(text)) return undefined;
  const read = (cell: string): Polynomial | undefined => {
    const tree = readTypedExpression(cellText(cell), variables);
    const value = tree.ok ? attempt(() => evaluated(tree.value)) : tree;
    return value.ok ? value.value : undefined;
  };
  const grids = gridsIn(text);
  for (const { rows, span } of grids.filter(
    (grid) => grid.rows.length > 1 && grid.rows.every(({ length }) => length === grid.rows.length),
  )) {
    const entries = rows.map((row) => row.flatMap((cell) => P.asConstant(read(cell) ?? P.variable("x")) ?? []));
    if (entries.some(({ length }) => length < rows.length)) continue;
    const lists = grids
      .flatMap((grid) => [grid.rows.flat(), grid.rows.flat().flatMap((cell) => cell.split(/\s+/))])
      .filter(({ length }) => length === rows.length);
    const basis = lists
      .map((cells) => cells.flatMap((cell) => read(cell) ?? []))
      .find((list) => list.length === rows.length && P.variablesOf(list).length > 0);
    if (basis === undefined) {
      refuse(
        "syntax",
        `This matrix needs its basis: a list of ${rows.length} monomials, as in Z = [x^2; x*y; y^2].`,
        span,
      );
    }
    const half = Q.multiply(P.asConstant(read(scaleOf(text, grids, span)) ?? P.ONE) ?? Q.ONE, Q.of(1, 2));
    return {
      basis,
      span,
      matrix: entries.map((row, i) => row.map((entry, j) => Q.multiply(half, Q.add(entry, entries[j][i])))),
    };
  }
  return undefined;
}

export function expandGram({ basis, matrix }: Pick<Gram, "basis" | "matrix">): Polynomial {
  return P.sum(matrix.map((row, i) => P.multiply(basis[i], P.sum(row.map((entry, j) => P.scale(basis[j], entry))))));
}

/** By an exact LDLᵀ. Undefined if the matrix is not positive semidefinite. */
export function gramSquares({ basis, matrix }: Pick<Gram, "basis" | "matrix">): Square[] | undefined {
  return ldl(exactMatrix(basis.length, (i, j) => matrix[i][j]))?.map(({ weight, vector }) => ({
    weight,
    base: P.sum(vector.map((entry, i) => P.scale(basis[i], Q.of(entry)))),
  }));
}

/** A vector v with vᵀ·matrix·v < 0, and that value. Requires that there is one. */
export function negativeDirection({ matrix }: Gram): { vector: Rational[]; value: Rational } {
  const form = (u: readonly Rational[], v: readonly Rational[]): Rational => {
    spend(matrix.length ** 2);
    return matrix
      .flatMap((row, i) => (Q.isZero(u[i]) ? [] : row.map((entry, j) => Q.multiply(entry, Q.multiply(u[i], v[j])))))
      .reduce(Q.add, Q.ZERO);
  };
  const plus = (u: readonly Rational[], factor: Rational, v: readonly Rational[]): Rational[] =>
    u.map((entry, i) => Q.add(entry, Q.multiply(factor, v[i])));
  const found = (vector: readonly Rational[]): { vector: Rational[]; value: Rational } => {
    const { content } = P.splitContent(
      P.fromTerms(
        ["t"],
        vector.map((coefficient, i) => ({ exponents: [i], coefficient })),
      ),
    );
    const whole = vector.map((entry) => Q.divide(entry, content));
    return { vector: whole, value: form(whole, whole) };
  };
  // Gram–Schmidt in this form, until a vector has a negative length, or none and still an angle with another.
  let rest = matrix.map((_, i) => matrix.map((__, j) => (i === j ? Q.ONE : Q.ZERO)));
  for (;;) {
    const negative = rest.find((each) => Q.sign(form(each, each)) < 0);
    if (negative !== undefined) return found(negative);
    const [first, ...others] = rest;
    const length = form(first, first);
    const skew = Q.isZero(length) ? others.find((other) => !Q.isZero(form(first, other))) : undefined;
    if (skew !== undefined)
      return found(plus(skew, Q.negate(Q.divide(Q.add(Q.ONE, form(skew, skew)), form(first, skew))), first));
    rest = Q.isZero(length)
      ? others
      : others.map((other) => plus(other, Q.negate(Q.divide(form(first, other), length)), first));
  }
}
