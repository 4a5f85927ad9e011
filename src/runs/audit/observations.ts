import type { Polynomial } from "../../algebra/polynomial";
import * as P from "../../algebra/polynomial";
import type { Flag } from "../../episode/flags";
import { productOf } from "../../syntax/product";
import { attempt } from "../../syntax/refusal";
import type { CheckedCall } from "./calls";
import { quoted } from "./quoted";
import type { Workings } from "./workings";

/**
 * Each tool returns its input in another form, so a logged result is right when it is the same polynomial. What the
 * strict dialect can't read, such as SymPy's decimals, is "could not check" and never "wrong".
 */
export function auditObservation({ call, observation }: CheckedCall, workings: Workings): Flag | undefined {
  if (call === undefined || observation === undefined || observation.observed.kind === "error") return undefined;
  const { step, observed } = observation;
  const unchecked = (why: string): Flag => ({
    kind: "unchecked",
    step,
    message: `Could not check this result. ${why}`,
  });
  if (observed.kind === "other") return unchecked("It holds no expression.");
  const input = workings.value(call.expression);
  if (!input.ok) return unchecked(input.refusal.message);
  const output = workings.value(observed.text);
  if (!output.ok) return unchecked(output.refusal.message);

  if (!P.equals(output.value, input.value)) {
    const isRemark = observed.isBare && output.value.variables.some((name) => !call.expression.includes(name));
    if (isRemark) return unchecked("It holds no expression.");
    const excess = quoted(P.subtract(output.value, input.value));
    return { kind: "wrong-observation", step, message: `The logged result minus the true one is ${excess}.` };
  }
  if (call.name === "factorize_polynomial" && isPartlyFactored(observed.text, input.value, workings)) {
    return { kind: "partly-factored", step, message: "The logged result has the right value, but it factors further." };
  }
  return undefined;
}

/** Equal products have equally many nonconstant factors only when each written one is irreducible. */
function isPartlyFactored(text: string, p: Polynomial, workings: Workings): boolean {
  const count = workings.factorization(p).factors.reduce((n, { multiplicity }) => n + multiplicity, 0);
  if (count <= 1) return false;
  const tree = workings.tree(text);
  const written = tree.ok ? attempt(() => productOf(tree.value)) : tree;
  if (!written.ok) return false;
  const writtenCount = written.value.factors.reduce(
    (n, { base, exponent }) => n + (base.variables.length > 0 ? exponent : 0),
    0,
  );
  return writtenCount < count;
}
