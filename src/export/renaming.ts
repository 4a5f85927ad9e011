import type { Polynomial } from "../algebra/polynomial";
import * as P from "../algebra/polynomial";
import type { Claim, ConePart, Proof } from "../proving/cone-proof";

export interface Renamed {
  readonly claim: Claim;
  readonly proof: Proof;
  /** Every variable of the claim and the proof, under its name in the script. */
  readonly variables: readonly string[];
  /** The claim's own variables; the others occur in the proof alone, and cancel. */
  readonly stated: readonly string[];
}

/**
 * Gives each variable a name that is safe in Python and in Lean. One letter with a numeric subscript stays: no keyword
 * and none of the scripts' own names, but SymPy's S, has that shape. Any other name gets a prefix and loses what is not a letter or digit.
 */
export function safeNames(variables: Iterable<string>): Map<string, string> {
  const names = new Map<string, string>();
  for (const name of new Set(variables)) {
    let safe = /^(?!S$)[A-Za-z]\d*$/.test(name) ? name : `v_${name.replace(/[^A-Za-z\d]/g, "")}`;
    while ([...names.values()].includes(safe)) safe += "_";
    names.set(name, safe);
  }
  return names;
}

export function withSafeNames(claim: Claim, proof: Proof, order: readonly string[]): Renamed {
  const basesOf = (parts: readonly ConePart[] = []): Polynomial[] =>
    parts.flatMap(({ squares }) => squares.map(({ base }) => base));
  const stated = P.variablesOf([claim.f, ...claim.constraints, ...claim.equalities]);
  const inProof = P.variablesOf([...basesOf(proof.cone), ...basesOf(proof.multiplier), ...(proof.ideal ?? [])]);
  const all = new Set([...order.filter((name) => stated.includes(name)), ...stated, ...inProof]);

  const names = safeNames(all);
  const nameOf = (name: string): string => names.get(name) ?? name;
  const rename = (p: Polynomial): Polynomial => P.fromTerms(p.variables.map(nameOf), p.terms);
  const renameCone = (parts: readonly ConePart[]): ConePart[] =>
    parts.map((part) => ({
      ...part,
      squares: part.squares.map(({ weight, base }) => ({ weight, base: rename(base) })),
    }));

  return {
    claim: { f: rename(claim.f), constraints: claim.constraints.map(rename), equalities: claim.equalities.map(rename) },
    proof: {
      multiplier: proof.multiplier && renameCone(proof.multiplier),
      cone: renameCone(proof.cone),
      ideal: proof.ideal?.map(rename),
      interior: proof.interior && new Map([...proof.interior].map(([name, value]) => [nameOf(name), value])),
    },
    variables: [...names.values()],
    stated: [...all].filter((name) => stated.includes(name)).map(nameOf),
  };
}
