import { cofactor } from "../../algebra/exact-division";
import type { Polynomial } from "../../algebra/polynomial";
import * as P from "../../algebra/polynomial";
import { type Atom, atomOf, isAtom, namesWithin } from "../../kernel/atoms";
import { eliminations } from "../../kernel/normal-form";
import type { Fact } from "../../kernel/signs";
import { keyOf, type Theorem } from "../../kernel/theorem";
import { evaluated } from "../../proving/certificate/written";
import type { ReadClaim } from "../../proving/claim";
import type { Context } from "../../proving/logic/context";
import { discharged } from "../../proving/logic/rules";
import { evident } from "../../proving/scopes/symmetry";
import { contextOf } from "../../proving/verify";
import { polynomialTree } from "../../syntax/print/trees";
import { mapChildren, type Tree } from "../../syntax/tree";
import { Elementary } from "./elementary";
import { safeNames } from "./renaming";

/** A proof as a script needs it: in elementary rules, and with a safe name for each variable and atom. */
export class Exported {
  readonly context: Context;
  readonly theorems: readonly Theorem[];
  /** Each theorem after its premises. */
  readonly steps: Theorem[] = [];
  /** What the proof could not be freed of. Where there is any, the script must say so. */
  readonly extra: readonly Fact[];
  readonly variables: readonly string[];
  /** Inner ones first. */
  readonly atoms: readonly { readonly name: string; readonly atom: Atom; readonly isClaimed: boolean }[];
  readonly names: ReadonlyMap<string, string>;

  constructor(claim: ReadClaim, proved: readonly Theorem[], more: (context: Context) => readonly Theorem[] = () => []) {
    this.context = contextOf(claim);
    const assumed = new Set(
      [...claim.hypotheses.slice(0, claim.statement.assumptions.length), ...this.context.hypotheses].map(keyOf),
    );
    const elementary = new Elementary(this.context);
    this.theorems = [...proved, ...more(this.context)].map((theorem) =>
      discharged(
        elementary.of(theorem),
        (fact, key) =>
          [assumed.has(key) ? undefined : evident(this.context, fact)].map((proof) => proof && elementary.of(proof))[0],
      ),
    );
    const seen = new Set<Theorem>();
    const visit = (theorem: Theorem): void => {
      if (seen.has(theorem)) return;
      seen.add(theorem);
      theorem.derivation.premises.forEach(visit);
      this.steps.push(theorem);
    };
    this.theorems.forEach(visit);
    this.extra = [...new Map(this.theorems.flatMap(({ hypotheses }) => [...hypotheses]))].flatMap(([key, fact]) =>
      assumed.has(key) ? [] : fact,
    );

    const { goals, assumptions, variables } = claim.statement;
    const claimed = namesWithin([
      ...claim.hypotheses.map(({ polynomial }) => polynomial),
      ...[...goals, ...assumptions].flatMap(({ left, right }) => [left, right].flatMap(atomicParts)).map(evaluated),
    ]);
    const all = [
      ...namesWithin(
        this.steps.flatMap(({ polynomial, derivation }) => [
          polynomial,
          ...("of" in derivation ? [derivation.of] : []),
        ]),
        new Set(claimed),
      ),
    ];
    this.variables = [...new Set([...variables, ...all.filter((name) => !isAtom(name))])];
    this.atoms = all
      .filter(isAtom)
      .sort((a, b) => a.length - b.length)
      .map((name) => ({ name, atom: atomOf(name) as Atom, isClaimed: claimed.has(name) }));
    this.names = new Map([
      ...safeNames(this.variables),
      ...this.atoms.map(({ name, atom }, i) => [name, `${atom.kind}_${i + 1}`] as const),
    ]);
  }

  /** In the script's names. */
  renamed(p: Polynomial): Polynomial {
    return P.fromTerms(
      p.variables.map((name) => this.names.get(name) ?? name),
      p.terms,
    );
  }

  /** The tree as typed, in the script's names, with each root, absolute value and extremum as the atoms that stand for it. */
  typed(tree: Tree): Tree {
    if (tree.kind === "variable") return { ...tree, name: this.names.get(tree.name) ?? tree.name };
    if (isAtomic(tree))
      return { kind: "group", operand: polynomialTree(this.renamed(evaluated(tree))), span: tree.span };
    return mapChildren(tree.kind === "group" ? { ...tree, name: undefined } : tree, (child) => this.typed(child));
  }
}

export function isAtomic(tree: Tree): boolean {
  if (tree.kind !== "power") return ["root", "abs", "max", "min"].includes(tree.kind);
  const { numerator, denominator } = P.asConstant(evaluated(tree.exponent)) ?? { numerator: 0n, denominator: 1n };
  return denominator !== 1n || numerator < 0n;
}

function atomicParts(tree: Tree): Tree[] {
  const parts: Tree[] = isAtomic(tree) || tree.kind === "reciprocal" ? [tree] : [];
  mapChildren(tree, (child) => {
    parts.push(...atomicParts(child));
    return child;
  });
  return parts;
}

/** What vanishes by an atom's definition: d·u − 1, rⁿ − radicand, or |p|² − p². */
function definingPolynomial(name: string, atom: Atom): Polynomial {
  const [v, [inner]] = [P.variable(name), atom.of];
  if (atom.kind === "inverse") return P.subtract(P.multiply(inner, v), P.ONE);
  return atom.kind === "root"
    ? P.subtract(P.power(v, atom.index), inner)
    : P.subtract(P.power(v, 2), P.power(inner, 2));
}

/** p − (its normal form) = Σ factor·(defining polynomial of an atom). */
export function definitionsUsed(p: Polynomial): { name: string; atom: Atom; factor: Polynomial }[] {
  let [before, outside] = [p, P.ONE];
  return [...eliminations(p)].map(({ name, atom, rest, scale }) => {
    const factor = P.multiply(
      outside,
      cofactor(P.subtract(before, P.multiply(rest, scale)), definingPolynomial(name, atom)),
    );
    [before, outside] = [rest, P.multiply(outside, scale)];
    return { name, atom, factor };
  });
}
