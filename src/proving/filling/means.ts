import { cofactor } from "../../algebra/exact-division";
import type { Polynomial } from "../../algebra/polynomial";
import * as P from "../../algebra/polynomial";
import * as Q from "../../algebra/rational";
import { unmetered } from "../../algebra/work";
import { EQ, GE } from "../../kernel/signs";
import { Theorem } from "../../kernel/theorem";
import { assuming } from "../logic/assume";
import {
  along,
  byRoots,
  discharged,
  multiplied,
  type Ordered,
  ordered,
  powerOf,
  productOf,
  scaled,
  sumOf,
} from "../logic/rules";
import { signAtAGlance } from "../logic/signs";

// AM–GM and Hölder's inequality, each derived once in variables of its own, and then used by substitution.

const schemas = new Map<string, Theorem>();

function remembered(key: string, derive: () => Theorem): Theorem {
  const theorem = schemas.get(key) ?? unmetered(derive);
  if (schemas.size > 500) schemas.clear();
  schemas.set(key, theorem);
  return theorem;
}

/** The schema's instance, with its hypotheses met by the theorems that state them. */
function used(schema: Theorem, images: ReadonlyMap<string, Polynomial>, theorems: readonly Theorem[]): Theorem {
  return discharged(Theorem.instance(schema, images), (hypothesis) =>
    [...theorems, Theorem.value(hypothesis.polynomial)].find((theorem) => theorem.shows(hypothesis)),
  );
}

const nonnegative = (name: string): Theorem => Theorem.assume({ polynomial: P.variable(name), signs: GE });
const total = (weights: readonly number[]): number => weights.reduce((a, b) => a + b, 0);

/** Past this total weight, the derivation is too long. */
export const MOST_WEIGHT = 30;

/**
 * (Σ kᵢxᵢ)/N − g ≥ 0, from xᵢ ≥ 0 and Π xᵢ^kᵢ − gᴺ ≥ 0, where N = Σ kᵢ. The schema adds one variable at a time: with
 * mⱼ the mean so far, mⱼ to the weight so far is at least the product so far.
 */
export function meanAbove(
  terms: readonly Theorem[],
  weights: readonly number[],
  g: Polynomial,
  product: Theorem,
): Theorem {
  const schema = remembered(`means ${weights}`, () => {
    let mean = nonnegative("x0");
    let bound = ordered(Theorem.value(P.ZERO), powerOf(mean, weights[0]));
    weights.slice(1).forEach((weight, i) => {
      const [x, before, name] = [nonnegative(`x${i + 1}`), total(weights.slice(0, i + 1)), `m${i + 1}`];
      const average = sumOf([scaled(mean, Q.of(before, before + weight)), scaled(x, Q.of(weight, before + weight))]);
      const definition = Theorem.assume({ polynomial: P.subtract(P.variable(name), average.polynomial), signs: EQ });
      const power = powerOf(x, weight);
      // The weighted mean's power exceeds the product by (m − x)² times a polynomial with positive coefficients.
      const excess = P.subtract(
        P.power(average.polynomial, before + weight),
        P.multiply(P.power(mean.polynomial, before), power.polynomial),
      );
      const square = Theorem.square(P.subtract(mean.polynomial, x.polynomial));
      const step = Theorem.product(
        square,
        signAtAGlance(assuming(undefined, [mean, x]), cofactor(excess, square.polynomial)),
      );
      const renamed = along(
        step,
        Theorem.rewrite(P.power(P.variable(name), before + weight), new Map([[name, definition]])),
      );
      mean = along(average, definition);
      bound = ordered(Theorem.sum([renamed, Theorem.product(bound.gap, power)]), Theorem.product(bound.smaller, power));
    });
    const above = Theorem.assume({
      polynomial: P.subtract(bound.smaller.polynomial, P.power(P.variable("g"), total(weights))),
      signs: GE,
    });
    return byRoots(Theorem.sum([bound.gap, above]), mean, P.variable("g"), total(weights)) as Theorem;
  });
  const images = terms.flatMap(({ polynomial }, j): [string, Polynomial][] => {
    const sum = P.sum(terms.slice(0, j + 1).map((term, i) => P.scale(term.polynomial, Q.of(weights[i]))));
    return [
      [`x${j}`, polynomial],
      [`m${j}`, P.scale(sum, Q.of(1, total(weights.slice(0, j + 1))))],
    ];
  });
  return used(schema, new Map([...images, ["g", g]]), [...terms, product]);
}

/**
 * Π (sum of a row) − (Σ gᵢ)ᴺ ≥ 0, for N rows of nonnegative entries whose i-th column has the product gᵢᴺ. Each of
 * `columns` says so. Multiplied out, the terms that take their factors from the same columns fall to AM–GM together.
 */
export function holder(
  rows: readonly (readonly Theorem[])[],
  g: readonly Polynomial[],
  columns: readonly Theorem[],
): Theorem {
  const places = g.map((_, i) => i);
  const schema = remembered(`holder ${rows.length} ${g.length}`, () => {
    const entries = rows.map((_, j) => places.map((i) => nonnegative(`a${j}_${i}`)));
    const products = places.map((i): Ordered => {
      const [larger, smaller] = [
        productOf(entries.map((row) => row[i])),
        Theorem.value(P.power(P.variable(`g${i}`), rows.length)),
      ];
      return {
        larger,
        smaller,
        gap: Theorem.assume({ polynomial: P.subtract(larger.polynomial, smaller.polynomial), signs: EQ }),
      };
    });
    const groups = new Map<string, number[][]>();
    for (const choice of rows.reduce<number[][]>(
      (all) => all.flatMap((start) => places.map((i) => [...start, i])),
      [[]],
    )) {
      const key = choice.toSorted().join();
      groups.set(key, [...(groups.get(key) ?? []), choice]);
    }
    return sumOf(
      [...groups.values()].map((choices) => {
        const terms = choices.map((choice) => productOf(choice.map((i, j) => entries[j][i])));
        const product = multiplied(choices.map(([first]) => products[first])).gap;
        const mean = meanAbove(
          terms,
          terms.map(() => 1),
          P.product(choices[0].map((i) => P.variable(`g${i}`))),
          product,
        );
        return scaled(mean, Q.of(choices.length));
      }),
    );
  });
  const images = places.flatMap((i): [string, Polynomial][] => [
    [`g${i}`, g[i]],
    ...rows.map((row, j): [string, Polynomial] => [`a${j}_${i}`, row[i].polynomial]),
  ]);
  return used(schema, new Map(images), [...rows.flat(), ...columns]);
}
