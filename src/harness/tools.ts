import { factor } from "../algebra/factor/factor";
import type { Polynomial } from "../algebra/polynomial";
import { collectedText, factorizationText } from "../syntax/print/normal-forms";
import { arrange, polynomialText } from "../syntax/print/text";
import { describeRefusal } from "../syntax/refusal";
import { readStrict } from "../syntax/strict/read";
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
