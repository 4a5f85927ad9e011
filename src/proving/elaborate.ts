import * as P from "../algebra/polynomial";
import { withinWork } from "../algebra/work";
import { encode } from "../kernel/atoms";
import { EQ, type Fact, implies, LE, NE } from "../kernel/signs";
import { keyOf, Theorem } from "../kernel/theorem";
import type { Condition } from "../syntax/evaluate";
import { polynomialOf } from "../syntax/evaluate";
import { type Comparison, isWrittenZero, placedAt, type Span, type Tree } from "../syntax/tree";
import { descending, gapOf, linksOf, spanOfComparison } from "../syntax/typed/comparison";
import type { ChainLine, Line, ScopeLine } from "../syntax/typed/proof";
import { flattened } from "./certificate";
import { factOf } from "./claim";
import { endingsOf } from "./endings";
import { Filler, STEP_WORK } from "./filling/fill";
import { Follower } from "./filling/follows";
import type { Checked, Freedom } from "./link";
import { acrossZeros } from "./logic/continuity";
import { isZero } from "./logic/equations";
import { along, discharged, exFalso, isOneSided, negated, ratioOf, upwards } from "./logic/rules";
import type { CheckedChain, Goal, Scope } from "./scope";
import { type Prover, proveByCases, proveBySubstitution, proveWithoutLoss } from "./scoped";
import { plainContradiction } from "./scopes/cover";
import { evident } from "./scopes/symmetry";
import type { Search } from "./search";
import type { Identity, Missing, Place, Status, Step } from "./verdict";
import { evaluated, WrittenSigns } from "./written";

/** A line, and the box that it stands in. */
export type PlacedLine = Line & { readonly box?: "polynomial" };

const HOLDS: Status = { kind: "holds" };

/**
 * Turns the lines of a proof into theorems, and notes how each step fares. None of this is trusted. A step that fails is
 * assumed from then on, which the kernel keeps as a hypothesis: later steps are still checked, and the claim is not proved.
 */
export class Elaborator implements Prover {
  readonly steps: Step[] = [];
  /** Denominators that the proof brought in, and that may be 0. Continuity may cover them at the end. */
  readonly denominators: (Condition & Place)[] = [];
  identity: Identity | undefined;

  constructor(
    readonly search: Search,
    readonly granted: Set<string>,
    /** The proof is nothing but equations, so it is judged as written. */
    private readonly isBare: boolean,
  ) {}

  note(scope: Scope, step: Omit<Step, "depth" | "box"> & Partial<Place>): void {
    this.steps.push({ box: "certificate", depth: scope.setting.depth, ...step });
  }

  grant(fact: Fact): Theorem {
    this.granted.add(keyOf(fact));
    return Theorem.assume(fact);
  }

  /** A theorem for each goal. `end` is where a missing conclusion is reported. */
  prove(lines: readonly PlacedLine[], scope: Scope, goals: readonly Goal[], end: Span, last?: ChainLine): Theorem[] {
    return this.run(lines, scope, goals, end, last).map((theorem) => this.closed(scope, theorem));
  }

  private run(
    lines: readonly PlacedLine[],
    scope: Scope,
    goals: readonly Goal[],
    end: Span,
    sufficing?: ChainLine,
  ): Theorem[] {
    let next = 0;
    while (next < lines.length) {
      const [line, rest] = [lines[next], lines.slice(next + 1)];
      if (line.kind === "case") return proveByCases(this, lines.slice(next), scope, goals, end);
      if (line.kind === "wlog") return proveWithoutLoss(this, line, rest, scope, goals, end);
      if (line.kind === "let") return proveBySubstitution(this, line, rest, scope, goals, end);
      if (line.kind === "chain" && line.role === "suffices" && line.relations.some((relation) => relation !== "=")) {
        return this.suffices(line, rest, scope, goals, end);
      }
      if (line.kind === "chain") next = this.chainAt(lines, next, scope, goals);
      else {
        const { comparison } = line as Exclude<Line, ChainLine | ScopeLine>;
        this.note(scope, {
          kind: line.kind,
          span: line.span,
          comparisons: comparison ? [comparison] : [],
          status: comparison ? HOLDS : { kind: "unchecked" },
        });
        next++;
      }
    }
    return goals.map((goal) => this.conclude(scope, goal, end, sufficing));
  }

