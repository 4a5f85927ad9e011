import { permutations, rotations } from "../../algebra/permutations";
import type { Polynomial } from "../../algebra/polynomial";
import * as P from "../../algebra/polynomial";
import { freeVariables, substitute } from "../../kernel/atoms";
import { EQ, type Fact } from "../../kernel/signs";
import { keyOf, Theorem } from "../../kernel/theorem";
import type { Context } from "../logic/context";
import { isZero, restated } from "../logic/equations";
import { areClose, estimator, genericPoint } from "../logic/estimate";
import { discharged } from "../logic/rules";
import { show } from "../logic/signs";
import type { Case } from "./cover";

export type Images = ReadonlyMap<string, Polynomial>;

/** Past this many variables, only rotations and reflections are tried. */
const MOST_PERMUTED = 6;
const MOST_NEGATED = 4;

export function imageOf({ polynomial, signs }: Fact, images: Images): Fact {
  return { polynomial: substitute(polynomial, images), signs };
}

/** A fact that needs no search, equations included. */
export function evident(context: Context, fact: Fact): Theorem | undefined {
  const known = context.lookUp(fact.polynomial);
  if (known?.shows(fact)) return known;
  return (
    (fact.signs === EQ ? undefined : show(context, fact)) ??
    (fact.signs & EQ ? isZero(context, fact.polynomial) : undefined)
  );
}

export function renamings(variables: readonly string[], orders: readonly (readonly string[])[]): Images[] {
  return orders.map((order) => new Map(variables.map((name, i) => [name, P.variable(order[i])])));
}

/** The ways to exchange the variables, and with `withSigns` to negate them, that leave the goal and the assumptions alone. */
export function symmetriesOf(context: Context, goal: Fact, withSigns: boolean): Images[] {
  const variables = freeVariables([goal, ...context.hypotheses].map(({ polynomial }) => polynomial)).sort();
  const orders =
    variables.length <= MOST_PERMUTED
      ? permutations(variables)
      : [...rotations(variables), ...rotations(variables.toReversed())];
  const flips = withSigns && variables.length <= MOST_NEGATED ? 2 ** variables.length : 1;
  const [point, value] = [genericPoint(variables), estimator(goal.polynomial)];
  const original = value(point);
  return orders.flatMap((order) =>
    Array.from({ length: withSigns ? Math.max(flips, 2) : 1 }, (_, mask) => mask).flatMap((mask) => {
      const sign = (i: number): number => ((flips === 1 ? mask : (mask >> i) & 1) ? -1 : 1);
      const moved = value(new Map(variables.map((name, i) => [name, sign(i) * (point.get(order[i]) ?? 0)])));
      if (!Number.isNaN(original) && !areClose(moved, original)) return [];
      const images = new Map(
        variables.map((name, i) => [name, sign(i) < 0 ? P.negate(P.variable(order[i])) : P.variable(order[i])]),
      );
      const keepsGoal = isZero(context, P.subtract(substitute(goal.polynomial, images), goal.polynomial)) !== undefined;
      return keepsGoal && context.hypotheses.every((each) => evident(context, imageOf(each, images))) ? [images] : [];
    }),
  );
}

/** What a case gives under each symmetry. */
export function imagesOfCase(
  context: Context,
  goal: Fact,
  { conditions, theorem }: Case,
  symmetries: readonly Images[],
): Case[] {
  return symmetries.map((images) => {
    const moved = conditions.map((condition) => imageOf(condition, images));
    const own = new Set(moved.map(keyOf));
    let made: Theorem | undefined;
    const make = (): Theorem => {
      const instance = discharged(Theorem.instance(theorem(), images), (hypothesis, key) =>
        own.has(key) ? undefined : evident(context, hypothesis),
      );
      return restated(context, instance, goal.polynomial) ?? Theorem.assume(goal);
    };
    return { conditions: moved, theorem: () => (made ??= make()) };
  });
}
