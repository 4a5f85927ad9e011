import * as P from "../algebra/polynomial";
import { polynomialText } from "../syntax/print/text";
import { attempt, describeRefusal } from "../syntax/refusal";
import { evaluate, readStrict } from "../syntax/strict/read";
import { readTypedTarget } from "../syntax/typed/formula";
import { claimIn } from "../tasks/inequality";
import type { Problem, ProblemFields } from "../tasks/problem";
import { grade } from "../tasks/registry";
import type { Strata } from "../tasks/task";

export type Playable =
  | { readonly ok: true; readonly target: Problem; readonly strata?: Strata }
  | { readonly ok: false; readonly message: string };

/** A problem from a user's file as a player will see it, or why it can't be played. */
export function playable(target: Problem): Playable {
  if (target.task === "sos") {
    const read = playableSos(target.problem);
    return read.ok ? { ok: true, target: { ...target, ...read.target } } : read;
  }
  if (target.task === "inequality") return playableClaim(target);
  const graded = grade(target, "");
  return graded.kind === "bad-problem" ? { ok: false, message: graded.message } : { ok: true, target };
}

function playableClaim(target: Problem<"inequality">): Playable {
  const claim = attempt(() => claimIn(target.problem));
  if (!claim.ok) return { ok: false, message: claim.refusal.message };
  const { variables, assumptions } = claim.value.statement;
  const { f } = claim.value;
  const isPolynomial = f.variables.every((name) => variables.includes(name));
  const strata = {
    variables: variables.length,
    assumptions: assumptions.length,
    ...(isPolynomial && { degree: P.degree(f) }),
  };
  return { ok: true, target, strata };
}

/** Strict text stays as it is, with its terms in their order. Typed text is rewritten, since the tools can't read it. */
function playableSos(problem: ProblemFields["sos"]): Playable {
  const { polynomial, variables = [] } = problem;
  const refuse = (message: string): Playable => ({ ok: false, message });
  const strict = readStrict(polynomial);
  if (!strict.ok && strict.refusal.reason === "too-large") return refuse(strict.refusal.message);
  // Strict syntax takes xy for one name, which whoever typed x^2 + xy + y^2 did not mean.
  const doubtful = strict.ok
    ? strict.value.variables.find((name) => /^[A-Za-z]{2,}\d*$/.test(name) && !variables.includes(name))
    : undefined;
  const asWritten: Playable = { ok: true, target: { task: "sos", problem } };
  if (strict.ok && doubtful === undefined) return asWritten;

  const target = readTypedTarget(polynomial, variables);
  const typed = target.ok ? evaluate(target.value) : target;
  if (strict.ok) {
    if (!typed.ok || P.equals(typed.value, strict.value)) return asWritten;
    return refuse(
      `"${doubtful}" may be one variable or a product. Write * between factors, or list it in "variables".`,
    );
  }
  if (!typed.ok) return refuse(describeRefusal(typed.refusal, polynomial));
  const declared = variables.length > 0 && typed.value.variables.every((name) => variables.includes(name));
  return {
    ok: true,
    target: { task: "sos", problem: { polynomial: polynomialText(typed.value), ...(declared && { variables }) } },
  };
}