  /** Checks a chain, and first the reasons after it if it needs them. Returns the index of the next line to check. */
  private chainAt(lines: readonly PlacedLine[], index: number, scope: Scope, goals: readonly Goal[]): number {
    const written = lines[index] as ChainLine & PlacedLine;
    const line = this.asChain(written, lines, scope, goals);
    let next = index + 1;
    if (line === undefined) return next;
    const reasons = (): void => {
      const following = lines[next];
      if (next === index + 1 && following?.kind === "chain" && following.role === "reason")
        next = this.chainAt(lines, next, scope, goals);
    };
    const box = line.box ?? "certificate";
    const sides = line.sides.map((side) => scope.substituted(side));
    const links = linksOf({ sides, relations: line.relations });
    const isOnlyInequality = links.filter(({ relation }) => relation !== "=").length === 1;
    const startsAtGoal =
      isOnlyInequality && this.isClaimed(scope, P.subtract(evaluated(sides[0]), evaluated(sides[sides.length - 1])));
    const fromStart = [Theorem.value(P.ZERO)];
    links.forEach((link, i) => {
      const freedom = this.freedomFor(scope, link, line.citations, startsAtGoal, links.length > 1 && isOnlyInequality);
      const undefinedAt = this.admit(scope, i === 0 ? [link.left, link.right] : [link.right], box);
      const isExplained = lines[next]?.kind === "chain" && (lines[next] as ChainLine).role === "reason";
      let checked = isExplained ? scope.links.check(link, "nothing") : undefined;
      if (checked?.status.kind !== "holds") {
        reasons();
        checked = scope.links.check(link, freedom, scope.setting.claimed[0].fact.polynomial, line.citations);
      }
      const status = undefinedAt ?? checked.status;
      const comparison = linksOf(line)[i];
      const span =
        i === 0 && comparison.left.span.start < comparison.right.span.start && link.relation !== "="
          ? spanOfComparison(comparison)
          : comparison.right.span;
      const own = comparison.right.span.end > comparison.right.span.start ? span : comparison.left.span;
      this.note(scope, {
        kind: "link",
        box,
        span: own,
        comparisons: [comparison],
        continues: i > 0,
        status,
        checked: { comparison: link, context: scope.context },
      });
      if (startsAtGoal || scope.setting.depth === 0) this.keepIdentity(scope, checked, box, sides[0]);
      const theorem = (checked.status.kind === "holds" && checked.status.theorem) || this.grant(factOf(link, []));
      if (link.relation !== "=") scope.lemmas.add({ theorem, smaller: evaluated(descending(link).right) });
      fromStart.push(Theorem.sum([fromStart[i], link.relation.startsWith("<") ? negated(theorem) : theorem]));
    });
    const whole = fromStart[links.length];
    if (links.length > 1 && isOneSided(whole) && whole.signs !== EQ) {
      scope.lemmas.add({
        theorem: upwards(whole),
        smaller: evaluated(implies(whole.signs, LE) ? sides[0] : sides[links.length]),
      });
    }
    scope.chains.push({ sides, fromStart, citations: line.citations, box });
    return next;
  }

  /** An expression by itself is said to equal f, and so is the first side of a lone derivation that starts elsewhere. */
  private asChain(
    line: ChainLine & PlacedLine,
    lines: readonly Line[],
    scope: Scope,
    goals: readonly Goal[],
  ): (ChainLine & PlacedLine) | undefined {
    const first = scope.substituted(line.sides[0]);
    const last = line.sides[line.sides.length - 1];
    const isCertificate =
      this.isBare ||
      (scope.setting.depth === 0 &&
        !line.hasWords &&
        line.citations.length === 0 &&
        /^=*>=?$/.test(line.relations.join("")) &&
        isWrittenZero(last));
    const isLone =
      isCertificate &&
      lines.length === 1 &&
      goals === scope.setting.claimed &&
      goals.length === 1 &&
      goals[0].fact.signs !== EQ;
    const start = { sides: [first], fromStart: [Theorem.value(P.ZERO)] };
    const isAdrift = (): boolean =>
      isLone && endingsOf(scope.context, start, goals[0]).length === 0 && !this.isClaimed(scope, evaluated(last));
    if (line.relations.length > 0 && !isAdrift()) return line;
    const matches = ({ fact }: Goal): boolean =>
      isZero(scope.context, P.subtract(fact.polynomial, evaluated(first))) !== undefined;
    const goal = goals.length === 1 && line.role !== "mention" ? goals[0] : goals.find(matches);
    if (goal === undefined && line.role === "mention") return undefined;
    const { comparison } = goal ?? goals[Math.min(scope.chains.length, goals.length - 1)];
    const span = { start: line.span.start, end: line.span.start };
    const f: Tree = {
      kind: "group",
      name: goals.length === 1 ? "f" : undefined,
      operand: placedAt(gapOf(comparison), span),
      span,
    };
    return { ...line, sides: [f, ...line.sides], relations: ["=", ...line.relations] };
  }

