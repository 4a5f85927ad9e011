import { type Factorization, factor } from "../algebra/factor/factor";
import type { Polynomial } from "../algebra/polynomial";
import * as P from "../algebra/polynomial";
import * as Q from "../algebra/rational";
import { coefficientsIn } from "../algebra/substitution";
import { describeRefusal } from "../syntax/refusal";
import { readStrict } from "../syntax/strict";
import { arrange, joinSigned, polynomialText, powerText, scaledText } from "../syntax/text";
import { type ToolCall, type ToolResult, toolError } from "./tool-schemas";

/** Runs one of the paper's four tools to its end. A time limit is the caller's to set, by running it in a worker. */
export function runTool(call: ToolCall): ToolResult {
  const reading = readStrict(call.expression);
  if (!reading.ok) return toolError(describeRefusal(reading.refusal, call.expression));
  return applyTool(call, reading.value);
}

/** The result of a call whose expression has been read as p, in either dialect. */
export function applyTool(call: ToolCall, p: Polynomial): ToolResult {
  const success = { status: "success", original: call.expression } as const;
  switch (call.name) {
    case "expand_polynomial":
      return { ...success, expanded: polynomialText(p) };
    case "collect_terms": {
      const variable = call.variable?.trim() || (p.variables[0] ?? "x");
      if (!isName(variable)) return notAName(variable);
      return { ...success, collected: collectedText(p, variable) };
    }
    case "reorder_polynomial": {
      const order = call.order?.map((name) => name.trim()) ?? [];
      const wrong = order.find((name) => !isName(name));
      if (wrong !== undefined) return notAName(wrong);
      return { ...success, reordered: polynomialText(p, order), order: arrange(p, order).variables };
    }
    case "factorize_polynomial":
      return { ...success, factorized: factorizationText(factor(p)) };
  }
}

function isName(text: string): boolean {
  return /^[A-Za-z_]\w*$/.test(text);
}

function notAName(text: string): ToolResult {
  return toolError(`“${text.slice(0, 60)}” is not the name of a variable.`);
}

/** One group for each power of the variable, as in `x**2*(y + 1) - 3*x*y + y - 1`. */
function collectedText(p: Polynomial, name: string): string {
  const variable = P.variable(name);
  return joinSigned(
    coefficientsIn(p, name).map(({ power, coefficient }) =>
      power === 0 || coefficient.terms.length === 1
        ? polynomialText(P.multiply(coefficient, P.power(variable, power)), [name])
        : `${powerText(variable, power)}*(${polynomialText(coefficient)})`,
    ),
  );
}

/** As SymPy prints it: `-3*x*(x + y)**2/2`, and a lone irreducible factor without brackets. */
export function factorizationText({ content, factors }: Factorization): string {
  if (Q.isOne(content) && factors.length === 1 && factors[0].multiplicity === 1)
    return polynomialText(factors[0].factor);
  return scaledText(
    content,
    factors.map(({ factor, multiplicity }) => powerText(factor, multiplicity)),
  );
}
