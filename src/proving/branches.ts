import * as P from "../algebra/polynomial";
import * as Q from "../algebra/rational";
import { withinWork } from "../algebra/work";
import { freeVariables } from "../kernel/atoms";
import { EQ, type Fact, GE, implies } from "../kernel/signs";
import { keyOf, Theorem } from "../kernel/theorem";
import { type Condition, polynomialOf } from "../syntax/evaluate";
import { polynomialTree } from "../syntax/print/trees";
import { type Comparison, namesIn, type Span, type Tree, withoutBrackets } from "../syntax/tree";
import { descending } from "../syntax/typed/expression/comparison";
import { likeliestCycle } from "../syntax/typed/expression/cycle";
import type { Line, ScopeLine } from "../syntax/typed/proof/proof";
import { evaluated } from "./certificate/written";
import { factOf } from "./claim";
import { Filler, STEP_WORK } from "./filling/fill";
import { assuming } from "./logic/assume";
import { Context } from "./logic/context";
import { restated } from "./logic/equations";
import { along, discharged, negated, negation, ratioOf } from "./logic/rules";
import { show, signOf } from "./logic/signs";
import type { Prover } from "./prover";
import type { Goal, Scope } from "./scope";
import { type Case, cover } from "./scopes/cover";
import { normalizing } from "./scopes/normalization";
import { inverseOf } from "./scopes/substitution";
import { evident, imageOf, imagesOfCase, symmetriesOf } from "./scopes/symmetry";
import type { Missing } from "./verdict";

// The lines that assume something: cases, "without loss of generality", and substitutions.

/** Notes the line as a step that holds, and returns the way to say otherwise. */
function noted(prover: Prover, scope: Scope, { kind, span, conditions }: ScopeLine): (missing: Missing) => void {
  const index = prover.steps.length;
  prover.note(scope, { kind, span, comparisons: conditions, status: { kind: "holds" } });
  return (missing) => {
    if (prover.steps[index].status.kind === "holds")
      prover.steps[index] = { ...prover.steps[index], status: { kind: "unjustified", missing } };
  };
}

/** c = min(a, b, c) and c ≤ min(a, b) both say c ≤ a and c ≤ b. */
function withoutExtrema(comparison: Comparison): Comparison[] {
  const { left, relation, right } = descending(comparison);
  const [above, below] = [left, right].map(withoutBrackets);
  const isAmong = (tree: Tree, terms: readonly Tree[]): boolean =>
    terms.some((term) => P.equals(evaluated(term), evaluated(tree)));
  if (relation === "=") {
    const [one, extremum] = "terms" in above && above.kind !== "sum" ? [below, above] : [above, below];
    if ((extremum.kind !== "min" && extremum.kind !== "max") || !isAmong(one, extremum.terms)) return [comparison];
    return withoutExtrema({ left: one, relation: extremum.kind === "min" ? "<=" : ">=", right: extremum });
  }
  if (relation !== "!=" && above.kind === "min") return above.terms.map((term) => ({ left: term, relation, right }));
  return relation !== "!=" && below.kind === "max"
    ? below.terms.map((term) => ({ left, relation, right: term }))
    : [comparison];
}

/** The line's conditions, without those that hold anyway. */
function conditionsOf(prover: Prover, scope: Scope, line: ScopeLine, fail: (missing: Missing) => void): Fact[] {
  const comparisons = line.conditions.flatMap((each) => withoutExtrema(scope.substitutedIn(each)));
  const status = prover.admit(
    scope,
    comparisons.flatMap(({ left, right }) => [left, right]),
    "certificate",
  );
  if (status?.kind === "unjustified") fail(status.missing);
  return comparisons.map((each) => factOf(each, [])).filter((fact) => evident(scope.context, fact) === undefined);
}

/** A search might show that no point is left out, but then the search has proved the goal, and the text has not. */
function assumesGoal(conditions: readonly Fact[], goals: readonly Goal[]): boolean {
  return conditions.some(({ polynomial, signs }) =>
    goals.some(({ fact }) => {
      const ratio = ratioOf(polynomial, fact.polynomial);
      return ratio !== undefined && Q.sign(ratio) > 0 && implies(signs, fact.signs);
    }),
  );
}

function within(scope: Scope, conditions: readonly Fact[], depth: number): Scope {
  return scope.inner(
    { context: assuming(scope.context, conditions.map(Theorem.assume)), depth: scope.setting.depth + depth },
    conditions,
  );
}

/** The goal from cases as they stand, or with their images under its symmetries, or with those under changes of sign too. */
function covered(
  prover: Prover,
  scope: Scope,
  goal: Fact,
  cases: readonly Case[],
  isSymmetric: boolean,
): ReturnType<typeof cover> {
  const { context } = scope;
  let outcome = isSymmetric ? undefined : cover(context, goal, cases, prover.search);
  let count = 1;
  for (const withSigns of [false, true]) {
    const symmetries = outcome !== undefined && "theorem" in outcome ? [] : symmetriesOf(context, goal, withSigns);
    if (symmetries.length <= count) continue;
    count = symmetries.length;
    const wider = cover(
      context,
      goal,
      cases.flatMap((each) => imagesOfCase(context, goal, each, symmetries)),
      prover.search,
    );
    outcome = "theorem" in wider || outcome === undefined ? wider : outcome;
  }
  return outcome ?? cover(context, goal, cases, prover.search);
}

