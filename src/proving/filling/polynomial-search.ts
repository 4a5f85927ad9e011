import type { Polynomial } from "../../algebra/polynomial";
import * as P from "../../algebra/polynomial";
import { substitute } from "../../algebra/substitution";
import { atomOf, encode, freeVariables, isAtom, namesWithin } from "../../kernel/atoms";
import { EQ, GE, implies, NE } from "../../kernel/signs";
import { Theorem } from "../../kernel/theorem";
import { coneTheorem } from "../certificate/cone-proof";
import type { Context } from "../logic/context";
import { withoutStrays } from "../logic/continuity";
import { cleared, normalized, restated } from "../logic/equations";
import { isOneSided, meet, ONE, upwards } from "../logic/rules";
import { need, signAtAGlance } from "../logic/signs";
import type { Search } from "./search";

/** For each variable that stands alone under a root in p, that root's power: a = r² makes r a plain variable. */
export function rootPowers(p: Polynomial): Map<string, Polynomial> {
  const images = new Map<string, Polynomial>();
  for (const name of p.variables) {
    const atom = atomOf(name);
    if (
      atom?.kind !== "root" ||
      atom.of[0].variables.length !== 1 ||
      !P.equals(atom.of[0], P.variable(atom.of[0].variables[0]))
    )
      continue;
    images.set(atom.of[0].variables[0], P.power(P.variable(name), atom.index));
  }
  return images;
}

/** The theorems that share a variable with p, directly or through one another. */
function relevant(theorems: readonly Theorem[], p: Polynomial): Theorem[] {
  const names = new Set(freeVariables([p]));
  let chosen: Theorem[] = [];
  for (let count = -1; count < chosen.length; ) {
    count = chosen.length;
    chosen = theorems.filter(
      ({ polynomial }) => names.size === 0 || freeVariables([polynomial]).some((name) => names.has(name)),
    );
    for (const name of freeVariables(chosen.map(({ polynomial }) => polynomial))) names.add(name);
  }
  return chosen;
}

/** p ≥ 0 by the solver, for which each root is a variable with its defining equation. Requires that p has no inverse. */
export function bySolver(
  context: Context,
  search: Search,
  p: Polynomial,
  lemmas: readonly Theorem[] = [],
): Theorem | undefined {
  const images = rootPowers(p);
  const plain = (each: Polynomial): Polynomial => (images.size === 0 ? each : substitute(each, images));
  const signed = context.hypotheses.map((hypothesis) =>
    meet(hypothesis, () => (hypothesis.signs === NE ? undefined : context.lookUp(hypothesis.polynomial))),
  );
  const given = relevant([...signed.filter((each) => isOneSided(each) && each.signs !== EQ), ...lemmas], p)
    .map((each) => cleared(context, each))
    .filter(isOneSided);
  const equalities = relevant(context.equalities, p);
  const constraints = given.map(upwards);
  for (const name of namesWithin([p, ...[...constraints, ...equalities].map(({ polynomial }) => polynomial)])) {
    const atom = atomOf(name);
    if (atom === undefined || atom.kind === "inverse") continue;
    const own =
      atom.kind === "max" ? Theorem.definition(name) : [signAtAGlance(context, P.variable(name))].filter(isOneSided);
    for (const each of own) (each.signs === EQ ? equalities : constraints).push(upwards(each));
    const power = P.power(P.variable(name), atom.kind === "root" ? atom.index : 2);
    const { equation, numerator, inverses } = normalized(context, power);
    // rⁿ = N/D as D·rⁿ − N = 0. The normal form of the whole would be just 0.
    const divisor = P.product(
      inverses.variables.map((each, i) => P.power(atomOf(each)?.of[0] ?? P.ONE, inverses.terms[0].exponents[i])),
    );
    const defining =
      atom.kind === "max" || P.isZero(equation.polynomial)
        ? undefined
        : restated(context, Theorem.value(P.ZERO), P.subtract(P.multiply(divisor, power), numerator));
    if (defining !== undefined) equalities.push(defining);
  }
  const inPlainForm = (theorems: readonly Theorem[]): Theorem[] => {
    const all = theorems.flatMap((each) => restated(context, each, plain(each.polynomial)) ?? []);
    const isNeeded = ({ polynomial }: Theorem): boolean =>
      polynomial.variables.length > 0 &&
      !(
        images.size > 0 &&
        polynomial.terms.length === 1 &&
        polynomial.variables.some(isAtom) &&
        P.degree(polynomial) > 1
      );
    return [
      ...new Map(
        all
          .filter(isNeeded)
          .map((each) => [
            encode(P.splitContent(each.polynomial).primitive) +
              Math.sign(Number(each.polynomial.terms[0].coefficient.numerator)),
            each,
          ]),
      ).values(),
    ];
  };
  const [inequalities, equations, f] = [inPlainForm(constraints), inPlainForm(equalities), plain(p)];
  const values = (theorems: readonly Theorem[]): Polynomial[] => theorems.map(({ polynomial }) => polynomial);
  const proof = search.prove({ f, constraints: values(inequalities), equalities: values(equations) });
  if (proof === undefined) return undefined;

  const cone = (parts: typeof proof.cone): Theorem =>
    coneTheorem(parts, inequalities, (base) => signAtAGlance(context, base));
  const multiplier = proof.multiplier ? cone(proof.multiplier) : ONE;
  const right = Theorem.sum([
    cone(proof.cone),
    ...(proof.ideal ?? []).map((factor, k) => Theorem.product(Theorem.value(factor), equations[k])),
  ]);
  const nonzero = meet(multiplier, () => need(context, { polynomial: multiplier.polynomial, signs: NE }));
  const where = multiplier === ONE ? right : Theorem.cancel(right, nonzero, f);
  const theorem = withoutStrays(context, where);
  return theorem && implies(theorem.signs, GE) ? restated(context, theorem, p) : undefined;
}
