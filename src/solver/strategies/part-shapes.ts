import { type Exponents, multiplyMonomials } from "../../algebra/monomial";
import type { Polynomial } from "../../algebra/polynomial";
import * as P from "../../algebra/polynomial";
import * as Q from "../../algebra/rational";
import { addMultiple, type SparseVector } from "../exact/echelon";
import { sizeOf } from "../formulation/formulate";
import { TruncatedIdeal } from "../formulation/ideal";
import { MonomialIndex, monomialsOfDegree } from "../formulation/monomials";
import { type TightRay, vanishingParts } from "../formulation/rays";
import { Symmetries } from "../formulation/symmetries";
import { type ConePiece, productsOf } from "../proofs/cone";
import { classicalMultiplier, ONE } from "../proofs/multipliers";
import type { Shape } from "../proofs/shapes";
import type { Group } from "../symmetry/group";
import { problemIn } from "./form";
import { weightedDegree } from "./homogeneous";
import type { Part, PartedForm } from "./parts";

const MOST_EXTRA_DEGREE = 10;
const MOST_ENTRIES = 40_000;

/** Numbers monomials after s² has been replaced by its radicand. */
class RootIndex extends MonomialIndex {
  private readonly roots: { place: number; radicand: Polynomial }[];

  constructor(variables: readonly string[], group: Group, parts: readonly Part[]) {
    super(variables, group);
    this.roots = parts.flatMap(({ root }) =>
      root ? { place: variables.indexOf(root.s), radicand: root.radicand } : [],
    );
  }

  override vectorOf(p: Polynomial, shift?: Exponents): SparseVector {
    const vector: SparseVector = new Map();
    for (const { exponents, coefficient } of P.termsOver(p, this.variables)) {
      const monomial = shift === undefined ? exponents : multiplyMonomials(exponents, shift);
      const root = this.roots.find(({ place }) => monomial[place] >= 2);
      const own = root
        ? this.vectorOf(root.radicand, monomial.with(root.place, monomial[root.place] - 2))
        : new Map([[this.placeOf(monomial), 1n]]);
      addMultiple(vector, coefficient.numerator, own);
    }
    return vector;
  }
}

/**
 * Proofs in which no square holds more than one part's root. Such a proof bounds each part by a rational function, and
 * adds the bounds: it is the tangent line, Cauchy–Schwarz or Hölder with the best weights, all found by one program.
 */