/** `lines` starts with a case. Each case runs to the next one that is no deeper. */
export function proveByCases(
  prover: Prover,
  lines: readonly Line[],
  scope: Scope,
  goals: readonly Goal[],
  end: Span,
): Theorem[] {
  const { depth } = lines[0] as ScopeLine;
  const starts = lines.flatMap((line, i) => (line.kind === "case" && line.depth <= depth ? i : []));
  const branches: { conditions: Fact[]; theorems: Theorem[] }[] = [];
  let fail: (missing: Missing) => void = () => undefined;
  for (const [k, start] of starts.entries()) {
    const [line, body] = [lines[start] as ScopeLine, lines.slice(start + 1, starts[k + 1])];
    fail = noted(prover, scope, line);
    const isOtherwise = line.conditions.length === 0;
    const conditions = isOtherwise
      ? branches.flatMap((each) => (each.conditions.length === 1 ? negation(each.conditions[0]) : []))
      : conditionsOf(prover, scope, line, fail);
    // "For a > 0, …" opens no case where a > 0 is assumed already.
    if (k === 0 && conditions.length === 0) return prover.prove(lines.slice(1), scope, goals, end);
    if (starts.length === 1 && assumesGoal(conditions, goals)) fail({ kind: "restated" });
    const theorems = prover.prove(body, within(scope, conditions, 1), goals, body.at(-1)?.span ?? line.span);
    branches.push({ conditions, theorems });
  }
  return goals.map(({ fact }, i) => {
    const outcome = covered(
      prover,
      scope,
      fact,
      branches.map(({ conditions, theorems }) => ({ conditions, theorem: () => theorems[i] })),
      false,
    );
    if ("missing" in outcome) fail({ kind: "case", conditions: outcome.missing });
    return "theorem" in outcome ? outcome.theorem : prover.grant(fact);
  });
}

/** An order is one case, whose images must cover. An equation is a normalization, made within that order. */
export function proveWithoutLoss(
  prover: Prover,
  line: ScopeLine,
  rest: readonly Line[],
  scope: Scope,
  goals: readonly Goal[],
  end: Span,
): Theorem[] {
  const fail = noted(prover, scope, line);
  const conditions = conditionsOf(prover, scope, line, fail);
  if (assumesGoal(conditions, goals)) fail({ kind: "restated" });
  const [order, equations] = [
    conditions.filter(({ signs }) => signs !== EQ),
    conditions.filter(({ signs }) => signs === EQ),
  ];
  const scopes = [within(scope, order, 0)];
  for (const equation of equations) scopes.push(within(scopes[scopes.length - 1], [equation], 0));
  return prover.prove(rest, scopes[equations.length], goals, end).map((inner, i) => {
    const { fact } = goals[i];
    const theorem = equations.reduceRight<Theorem>((known, equation, k) => {
      const outcome = normalizing(scopes[k].context, fact, equation);
      if (typeof outcome === "function") return prover.closed(scopes[k], outcome(known));
      fail({ kind: "homogeneity", fact: outcome.obstacle });
      return prover.grant(fact);
    }, inner);
    const outcome =
      order.length === 0
        ? { theorem }
        : covered(prover, scope, fact, [{ conditions: order, theorem: () => theorem }], true);
    if ("missing" in outcome) fail({ kind: "symmetry", conditions: outcome.missing });
    return "theorem" in outcome ? outcome.theorem : prover.grant(fact);
  });
}

/**
 * New variables with conditions. The rest is proved with the conditions assumed, and then the new variables are replaced
 * by what they are in terms of the old, where each condition must hold. With no equation, they are a lemma's own.
 */
