import type { Polynomial } from "../algebra/polynomial";
import * as Q from "../algebra/rational";
import { withinWork, workSpent } from "../algebra/work";
import { freeVariables, isAtom } from "../kernel/atoms";
import { EQ, type Fact, GE, GT, NE } from "../kernel/signs";
import type { Theorem } from "../kernel/theorem";
import type { Condition } from "../syntax/evaluate";
import {
  type Comparison,
  hasVariable,
  isWrittenZero,
  negated,
  sumTree,
  type Tree,
  withoutBrackets,
} from "../syntax/tree";
import { descending } from "../syntax/typed/expression/comparison";
import { type Certificate, readCertificate } from "./certificate/certificate";
import { evaluated, WrittenSigns } from "./certificate/written";
import { factOf } from "./claim";
import { byOneMean } from "./filling/am-gm";
import { byHolder, type Sides } from "./filling/cauchy-schwarz";
import { Filler, STEP_WORK } from "./filling/fill";
import { type Family, Follower } from "./filling/follows";
import { byParts, withoutCommonTerms } from "./filling/parts";
import type { Search } from "./filling/search";
import type { Context } from "./logic/context";
import { withoutStrays } from "./logic/continuity";
import { isZero, restated } from "./logic/equations";
import type { FloatPoint } from "./logic/estimate";
import { meet, ratioOf } from "./logic/rules";
import { show } from "./logic/signs";
import type { Method, Status } from "./verdict";

/**
 * How much may be filled in for a link, each including those before it:
 * - "nothing": its form, and what earlier steps give. This is all that a bare certificate gets.
 * - "factors": the sign of a bracket in it, that its squares have no common zero, or that its brackets have the same
 *   sign, if that is said. So much is allowed where the link is the whole claim over again.
 * - "cited": one application of AM–GM, Cauchy–Schwarz or Hölder, or AM–GM between its terms.
 * - "anything": the solver too.
 */
export type Freedom = "nothing" | "factors" | "cited" | "anything";

export interface Checked {
  readonly status: Status;
  /** Where the link says that one expression is nonnegative. */
  readonly certificate?: Certificate;
}

const QUICK_WORK = STEP_WORK / 4;
const GLANCE_WORK = STEP_WORK / 60;

/** For the many small searches of one step. Once those that failed have cost a quick one's work, no more are made. */
function sparing(): (search: () => Theorem | undefined) => Theorem | undefined {
  let left = QUICK_WORK;
  return (search) => {
    const start = workSpent();
    const theorem = left > 0 ? withinWork(QUICK_WORK, search) : undefined;
    if (theorem === undefined) left -= workSpent() - start;
    return theorem;
  };
}

function isFactored(written: Tree): boolean {
  const tree = withoutBrackets(written);
  return tree.kind === "product" && tree.factors.filter(hasVariable).length > 1;
}

/** Checks relations between expressions at one place in a proof. */
export class LinkChecker {
  private readonly filler: Filler;

  constructor(
    private readonly context: Context,
    private readonly search: Search,
    private readonly lemmas: () => readonly Family[],
    private readonly cycle: readonly string[],
  ) {
    this.filler = new Filler(context, search);
  }

  /** Learns that an expression has a value here, as far as that can be shown. Returns the conditions that can't. */
  admit(conditions: readonly Condition[], maySearch: boolean): Condition[] {
    const [{ context }, trying] = [this, sparing()];
    return conditions.filter((condition) => {
      if (context.lookUp(condition.polynomial)?.shows(condition)) return false;
      context.learn(new WrittenSigns(context).of(condition.tree, condition.signs === NE));
      const theorem = show(context, condition) ?? (maySearch ? trying(() => this.filler.prove(condition)) : undefined);
      if (theorem !== undefined) context.learn(theorem);
      return theorem === undefined;
    });
  }

