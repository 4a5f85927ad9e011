import type { Span } from "./tree";

export type RefusalReason = "empty" | "syntax" | "ambiguous" | "irrational" | "not-polynomial" | "too-large";

/** Why some text was not read, in plain words, and where. */
export interface Refusal {
  readonly reason: RefusalReason;
  readonly message: string;
  readonly span: Span;
  readonly choices?: readonly Choice[];
}

export interface Edit {
  readonly span: Span;
  readonly text: string;
}

/** One way to read ambiguous text, and the edits after which it can be read no other way. */
export interface Choice {
  readonly meaning: string;
  readonly edits: readonly Edit[];
}

export function applyEdits(text: string, edits: readonly Edit[]): string {
  return edits
    .toSorted((a, b) => b.span.start - a.span.start)
    .reduce((edited, { span, text }) => edited.slice(0, span.start) + text + edited.slice(span.end), text);
}

export function insertAt(offset: number, text: string): Edit {
  return { span: { start: offset, end: offset }, text };
}

export function bracketing({ start, end }: Span): Edit[] {
  return [insertAt(start, "("), insertAt(end, ")")];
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

/** Refuses text that people read in more than one way. The keys say what each choice means. */
export function ask(message: string, span: Span, choices: Readonly<Record<string, readonly Edit[]>>): never {
  const listed = Object.entries(choices).map(([meaning, edits]) => ({ meaning, edits }));
  throw new Unwinding({ reason: "ambiguous", message, span, choices: listed });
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
