import * as P from "../algebra/polynomial";
import { withinWork } from "../algebra/work";
import { EQ, implies } from "../kernel/signs";
import { Theorem } from "../kernel/theorem";
import type { Comparison, Span } from "../syntax/tree";
import { descending, gapOf, linksOf } from "../syntax/typed/expression/comparison";
import type { ChainLine, Line } from "../syntax/typed/proof/proof";
import { evaluated, WrittenSigns } from "./certificate/written";
import { factOf } from "./claim";
import { endingsOf } from "./endings";
import { Filler, STEP_WORK } from "./filling/fill";
import { Follower } from "./filling/follows";
import { freedomFor } from "./freedom";
import { isZero } from "./logic/equations";
import { along, exFalso } from "./logic/rules";
import type { Prover } from "./prover";
import { HOLDS, unjustified } from "./prover";
import type { CheckedChain, Goal, Scope } from "./scope";
import { plainContradiction } from "./scopes/cover";
import type { Step } from "./verdict";

// How a goal is reached: from the lemmas, by one more link after a chain, or through a new goal that suffices.

/** The rest of the proof shows the new goal, and then that must give the old one. */
export function suffices(
  prover: Prover,
  line: ChainLine,
  rest: readonly Line[],
  scope: Scope,
  goals: readonly Goal[],
  end: Span,
): Theorem[] {
  const links = linksOf(line).map((link) => scope.substitutedIn(link));
  const undefinedAt = prover.admit(
    scope,
    links.flatMap(({ left, right }) => [left, right]),
    "certificate",
  );
  const wanted = links.map((comparison) => ({ comparison, fact: factOf(comparison, []) }));
  const index = prover.steps.length;
  prover.note(scope, { kind: "suffices", span: line.span, comparisons: linksOf(line), status: HOLDS });
  const theorems = prover.prove(rest, scope, wanted, rest.length > 0 ? end : line.span, line);
  for (const [i, theorem] of theorems.entries())
    scope.lemmas.add({ theorem, smaller: evaluated(descending(links[i]).right) });
  return goals.map((goal) => {
    const theorem = follows(prover, scope, goal) ?? bridged(scope, goal, links[0], theorems[0], line.citations);
    const status = undefinedAt ?? (theorem ? undefined : unjustified({ kind: "implication" }));
    if (status !== undefined) prover.steps[index] = { ...prover.steps[index], status };
    return theorem ?? prover.grant(goal.fact);
  });
}

/** "By Cauchy–Schwarz it suffices to show T ≥ RHS" leaves LHS ≥ T unsaid. */
function bridged(
  scope: Scope,
  goal: Goal,
  link: Comparison,
  theorem: Theorem,
  citations: readonly string[],
): Theorem | undefined {
  const [old, fresh] = [goal.comparison, link].map(descending);
  const shares = (side: "left" | "right"): boolean => P.equals(evaluated(old[side]), evaluated(fresh[side]));
  const sides = shares("right")
    ? [old.left, fresh.left]
    : shares("left")
      ? [fresh.right, old.right]
      : citations.length > 0
        ? [gapOf(old), gapOf(fresh)]
        : undefined;
  if (sides === undefined || P.isZero(theorem.polynomial)) return undefined;
  const { status } = scope.links.check(
    { left: sides[0], relation: ">=", right: sides[1] },
    "anything",
    undefined,
    citations,
  );
  const total = status.kind === "holds" && status.theorem ? Theorem.sum([theorem, status.theorem]) : undefined;
  return total?.shows(goal.fact) ? total : undefined;
}

function follows(prover: Prover, scope: Scope, { comparison, fact }: Goal): Theorem | undefined {
  const { left, right } = descending(comparison);
  const follower = new Follower(scope.context, prover.isBare ? undefined : new Filler(scope.context, prover.search));
  const [latest] = scope.lemmas.all.slice(-1);
  if (latest?.theorem.shows(fact)) return latest.theorem;
  return withinWork(STEP_WORK, () =>
    follower.from({ larger: evaluated(left), smaller: evaluated(right), signs: fact.signs }, scope.lemmas.withImages()),
  );
}

