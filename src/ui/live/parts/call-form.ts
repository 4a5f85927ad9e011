import type { EmittedCall } from "../../../chat/messages";
import { splitOrder, TOOL_NAMES, type ToolCall, type ToolName } from "../../../harness/tool-schemas";

/** A call as a person fills it in. `option` is the variable or the order, for the tools that take one. */
export interface CallForm {
  readonly name: ToolName;
  readonly expression: string;
  readonly option: string;
}

/** What a person has typed towards the next move. */
export interface MoveForm {
  readonly call: CallForm;
  readonly wantsAnswer: boolean;
  readonly answer: Readonly<Record<string, string>>;
  /** The last move as it stood in the form. Making it again could only waste a call or an attempt. */
  readonly made: string;
}

export const EMPTY_MOVE: MoveForm = {
  call: { name: "expand_polynomial", expression: "", option: "" },
  wantsAnswer: false,
  answer: {},
  made: "",
};

const VERBS: Record<ToolName, string> = {
  expand_polynomial: "Expand",
  collect_terms: "Collect",
  reorder_polynomial: "Reorder",
  factorize_polynomial: "Factor",
};

export const TOOL_CHOICES = TOOL_NAMES.map((name) => ({ value: name, label: VERBS[name] }));

export const OPTION_LABELS: Partial<Record<ToolName, string>> = {
  collect_terms: "Variable",
  reorder_polynomial: "Order",
};

export function formOf(call: ToolCall): CallForm {
  const option = "variable" in call ? call.variable : "order" in call ? call.order?.join(", ") : "";
  return { name: call.name, expression: call.expression, option: option ?? "" };
}

export function callOf({ name, expression, option }: CallForm): EmittedCall {
  const given = option.trim();
  const variable = name === "collect_terms" && given !== "" ? given : undefined;
  const order = name === "reorder_polynomial" && given !== "" ? splitOrder(given) : undefined;
  return { name, arguments: JSON.stringify({ expression, variable, order }) };
}
