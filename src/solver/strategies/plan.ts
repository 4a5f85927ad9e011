import type { Polynomial } from "../../algebra/polynomial";
import * as P from "../../algebra/polynomial";
import { withinWork } from "../../algebra/work";
import { EQ, NE } from "../../kernel/signs";
import type { ReadClaim } from "../../proving/claim";
import { certificateTree } from "../../proving/derivation";
import { Filler } from "../../proving/filling/fill";
import { evaluated } from "../../proving/written";
import { treeText } from "../../syntax/print/tree-text";
import { descending, gapOf } from "../../syntax/typed/comparison";
import { findNegativePoint, QUICK } from "../counterexample";
import { variablesOfClaim } from "../proofs/cone";
import { STEP_SEARCH } from "../step-search";
import { symmetriesOf } from "../symmetry/group";
import { casesByFactors, casesOf } from "./cases";
import { byContradiction, byEmptiness } from "./contradiction";
import { clearedForm, type Form, hasAtoms, problemIn } from "./form";
import { homogenized } from "./homogeneous";
import { byIdentity } from "./identity";
import { inDifferences, orderOf } from "./orders";
import { rootsIn } from "./parts";
import { allOf, attempted, type Entry, type Limits, race, reworded, type Strategy } from "./race";
import { byParts, squared } from "./roots";
import { factText, type Task, taskOf, withFacts } from "./task";

type Sides = readonly [larger: Polynomial, smaller: Polynomial];

/** Two workers can share a search: one takes the claim as it stands, and the other assumes an order or the opposite. */
export type Lane = "direct" | "indirect";

/** Every strategy for a claim, in a race. */
export function* strategiesFor(claim: ReadClaim, limits: Limits, lane?: Lane): Strategy {
  const whole = taskOf(claim, limits);
  const isAlone = claim.goals.length === 1;
  yield* allOrOnly(
    claim.goals.map((goal, i) => {
      const comparison = claim.statement.goals[i];
      const { left, right } = descending(comparison);
      const sides = [evaluated(left), evaluated(right)] as const;
      const task = { ...whole, goal, name: isAlone ? "f" : treeText(gapOf(comparison)) };
      if (goal.signs === EQ) return isAlone ? byEquation(task) : byFilling(task);
      if (goal.signs === NE)
        return race([byFilling(task), byContradiction(task)].map((strategy) => ({ strategy, handicap: 1 })));
      // What a line assumes holds for all the lines after it, so of several goals each gets one identity.
      if (!isAlone) return directly(task, sides);
      const isStrict = (goal.signs & EQ) === 0;
      const indirect = [
        { strategy: inOrder(task, sides), handicap: 3 },
        ...(isStrict || rootsIn(goal.polynomial).length <= 2
          ? [{ strategy: byContradiction(task), handicap: isStrict ? 1 : 10 }]
          : []),
      ];
      const direct = [{ strategy: inCases(task, sides), handicap: 1 }];
      return race(lane === undefined ? [...direct, ...indirect] : { direct, indirect }[lane]);
    }),
  );
}

function allOrOnly(strategies: readonly Strategy[]): Strategy {
  return strategies.length === 1 ? strategies[0] : allOf(strategies);
}

/** As the verifier would fill in a step. */
function* byFilling({ context, goal, order, limits }: Task): Strategy {
  const theorem = withinWork(limits.attempt, () => new Filler(context, STEP_SEARCH).prove(goal));
  yield theorem && { text: treeText(certificateTree(theorem, order)) };
}

function* byEquation(task: Task): Strategy {
  yield* byFilling(task);
  yield* byContradiction(task);
}

function* inOrder(task: Task, sides: Sides): Strategy {
  const order = orderOf(task);
  if (order.length === 0) return;
  const opening = `WLOG ${order.map((fact) => factText(task, fact)).join(", ")}.`;
  yield* reworded(inCases(withFacts(task, order), sides), (text) => `${opening}\n${text}`);
}

function* inCases(task: Task, sides: Sides): Strategy {
  const bySigns = casesOf(task);
  const cases = bySigns.length > 1 ? bySigns : casesByFactors(task);
  if (cases.length === 1) return yield* directly(task, sides);
  const each = cases.map(({ conditions, task: inner }, i) => {
    const opening = `Case ${i + 1}: ${conditions.map((fact) => factText(task, fact)).join(", ")}.`;
    const strategy = race([
      { strategy: directly(inner, sides), handicap: 1 },
      { strategy: byEmptiness(inner), handicap: 2 },
    ]);
    return reworded(strategy, (text) => `${opening}\n${text}`);
  });
  yield* race([
    { strategy: allOf(each), handicap: 1 },
    { strategy: cleared(task), handicap: cases === bySigns ? 4 : 0.5 },
  ]);
}

function* directly(task: Task, sides: Sides): Strategy {
  const square = hasAtoms(task.goal.polynomial) ? squared(task, sides) : undefined;
  const entries = (each: Task): Entry[] => [
    // Several roots as variables make a large program, which seldom ends in a proof.
    { strategy: cleared(each), handicap: rootsIn(each.goal.polynomial).length > 2 ? 10 : 1 },
    ...(hasAtoms(each.goal.polynomial)
      ? [{ strategy: byParts(each), handicap: rootsIn(each.goal.polynomial).length > 1 ? 1 : 2 }]
      : []),
  ];
  const afterSquaring = square && reworded(race(entries(square.task)), (text) => `${text}\n${square.last}`);
  yield* race([...entries(task), ...(afterSquaring ? [{ strategy: afterSquaring, handicap: 1.5 }] : [])]);
}

/** As one polynomial inequality: homogeneous if it can be, and also without its equalities, which may only be in the way. */
function* cleared(task: Task): Strategy {
  const form = attempted({ ...task.limits, attempt: task.limits.attempt / 10 }, () => clearedForm(task))?.result;
  if (form === undefined) return;
  const homogeneous = homogenized(form);
  const isNonlinear = (each: Form["constraints"][number]): boolean => P.degree(each.polynomial) > 1;
  const fewer = { ...form, equalities: [], constraints: form.constraints.filter((each) => !isNonlinear(each)) };
  const hasFewer = form.equalities.length > 0 || fewer.constraints.length < form.constraints.length;
  const entry = (each: Form, handicap: number): Entry => ({ strategy: byIdentity(task, shifted(each)), handicap });
  const isTrue = hasFewer && findNegativePoint(problemIn(fewer), QUICK) === undefined;
  yield* race([
    ...(isTrue ? [entry(fewer, 1)] : []),
    ...(homogeneous ? [entry(homogeneous, 1)] : []),
    entry(form, homogeneous ? 4 : 1),
  ]);
}

/** Differences as variables would hide a symmetry, so they are taken only where there is none. */
function shifted(form: Form): Form {
  const problem = problemIn(form);
  return symmetriesOf(problem, variablesOfClaim(problem)).length > 1 ? form : inDifferences(form);
}
