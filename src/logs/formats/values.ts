import { isLiteralObject, type Literal, type LiteralObject, literalText, readLiteral } from "../../chat/literal";

/** A log may hold anything anywhere. These give a value the shape that is expected of it, or an empty one. */
export type Logged = Literal | undefined;

export function objectOf(value: Logged): LiteralObject {
  return isLiteralObject(value) ? value : {};
}

export function listOf(value: Logged): Literal[] {
  return Array.isArray(value) ? value : [];
}

export function stringOf(value: Logged): string | undefined {
  return typeof value === "string" ? value : undefined;
}

/** A finite number, also as text. */
export function numberOf(value: Logged): number | undefined {
  const number = typeof value === "string" && value.trim() !== "" ? Number(value) : value;
  return typeof number === "number" && Number.isFinite(number) ? number : undefined;
}

/** A string as it is, nothing as "", and anything else as JSON. */
export function textOf(value: Logged): string {
  if (value === undefined || value === null) return "";
  return typeof value === "string" ? value : literalText(value);
}

/** An id may be a number. */
export function idOf(value: Logged): string | undefined {
  return textOf(value) || undefined;
}

export function without(record: LiteralObject, ...keys: readonly string[]): LiteralObject {
  return Object.fromEntries(Object.entries(record).filter(([key]) => !keys.includes(key)));
}

/** Text that holds a list or an object, as that value: a table's cell or a span's attribute can hold nothing else. */
export function unpacked(value: Logged): Logged {
  const reading = typeof value === "string" && /^\s*[[{]/.test(value) ? readLiteral(value) : undefined;
  return reading?.ok ? reading.value : value;
}
