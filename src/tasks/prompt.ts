import { literalText } from "../chat/literal";
import { wrapAnswer } from "./answer";

const SYNTAX = "Write * for every product and ** for powers, with no decimals.";

/** What to do, the inputs one to a line, and how to answer. `shape` stands where the answer goes. */
export function promptText(instruction: string, inputs: Readonly<Record<string, string>>, shape = "answer"): string {
  const lines = Object.entries(inputs).map(([name, value]) => `${name}: ${value}`);
  return `${instruction}\n\n${lines.join("\n")}\n\n${SYNTAX} End with ${wrapAnswer(shape)}.`;
}

export function orderText(order: readonly string[]): string {
  return order.join(" > ");
}

/** {"q": "…", "r": "…"} */
export function objectShape(fields: readonly string[]): string {
  return literalText(Object.fromEntries(fields.map((name) => [name, "..."])));
}