  /** `whole` is the claim's own gap, which is never filled in as a mere bracket. */
  check(comparison: Comparison, freedom: Freedom, whole?: Polynomial, citations: readonly string[] = []): Checked {
    const fact = factOf(comparison, []);
    const { left: larger, right: smaller } = descending(comparison);
    const holds = (method: Method, theorem: Theorem | undefined): Status | undefined => {
      const sharp =
        theorem && (theorem.shows(fact) ? theorem : meet(theorem, () => this.context.lookUp(fact.polynomial)));
      const closed = sharp && withoutStrays(this.context, sharp);
      return closed?.shows(fact) ? { kind: "holds", method, theorem: closed } : undefined;
    };
    if (fact.signs === EQ) {
      const theorem = isZero(this.context, fact.polynomial);
      const found =
        theorem ?? (freedom === "nothing" ? undefined : withinWork(QUICK_WORK, () => this.filler.prove(fact)));
      return { status: holds(theorem ? "form" : "search", found) ?? { kind: "unequal" } };
    }

    const written = this.asWritten({ larger, smaller }, fact, new WrittenSigns(this.context));
    const { certificate } = written;
    const follower = new Follower(this.context, freedom === "nothing" ? undefined : this.filler);
    const target = { larger: evaluated(larger), smaller: evaluated(smaller), signs: fact.signs };
    const earlier = (work: number): Status | undefined => {
      const lemmas = this.lemmas();
      return holds(
        "earlier steps",
        withinWork(work, () => follower.from(target, lemmas)),
      );
    };
    const easy = holds("form", written.theorem) ?? earlier(freedom === "anything" ? GLANCE_WORK : QUICK_WORK);
    if (easy !== undefined) return { status: easy, certificate };
    const missing = certificate?.fault
      ? ({ kind: "form", fault: certificate.fault } as const)
      : ({ kind: freedom === "anything" ? "reason" : "restated" } as const);
    if (freedom === "nothing") return { status: { kind: "unjustified", missing }, certificate };

    const refuting = (effort: "glance" | "quick"): Status | undefined => {
      const refuted = this.search.refute({ hypotheses: this.context.hypotheses, goals: [fact] }, effort);
      return refuted && { kind: "false", refuted };
    };
    const isWhole = (p: Polynomial): boolean =>
      [fact.polynomial, whole].some((gap) => gap !== undefined && ratioOf(p, gap) !== undefined);
    const trying = sparing();
    const signs = new WrittenSigns(this.context, (p, isStrict) =>
      isWhole(p) ? undefined : trying(() => this.filler.sign(p, isStrict)),
    );
    const methods = this.methodsFor({ larger, smaller }, fact, signs, freedom);
    const isCited = (method: string): boolean => citations.includes(method);
    // Hölder's inequality proves much that has a plainer reason, so it goes first only where it is cited or roots stand.
    const isRowsFirst =
      isCited("Cauchy–Schwarz") || isCited("Hölder") || (!isCited("AM–GM") && fact.polynomial.variables.some(isAtom));
    const { brackets, mean, rows, parts, terms, solver } = methods;
    const isSignSaid = isCited("the same sign") && isWrittenZero(smaller) && isFactored(larger);
    const order =
      freedom === "factors"
        ? [brackets, ...(isSignSaid || certificate?.fault?.reason === "not-strict" ? [solver] : [])]
        : isRowsFirst
          ? [mean, rows, parts, brackets, terms, solver]
          : [mean, parts, brackets, ...(isCited("AM–GM") ? [terms, solver] : [solver, terms]), rows];
    let status = refuting("glance");
    for (const method of order) status ??= holds(...method());
    status ??= (freedom === "anything" ? earlier(STEP_WORK) : undefined) ?? refuting("quick");
    if (status?.kind === "false") return { status, certificate };
    return status === undefined
      ? { status: { kind: "unjustified", missing: freedom === "anything" ? { kind: "reason" } : missing }, certificate }
      : { status };
  }

  private asWritten(
    sides: Sides,
    { polynomial, signs: wanted }: Fact,
    signs: WrittenSigns,
  ): { theorem?: Theorem; certificate?: Certificate } {
    if (isWrittenZero(sides.smaller) && wanted !== NE) {
      const read = (isStrict: boolean): Certificate =>
        readCertificate(sides.larger, signs, isStrict, this.context.hypotheses.length > 0 || signs.mayFill);
      const weak = read(false);
      const certificate = wanted === GT && weak.fault === undefined && weak.theorem.signs & EQ ? read(true) : weak;
      if (certificate.fault !== undefined) return { certificate };
      const theorem = restated(this.context, certificate.theorem, polynomial);
      if (wanted === GE || certificate.theorem.signs === GT) return { certificate, theorem };
      const message = "This shows ≥ but not >: every summand could be 0 at once.";
      return {
        theorem,
        certificate: { ...certificate, fault: { reason: "not-strict", message, span: sides.larger.span } },
      };
    }
    const [above, below] = withoutCommonTerms(sides);
    const rest = sumTree([...above, ...below.map(negated)]);
    const weak = signs.of(rest);
    return {
      theorem: restated(this.context, wanted !== GE && weak.signs & EQ ? signs.of(rest, true) : weak, polynomial),
    };
  }

  private methodsFor(
    sides: Sides,
    fact: Fact,
    signs: WrittenSigns,
    freedom: Freedom,
  ): Record<string, () => [Method, Theorem | undefined]> {
    const { context, search } = this;
    const [above, below] = withoutCommonTerms(sides);
    let sampled: FloatPoint[] | undefined;
    const points = (): FloatPoint[] => {
      const variables = freeVariables([evaluated(sides.larger), evaluated(sides.smaller)]);
      sampled ??= search
        .samples(context.hypotheses, variables)
        .map((point) => new Map([...point].map(([name, x]) => [name, Q.toNumber(x)])));
      return sampled;
    };
    const within = (run: () => Theorem | undefined, work = QUICK_WORK): Theorem | undefined =>
      withinWork(work, () => {
        const theorem = run();
        return theorem && restated(context, theorem, fact.polynomial);
      });
    const compare = ({ larger, smaller }: Sides): Theorem | undefined => {
      const { status } = this.check({ left: larger, relation: ">=", right: smaller }, "anything");
      return status.kind === "holds" ? status.theorem : undefined;
    };
    return {
      brackets: () => ["search", this.asWritten(sides, fact, signs).theorem],
      mean: () => [
        "AM–GM",
        within(() =>
          byOneMean(
            context,
            above.map((tree) => signs.of(tree)),
            evaluated(sumTree(below)),
            points(),
          ),
        ),
      ],
      rows: () => {
        const found = withinWork(QUICK_WORK, () =>
          byHolder(context, signs, { larger: sumTree(above), smaller: sumTree(below) }, this.cycle, points()),
        );
        return [found?.rows === 2 ? "Cauchy–Schwarz" : "Hölder", within(() => found?.theorem)];
      },
      parts: () => ["parts", within(() => byParts(context, signs, sides, compare), STEP_WORK)],
      terms: () => ["AM–GM", within(() => new Filler(context, search, "means").prove(fact))],
      solver: () => [
        "search",
        freedom === "cited" ? undefined : within(() => new Filler(context, search).prove(fact), STEP_WORK),
      ],
    };
  }
}
