import { factor } from "../../algebra/factor/factor";
import type { Polynomial } from "../../algebra/polynomial";
import * as P from "../../algebra/polynomial";
import { atomOf, namesWithin } from "../../kernel/atoms";
import { EQ, type Fact, GE, LE } from "../../kernel/signs";
import { isOneSided } from "../../proving/logic/rules";
import { signOf } from "../../proving/logic/signs";
import { hasAtoms, settled } from "./form";
import { type Task, withFacts } from "./task";

const MOST_CASES = 32;

/** A polynomial whose sign would settle an absolute value or a maximum. */
function openChoice(task: Task): Polynomial | undefined {
  const stated = [task.goal, ...task.hypotheses].map(({ polynomial }) => polynomial);
  const all = stated.map((polynomial) => settled(task, polynomial));
  const isOpen = (p: Polynomial): boolean => !isOneSided(signOf(task.inequalities, p));
  for (const name of [...namesWithin(all)].sort((a, b) => a.length - b.length)) {
    const atom = atomOf(name);
    if (atom?.kind !== "abs" && atom?.kind !== "max") continue;
    const gaps =
      atom.kind === "abs" ? atom.of : atom.of.flatMap((a, i) => atom.of.slice(i + 1).map((b) => P.subtract(a, b)));
    const open = gaps.find(isOpen);
    if (open !== undefined) return open;
  }
  return undefined;
}

export interface Case {
  readonly conditions: readonly Fact[];
  readonly task: Task;
}

/** Where an equality is a product, one of its factors is 0. */
export function casesByFactors(task: Task): Case[] {
  let choices: Fact[][] = [[]];
  const kept = task.hypotheses.filter(({ polynomial, signs }) => {
    const factors = signs === EQ && !hasAtoms(polynomial) && !P.isZero(polynomial) ? factor(polynomial).factors : [];
    if (factors.length < 2 || choices.length * factors.length > MOST_CASES) return true;
    const zeros = factors.map(({ factor: base }) => ({ polynomial: base, signs: EQ }));
    choices = choices.flatMap((chosen) =>
      zeros.some((zero) => chosen.some((fact) => P.equals(fact.polynomial, zero.polynomial)))
        ? [chosen]
        : zeros.map((zero) => [...chosen, zero]),
    );
    return false;
  });
  return choices.map((conditions) => ({ conditions, task: withFacts({ ...task, hypotheses: kept }, conditions) }));
}

/** Cases in each of which no absolute value or maximum is left. One with no conditions, if there is none or too many. */
export function casesOf(task: Task): Case[] {
  const whole = { conditions: [] as Fact[], task };
  const [open, done] = [[whole], [] as (typeof whole)[]];
  for (let next = open.pop(); next !== undefined; next = open.pop()) {
    if (open.length + done.length >= MOST_CASES) return [whole];
    const polynomial = openChoice(next.task);
    if (polynomial === undefined) done.push(next);
    for (const fact of polynomial ? [LE, GE].map((signs) => ({ polynomial, signs })) : [])
      open.push({ conditions: [...next.conditions, fact], task: withFacts(next.task, [fact]) });
  }
  return done;
}
