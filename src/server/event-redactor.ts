import { keyStartLength, redact, redactEnded } from "../chat/redaction";
import { fieldsOf, isFields, parseJson } from "../chat/wire";

/** The fields that a client joins from one event to the next, in either API. */
const JOINED = [
  "content",
  "reasoning",
  "reasoning_content",
  "refusal",
  "text",
  "summary",
  "delta",
  "name",
  "arguments",
];

/** So much of a key says nothing, and many words end so. Holding them back would stall a reply that has moved on. */
const HARMLESS_START = 3;

/** A client reads no field that lies deeper. */
const DEEPEST = 12;

/** One field of one event. A client may join it to its namesakes, or only to those of the same call. */
interface Fragment {
  readonly channels: string[];
  readonly field: string;
  readonly owner: Record<string, string>;
}

interface HeldEvent {
  data: string;
  readonly frame: unknown;
  readonly fragments: readonly Fragment[];
}

/**
 * Takes a key out of a stream's events, also when they spell it out token by token. An event waits while its text may
 * be the start of the key, whatever comes between, and is rewritten only if it was.
 */
export class EventRedactor {
  private readonly held: HeldEvent[] = [];
  /** The last characters of each channel that have gone on. */
  private readonly passed = new Map<string, string>();
  /** For each channel, the held event in which the key may have begun, and how much of it has come. */
  private readonly doubts = new Map<string, { readonly event: HeldEvent; readonly length: number }>();

  constructor(private readonly key: string | undefined) {}

  /** Takes an event's data, and returns that of the events that can go on. */
  push(given: string): string[] {
    const { key } = this;
    if (key === undefined) return [given];
    const data = redact(given, key);
    if (data.trim() === "[DONE]") return [...this.end(), data];
    const frame = parseJson(data);
    const fragments = fragmentsIn(frame, "", DEEPEST);
    // A client also reads some fields as one, and takes the first where a server sends the same words twice.
    fragments.find(({ field }) => field !== "name" && field !== "arguments")?.channels.push("words");
    this.held.push({ data, frame, fragments });
    const spoken = new Set(fragments.flatMap(({ channels }) => channels));
    for (const channel of spoken) this.clean(channel, key, redact);
    const waiting = [...this.doubts]
      .filter(([channel, { length }]) => length > HARMLESS_START || spoken.size === 0 || spoken.has(channel))
      .map(([, { event }]) => this.held.indexOf(event));
    return this.release(Math.min(this.held.length, ...waiting));
  }

  /** Returns the events that still wait. */
  end(): string[] {
    for (const channel of [...this.doubts.keys()]) this.clean(channel, this.key ?? "", redactEnded);
    return this.release(this.held.length);
  }

  private clean(channel: string, key: string, without: (text: string, key: string) => string): void {
    const parts = this.held.flatMap((event) =>
      event.fragments.filter(({ channels }) => channels.includes(channel)).map((fragment) => ({ event, ...fragment })),
    );
    const passed = this.passed.get(channel) ?? "";
    const joined = passed + parts.map(({ owner, field }) => owner[field]).join("");
    const cleaned = without(joined, key);
    if (cleaned !== joined) {
      let shared = 0;
      while (shared < passed.length && passed[shared] === cleaned[shared]) shared++;
      for (const [i, { event, owner, field }] of parts.entries()) {
        owner[field] = i === parts.length - 1 ? cleaned.slice(shared) : "";
        event.data = JSON.stringify(event.frame);
      }
    }
    const length = keyStartLength(cleaned, key);
    let left = length;
    this.doubts.delete(channel);
    for (const { event, owner, field } of parts.toReversed()) {
      if (left > 0) this.doubts.set(channel, { event, length });
      left -= owner[field].length;
    }
  }

  private release(count: number): string[] {
    return this.held.splice(0, count).map((event) => {
      for (const { channels, owner, field } of event.fragments) {
        for (const channel of channels) {
          this.passed.set(channel, ((this.passed.get(channel) ?? "") + owner[field]).slice(-HARMLESS_START));
          if (this.doubts.get(channel)?.event === event) this.doubts.delete(channel);
        }
      }
      return event.data;
    });
  }
}

/** `place` tells apart the calls and the items that a reply may interleave. */
function fragmentsIn(value: unknown, place: string, levels: number): Fragment[] {
  if (levels === 0 || !(isFields(value) || Array.isArray(value))) return [];
  const { index, output_index: item } = fieldsOf(value);
  const here = place + [index, item].map((number) => (typeof number === "number" ? ` ${number}` : "")).join("");
  return Object.entries(value).flatMap(([field, inner]) => {
    if (typeof inner !== "string") return fragmentsIn(inner, here, levels - 1);
    if (inner === "" || !JOINED.includes(field)) return [];
    return [{ channels: [field, `${field} at${here}`], field, owner: value as Record<string, string> }];
  });
}
