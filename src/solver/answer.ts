import type * as P from "../algebra/polynomial";
import * as Q from "../algebra/rational";
import { type Point, valueAt } from "../algebra/substitution";
import type { Witness } from "../kernel/witness";
import type { Claim, ConePart, Proof } from "../proving/cone-proof";
import { polynomialText, squaresText, termText } from "../syntax/print/text";
import type { LowerBound } from "./lower-bound";
import type { Solution, UnknownReason } from "./solve";

type Texts = Readonly<Record<string, string>>;

interface WrittenPart {
  readonly constraints: readonly number[];
  readonly sos: string;
}

/** multiplier·f = cone + Σ ideal[k]·equalities[k] */
interface WrittenProof {
  readonly multiplier?: readonly WrittenPart[];
  readonly cone: readonly WrittenPart[];
  readonly ideal?: readonly string[];
  readonly interior?: Texts;
}

/** A result as plain data, in strict syntax. `witness` gives a functional's value on each monomial. */
export type Answer =
  | {
      readonly status: "proved";
      /** When present, what is proved is f ≥ bound. */
      readonly bound?: string;
      readonly shortfall?: number;
      readonly attainedAt?: Texts;
      readonly certificate?: string;
      readonly proof?: WrittenProof;
      /** What the proof's indices refer to. */
      readonly constraints?: readonly string[];
      readonly equalities?: readonly string[];
      readonly witness?: Texts;
    }
  | { readonly status: "negative"; readonly point: Texts; readonly value: string }
  | { readonly status: "unknown"; readonly reason: UnknownReason; readonly message: string; readonly witness?: Texts };

/** `order` lists the variables as the user wrote them, with any that cancelled out of f. */
export function answerOf(result: Solution | LowerBound, claim: Claim, order: readonly string[]): Answer {
  switch (result.kind) {
    case "squares":
      return { status: "proved", certificate: squaresText(result.squares, order) };
    case "proof":
      return { ...proved(result.proof, claim, order), witness: witnessText(result.witness, claim) };
    case "bound": {
      const { bound, shortfall, attainedAt, proof } = result;
      return {
        ...proved(proof, claim, order),
        bound: Q.toText(bound),
        shortfall,
        attainedAt: attainedAt && pointText(attainedAt, order),
      };
    }
    case "negative":
      return {
        status: "negative",
        point: pointText(result.point, order),
        value: Q.toText(valueAt(claim.f, result.point)),
      };
    case "unknown":
      return {
        status: "unknown",
        reason: result.reason,
        message: result.message,
        witness: witnessText(result.witness, claim),
      };
  }
}

function proved(
  { multiplier, cone, ideal, interior }: Proof,
  claim: Claim,
  order: readonly string[],
): Answer & { status: "proved" } {
  if (multiplier === undefined && ideal === undefined && cone.every(({ constraints }) => constraints.length === 0)) {
    return {
      status: "proved",
      certificate: squaresText(
        cone.flatMap(({ squares }) => squares),
        order,
      ),
    };
  }
  const written = (parts: readonly ConePart[]): WrittenPart[] =>
    parts.map(({ constraints, squares }) => ({ constraints, sos: squaresText(squares, order) }));
  const texts = (list: readonly P.Polynomial[] = []): string[] | undefined =>
    list.length === 0 ? undefined : list.map((p) => polynomialText(p, order));
  return {
    status: "proved",
    proof: {
      multiplier: multiplier && written(multiplier),
      cone: written(cone),
      ideal: texts(ideal),
      interior: interior && pointText(interior, []),
    },
    constraints: texts(claim.constraints),
    equalities: texts(claim.equalities),
  };
}

/** A variable that cancelled may be anything; 0 lets the point be put into the text as it was written. */
function pointText(point: Point, order: readonly string[]): Texts {
  const names = new Set([...order, ...point.keys()]);
  return Object.fromEntries([...names].map((name) => [name, Q.toText(point.get(name) ?? Q.ZERO)]));
}

function witnessText(witness: Witness | undefined, { f }: Claim): Texts | undefined {
  return (
    witness &&
    Object.fromEntries(
      witness.map(({ exponents, value }) => [
        termText({ exponents, coefficient: Q.ONE }, f.variables),
        Q.toText(value),
      ]),
    )
  );
}
