import type { Polynomial } from "../../algebra/polynomial";
import * as P from "../../algebra/polynomial";
import type { Rational } from "../../algebra/rational";
import * as Q from "../../algebra/rational";
import { atomOf, isAtom } from "../../kernel/atoms";
import { EQ, type Fact, GE, GT, LE, LT } from "../../kernel/signs";
import { type Comparison, NOWHERE, negated, numberTree, powerTree, productTree, sumTree, type Tree } from "../tree";
import { arrange } from "./text";

// From the kernel's polynomials back to trees, with each atom as the quotient, root or extremum that it stands for.

/** coefficient·Π factors, as people write it: with no factor 1, and a fraction's denominator at the end. */
export function scaledTree(coefficient: Rational, factors: readonly Tree[]): Tree {
  if (Q.sign(coefficient) < 0) return negated(scaledTree(Q.negate(coefficient), factors));
  const { numerator, denominator } = coefficient;
  const above = factors.filter(({ kind }) => kind !== "reciprocal");
  const below = [
    ...(denominator === 1n ? [] : [numberTree(Q.of(denominator))]),
    ...factors.flatMap((factor) => (factor.kind === "reciprocal" ? factor.operand : [])),
  ];
  const top = numerator === 1n && above.length > 0 ? above : [numberTree(Q.of(numerator)), ...above];
  return productTree([...top, ...(below.length > 0 ? [powerTree(productTree(below), -1)] : [])]);
}

export function polynomialTree(p: Polynomial, order: readonly string[] = []): Tree {
  const { variables, terms } = arrange(p, [...order, ...p.variables.filter((name) => !isAtom(name))]);
  const powers = variables.map((name) => {
    const atom = atomOf(name);
    const [of, span] = [atom?.of.map((inner) => polynomialTree(inner, order)) ?? [], NOWHERE];
    if (atom?.kind === "inverse") return (exponent: number) => powerTree(of[0], -exponent);
    let base: Tree = { kind: "variable", name, span };
    if (atom?.kind === "root") base = { kind: "root", operand: of[0], index: atom.index, span };
    else if (atom !== undefined)
      base = atom.kind === "abs" ? { kind: "abs", operand: of[0], span } : { kind: "max", terms: of, span };
    return (exponent: number) => powerTree(base, exponent);
  });
  return sumTree(
    terms.map(({ exponents, coefficient }) =>
      scaledTree(
        coefficient,
        exponents.flatMap((e, i) => (e === 0 ? [] : powers[i](e))),
      ),
    ),
  );
}

/** With the negative terms moved to the right, as in a > b for a − b > 0. */
export function factComparison({ polynomial, signs }: Fact, order: readonly string[] = []): Comparison {
  const positive = P.fromTerms(
    polynomial.variables,
    polynomial.terms.filter(({ coefficient }) => Q.sign(coefficient) > 0),
  );
  const relation = ({ [GE]: ">=", [GT]: ">", [LE]: "<=", [LT]: "<", [EQ]: "=" } as const)[signs] ?? "!=";
  const [left, right] = [positive, P.subtract(positive, polynomial)].map((side) => polynomialTree(side, order));
  if (positive.variables.length > 0) return { left, relation, right };
  return {
    left: right,
    relation: ({ ">=": "<=", ">": "<", "<=": ">=", "<": ">", "=": "=", "!=": "!=" } as const)[relation],
    right: left,
  };
}
