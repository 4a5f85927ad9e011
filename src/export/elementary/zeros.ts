import { factor } from "../../algebra/factor/factor";
import * as P from "../../algebra/polynomial";
import { encode } from "../../kernel/atoms";
import { EQ, GE, implies } from "../../kernel/signs";
import { Theorem } from "../../kernel/theorem";
import { Filler } from "../../proving/filling/fill";
import { assuming } from "../../proving/logic/assume";
import type { Context } from "../../proving/logic/context";
import { byCases, clash, negated, powerOf, productOf, scaled, sumOf, upwards } from "../../proving/logic/rules";
import { STEP_SEARCH } from "../../solver/polynomial/step-search";

type Finish = (context: Context) => Theorem | undefined;

/**
 * Proves something where a polynomial is 0, by finding out what that says of the variables: one of its factors is 0,
 * and a factor that is a sum of nonnegative terms is 0 in each of them.
 */
export function whereZero(context: Context, isZero: Theorem, finish: Finish): Theorem | undefined {
  return withZeros(context, [isZero], finish, new Map());
}

/** `decided` has what the cases so far assume of each factor, so that none is split on twice. */
function withZeros(
  context: Context,
  pending: readonly Theorem[],
  finish: Finish,
  decided: ReadonlyMap<string, Theorem>,
): Theorem | undefined {
  const [first, ...rest] = pending;
  if (first === undefined || context.contradiction !== undefined) return finish(context);
  const { content, factors } = factor(first.polynomial);
  if (factors.length === 0) return withZeros(assuming(context, [first]), rest, finish, decided);
  if (factors.some((each) => decided.get(encode(each.factor))?.signs === EQ))
    return withZeros(context, rest, finish, decided);
  const choose = (known: ReadonlyMap<string, Theorem>): Theorem | undefined => {
    const open = factors.find((each) => !known.has(encode(each.factor)))?.factor;
    if (open === undefined) {
      const powers = factors.map((each) => powerOf(known.get(encode(each.factor)) as Theorem, each.multiplicity));
      const absurd = clash(first, scaled(productOf(powers), content));
      return absurd && finish(assuming(context, [absurd]));
    }
    return byCases({ polynomial: open, signs: EQ }, (assumed) => {
      const more = new Map(known).set(encode(open), assumed);
      if (assumed.signs !== EQ) return choose(more);
      const parts = zeroSummands(context, assumed);
      return withZeros(parts.length > 0 ? context : assuming(context, [assumed]), [...parts, ...rest], finish, more);
    });
  };
  return choose(decided);
}

/** That each summand is 0, if the polynomial is a sum of several that are nonnegative. */
function zeroSummands(context: Context, isZero: Theorem): Theorem[] {
  const sign =
    isZero.polynomial.terms.length > 1 ? new Filler(context, STEP_SEARCH).sign(isZero.polynomial, false) : undefined;
  if (sign === undefined) return [];
  const summands = summandsOf(upwards(sign)).filter(({ polynomial }) => !P.isZero(polynomial));
  const whole = implies(sign.signs, GE) ? isZero : negated(isZero);
  if (summands.length < 2 || !P.equals(sumOf(summands).polynomial, whole.polynomial)) return [];
  return summands.map((each) =>
    Theorem.both(each, Theorem.sum([whole, ...summands.filter((other) => other !== each).map(negated)])),
  );
}

function summandsOf(theorem: Theorem): Theorem[] {
  const { rule, premises } = theorem.derivation;
  if (rule === "sum" && premises.every(({ signs }) => implies(signs, GE))) return premises.flatMap(summandsOf);
  const isScaled =
    rule === "product" && premises[0].polynomial.variables.length === 0 && implies(premises[1].signs, GE);
  return isScaled ? summandsOf(premises[1]).map((each) => Theorem.product(premises[0], each)) : [theorem];
}