  private isClaimed(scope: Scope, gap: P.Polynomial): boolean {
    return scope.setting.claimed.some(({ fact }) => ratioOf(gap, fact.polynomial) !== undefined);
  }

  /** Restating the claim is no proof of it, however much a search could fill in. */
  private freedomFor(
    scope: Scope,
    link: Comparison,
    citations: readonly string[],
    isWholeGap: boolean,
    isInChain = false,
  ): Freedom {
    if (this.isBare) return "nothing";
    if (link.relation === "=" || !(isWholeGap || this.isClaimed(scope, factOf(link, []).polynomial))) return "anything";
    const { left, right } = descending(link);
    // Equations that bring both sides into a new form are work done; those that end in "≥ 0" are a certificate.
    const claimedSides = scope.setting.claimed
      .flatMap(({ comparison }) => [comparison.left, comparison.right])
      .map(formOf);
    const isNewForm = [left, right].some((side) => !claimedSides.includes(formOf(side)));
    if (isInChain && isNewForm && !isWrittenZero(right)) return "anything";
    const larger = evaluated(left);
    const isVerbatim = scope.setting.claimed.some(({ comparison, fact }) =>
      [evaluated(descending(comparison).left), fact.polynomial].some((each) => P.equals(each, larger)),
    );
    if (citations.length === 0) return "factors";
    if (!isVerbatim || citations.some((name) => name === "Schur" || name === "a classical inequality"))
      return "anything";
    return citations.every((name) => name === "a known inequality") ? "factors" : "cited";
  }

  /** A proof gets no gift: what it divides by or takes the root of needs a reason. */
  admit(scope: Scope, trees: readonly Tree[], box: Place["box"]): Status | undefined {
    const conditions: Condition[] = [];
    for (const tree of trees) polynomialOf(tree, conditions);
    let status: Status | undefined;
    for (const condition of scope.links.admit(conditions, !this.isBare)) {
      if (condition.signs === NE) this.denominators.push({ ...condition, box, span: condition.tree.span });
      else status ??= { kind: "unjustified", missing: { kind: "domain", fact: condition } };
      scope.context.adopt(condition.signs === NE ? Theorem.assume(condition) : this.grant(condition));
    }
    return status;
  }

  private keepIdentity(scope: Scope, { certificate }: Checked, box: Place["box"], start: Tree): void {
    const [goal] = scope.setting.claimed;
    if (certificate === undefined) return;
    const [ending] = endingsOf(scope.context, { sides: [start], fromStart: [Theorem.value(P.ZERO)] }, goal);
    if (ending?.multiplier !== undefined)
      scope.context.learn(new WrittenSigns(scope.context).of(ending.multiplier, true));
    this.identity = { ...certificate, box, multiplier: ending?.multiplier };
  }

  /** The rest of the proof shows the new goal, and then that must give the old one. */
  private suffices(
    line: ChainLine,
    rest: readonly PlacedLine[],
    scope: Scope,
    goals: readonly Goal[],
    end: Span,
  ): Theorem[] {
    const links = linksOf(line).map((link) => scope.substitutedIn(link));
    const undefinedAt = this.admit(
      scope,
      links.flatMap(({ left, right }) => [left, right]),
      "certificate",
    );
    const wanted = links.map((comparison) => ({ comparison, fact: factOf(comparison, []) }));
    const index = this.steps.length;
    this.note(scope, { kind: "suffices", span: line.span, comparisons: linksOf(line), status: HOLDS });
    const theorems = this.prove(rest, scope, wanted, rest.length > 0 ? end : line.span, line);
    for (const [i, theorem] of theorems.entries())
      scope.lemmas.add({ theorem, smaller: evaluated(descending(links[i]).right) });
    return goals.map((goal) => {
      const theorem = this.follows(scope, goal) ?? this.bridged(scope, goal, links[0], theorems[0], line.citations);
      const status = undefinedAt ?? (theorem ? undefined : unjustified({ kind: "implication" }));
      if (status !== undefined) this.steps[index] = { ...this.steps[index], status };
      return theorem ?? this.grant(goal.fact);
    });
  }

