import * as P from "../../algebra/polynomial";
import * as Q from "../../algebra/rational";
import { EQ } from "../../kernel/signs";
import type { ConePart } from "../../proving/certificate/cone-proof";
import { attemptProof, type FoundProof } from "../proofs/attempt";
import { shapesOf } from "../proofs/ladder";
import { hasMultiplier } from "../proofs/shapes";
import { type Form, problemIn } from "./form";
import { attempted, type Strategy } from "./race";
import type { Task } from "./task";
import { Writer } from "./write";

/** In characters. A longer proof names its roots and differences. */
const WORTH_NAMING = 200;

/** The last "≥ 0" lets the verifier look for the sign of a bracket, such as a denominator a² − ab + b². */
export function identityText(task: Task, form: Form, { proof, orbits }: FoundProof): string {
  const write = (letters?: ReadonlyMap<string, string>): string => {
    const writer = new Writer(task, form, orbits?.group, letters);
    const certificate = writer.certificate(proof);
    const isBare = task.name === "f" && !/\/\D|sqrt/.test(certificate);
    const identity = `${task.name} = ${certificate}${isBare ? "" : task.goal.signs & EQ ? " >= 0" : " > 0"}`;
    return [...(form.lemmas ?? []), ...writer.definitions(certificate), identity].join("\n");
  };
  const plain = write();
  if (plain.length < WORTH_NAMING || form.meanings.size === 0 || task.letters.length === 0) return plain;
  const named = write(
    new Map([...form.meanings.keys()].slice(0, task.letters.length).map((name, i) => [name, task.letters[i]])),
  );
  return named.length < plain.length ? named : plain;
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
