import * as P from "../algebra/polynomial";
import type { Theorem } from "../kernel/theorem";
import { evaluated } from "../proving/certificate/written";
import { certificateTree } from "../proving/derivation";
import type { Method, Missing, Place, Status, Step } from "../proving/verdict";
import { bareLatex, relationLatex } from "../syntax/print/tree-latex";
import { sidesAt } from "./counterexample";
import { type Difference, differenceOf } from "./difference";
import { type Sentence, type Shown, showComparison, showFact, showList, showTree } from "./shown";

export type Mark = "holds" | "false" | "unjustified" | "unchecked";

export interface ShownStep extends Place {
  readonly mark: Mark;
  readonly depth: number;
  /** Words that stand before the formula, such as "Case". */
  readonly lead?: string;
  /** A link that goes on from the one before has only its relation and right side as LaTeX. */
  readonly formula?: Shown;
  readonly continues?: boolean;
  /** Why it fails. */
  readonly says?: Sentence;
  /** What a search filled in for it: how, and the larger side minus the smaller in a form that shows its sign. */
  readonly filled?: { readonly method: string; readonly gap: Shown };
  readonly difference?: Difference;
}

const LEADS: Partial<Record<Step["kind"], string>> = {
  suffices: "It suffices that",
  conclusion: "So",
  case: "Case",
  wlog: "Without loss of generality,",
  let: "Let",
  definition: "Let",
  remark: "The remark on equality is not checked.",
};

const METHODS: Record<Exclude<Method, "form">, string> = {
  "earlier steps": "from earlier steps",
  "AM–GM": "by AM–GM",
  "Cauchy–Schwarz": "by Cauchy–Schwarz",
  Hölder: "by Hölder’s inequality",
  parts: "part by part",
  search: "by a certificate",
};

export function markOf({ kind }: Status): Mark {
  return kind === "unequal" ? "false" : kind;
}

/** Past this many, wrong equations get no table of their own. */
const MOST_DIFFERENCES = 3;

export function showSteps(steps: readonly Step[], order: readonly string[]): ShownStep[] {
  const shown = new Set<Theorem>();
  let differences = 0;
  return steps.map(({ kind, box, span, depth, comparisons, continues, checked, status }) => {
    const [first] = comparisons;
    const whole = first && showList(comparisons.map(showComparison));
    const step = {
      box,
      span,
      depth,
      mark: markOf(status),
      lead: kind === "case" && first === undefined ? "Otherwise" : LEADS[kind],
      formula: continues
        ? { text: whole.text, latex: `{}${relationLatex(first.relation)} ${bareLatex(first.right)}` }
        : comparisons.length === 1
          ? showComparison(first)
          : whole,
      continues,
    };
    if (status.kind === "unjustified") return { ...step, says: missingWords(status.missing, order) };
    if (status.kind === "false" && checked)
      return { ...step, says: [...sidesAt(checked.comparison, status.refuted.point, order), "."] };
    if (status.kind === "unequal" && checked) {
      const { context, comparison } = checked;
      const difference =
        differences++ < MOST_DIFFERENCES
          ? differenceOf(context, evaluated(comparison.left), [evaluated(comparison.right)], order)
          : undefined;
      return { ...step, says: ["The two sides are not equal."], difference };
    }
    if (status.kind !== "holds" || status.theorem === undefined || status.method === undefined) return step;
    const isShown = status.method !== "form" && !P.isZero(status.theorem.polynomial) && first.relation !== "=";
    const filled =
      status.method === "form" || !isShown
        ? undefined
        : { method: METHODS[status.method], gap: showTree(certificateTree(status.theorem, order, shown)) };
    shown.add(status.theorem);
    return { ...step, filled };
  });
}

export function missingWords(missing: Missing, order: readonly string[]): Sentence {
  switch (missing.kind) {
    case "reason":
      return ["No reason for this step was found, and no point where it fails. Break it into smaller steps."];
    case "restated":
      return ["This is the claim over again. Give a step that leads to it."];
    case "implication":
      return ["It is not shown that this is enough for what was to be proved."];
    case "conclusion":
      return ["The steps before it do not lead to this."];
    case "form":
      return [missing.fault.message];
    case "case":
      return ["The cases leave out ", showList(missing.conditions.map((fact) => showFact(fact, order))), "."];
    case "symmetry":
      return [
        "The claim and its assumptions lack the symmetry for this: no exchange of variables covers ",
        showList(missing.conditions.map((fact) => showFact(fact, order))),
        ".",
      ];
    case "homogeneity":
      return [
        "The variables can’t be scaled to meet this, because of ",
        showFact(missing.fact, order),
        ". The claim and its assumptions must be homogeneous, and what is fixed must keep its sign.",
      ];
    case "reach":
      return ["This may miss points of the claim. To reach them all, it needs ", showFact(missing.fact, order), "."];
    case "domain":
      return ["This needs ", showFact(missing.fact, order), ", which nothing shows."];
  }
}
