import type { Polynomial } from "../../algebra/polynomial";
import * as P from "../../algebra/polynomial";
import { withinWork } from "../../algebra/work";
import { atomOf, encode } from "../../kernel/atoms";
import { EQ, type Fact, GE, implies, LE } from "../../kernel/signs";
import { Theorem } from "../../kernel/theorem";
import type { ReadClaim } from "../../proving/claim";
import { Filler } from "../../proving/filling/fill";
import { assuming } from "../../proving/logic/assume";
import type { Context } from "../../proving/logic/context";
import { isOneSided } from "../../proving/logic/rules";
import { signOf } from "../../proving/logic/signs";
import { comparisonText } from "../../syntax/print/tree-text";
import { factComparison } from "../../syntax/print/trees";
import { STEP_SEARCH } from "../polynomial/step-search";
import type { Limits } from "./race";

/** One inequality to prove, at one place in a proof. */
export interface Task {
  readonly goal: Fact;
  /** How the proof refers to the goal's polynomial. */
  readonly name: string;
  readonly hypotheses: readonly Fact[];
  readonly context: Context;
  /** The same without the equalities, by which roots would be simplified in ways that hide a symmetry. */
  readonly inequalities: Context;
  /** Remembers what `settled` and `signIn` found. */
  readonly simplest: Map<Polynomial, Polynomial>;
  readonly signs: Map<string, number>;
  readonly order: readonly string[];
  readonly cycle: readonly string[];
  /** Names that the proof may define. There are none where another part of it might define them too. */
  readonly letters: readonly string[];
  readonly limits: Limits;
}

const SIGN_WORK = 400_000;

/** A condition of the claim's domain that follows from the assumptions is known, but is no constraint to search with. */
export function taskOf({ hypotheses, domain, goals, statement }: ReadClaim, limits: Limits): Task {
  const isTaken = (name: string): boolean => statement.variables.includes(name) || statement.abbreviations.has(name);
  const empty = assuming(undefined, []);
  const task = withFacts(
    {
      goal: goals[0],
      name: "f",
      hypotheses: [],
      context: empty,
      inequalities: empty,
      simplest: new Map(),
      signs: new Map(),
      order: statement.variables,
      cycle: statement.cycle,
      letters: goals.length > 1 ? [] : [..."uvwpqrst"].filter((name) => !isTaken(name)),
      limits,
    },
    hypotheses.slice(0, hypotheses.length - domain.length),
  );
  const isImplied = ({ polynomial, signs }: Fact): boolean => signs === GE && signIn(task, polynomial) === 1;
  const needed = domain.filter((condition) => !isImplied(condition));
  return needed.length === 0 ? task : withFacts(task, needed);
}

export function withFacts(task: Task, facts: readonly Fact[]): Task {
  const assumed = facts.map(Theorem.assume);
  return {
    ...task,
    hypotheses: [...task.hypotheses, ...facts],
    simplest: new Map(),
    signs: new Map([...task.signs].filter(([, sign]) => sign !== 0)),
    context: assuming(task.context, assumed),
    inequalities: assuming(
      task.inequalities,
      assumed.filter(({ signs }) => signs !== EQ),
    ),
  };
}

/** 1 if p is never negative and −1 if it is never positive, as far as a short search shows. Else 0. */
export function signIn(task: Task, p: Polynomial): number {
  const search = (): number => {
    const plain = signOf(task.context, p);
    const known = isOneSided(plain)
      ? plain
      : withinWork(SIGN_WORK, () => new Filler(task.context, STEP_SEARCH).sign(p, false));
    if (known === undefined) return 0;
    task.inequalities.adopt(known);
    return implies(known.signs, GE) ? 1 : -1;
  };
  const sign = task.signs.get(encode(p)) ?? search();
  task.signs.set(encode(p), sign);
  return sign;
}

/** Term by term. */
export function isPlainlyNonnegative(task: Task, { variables, terms }: Polynomial): boolean {
  const holds = (name: string): boolean => {
    const atom = atomOf(name);
    if (atom === undefined) return implies(signOf(task.context, P.variable(name)).signs, GE);
    if (atom.kind === "abs" || (atom.kind === "root" && atom.index % 2 === 0)) return true;
    return atom.of.some((inner) => isPlainlyNonnegative(task, inner) || signIn(task, inner) === 1);
  };
  return (
    terms.every(({ coefficient }) => coefficient.numerator > 0n) &&
    variables.every((name, i) => terms.every(({ exponents }) => exponents[i] % 2 === 0) || holds(name))
  );
}

/** Requires a fact with one sign. */
export function upwardsOf({ polynomial, signs }: Fact): Polynomial {
  return implies(signs, LE) && signs !== EQ ? P.negate(polynomial) : polynomial;
}

export function factText({ order }: Task, fact: Fact): string {
  return comparisonText(factComparison(fact, order));
}