export function conclude(
  prover: Prover,
  scope: Scope,
  goal: Goal,
  end: Span,
  sufficing: ChainLine | undefined,
): Theorem {
  const { context } = scope;
  const absurd = scope.setting.depth > 0 ? plainContradiction(context) : undefined;
  const known = absurd ? exFalso(absurd, goal.fact.polynomial) : follows(prover, scope, goal);
  if (known !== undefined) return known;
  let failure: Step | undefined;
  for (const chain of scope.chains.toReversed()) {
    const outcome = finish(prover, scope, goal, chain);
    if (outcome instanceof Theorem) return outcome;
    failure ??= outcome;
  }
  // With no step left to lean on, the goal is one more step: the last thing that "suffices", or a claim that is plain.
  const isNew = sufficing !== undefined && !scope.setting.claimed.includes(goal);
  const freedom = freedomFor(prover, scope, goal.comparison, sufficing?.citations ?? [], false);
  const { status } = scope.links.check(
    goal.comparison,
    isNew || freedom === "nothing" ? freedom : "factors",
    goal.fact.polynomial,
    sufficing?.citations,
  );
  const step = {
    kind: "conclusion",
    span: end,
    comparisons: [goal.comparison],
    checked: { comparison: goal.comparison, context },
  } as const;
  if (status.kind === "holds" && status.theorem !== undefined && !(prover.isBare && failure !== undefined)) {
    if (status.method !== "form") prover.note(scope, { ...step, status });
    return status.theorem;
  }
  const isExplained = prover.steps.some(
    (each) =>
      each.status.kind === "unjustified" &&
      each.checked !== undefined &&
      P.equals(factOf(each.checked.comparison, []).polynomial, goal.fact.polynomial),
  );
  if (failure !== undefined && status.kind !== "false") prover.steps.push(failure);
  else if (!isExplained)
    prover.note(scope, {
      ...step,
      status:
        status.kind === "false" || status.kind === "unequal" || isNew ? status : unjustified({ kind: "conclusion" }),
    });
  return prover.grant(goal.fact);
}

/** The goal by one more link after the chain, or that link as a failed step, or nothing if the chain leads elsewhere. */
function finish(prover: Prover, scope: Scope, goal: Goal, chain: CheckedChain): Theorem | Step | undefined {
  let failure: Step | undefined;
  for (const { comparison, multiplier, extend } of endingsOf(scope.context, chain, goal)) {
    if (multiplier !== undefined) scope.context.learn(new WrittenSigns(scope.context).of(multiplier, true));
    const freedom =
      failure === undefined
        ? freedomFor(
            prover,
            scope,
            comparison,
            chain.citations,
            chain.fromStart[chain.sides.length - 1].signs === EQ,
            true,
          )
        : "nothing";
    const { status, certificate } = scope.links.check(comparison, freedom, goal.fact.polynomial, chain.citations);
    const span = certificate?.tree.span ?? chain.sides[chain.sides.length - 1].span;
    const step: Step = {
      kind: "conclusion",
      box: chain.box,
      span,
      depth: scope.setting.depth,
      comparisons: [comparison],
      status,
      checked: { comparison, context: scope.context },
    };
    if (certificate !== undefined && (failure === undefined || status.kind === "holds"))
      prover.identity = { ...certificate, box: chain.box, multiplier };
    if (status.kind === "holds" && status.theorem !== undefined) {
      scope.lemmas.add({ theorem: extend(status.theorem), smaller: P.ZERO });
      const whole = extend(status.theorem);
      const equation = whole.shows(goal.fact)
        ? Theorem.value(P.ZERO)
        : implies(whole.signs, goal.fact.signs)
          ? isZero(scope.context, P.subtract(goal.fact.polynomial, whole.polynomial))
          : undefined;
      const theorem = equation ? along(whole, equation) : follows(prover, scope, goal);
      if (theorem !== undefined) prover.steps.push(step);
      if (theorem !== undefined) return theorem;
      const message = "What multiplies f must itself be written as a sum of squares, and not be zero.";
      return {
        ...step,
        status: unjustified(
          multiplier
            ? { kind: "form", fault: { reason: "multiplier", message, span: multiplier.span } }
            : { kind: "conclusion" },
        ),
      };
    }
    failure ??= step;
  }
  return failure;
}
