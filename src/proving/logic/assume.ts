import { cofactor } from "../../algebra/exact-division";
import * as P from "../../algebra/polynomial";
import { EQ, NE } from "../../kernel/signs";
import { Theorem } from "../../kernel/theorem";
import { Context } from "./context";
import { cleared, reduced } from "./equations";
import { along, negated } from "./rules";
import { signAtAGlance, termsOf } from "./signs";

/** The context with these assumptions added, and what follows from each at a glance. */
export function assuming(outer: Context | undefined, theorems: readonly Theorem[]): Context {
  const context = new Context(outer);
  for (const theorem of theorems) {
    context.hypotheses.push(theorem);
    context.adopt(theorem);
    learnNonzeroFactors(context, theorem);
  }
  for (const theorem of theorems) if (theorem.signs === EQ) addEquality(context, theorem);
  return context;
}

export function addEquality(context: Context, theorem: Theorem): void {
  const numerator = cleared(context, theorem);
  const rest = along(numerator, negated(reduced(context, numerator.polynomial).equation));
  context.adopt(rest);
  if (rest.signs === EQ && rest.polynomial.variables.length > 0) context.equalities.push(rest);
}

/** ab > 0 and abc = 1 both keep a from 0. */
function learnNonzeroFactors(context: Context, theorem: Theorem): void {
  const terms = termsOf(theorem.polynomial);
  const isShifted = terms.length === 2 && terms[1].variables.length === 0;
  const product = isShifted ? Theorem.sum([theorem, Theorem.value(P.negate(terms[1]))]) : theorem;
  if (product.polynomial.terms.length !== 1 || (product.signs & ~NE) !== 0) return;
  for (const name of product.polynomial.variables) {
    const variable = P.variable(name);
    context.learn(Theorem.cancel(product, signAtAGlance(context, cofactor(product.polynomial, variable)), variable));
  }
}
