import { factor } from "../../algebra/factor/factor";
import * as P from "../../algebra/polynomial";
import { EQ, type Fact, GE, GT, implies } from "../../kernel/signs";
import { keyOf, Theorem } from "../../kernel/theorem";
import { Filler } from "../filling/fill";
import type { Search } from "../filling/search";
import { assuming } from "../logic/assume";
import type { Context } from "../logic/context";
import { combination } from "../logic/linear";
import {
  byCases,
  clash,
  discharged,
  exFalso,
  isOneSided,
  meet,
  negation,
  powerOf,
  productOf,
  ratioOf,
  scaled,
} from "../logic/rules";
import { show, signOf } from "../logic/signs";

/** The goal under further conditions. The theorem is made only if the case is used. */
export interface Case {
  readonly conditions: readonly Fact[];
  readonly theorem: () => Theorem;
}

/** A contradiction among the assumptions that needs no search. */
export function plainContradiction(context: Context): Theorem | undefined {
  if (context.contradiction !== undefined || context.hypotheses.length === 0) return context.contradiction;
  const absurd = combination(context, P.ZERO, true);
  return absurd && clash(absurd, Theorem.value(P.ZERO));
}

/** The sign of a condition, through those of its factors too: (a − b)(b − c) has one in each order. */
function signByFactors(context: Context, p: P.Polynomial): Theorem {
  return meet(signOf(context, p, true), () => {
    if (P.degree(p) < 2) return undefined;
    const { content, factors } = factor(p);
    return scaled(
      productOf(factors.map((each) => powerOf(signOf(context, each.factor, true), each.multiplicity))),
      content,
    );
  });
}

/** Splits on the cases' conditions until one case applies. Where none does, says which conditions were left. */
export function cover(
  outer: Context,
  goal: Fact,
  cases: readonly Case[],
  search: Search,
): { theorem: Theorem } | { missing: readonly Fact[] } {
  let missing: readonly Fact[] = [];
  const all = cases.flatMap(({ conditions }) => conditions);
  const visit = (context: Context, live: readonly Case[], path: readonly Fact[]): Theorem | undefined => {
    const signs = new Map<string, Theorem>();
    const signOfCondition = (condition: Fact): Theorem => {
      const theorem = signs.get(keyOf(condition)) ?? signByFactors(context, condition.polynomial);
      signs.set(keyOf(condition), theorem);
      return theorem;
    };
    const holds = (condition: Fact): boolean => signOfCondition(condition).shows(condition);
    const contradiction = plainContradiction(context);
    if (contradiction !== undefined) return exFalso(contradiction, goal.polynomial);
    const possible = live.filter(({ conditions }) =>
      conditions.every((condition) => signOfCondition(condition).signs & condition.signs),
    );
    const met = possible.find(({ conditions }) => conditions.every(holds));
    if (met !== undefined) {
      const keys = new Set(met.conditions.map(keyOf));
      return discharged(met.theorem(), (hypothesis, key) => (keys.has(key) ? signOfCondition(hypothesis) : undefined));
    }
    const factors =
      possible.length > 0
        ? []
        : all
            .filter(({ polynomial }) => P.degree(polynomial) > 1)
            .flatMap(({ polynomial }) => factor(polynomial).factors);
    const unsigned = factors.length > 1 ? factors.find((each) => !isOneSided(signOf(context, each.factor))) : undefined;
    const open =
      possible[0]?.conditions.find((condition) => !holds(condition)) ??
      (unsigned && { polynomial: unsigned.factor, signs: GE });
    if (open !== undefined)
      return byCases(open, (assumed) => visit(assuming(context, [assumed]), possible, [...path, assumed]));
    for (const assumed of context.hypotheses.slice(outer.hypotheses.length)) {
      const absurd = clash(
        assumed,
        signByFactors(
          assuming(
            outer,
            context.hypotheses.slice(outer.hypotheses.length).filter((each) => each !== assumed),
          ),
          assumed.polynomial,
        ),
      );
      if (absurd !== undefined) return exFalso(absurd, goal.polynomial);
    }
    // An assumed product is not 0 where no factor is.
    for (const equality of outer.hypotheses.filter(({ polynomial, signs }) => signs === EQ && !P.isZero(polynomial))) {
      const factors = factor(equality.polynomial);
      const signs = factors.factors.map((each) => powerOf(signOf(context, each.factor, true), each.multiplicity));
      const absurd = signs.length > 1 ? clash(equality, scaled(productOf(signs), factors.content)) : undefined;
      if (absurd !== undefined) return exFalso(absurd, goal.polynomial);
    }
    // A proof by contradiction leaves out the case in which the goal holds.
    const isGoal = path.some(({ polynomial }) => ratioOf(goal.polynomial, polynomial) !== undefined);
    const left = (isGoal ? show(context, goal) : undefined) ?? impossible(outer, context, search, goal);
    if (left === undefined) missing = path;
    return left;
  };
  const theorem = visit(outer, cases, []);
  return theorem === undefined ? { missing } : { theorem };
}

/** The region that no case takes may be empty for a reason that is not linear, as a, b, c > 1 is where abc = 1. */
function impossible(outer: Context, context: Context, search: Search, goal: Fact): Theorem | undefined {
  const added = context.hypotheses.slice(outer.hypotheses.length);
  if (
    search.refute({ hypotheses: context.hypotheses, goals: [{ polynomial: P.ZERO, signs: GT }] }, "quick") !== undefined
  )
    return undefined;
  for (const assumed of added.toReversed().filter(({ signs }) => !implies(signs, GE) || signs === GT)) {
    const opposite = new Filler(
      assuming(
        outer,
        added.filter((each) => each !== assumed),
      ),
      search,
    ).prove(negation(assumed));
    if (opposite !== undefined) return exFalso(Theorem.both(assumed, opposite), goal.polynomial);
  }
  return undefined;
}
