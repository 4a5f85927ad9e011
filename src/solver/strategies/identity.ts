import * as P from "../../algebra/polynomial";
import * as Q from "../../algebra/rational";
import { EQ } from "../../kernel/signs";
import type { ConePart } from "../../proving/cone-proof";
import { attemptProof, type FoundProof } from "../proofs/attempt";
import { shapesOf } from "../proofs/ladder";
import { hasMultiplier } from "../proofs/shapes";
import { type Form, problemIn } from "./form";
import { attempted, type Strategy } from "./race";
import type { Task } from "./task";
import { Writer } from "./write";

/** The last "≥ 0" lets the verifier look for the sign of a bracket, such as a denominator a² − ab + b². */
export function identityText(task: Task, form: Form, { proof, orbits }: FoundProof): string {
  const certificate = new Writer(task, form, orbits?.group).certificate(proof);
  const isBare = task.name === "f" && form.outer.length === 0 && proof.multiplier === undefined;
  return `${task.name} = ${certificate}${isBare ? "" : task.goal.signs & EQ ? " >= 0" : " > 0"}`;
}

/** f itself as the cone, if it has no negative term but where every variable is a constraint. */
function byTerms({ f, constraints }: Form): ConePart[] | undefined {
  const places = f.variables.map((name) => constraints.findIndex((g) => P.equals(g.polynomial, P.variable(name))));
  const cone = f.terms.map(({ exponents, coefficient }) => ({
    constraints: places.filter((_, i) => exponents[i] % 2 === 1),
    squares: [
      {
        weight: coefficient,
        base: P.fromTerms(f.variables, [{ exponents: exponents.map((e) => e >> 1), coefficient: Q.ONE }]),
      },
    ],
  }));
  return cone.every((part) => Q.sign(part.squares[0].weight) > 0 && !part.constraints.includes(-1)) ? cone : undefined;
}

/** multiplier·f = cone, by rising degree. */
export function* byIdentity(task: Task, form: Form): Strategy {
  const problem = problemIn(form);
  const cone = byTerms(form);
  if (cone !== undefined) yield { text: identityText(task, form, { proof: { cone } }) };
  const { shapes } = shapesOf(problem);
  for (const shape of shapes()) {
    if (shape === "too-large") return;
    task.limits.report(`Trying degree ${shape.degree}${hasMultiplier(shape) ? ", with a multiplier" : ""}`);
    const attempt = attempted(task.limits, () => attemptProof(problem, shape));
    if (attempt === undefined || attempt.result.kind === "too-large") return;
    const found = attempt.result.kind === "proof" ? attempt.result.draft(attempt.deadline) : undefined;
    yield found && { text: identityText(task, form, found) };
  }
}
