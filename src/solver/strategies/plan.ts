import type { Polynomial } from "../../algebra/polynomial";
import * as P from "../../algebra/polynomial";
import { withinWork } from "../../algebra/work";
import { atomOf, namesWithin } from "../../kernel/atoms";
import { EQ, type Fact, NE } from "../../kernel/signs";
import { evaluated } from "../../proving/certificate/written";
import type { ReadClaim } from "../../proving/claim";
import { certificateTree } from "../../proving/derivation";
import { Filler } from "../../proving/filling/fill";
import { treeText } from "../../syntax/print/tree-text";
import { descending, gapOf } from "../../syntax/typed/expression/comparison";
import { findNegativePoint, QUICK } from "../points/counterexample";
import { refute } from "../points/refute";
import { STEP_SEARCH } from "../polynomial/step-search";
import { variablesOfClaim } from "../proofs/cone";
import { symmetriesOf } from "../symmetry/group";
import { casesByFactors, casesOf } from "./cases";
import { byContradiction, byEmptiness } from "./contradiction";
import { clearedForm, type Form, hasAtoms, problemIn } from "./form";
import { eliminated, homogenized } from "./homogeneous";
import { byIdentity } from "./identity";
import { inDifferences, orderOf } from "./orders";
import { allOf, type Entry, type Limits, race, reworded, type Strategy } from "./race";
import { byParts, squared } from "./roots";
import { factText, type Task, taskOf, withFacts } from "./task";

type Sides = readonly [larger: Polynomial, smaller: Polynomial];

const MOST_SQUARINGS = 3;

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
      const task = {
        ...whole,
        goal,
        name: isAlone && !claim.statement.variables.includes("f") ? "f" : treeText(gapOf(comparison)),
      };
      if (goal.signs === EQ) return isAlone ? byEquation(task) : byFilling(task);
      if (goal.signs === NE)
        return race([byFilling(task), byContradiction(task)].map((strategy) => ({ strategy, handicap: 1 })));
      // What a line assumes holds for all the lines after it, so of several goals each gets one identity.
      if (!isAlone) return directly(task, sides);
      const isStrict = (goal.signs & EQ) === 0;
      const indirect = [
        { strategy: inOrder(task, sides), handicap: 3 },
        ...(isStrict || countRoots(goal.polynomial) <= 2
          ? [{ strategy: byContradiction(isStrict ? task : frugal(task)), handicap: isStrict ? 1 : 6 }]
          : []),
      ];
      const direct = [
        { strategy: inCases(task, sides), handicap: 1 },
        { strategy: withLinearAssumptions(claim, task, sides), handicap: 0.9 },
      ];
      return race(lane === undefined ? [...direct, ...indirect] : { direct, indirect }[lane]);
    }),
  );
}

/** A further assumption must not cost a proof. Where all is polynomial, `cleared` sees to that. */
function* withLinearAssumptions(claim: ReadClaim, { limits, name }: Task, sides: Sides): Strategy {
  const { hypotheses, domain, goals } = claim;
  const stated = hypotheses.slice(0, hypotheses.length - domain.length);
  const isLinear = ({ polynomial: p, signs }: Fact): boolean => signs !== EQ && P.degree(p) <= 1 && !hasAtoms(p);
  if (stated.every(isLinear) || ![...goals, ...stated].some(({ polynomial }) => hasAtoms(polynomial))) return;
  const fewer = { ...claim, hypotheses: [...stated.filter(isLinear), ...domain] };
  if (refute(fewer) === undefined) yield* inCases({ ...taskOf(fewer, limits), name }, sides);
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
  const opening = `WLOG ${chained(order.map((fact) => factText(task, fact)))}.`;
  yield* reworded(inCases(withFacts(task, order), sides), (text) => `${opening}\n${text}`);
}

/** a >= b and b >= c as a >= b >= c. */
function chained(comparisons: readonly string[]): string {
  return comparisons.join(" and ").replace(/ (\w+) and \1 /g, " $1 ");
}

