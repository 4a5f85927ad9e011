import * as P from "../algebra/polynomial";
import { EQ, type Fact, implies, LE, NE } from "../kernel/signs";
import { keyOf, Theorem } from "../kernel/theorem";
import type { Condition } from "../syntax/evaluate";
import { polynomialOf } from "../syntax/evaluate";
import { isWrittenZero, placedAt, type Span, type Tree } from "../syntax/tree";
import { descending, gapOf, linksOf, spanOfComparison } from "../syntax/typed/expression/comparison";
import type { ChainLine, Line, ScopeLine } from "../syntax/typed/proof/proof";
import { proveByCases, proveBySubstitution, proveWithoutLoss } from "./branches";
import { evaluated, WrittenSigns } from "./certificate/written";
import { factOf } from "./claim";
import { conclude, suffices } from "./conclusions";
import { endingsOf } from "./endings";
import type { Search } from "./filling/search";
import { freedomFor, isClaimed } from "./freedom";
import type { Checked } from "./link";
import { acrossZeros } from "./logic/continuity";
import { isZero } from "./logic/equations";
import { discharged, isOneSided, negated, upwards } from "./logic/rules";
import type { Prover } from "./prover";
import { HOLDS } from "./prover";
import type { Goal, Scope } from "./scope";
import { evident } from "./scopes/symmetry";
import type { Identity, Place, Status, Step } from "./verdict";

/** A line, and the box that it stands in. */
export type PlacedLine = Line & { readonly box?: "polynomial" };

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
    readonly isBare: boolean,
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
        return suffices(this, line, rest, scope, goals, end);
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
    return goals.map((goal) => conclude(this, scope, goal, end, sufficing));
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
      isOnlyInequality && isClaimed(scope, P.subtract(evaluated(sides[0]), evaluated(sides[sides.length - 1])));
    const fromStart = [Theorem.value(P.ZERO)];
    links.forEach((link, i) => {
      const freedom = freedomFor(this, scope, link, line.citations, startsAtGoal, links.length > 1 && isOnlyInequality);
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
      isLone && endingsOf(scope.context, start, goals[0]).length === 0 && !isClaimed(scope, evaluated(last));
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
