import type { Json } from "../episode/episode";

export const TOOL_NAMES = ["expand_polynomial", "collect_terms", "reorder_polynomial", "factorize_polynomial"] as const;

export type ToolName = (typeof TOOL_NAMES)[number];

/** A schema-valid call. Its expression may still fail to parse, which is an execution error. */
export type ToolCall = { readonly expression: string } & (
  | { readonly name: "expand_polynomial" | "factorize_polynomial" }
  | { readonly name: "collect_terms"; readonly variable?: string }
  | { readonly name: "reorder_polynomial"; readonly order?: readonly string[] }
);

export type InvalidReason = "unknown-function" | "bad-json" | "missing-field" | "undeclared-field" | "wrong-type";

export type ParsedCall =
  | { readonly kind: "valid"; readonly call: ToolCall }
  | { readonly kind: "invalid"; readonly reason: InvalidReason; readonly message: string };

export interface ToolError {
  readonly status: "error";
  readonly message: string;
}

export type ToolSuccess = { readonly status: "success"; readonly original: string } & (
  | { readonly expanded: string }
  | { readonly collected: string }
  | { readonly reordered: string; readonly order: readonly string[] }
  | { readonly factorized: string }
);

/** What the player is shown, as JSON. */
export type ToolResult = ToolSuccess | ToolError;

/** The field of each tool's result that holds its answer. */
export const RESULT_FIELDS = {
  expand_polynomial: "expanded",
  collect_terms: "collected",
  reorder_polynomial: "reordered",
  factorize_polynomial: "factorized",
} as const satisfies Record<ToolName, string>;

/** An entry of the `tools` list of an OpenAI-style chat request. */
export type ToolSchema = {
  type: "function";
  function: {
    name: ToolName;
    description: string;
    parameters: { type: "object"; properties: Record<string, Json>; required: string[]; additionalProperties: false };
  };
};

function schema(name: ToolName, description: string, optional: Record<string, Json> = {}): ToolSchema {
  const expression = {
    type: "string",
    description:
      "A polynomial with rational coefficients. Write * for every product, ** for powers and fractions for decimals, as in 3*x**2*y - (x + y)**2/2.",
  };
  const properties = { expression, ...optional };
  return {
    type: "function",
    function: {
      name,
      description,
      parameters: { type: "object", properties, required: ["expression"], additionalProperties: false },
    },
  };
}

export const TOOL_SCHEMAS: readonly ToolSchema[] = [
  schema(
    "expand_polynomial",
    "Multiply out every product and power, and combine like terms, exactly. Expanding the target minus a candidate gives 0 when the two are equal.",
  ),
  schema("collect_terms", "Expand a polynomial, then group its terms by descending powers of one variable.", {
    variable: { type: "string", description: "The variable to group by. Default: the first in alphabetical order." },
  }),
  schema("reorder_polynomial", "Expand a polynomial, then list its terms in descending lexicographic order.", {
    order: {
      type: "array",
      items: { type: "string" },
      description: 'Variable names, most significant first, such as ["y", "x"]. Any left out follow alphabetically.',
    },
  }),
  schema(
    "factorize_polynomial",
    "Factor a polynomial completely into irreducible factors over the rationals. A perfect square comes back as a square; a polynomial that does not factor comes back as it is.",
  ),
];

export function isToolName(name: string): name is ToolName {
  return TOOL_NAMES.some((known) => known === name);
}

export function toolError(message: string): ToolError {
  return { status: "error", message };
}

export function answerOf(result: ToolSuccess): string {
  if ("expanded" in result) return result.expanded;
  if ("collected" in result) return result.collected;
  return "reordered" in result ? result.reordered : result.factorized;
}

/** Checks a call as it was emitted against its schema. The message is written for the player to read. */
export function parseCall(name: string, rawArguments: string): ParsedCall {
  if (!isToolName(name)) {
    return invalid("unknown-function", `There is no function ${quote(name)}. There are: ${TOOL_NAMES.join(", ")}.`);
  }
  const fields = parseJson(rawArguments);
  if (fields === undefined) return invalid("bad-json", "The arguments are not valid JSON.");
  if (!isObject(fields)) return invalid("wrong-type", "The arguments must be a JSON object.");

  const declared = Object.keys(TOOL_SCHEMAS[TOOL_NAMES.indexOf(name)].function.parameters.properties);
  const { expression } = fields;
  if (expression === undefined) return invalid("missing-field", `${name} needs the field "expression".`);
  const undeclared = Object.keys(fields).find((field) => !declared.includes(field));
  if (undeclared !== undefined) {
    const takes = declared.map(quote).join(" and ");
    return invalid("undeclared-field", `${name} has no field ${quote(undeclared)}. It takes ${takes}.`);
  }
  if (typeof expression !== "string") return invalid("wrong-type", '"expression" must be a string.');

  // Servers that make a model write every field send null for one left out.
  const { variable = null, order = null } = fields;
  if (name === "collect_terms" && variable !== null) {
    if (typeof variable !== "string") return invalid("wrong-type", '"variable" must be a string.');
    return { kind: "valid", call: { name, expression, variable } };
  }
  if (name === "reorder_polynomial" && order !== null) {
    const names = typeof order === "string" ? splitOrder(order) : order;
    if (!Array.isArray(names) || !names.every((entry) => typeof entry === "string")) {
      return invalid("wrong-type", '"order" must be a list of variable names, such as ["y", "x"].');
    }
    return { kind: "valid", call: { name, expression, order: names } };
  }
  return { kind: "valid", call: { name, expression } };
}

/** The names in "y, x", "y x", "y > x" or "['y', 'x']". The paper gives `order` no type, so one string counts too. */
export function splitOrder(text: string): string[] {
  return text.match(/[^\s,>[\]()'"]+/g) ?? [];
}

/** Two calls, valid or not, share a key when they differ only in key order and white space: the later is a repeat. */
export function repeatKey(name: string, rawArguments: string): string {
  const fields = parseJson(rawArguments);
  return `${name} ${(fields === undefined ? rawArguments : canonicalText(fields, 0)).replace(/\s+/g, "")}`;
}

/** No schema nests at all; the cap only keeps a runaway reply from overflowing the stack. */
const DEEPEST_COMPARED = 50;

/** Strings stay unescaped, so that a line break inside one is white space too. */
function canonicalText(value: Json, depth: number): string {
  if (typeof value === "string") return `"${value}"`;
  if (typeof value !== "object" || value === null) return String(value);
  if (depth > DEEPEST_COMPARED) return "…";
  const entries = Object.entries(value).map(([key, inner]) => `${key}:${canonicalText(inner, depth + 1)}`);
  return `{${entries.sort().join()}}`;
}

function parseJson(text: string): Json | undefined {
  try {
    return JSON.parse(text) as Json;
  } catch {
    return undefined;
  }
}

function isObject(value: Json | undefined): value is { [key: string]: Json } {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function invalid(reason: InvalidReason, message: string): ParsedCall {
  return { kind: "invalid", reason, message };
}

function quote(text: string): string {
  return JSON.stringify(text.slice(0, 60));
}
