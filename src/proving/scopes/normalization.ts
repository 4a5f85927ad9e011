import * as Z from "../../algebra/integer";
import type { Polynomial } from "../../algebra/polynomial";
import * as P from "../../algebra/polynomial";
import * as Q from "../../algebra/rational";
import * as Atoms from "../../kernel/atoms";
import { EQ, type Fact, GT, implies, LT, NE } from "../../kernel/signs";
import { keyOf, Theorem } from "../../kernel/theorem";
import { assuming } from "../logic/assume";
import type { Context } from "../logic/context";
import { isZero, restated } from "../logic/equations";
import { areClose, estimator, genericPoint } from "../logic/estimate";
import { discharged, powerOf } from "../logic/rules";
import { signAtAGlance, signOf } from "../logic/signs";
import { evident, imageOf } from "./symmetry";

/** The scale, while it is a variable. No one can type this name. */
const T = "#t";

/** The d with p(2x) = 2ᵈ·p(x) at a point, which for a homogeneous p is its degree. */
function degreeOf(p: Polynomial): number | undefined {
  const value = estimator(p);
  for (let seed = 1; seed < 12; seed++) {
    const point = genericPoint(Atoms.freeVariables([p]), seed);
    const [one, two, four] = [1, 2, 4].map((scale) => value(new Map([...point].map(([name, x]) => [name, scale * x]))));
    if (Number.isFinite(two / one)) return areClose(two / one, four / two) ? Math.log2(two / one) : undefined;
  }
  return P.isZero(p) ? 0 : undefined;
}

export type Normalization = (theorem: Theorem) => Theorem;

/**
 * "WLOG a + b + c = 1": a way to take the equation h = 0 out of a theorem's hypotheses, or the first of the goal and
 * the assumptions that does not allow it. It scales the variables, or failing that, shifts them all by one amount.
 */
export function normalizing(context: Context, goal: Fact, h: Fact): Normalization | { obstacle: Fact } {
  const scaling = byScaling(context, goal, h);
  return typeof scaling === "function" ? scaling : (byShifting(context, goal, h) ?? scaling);
}

function byScaling(context: Context, goal: Fact, h: Fact): Normalization | { obstacle: Fact } {
  const facts = [goal, ...context.hypotheses];
  const polynomials = [h, ...facts].map(({ polynomial }) => polynomial);
  const variables = Atoms.freeVariables(polynomials);
  const atoms = [...Atoms.namesWithin(polynomials)].map(Atoms.atomOf);
  // Scaling by a power keeps the degree of every root whole.
  const step = Number(
    atoms.reduce(
      (common, atom) =>
        atom?.kind === "root" && atom.of[0].variables.length > 0 ? Z.lcm(common, BigInt(atom.index)) : common,
      1n,
    ),
  );
  const wholeDegree = (p: Polynomial): number => Math.round((degreeOf(p) ?? Number.NaN) * step);
  const images = new Map(variables.map((name) => [name, P.multiply(P.power(P.variable(T), step), P.variable(name))]));

  const isFixed = (term: P.Term): boolean =>
    Atoms.freeVariables([P.fromTerms(h.polynomial.variables, [term])]).length === 0;
  const number = P.negate(P.fromTerms(h.polynomial.variables, h.polynomial.terms.filter(isFixed)));
  const form = P.add(h.polynomial, number);
  const degree = wholeDegree(form);
  const wanted = Theorem.value(number).signs;
  const sign = signOf(context, form, true);
  if (!(degree > 0) || (wanted !== GT && wanted !== LT)) return { obstacle: h };
  if (!implies(sign.signs, wanted | EQ)) return { obstacle: { polynomial: form, signs: wanted } };

  const inner = assuming(context, [Theorem.assume({ polynomial: P.variable(T), signs: GT })]);
  const scale = (k: number): Theorem =>
    powerOf(signAtAGlance(inner, k < 0 ? Atoms.inverse(P.variable(T)) : P.variable(T)), Math.abs(k));
  const scaledFact = (theorem: Theorem): Theorem | undefined => {
    const k = wholeDegree(theorem.polynomial);
    return Number.isNaN(k)
      ? undefined
      : restated(inner, Theorem.product(scale(k), theorem), imageOf(theorem, images).polynomial);
  };
  // Inner conditions first, since a radicand's sign is needed to take t out of its root.
  for (const hypothesis of context.hypotheses) {
    const image = scaledFact(hypothesis);
    if (image === undefined) return { obstacle: hypothesis };
    inner.adopt(image);
  }
  if (scaledFact(Theorem.value(goal.polynomial)) === undefined) return { obstacle: goal };

  return (theorem) => {
    const [equation, k] = [keyOf(imageOf(h, images)), wholeDegree(goal.polynomial)];
    const instance = discharged(Theorem.instance(theorem, images), (hypothesis, key) =>
      key === equation ? undefined : evident(inner, hypothesis),
    );
    const product = restated(inner, instance, P.multiply(scale(k).polynomial, goal.polynomial));
    if (product === undefined) return Theorem.assume(goal);
    const plain = P.subtract(P.multiply(P.power(P.variable(T), degree), form), number);
    const general = discharged(Theorem.cancel(product, scale(k), goal.polynomial), (hypothesis, key) =>
      key === equation
        ? restated(inner, Theorem.assume({ polynomial: plain, signs: EQ }), hypothesis.polynomial)
        : undefined,
    );
    const outer = assuming(
      context,
      sign.signs & EQ ? [Theorem.assume({ polynomial: P.splitContent(form).primitive, signs: NE })] : [],
    );
    const t = Atoms.root(P.multiply(number, Atoms.inverse(form)), degree);
    return discharged(Theorem.instance(general, new Map([[T, t]])), (hypothesis) => evident(outer, hypothesis));
  };
}

function byShifting(context: Context, goal: Fact, h: Fact): Normalization | undefined {
  const facts = [goal, ...context.hypotheses];
  const slope = h.polynomial.terms.reduce(
    (total, { exponents, coefficient }) => (exponents.some(Boolean) ? Q.add(total, coefficient) : total),
    Q.ZERO,
  );
  if (P.degree(h.polynomial) !== 1 || h.polynomial.variables.some(Atoms.isAtom) || Q.isZero(slope)) return undefined;
  const shift = P.scale(h.polynomial, Q.divide(Q.ONE, slope));
  const variables = Atoms.freeVariables([h, ...facts].map(({ polynomial }) => polynomial));
  const images = new Map(variables.map((name) => [name, P.subtract(P.variable(name), shift)]));
  if (!facts.every((fact) => isZero(context, P.subtract(imageOf(fact, images).polynomial, fact.polynomial))))
    return undefined;
  return (theorem) => {
    const instance = discharged(Theorem.instance(theorem, images), (hypothesis) => evident(context, hypothesis));
    return restated(context, instance, goal.polynomial) ?? Theorem.assume(goal);
  };
}
