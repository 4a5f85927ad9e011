import { simplestNear } from "../../algebra/approximate";
import { permutations, rotations } from "../../algebra/permutations";
import type { Polynomial } from "../../algebra/polynomial";
import * as P from "../../algebra/polynomial";
import * as Q from "../../algebra/rational";
import { spend } from "../../algebra/work";
import { GE, implies, NE } from "../../kernel/signs";
import { Theorem } from "../../kernel/theorem";
import { childrenOf, NOWHERE, numberTree, powerTree, productTree, sumTree, type Tree } from "../../syntax/tree";
import { evaluated, powersOf, type WrittenSigns } from "../certificate/written";
import type { Context } from "../logic/context";
import { isZero, restated } from "../logic/equations";
import { areClose, estimate, type FloatPoint } from "../logic/estimate";
import { byRoots, meet, powerOf, scaled } from "../logic/rules";
import { need } from "../logic/signs";
import { holder } from "./means";

/** The terms of a sum, with their values at each sample point. */
interface Row {
  readonly trees: readonly Tree[];
  readonly values: readonly (readonly number[])[];
}

/** The most rows for each number of terms: the derivation has termsʳᵒʷˢ products. */
const MOST_ROWS = [0, 0, 5, 4, 3, 3, 2, 2, 2];

export interface Sides {
  readonly larger: Tree;
  readonly smaller: Tree;
}

/**
 * larger ≥ smaller by one application of Hölder's inequality, of which Cauchy–Schwarz and its Engel form are the case
 * of two rows. The sum that is raised, and all rows but one, are taken from the sums in the step; the last row follows
 * by division. Floating point picks the choice for which (Π rows)/(Σ g)ᴺ is a power of larger/smaller.
 */
export function byHolder(
  context: Context,
  signs: WrittenSigns,
  sides: Sides,
  variables: readonly string[],
  points: readonly FloatPoint[],
): { theorem: Theorem; rows: number } | undefined {
  const ratios = points.map(
    (point) => estimate(evaluated(sides.larger), point) / estimate(evaluated(sides.smaller), point),
  );
  const sums = [...sumsIn(sides.larger), ...sumsIn(sides.smaller)];
  const named = variables.map((name): Tree => ({ kind: "variable", name, span: NOWHERE }));
  const rowOf = (trees: readonly Tree[]): Row => ({
    trees,
    values: points.map((point) => trees.map((tree) => estimate(evaluated(tree), point))),
  });
  for (const length of points.length === 0 ? [] : new Set(sums.map((terms) => terms.length))) {
    const plain = [named, named.map((each) => powerTree(each, 2))].filter((each) => each.length === length);
    const all = [
      new Array<Tree>(length).fill(numberTree(Q.ONE)),
      ...sums.filter((terms) => terms.length === length),
      ...plain,
    ].map(rowOf);
    const distinct = all
      .filter((row, i) => all.findIndex((other) => `${other.values}` === `${row.values}`) === i)
      .slice(0, 9);
    const orders = (length <= 3 ? permutations : rotations)(all[0].trees.map((_, i) => i));
    const arranged = distinct
      .flatMap((row, k) =>
        (k === 0 ? orders.slice(0, 1) : orders).map((order) => ({
          trees: order.map((i) => row.trees[i]),
          values: row.values.map((each) => order.map((i) => each[i])),
        })),
      )
      .filter(({ values }) => values.flat().every((value) => value >= 0));
    for (let count = 2; count <= (MOST_ROWS[length] ?? 0); count++) {
      for (const g of distinct) {
        for (const known of choicesOf(arranged, count - 1)) {
          spend(length * count);
          const power = matchingPower(g, known, ratios);
          const theorem = power && finish(context, signs, sides, g, known, power, points[0]);
          if (theorem) return { theorem, rows: count };
        }
      }
    }
  }
  return undefined;
}

function sumsIn(tree: Tree): (readonly Tree[])[] {
  return [
    ...(tree.kind === "sum" && tree.terms.length < MOST_ROWS.length ? [tree.terms] : []),
    ...childrenOf(tree).flatMap(sumsIn),
  ];
}