export function proveBySubstitution(
  prover: Prover,
  line: ScopeLine,
  rest: readonly Line[],
  scope: Scope,
  goals: readonly Goal[],
  end: Span,
): Theorem[] {
  const fail = noted(prover, scope, line);
  const { context, setting } = scope;
  const old = new Set(
    freeVariables([...goals.map(({ fact }) => fact), ...context.hypotheses].map(({ polynomial }) => polynomial)).concat(
      setting.cycle,
    ),
  );
  const comparisons = line.conditions.map((each) => scope.substitutedIn(each));
  const domain: Condition[] = [];
  const facts = comparisons.map((each) => factOf(each, domain));
  const fresh = freeVariables(facts.map(({ polynomial }) => polynomial)).filter((name) => !old.has(name));
  const equations = facts.filter(({ signs }) => signs === EQ).map(({ polynomial }) => polynomial);
  if (!freeVariables(equations).some((name) => old.has(name))) {
    return prover.prove(
      rest,
      scope.inner({ context: assuming(context, [...facts, ...domain].map(Theorem.assume)) }, []),
      goals,
      end,
    );
  }

  const inverse = inverseOf(context, equations, fresh);
  // The new variables have the signs that the old ones give them, whether or not the proof says so.
  const signs = [...inverse].flatMap(([name, value]) => {
    const { signs: own } = signOf(new Context(context), value, true);
    return implies(own, GE) && own !== EQ ? { polynomial: P.variable(name), signs: own } : [];
  });
  const conditions = [...signs, ...facts, ...domain];
  const proofs = new Map<string, Theorem | undefined>();
  const reached = (fact: Fact): Theorem | undefined => {
    if (!proofs.has(keyOf(fact)))
      proofs.set(
        keyOf(fact),
        evident(context, fact) ?? withinWork(STEP_WORK / 4, () => new Filler(context, prover.search).prove(fact)),
      );
    return proofs.get(keyOf(fact));
  };
  const needs: Condition[] = [];
  for (const value of inverse.values()) polynomialOf(polynomialTree(value), needs);
  const unmet = [...needs, ...conditions.map((fact) => imageOf(fact, inverse))].find(
    (fact) => reached(fact) === undefined,
  );
  if (unmet !== undefined) fail({ kind: "reach", fact: unmet });

  const { inner, back } = substitutedScope(scope, comparisons, conditions, old, fresh);
  const moved = goals.map(({ comparison }) => goalIn(inner, comparison));
  prover.admit(
    inner,
    moved.flatMap(({ comparison }) => [comparison.left, comparison.right]),
    "certificate",
  );
  return prover.prove(rest, inner, moved, end).map((theorem, i) => {
    const general = unmet === undefined ? back(theorem, goals[i].fact) : undefined;
    if (general === undefined) return prover.grant(goals[i].fact);
    return discharged(Theorem.instance(general, inverse), (hypothesis, key) =>
      setting.allowed.has(key) ? undefined : reached(hypothesis),
    );
  });
}

function goalIn(scope: Scope, comparison: Comparison): Goal {
  const moved = scope.substitutedIn(comparison);
  return { comparison: moved, fact: factOf(moved, []) };
}

/** The scope in which each old variable that an equation gives is replaced, and the way back from a theorem there. */
function substitutedScope(
  scope: Scope,
  comparisons: readonly Comparison[],
  conditions: readonly Fact[],
  old: ReadonlySet<string>,
  fresh: readonly string[],
): { inner: Scope; back: (theorem: Theorem, goal: Fact) => Theorem | undefined } {
  const images = new Map(scope.setting.images);
  const rules: Map<string, Theorem>[] = [];
  const rewriting = (p: P.Polynomial): Theorem =>
    rules.reduce(
      (total, rule) => along(total, Theorem.rewrite(P.subtract(p, total.polynomial), rule)),
      Theorem.value(P.ZERO),
    );
  const rewritten = (theorem: Theorem): Theorem => along(theorem, negated(rewriting(theorem.polynomial)));
  for (const comparison of comparisons.filter(({ relation }) => relation === "=")) {
    const { left, right } = scope.substitutedIn(comparison, images);
    const isOld = (side: Tree, other: Tree): boolean =>
      side.kind === "variable" && old.has(side.name) && !namesIn(other).has(side.name);
    const [variable, value] = isOld(left, right) ? [left, right] : [right, left];
    if (variable.kind !== "variable" || !isOld(variable, value)) continue;
    const equation = rewritten(Theorem.assume(factOf(comparison, [])));
    rules.push(new Map([[variable.name, variable === left ? equation : negated(equation)]]));
    for (const [name, tree] of images) images.set(name, scope.substituted(tree, new Map([[variable.name, value]])));
    images.set(variable.name, value);
  }
  const own = conditions.map(Theorem.assume).map(rewritten);
  let context = assuming(
    undefined,
    own.filter(({ polynomial }) => !P.isZero(polynomial)),
  );
  // What follows from the new conditions alone is not kept as an assumption, so that a search has less to carry.
  for (const hypothesis of scope.context.hypotheses.map(rewritten)) {
    const proof = evident(context, hypothesis);
    if (proof === undefined) context = assuming(context, [hypothesis]);
    else context.adopt(proof);
  }
  for (const fact of scope.context.facts.map(rewritten)) if (show(context, fact) === undefined) context.adopt(fact);
  for (const rule of rules)
    for (const equation of rule.values()) context.adopt(Theorem.product(Theorem.value(P.ZERO), equation));
  const kept = scope.setting.cycle.filter((name) => !images.has(name));
  const lemmas = scope.lemmas.all.map(({ theorem, smaller }) => ({
    theorem: rewritten(theorem),
    smaller: P.subtract(smaller, rewriting(smaller).polynomial),
  }));
  const claimed = scope.setting.claimed
    .map(({ comparison }) => scope.substitutedIn(comparison, images))
    .map((comparison) => ({ comparison, fact: factOf(comparison, []) }));
  const cycle = kept.length === scope.setting.cycle.length ? kept : likeliestCycle([...kept, ...fresh]);
  return {
    inner: scope.inner({ context, images, cycle, claimed, lemmas, chains: [] }, conditions),
    back: (theorem, goal) => {
      const equation = rewriting(goal.polynomial);
      const same = restated(context, theorem, P.subtract(goal.polynomial, equation.polynomial));
      return same && along(same, equation);
    },
  };
}
