import type { Polynomial } from "../algebra/polynomial";
import * as P from "../algebra/polynomial";
import { coefficientsIn } from "../algebra/substitution";
import { type Atom, atomOf, isAtom } from "./atoms";
import { type Fact, GE, NE } from "./signs";

/** Where the atom is what its name says: a denominator is not 0, and what stands under an even root is not negative. */
export function domainOf(atom: Atom): Fact[] {
  if (atom.kind === "inverse") return [{ polynomial: atom.of[0], signs: NE }];
  return atom.kind === "root" && atom.index % 2 === 0 ? [{ polynomial: atom.of[0], signs: GE }] : [];
}

/** p = numerator·inverses wherever the conditions hold. */
export interface NormalForm {
  /** It has no inverse among its variables, no n-th root to the n-th power, and no square of an absolute value. */
  readonly numerator: Polynomial;
  /** A monomial. */
  readonly inverses: Polynomial;
  readonly conditions: readonly Fact[];
}

/** p = rest·scale, by the definition of one atom. */
export interface Elimination {
  readonly name: string;
  readonly atom: Atom;
  readonly rest: Polynomial;
  /** A power of the atom if that is an inverse, and else 1. */
  readonly scale: Polynomial;
}

/** Takes atoms from the outside in: removing one brings in only atoms with shorter names. */
export function* eliminations(p: Polynomial): Generator<Elimination> {
  const done = new Set<string>();
  for (let rest = p; ; ) {
    const [name] = rest.variables.filter((v) => isAtom(v) && !done.has(v)).sort((a, b) => b.length - a.length);
    const atom = name === undefined ? undefined : atomOf(name);
    if (atom === undefined) return;
    done.add(name);
    const [[inner], variable, top] = [atom.of, P.variable(name), P.degreeIn(rest, name)];
    const index = atom.kind === "root" ? atom.index : 2;
    if (atom.kind === "max" || (atom.kind !== "inverse" && top < index)) continue;
    const base = atom.kind === "abs" ? P.power(inner, 2) : inner;
    // uᵏ = dᵗᵒᵖ⁻ᵏ·uᵗᵒᵖ for u = 1/d, and rᵏ = (rⁿ)^⌊k/n⌋·r^(k mod n).
    const replaced = (k: number): Polynomial =>
      atom.kind === "inverse"
        ? P.power(base, top - k)
        : P.multiply(P.power(base, Math.floor(k / index)), P.power(variable, k % index));
    rest = P.sum(coefficientsIn(rest, name).map(({ power, coefficient }) => P.multiply(coefficient, replaced(power))));
    yield { name, atom, rest, scale: P.power(variable, atom.kind === "inverse" ? top : 0) };
  }
}

export function normalForm(p: Polynomial): NormalForm {
  const steps = [...eliminations(p)];
  return {
    numerator: steps.at(-1)?.rest ?? p,
    inverses: P.product(steps.map(({ scale }) => scale)),
    conditions: steps.flatMap(({ atom }) => domainOf(atom)),
  };
}