/** Lists of `count` rows with at most two different ones. */
function* choicesOf(rows: readonly Row[], count: number): Generator<Row[]> {
  for (const row of rows) yield new Array(count).fill(row);
  for (const [i, first] of count > 1 ? rows.entries() : []) {
    for (const second of rows.slice(i + 1)) {
      for (let k = 1; k < count; k++) yield Array.from({ length: count }, (_, j) => (j < k ? first : second));
    }
  }
}

function matchingPower(g: Row, known: readonly Row[], ratios: readonly number[]): number | undefined {
  const count = known.length + 1;
  const sum = (values: readonly number[]): number => values.reduce((a, b) => a + b);
  const excess = (k: number): number => {
    const last = g.values[k].map((value, i) => known.reduce((rest, row) => rest / row.values[k][i], value ** count));
    return known.reduce((product, row) => product * sum(row.values[k]), sum(last)) / sum(g.values[k]) ** count;
  };
  const power = Math.round(Math.log(excess(0)) / Math.log(Math.abs(ratios[0])));
  return power >= 1 && power <= count && ratios.every((ratio, k) => areClose(excess(k), Math.abs(ratio) ** power))
    ? power
    : undefined;
}

/** gᴺ over the known entries, with what cancels left out, so that it needs no more than its own denominators. */
function lastEntry(g: Tree, entries: readonly Tree[]): Tree {
  const powers: { tree: Tree; base: Polynomial; exponent: number }[] = [];
  const include = (tree: Tree, times: number): void => {
    for (const power of powersOf(tree)) {
      const exponent = power.exponent * times;
      if (power.tree.kind === "root" && exponent % power.tree.index === 0)
        include(power.tree.operand, exponent / power.tree.index);
      else {
        const same = powers.find(({ base }) => P.equals(base, power.base));
        if (same === undefined) powers.push({ ...power, exponent });
        else same.exponent += exponent;
      }
    }
  };
  include(g, entries.length + 1);
  // Equal entries go in together, so that the square of a root is seen as one.
  for (const entry of new Set(entries)) include(entry, -entries.filter((other) => other === entry).length);
  return productTree(
    powers.filter(({ exponent }) => exponent !== 0).map(({ tree, exponent }) => powerTree(tree, exponent)),
  );
}

function finish(
  context: Context,
  signs: WrittenSigns,
  sides: Sides,
  g: Row,
  known: readonly Row[],
  power: number,
  point: FloatPoint,
): Theorem | undefined {
  const count = known.length + 1;
  const last = g.trees.map((tree, i) =>
    lastEntry(
      tree,
      known.map((row) => row.trees[i]),
    ),
  );
  const rows = [...known.map(({ trees }) => trees), last].map((trees) => trees.map((tree) => signs.of(tree)));
  if (rows.flat().some((entry) => !implies(entry.signs, GE))) return undefined;
  const values = g.trees.map(evaluated);
  const columns = values.map((value, i) =>
    isZero(context, P.subtract(P.product(rows.map((row) => row[i].polynomial)), P.power(value, count))),
  );
  if (!columns.every((column) => column !== undefined)) return undefined;
  const inequality = holder(rows, values, columns);

  const [larger, smaller] = [signs.of(sides.larger), signs.of(sides.smaller)];
  const gap = P.subtract(P.power(larger.polynomial, power), P.power(smaller.polynomial, power));
  const ratio = estimate(gap, point) / estimate(inequality.polynomial, point);
  let powers =
    ratio > 0 && ratio < Infinity
      ? restated(context, scaled(inequality, simplestNear(ratio, 1e-10 * ratio)), gap)
      : undefined;
  if (powers === undefined) {
    // Tᴺ·(largerᵐ − smallerᵐ) = smallerᵐ·(Π rows − Tᴺ), for T = Σ g.
    const sum = signs.of(sumTree(g.trees), true);
    const raised = powerOf(
      meet(sum, () => need(context, { polynomial: sum.polynomial, signs: NE })),
      count,
    );
    const product = restated(
      context,
      Theorem.product(powerOf(smaller, power), inequality),
      P.multiply(raised.polynomial, gap),
    );
    powers = product && Theorem.cancel(product, raised, gap);
  }
  return powers && implies(powers.signs, GE) ? byRoots(powers, larger, smaller.polynomial, power) : undefined;
}
