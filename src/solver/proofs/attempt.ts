import * as P from "../../algebra/polynomial";
import { type Claim, type ConePart, expandCone, type Proof } from "../../proving/certificate/cone-proof";
import type { Square } from "../../proving/certificate/squares";
import { formulate } from "../formulation/formulate";
import { shorten } from "../readable/shorten";
import type { Program } from "../sdp/program";
import { solveProgram, type Unsolved } from "../sdp/sdp";
import { dividedBy, type Orbits, orbitsOf, sumOverGroup } from "../symmetry/orbits";
import type { Draft } from "../time/search";
import { conePartsOf } from "./cone";
import type { Shape } from "./shapes";

/** In characters. Proofs are sought one at a time, by someone who will read them. */
const SHORT_ENOUGH = 20;

export interface FoundProof {
  readonly proof: Proof;
  /** The same proof in short, if the claim has symmetries. */
  readonly orbits?: Orbits;
}

export type Attempt = { readonly kind: "proof"; readonly draft: Draft<FoundProof> } | Unsolved;

/** Looks for a proof of one shape. The caller checks it. */
export function attemptProof(claim: Claim, shape: Shape, failures = 20): Attempt {
  const { space, cone, known, unknown } = shape;
  const { f, constraints } = claim;
  const moved = unknown.map((piece) => ({ ...piece, factor: P.negate(P.multiply(piece.factor, f)) }));
  const target = P.multiply(expandCone(known, constraints), f);
  const formulation = formulate(space.index, target, [...cone, ...moved], space.guide ?? f, space.idealOfOrbits);
  const program = known.length > 0 ? formulation.program : withUnitTrace(formulation.program, cone.length);
  const result = solveProgram(program, failures);
  if (result.kind !== "solved") return result;
  return {
    kind: "proof",
    draft: (deadline) =>
      proofOf(
        claim,
        shape,
        formulation.squaresOf(shorten(program, result, formulation.lengths, SHORT_ENOUGH, deadline)),
      ),
  };
}

function proofOf(
  { f, constraints }: Claim,
  { space, cone, known, unknown }: Shape,
  squares: readonly Square[][],
): FoundProof {
  const found = [...known, ...conePartsOf(unknown, squares.slice(cone.length))];
  const { group, variables } = space.setting.symmetries;
  const whole = (parts: readonly ConePart[]): readonly ConePart[] => sumOverGroup(group, variables, parts);
  // The identity may be scaled freely; coprime integer weights in the multiplier read best.
  const weights = whole(found)
    .flatMap((part) => part.squares)
    .map(({ weight }, k) => ({ exponents: [k], coefficient: weight }));
  const content = P.contentOf(P.fromTerms(["t"], weights));
  const [left, right] = [found, conePartsOf(cone, squares)].map((parts) => dividedBy(parts, content));
  const [multiplier, sum] = [left, right].map(whole);
  const m = expandCone(multiplier, constraints);
  const ideal = space.ideal?.hasEqualities
    ? space.ideal.factorsOf(P.subtract(P.multiply(m, f), expandCone(sum, constraints)))
    : [];
  const isOne = P.equals(m, P.ONE);
  return {
    proof: { ...(isOne ? {} : { multiplier }), cone: sum, ...(ideal.every(P.isZero) ? {} : { ideal }) },
    orbits: orbitsOf(group, variables, { ...(isOne ? {} : { multiplier: left }), cone: right }),
  };
}

/** Adds the equation Σ trace G = 1 over the blocks from `first` on. */
function withUnitTrace({ equations, blocks }: Program, first: number): Program {
  return {
    equations: equations + 1,
    target: new Map([[equations, 1n]]),
    blocks: blocks.map((block, b) => ({
      ...block,
      columns: block.columns.map((row, j) => (b < first ? row : row.with(j, new Map(row[j]).set(equations, 1n)))),
    })),
  };
}