function* inCases(task: Task, sides: Sides): Strategy {
  const bySigns = casesOf(task);
  const cases = bySigns.length > 1 ? bySigns : casesByFactors(task);
  if (cases.length === 1) return yield* directly(task, sides);
  const each = cases.map(({ conditions, task: inner }, i) => {
    const opening = `Case ${i + 1}: ${conditions.map((fact) => factText(task, fact)).join(" and ")}.`;
    const strategy = race([
      { strategy: directly({ ...inner, letters: [] }, sides), handicap: 1 },
      { strategy: byEmptiness(frugal(inner)), handicap: 2 },
    ]);
    return reworded(strategy, (text) => `${opening}\n${text}`);
  });
  yield* race([
    { strategy: allOf(each), handicap: 1 },
    { strategy: cleared(cases === bySigns ? frugal(task) : task), handicap: cases === bySigns ? 4 : 0.5 },
  ]);
}

function* directly(task: Task, sides: Sides, squarings = 0): Strategy {
  const p = task.goal.polynomial;
  const square = countRoots(p) > 0 && squarings < MOST_SQUARINGS ? squared(task, sides) : undefined;
  const isSimpler = square && (squarings === 0 || countRoots(square.task.goal.polynomial) < countRoots(p));
  // Several roots as variables make a large program, which seldom ends in a proof.
  const isCrowded = countRoots(p) > 2;
  const entries: Entry[] = [{ strategy: cleared(isCrowded ? frugal(task) : task), handicap: isCrowded ? 10 : 1 }];
  if (hasAtoms(p)) entries.push({ strategy: byParts(task), handicap: countRoots(p) > 0 ? 1 : 2 });
  if (isSimpler) {
    const strategy = reworded(directly(square.task, square.sides, squarings + 1), (text) => `${text}\n${square.last}`);
    entries.push({ strategy, handicap: isCrowded ? 1.5 : 0.7 });
  }
  yield* race(entries);
}

/** Those of monomials do not count, since they can take the place of their variables. Those of numbers do if that is all. */
function countRoots(p: Polynomial): number {
  const atoms = [...namesWithin([p])].map(atomOf);
  const isNumber = !atoms.includes(undefined);
  return atoms.filter(
    (atom) => atom?.kind === "root" && (isNumber || atom.of[0].terms.length > 1 || hasAtoms(atom.of[0])),
  ).length;
}

/** For a strategy that seldom wins, and so should not hold up the others with one long attempt. */
function frugal(task: Task): Task {
  return { ...task, limits: { ...task.limits, attempt: task.limits.attempt / 6 } };
}

/** As one polynomial inequality: homogeneous if it can be, and also without its equalities, which may only be in the way. */
function* cleared(task: Task): Strategy {
  const form = withinWork(task.limits.attempt / 4, () => clearedForm(task));
  if (form === undefined) return;
  const [homogeneous, solved] = [homogenized(form), eliminated(form)];
  const isNonlinear = (each: Form["constraints"][number]): boolean => P.degree(each.polynomial) > 1;
  const fewer = { ...form, equalities: [], constraints: form.constraints.filter((each) => !isNonlinear(each)) };
  const hasFewer = form.equalities.length > 0 || fewer.constraints.length < form.constraints.length;
  const entry = (each: Form, handicap: number): Entry => ({ strategy: byIdentity(task, shifted(each)), handicap });
  const isTrue = hasFewer && findNegativePoint(problemIn(fewer), QUICK) === undefined;
  yield* race([
    ...(isTrue ? [entry(fewer, 1)] : []),
    ...(homogeneous ? [entry(homogeneous, 1)] : []),
    ...(solved ? [entry(solved, 1.5)] : []),
    entry(form, homogeneous ? 4 : 1),
  ]);
}

/** Differences as variables would hide a symmetry, so they are taken only where there is none. */
function shifted(form: Form): Form {
  const problem = problemIn(form);
  return symmetriesOf(problem, variablesOfClaim(problem)).length > 1 ? form : inDifferences(form);
}