  /** "By Cauchy–Schwarz it suffices to show T ≥ RHS" leaves LHS ≥ T unsaid. */
  private bridged(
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

  private follows(scope: Scope, { comparison, fact }: Goal): Theorem | undefined {
    const { left, right } = descending(comparison);
    const follower = new Follower(scope.context, this.isBare ? undefined : new Filler(scope.context, this.search));
    const [latest] = scope.lemmas.all.slice(-1);
    if (latest?.theorem.shows(fact)) return latest.theorem;
    return withinWork(STEP_WORK, () =>
      follower.from(
        { larger: evaluated(left), smaller: evaluated(right), signs: fact.signs },
        scope.lemmas.withImages(),
      ),
    );
  }

  private conclude(scope: Scope, goal: Goal, end: Span, sufficing: ChainLine | undefined): Theorem {
    const { context } = scope;
    const absurd = scope.setting.depth > 0 ? plainContradiction(context) : undefined;
    const known = absurd ? exFalso(absurd, goal.fact.polynomial) : this.follows(scope, goal);
    if (known !== undefined) return known;
    let failure: Step | undefined;
    for (const chain of scope.chains.toReversed()) {
      const outcome = this.finish(scope, goal, chain);
      if (outcome instanceof Theorem) return outcome;
      failure ??= outcome;
    }
    // With no step left to lean on, the goal is one more step: the last thing that "suffices", or a claim that is plain.
    const isNew = sufficing !== undefined && !scope.setting.claimed.includes(goal);
    const freedom = this.freedomFor(scope, goal.comparison, sufficing?.citations ?? [], false);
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
    if (status.kind === "holds" && status.theorem !== undefined && !(this.isBare && failure !== undefined)) {
      if (status.method !== "form") this.note(scope, { ...step, status });
      return status.theorem;
    }
    const isExplained = this.steps.some(
      (each) =>
        each.status.kind === "unjustified" &&
        each.checked !== undefined &&
        P.equals(factOf(each.checked.comparison, []).polynomial, goal.fact.polynomial),
    );
    if (failure !== undefined && status.kind !== "false") this.steps.push(failure);
    else if (!isExplained)
      this.note(scope, {
        ...step,
        status:
          status.kind === "false" || status.kind === "unequal" || isNew ? status : unjustified({ kind: "conclusion" }),
      });
    return this.grant(goal.fact);
  }

  /** The goal by one more link after the chain, or that link as a failed step, or nothing if the chain leads elsewhere. */
  private finish(scope: Scope, goal: Goal, chain: CheckedChain): Theorem | Step | undefined {
    let failure: Step | undefined;
    for (const { comparison, multiplier, extend } of endingsOf(scope.context, chain, goal)) {
      if (multiplier !== undefined) scope.context.learn(new WrittenSigns(scope.context).of(multiplier, true));
      const freedom =
        failure === undefined
          ? this.freedomFor(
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
        this.identity = { ...certificate, box: chain.box, multiplier };
      if (status.kind === "holds" && status.theorem !== undefined) {
        scope.lemmas.add({ theorem: extend(status.theorem), smaller: P.ZERO });
        const whole = extend(status.theorem);
        const equation = whole.shows(goal.fact)
          ? Theorem.value(P.ZERO)
          : implies(whole.signs, goal.fact.signs)
            ? isZero(scope.context, P.subtract(goal.fact.polynomial, whole.polynomial))
            : undefined;
        const theorem = equation ? along(whole, equation) : this.follows(scope, goal);
        if (theorem !== undefined) this.steps.push(step);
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

  /** Drops each hypothesis that a denominator is not 0, by proving it or by continuity. */
  closed(scope: Scope, theorem: Theorem): Theorem {
    const isOpen = (key: string): boolean => !scope.setting.allowed.has(key) && !this.granted.has(key);
    let result = theorem;
    for (const [key, hypothesis] of theorem.hypotheses) {
      if (hypothesis.signs !== NE || !isOpen(key)) continue;
      const across = implies(result.signs, NE) ? undefined : acrossZeros(result, hypothesis.polynomial);
      result = across
        ? discharged(across, (each, own) =>
            isOpen(own) && !theorem.hypotheses.has(own) ? evident(scope.context, each) : undefined,
          )
        : result;
    }
    return result;
  }
}

/** The same for two sums that differ only in the order or the spelling of their terms. */
function formOf(tree: Tree): string {
  const terms = flattened(tree).map((term) => P.scale(evaluated(term.tree), term.scale));
  return terms
    .filter((term) => !P.isZero(term))
    .map(encode)
    .sort()
    .join();
}

export function unjustified(missing: Missing): Status {
  return { kind: "unjustified", missing };
}
