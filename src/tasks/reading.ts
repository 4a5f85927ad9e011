// Reading problems and answers. Every function here refuses what it can't read, so it runs inside `attempt`.
import type { Polynomial } from "../algebra/polynomial";
import { isLiteralObject, readLiteral } from "../chat/literal";
import { boundedProduct } from "../syntax/limits";
import { describeRefusal, type Reading, refuse } from "../syntax/refusal";
import { evaluate, parseStrict } from "../syntax/strict/read";
import type { Span, Tree } from "../syntax/tree";

/** For a refusal or a limit that concerns no one place in a text. */
export const NOWHERE: Span = { start: 0, end: 0 };

export function reject(message: string): never {
  refuse("syntax", message, NOWHERE);
}

/** An expression's form and value. */
export interface Written {
  readonly text: string;
  readonly tree: Tree;
  readonly value: Polynomial;
}

/** `field` names the expression in a refusal. */
export function readExpression(text: string, field?: string): Written {
  const required = <T>(reading: Reading<T>): T => {
    if (reading.ok) return reading.value;
    const message = describeRefusal(reading.refusal, text);
    reject(field === undefined ? message : `In "${field}": ${message}`);
  };
  const tree = required(parseStrict(text));
  return { text, tree, value: required(evaluate(tree)) };
}

/** The named fields of a JSON object or Python dict. A whole number may go without quotes. */
export function readFields(payload: string, names: readonly string[]): Polynomial[] {
  const reading = readLiteral(payload);
  const object = reading.ok && isLiteralObject(reading.value) ? reading.value : undefined;
  if (object === undefined) reject(`The answer is not a JSON object with the fields ${names.join(", ")}.`);
  return names.map((name) => {
    const field = object[name];
    if (field === undefined) reject(`The answer has no field "${name}".`);
    if (typeof field !== "string" && typeof field !== "bigint" && !Number.isSafeInteger(field)) {
      reject(`"${name}" must be an expression in quotes.`);
    }
    return readExpression(String(field), name).value;
  });
}

export function requireVariables(names: readonly string[], field: string): void {
  for (const name of names) {
    const tree = parseStrict(name);
    if (!tree.ok || tree.value.kind !== "variable" || tree.value.name !== name) {
      reject(`In "${field}": ${quoted(name)} is not the name of a variable.`);
    }
  }
  if (new Set(names).size < names.length) reject(`In "${field}": a variable is listed twice.`);
}

/** A piece of someone's text, short enough for a message. */
export function quoted(text: string, { start, end }: Span = { start: 0, end: text.length }): string {
  return `“${text.slice(start, Math.min(end, start + 60))}${end - start > 60 ? "…" : ""}”`;
}

/** A product with a part of an answer, refused if it would pass the size limits. */
export function boundedMultiply(...factors: readonly Polynomial[]): Polynomial {
  return boundedProduct(
    factors.map((base) => ({ base, exponent: 1 })),
    NOWHERE,
  );
}