export function* partedShapes(form: PartedForm, rays: readonly TightRay[], mayVanish: boolean): Generator<Shape> {
  const { parts, weights, isHomogeneous, equality } = form;
  const claim = problemIn(form);
  const symmetries = new Symmetries(claim);
  const { variables, group } = symmetries;
  const free = variables.filter((name) => !weights.has(name));
  const own = claim.constraints.slice(0, form.own);
  const placeOf = (name: string): number => claim.constraints.findIndex((g) => P.equals(g, P.variable(name)));
  /** Of this weighted degree, and each a multiple of just these of the parts' variables. */
  const monomials = (degree: number, ...names: string[]): Exponents[] => {
    const rest = names.reduce((left, name) => left - (weights.get(name) ?? 0), degree);
    return (rest < 0 ? [] : monomialsOfDegree(free.length, isHomogeneous ? rest : 0, rest)).map((monomial) =>
      variables.map((name) => (weights.has(name) ? Number(names.includes(name)) : monomial[free.indexOf(name)])),
    );
  };
  const withRoot = (degree: number, part: Part | undefined, ...names: string[]): Exponents[] => [
    ...monomials(degree, ...names),
    ...(part?.root ? monomials(degree, part.root.s, ...names) : []),
  ];
  // Sizes at which to expect each variable, for scaling.
  const sizeOfPolynomial = (p: Polynomial): Q.Rational =>
    p.terms.reduce((sum, t) => Q.add(sum, Q.abs(t.coefficient)), Q.ZERO);
  const guide = P.sum([
    P.ONE,
    ...free.map((name) => P.power(P.variable(name), 2)),
    ...parts.flatMap(({ u, denominator, root }) => [
      P.scale(P.variable(u), sizeOfPolynomial(denominator)),
      root ? P.scale(P.power(P.variable(root.s), 2), Q.divide(Q.ONE, sizeOfPolynomial(root.radicand))) : P.ZERO,
    ]),
  ]);
  const least = weightedDegree(form.f, weights);
  const deepest = Math.max(0, ...parts.map(({ denominator }) => P.degree(denominator)));

  for (let extra = 0; extra <= MOST_EXTRA_DEGREE; extra++) {
    const degree = least + extra;
    const reach = Math.max(extra, degree + deepest) >> 1;
    const amongBases =
      equality &&
      new TruncatedIdeal(new MonomialIndex(variables), [equality], (h) => [
        ...monomials(reach - P.degree(h)),
        ...parts.flatMap(({ root }) => (root ? monomials(reach - P.degree(h), root.s) : [])),
      ]);
    const pieces = (total: number, zeros: readonly TightRay[], part?: Part, ...names: string[]): ConePiece[] => {
      const beside = P.product(names.map(P.variable));
      const top = total - weightedDegree(beside, weights);
      return (top < 0 ? [] : (productsOf(own, top, Infinity) ?? productsOf(own, top, 2) ?? [])).flatMap((product) => {
        const room = top - P.degree(product.factor);
        const constraints = [...product.constraints, ...names.map(placeOf)];
        const spans =
          isHomogeneous && room % 2 === 1 ? [] : symmetries.spans(constraints, withRoot(room >> 1, part), amongBases);
        return vanishingParts(spans ?? [], zeros, constraints)
          .filter((span) => sizeOf(span) > 0)
          .map((span) => ({ ...span, constraints, factor: P.multiply(product.factor, beside) }));
      });
    };
    const cone = [
      ...pieces(degree, rays),
      ...parts.flatMap((part) => [
        ...pieces(degree, rays, part, part.u),
        ...(part.root?.isSubtracted === false ? pieces(degree, rays, part, part.u, part.root.s) : []),
      ]),
    ];
    if (cone.reduce((sum, piece) => sum + sizeOf(piece) ** 2, 0) > MOST_ENTRIES) return;
    const unknown = extra === 0 ? [] : pieces(extra, []);
    const positive = extra === 0 || !isHomogeneous ? [ONE] : positiveForm(own, free, extra);
    const known = mayVanish && extra > 0 ? [] : positive;
    if (cone.length === 0 || known === undefined || known.length + unknown.length === 0) continue;
    const index = new RootIndex(variables, group, parts);
    const isDefining = (h: Polynomial): boolean => parts.some(({ root }) => root && h.variables.includes(root.s));
    const idealOfOrbits = new TruncatedIdeal(
      index,
      claim.equalities.filter((h) => !isDefining(h)),
      (h) =>
        h === equality
          ? [
              ...monomials(degree - P.degree(h)),
              ...parts.flatMap((part) => withRoot(degree - P.degree(h), part, part.u)),
            ]
          : monomials(degree),
    );
    yield {
      degree,
      space: { setting: { claim, symmetries, rays }, index, idealOfOrbits, guide },
      cone,
      known,
      unknown,
    };
  }
}

/** A form that vanishes only at the origin, if the constraints leave no other point where their sum does. */
function positiveForm(
  constraints: readonly Polynomial[],
  variables: readonly string[],
  degree: number,
): Shape["known"] | undefined {
  const claim = { f: P.sum(variables.map(P.variable)), constraints, equalities: [] };
  if (degree % 2 === 0) return classicalMultiplier(claim, degree, true);
  const linear = classicalMultiplier(claim, 1, true);
  const base = P.power(P.sum(linear?.map((part) => constraints[part.constraints[0]]) ?? []), degree >> 1);
  return linear?.map((part) => ({ ...part, squares: [{ weight: Q.ONE, base }] }));
}
