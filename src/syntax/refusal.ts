import type { Span } from "./tree";

export type RefusalReason = "empty" | "syntax" | "irrational" | "not-polynomial" | "too-large";

/** Why some text was not read, in plain words, and where. */
export interface Refusal {
  readonly reason: RefusalReason;
  readonly message: string;
  readonly span: Span;
}

/** Text that was read, but that its writer may have meant another way. */
export interface Doubt {
  readonly message: string;
  readonly span: Span;
}

export type Reading<T> = { readonly ok: true; readonly value: T } | { readonly ok: false; readonly refusal: Refusal };

/** Not an Error: logs hold bad expressions by the thousand, and a stack trace costs more than a parse. */
class Unwinding {
  constructor(readonly refusal: Refusal) {}
}

/** Leaves a recursive reader at once. Every path that can reach this runs inside `attempt`. */
export function refuse(reason: RefusalReason, message: string, span: Span): never {
  throw new Unwinding({ reason, message, span });
}

export function attempt<T>(read: () => T): Reading<T> {
  try {
    return { ok: true, value: read() };
  } catch (thrown) {
    if (thrown instanceof Unwinding) return { ok: false, refusal: thrown.refusal };
    throw thrown;
  }
}

/** The start of what was written there, for a message. */
export function quote(text: string, { start, end }: Span): string {
  return `“${text.slice(start, Math.min(end, start + 30)).trim()}”`;
}

/** The message with its place, for where no editor can point at it. */
export function describeRefusal({ reason, message, span }: Refusal, text: string): string {
  if (reason === "empty") return message;
  const lines = text.slice(0, span.start).split("\n");
  const column = `column ${lines[lines.length - 1].length + 1}`;
  return `${message} (${text.trim().includes("\n") ? `line ${lines.length}, ${column}` : column})`;
}
