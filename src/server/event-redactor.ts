import { keyStartLength, redact } from "../chat/endpoint";
import { fieldsOf, listOf, parseJson } from "../chat/wire";

/** The fields of a delta that a client joins from one event to the next. */
const JOINED = ["content", "reasoning", "reasoning_content", "refusal", "text", "name", "arguments"];

/** One field of one event. */
interface Fragment {
  readonly field: string;
  readonly owner: Record<string, string>;
}

interface Line {
  text: string;
  readonly frame: unknown;
  readonly fragments: readonly Fragment[];
}

/**
 * Takes a key out of a body, also when a stream spells it out token by token. Events wait only while their text may be
 * the start of the key, and are rewritten only if it was.
 */
export class EventRedactor {
  private readonly held: Line[] = [];

  constructor(private readonly key: string | undefined) {}

  /** Takes whole lines, and returns those that can go on. */
  push(lines: string): string {
    const { key } = this;
    if (key === undefined) return lines;
    return redact(lines, key)
      .split(/(?<=[\r\n])/)
      .map((text) => this.take(text, key))
      .join("");
  }

  /** Returns the lines that still wait. */
  end(): string {
    return this.release(this.held.length);
  }

  private take(text: string, key: string): string {
    const isData = text.startsWith("data:");
    const frame = isData ? parseJson(text.slice("data:".length)) : undefined;
    const { delta, finish_reason: finishReason } = fieldsOf(listOf(fieldsOf(frame).choices)[0]);
    const fragments = fragmentsIn(delta);
    const isWaiting = this.held.length > 0;
    this.held.push({ text, frame, fragments });
    const firstDoubtful = Math.min(...fragments.map(({ field }) => this.clean(field, key)));
    if (finishReason || (isData && delta === undefined)) return this.end();
    if (fragments.length > 0) return this.release(firstDoubtful);
    return isWaiting ? "" : this.end();
  }

  /** Removes the key from one field of the held lines. Returns the first line in which it may have begun again. */
  private clean(field: string, key: string): number {
    const parts = this.held.flatMap((line, at) =>
      line.fragments.filter((each) => each.field === field).map(({ owner }) => ({ line, at, owner })),
    );
    const joined = parts.map(({ owner }) => owner[field]).join("");
    const cleaned = redact(joined, key);
    if (cleaned !== joined) {
      for (const [i, { line, owner }] of parts.entries()) {
        owner[field] = i === parts.length - 1 ? cleaned : "";
        line.text = `data: ${JSON.stringify(line.frame)}${line.text.slice(line.text.trimEnd().length)}`;
      }
    }
    let first = this.held.length;
    let doubtful = keyStartLength(cleaned, key);
    for (const { at, owner } of parts.toReversed()) {
      if (doubtful > 0) first = at;
      doubtful -= owner[field].length;
    }
    return first;
  }

  private release(count: number): string {
    return this.held
      .splice(0, count)
      .map(({ text }) => text)
      .join("");
  }
}

function fragmentsIn(value: unknown): Fragment[] {
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([field, inner]) =>
    typeof inner === "string" && inner !== "" && JOINED.includes(field)
      ? [{ field, owner: value as Record<string, string> }]
      : fragmentsIn(inner),
  );
}
