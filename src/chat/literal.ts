import type { Json } from "../episode/episode";

/** JSON's values, with NaN and the infinities among the numbers, and an integer past 2⁵³ as a bigint. */
export type Literal = null | boolean | number | bigint | string | Literal[] | LiteralObject;

export interface LiteralObject {
  [key: string]: Literal | undefined;
}

export type LiteralReading =
  | { readonly ok: true; readonly value: Literal; readonly end: number }
  /** `at` is the text's length when the text ends inside the value. */
  | { readonly ok: false; readonly message: string; readonly at: number };

/** Deeper values would overflow the stack of whatever walks them next. */
const DEEPEST_LITERAL = 200;

/** JSON.parse would round such an integer. A match inside a string only costs the slower path. */
const LONG_INTEGER = /(?:^|[:,[])\s{0,200}-?\d{16}/;

/** Written out, since the engine then skips ahead by the length of the pattern. */
const SIXTEEN_DIGITS = new RegExp("\\d".repeat(16));

/** A whole text as JSON, as JSON the way Python writes it (NaN, Infinity), or as a Python repr. */
export function readLiteral(text: string): LiteralReading {
  // A failed JSON.parse costs more than reading a short repr does.
  if (!text.startsWith("{'") && !(SIXTEEN_DIGITS.test(text) && LONG_INTEGER.test(text))) {
    try {
      const value = JSON.parse(text) as Literal;
      // Each level takes two brackets.
      const isShallow = text.length <= 2 * DEEPEST_LITERAL || !isDeeperThan(value, DEEPEST_LITERAL);
      if (isShallow) return { ok: true, value, end: text.length };
    } catch {
      // The reader below takes more, and says where it fails.
    }
  }
  const reading = readLiteralAt(text, 0);
  if (!reading.ok || text.slice(reading.end).trim() === "") return reading;
  return { ok: false, message: "more text follows the value", at: reading.end };
}

/** The one value that starts at `start`, whatever follows it. */
export function readLiteralAt(text: string, start: number): LiteralReading {
  const reader = new Reader(text, start);
  const value = reader.value(0);
  return value === undefined
    ? { ok: false, message: reader.fault, at: reader.at }
    : { ok: true, value, end: reader.at };
}

export function isLiteralObject(value: Literal | undefined): value is LiteralObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** The object that a text holds, if it holds one and nothing else. */
export function readObject(text: string): LiteralObject | undefined {
  if (!text.trimStart().startsWith("{")) return undefined;
  const reading = readLiteral(text);
  return reading.ok && isLiteralObject(reading.value) ? reading.value : undefined;
}

/** JSON text as Python would write it, with every digit of a big integer. */
export function literalText(value: Literal | undefined): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map(literalText).join(", ")}]`;
  if (!isLiteralObject(value)) return String(value ?? null);
  const fields = Object.entries(value).map(([key, inner]) => `${JSON.stringify(key)}: ${literalText(inner)}`);
  return `{${fields.join(", ")}}`;
}

/** Plain JSON, in which a number that JSON can't carry has become its text. */
export function toJson(value: Literal | undefined): Json {
  if (typeof value === "bigint" || (typeof value === "number" && !Number.isFinite(value))) return String(value);
  if (Array.isArray(value)) return value.map(toJson);
  if (!isLiteralObject(value)) return value ?? null;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, toJson(inner)]));
}

function isDeeperThan(value: Literal | undefined, levels: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  if (levels === 0) return true;
  if (Array.isArray(value)) return value.some((inner) => isDeeperThan(inner, levels - 1));
  for (const key in value) if (isDeeperThan(value[key], levels - 1)) return true;
  return false;
}

const SPACE = /\s*/y;
const SCALAR = /[+-]?(?:(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?|[a-z]+)/iy;
const STRING_STOPS: Record<string, RegExp> = { '"': /["\\]/g, "'": /['\\]/g };
const CODE_ESCAPE = /x[\da-fA-F]{2}|u[\da-fA-F]{4}|U00(?:0[\da-fA-F]|10)[\da-fA-F]{4}/y;
const ESCAPES = new Map(Object.entries({ n: "\n", t: "\t", r: "\r", b: "\b", f: "\f", "\n": "" }));
const WORDS = new Map<string, Literal>([
  ...Object.entries({ true: true, True: true, false: false, False: false, null: null, None: null }),
  ...Object.entries({ NaN: NaN, nan: NaN, Infinity: Infinity, inf: Infinity }),
  ...Object.entries({ "-Infinity": -Infinity, "-inf": -Infinity }),
]);

/** Each method returns undefined on a fault, leaving `at` on it. */
class Reader {
  fault = "";

  constructor(
    private readonly text: string,
    public at: number,
  ) {}

  value(depth: number): Literal | undefined {
    const first = this.peek();
    if (first === '"' || first === "'") return this.string(first);
    if (first !== "{" && first !== "[" && first !== "(") return this.scalar();
    if (depth === DEEPEST_LITERAL) return this.fail(`values nest more than ${DEEPEST_LITERAL} deep`);
    if (first !== "{") return this.items(first === "[" ? "]" : ")", () => this.value(depth + 1));
    const fields = this.items("}", () => this.field(depth + 1));
    return fields && Object.fromEntries(fields);
  }

  private items<T>(closer: string, item: () => T | undefined): T[] | undefined {
    const items: T[] = [];
    this.at++;
    while (this.peek() !== closer) {
      const next = item();
      if (next === undefined) return undefined;
      items.push(next);
      if (this.peek() === ",") this.at++;
      else if (this.peek() !== closer) return this.fail(`expected a comma or ${closer}`);
    }
    this.at++;
    return items;
  }

  private field(depth: number): [string, Literal] | undefined {
    const first = this.peek();
    const key = first === '"' || first === "'" ? this.string(first) : this.scalar();
    if (key === undefined) return undefined;
    if (this.peek() !== ":") return this.fail("expected a colon");
    this.at++;
    const value = this.value(depth);
    return value === undefined ? undefined : [String(key), value];
  }

  private scalar(): Literal | undefined {
    const word = this.match(SCALAR, this.at) ?? "";
    if (!/\d/.test(word) && !WORDS.has(word)) {
      const isTorn = this.at + word.length === this.text.length;
      if (isTorn) this.at = this.text.length;
      return this.fail("expected a value");
    }
    this.at += word.length;
    if (WORDS.has(word)) return WORDS.get(word);
    return /[.e]/i.test(word) || Number.isSafeInteger(Number(word)) ? Number(word) : BigInt(word);
  }

  private string(quote: string): string | undefined {
    const stops = STRING_STOPS[quote];
    let result = "";
    for (this.at++; ; ) {
      stops.lastIndex = this.at;
      if (!stops.test(this.text)) {
        this.at = this.text.length;
        return this.fail("a string is not closed");
      }
      result += this.text.slice(this.at, stops.lastIndex - 1);
      this.at = stops.lastIndex;
      if (this.text[this.at - 1] === quote) return result;
      result += this.escape();
    }
  }

  /** As in Python, an unknown escape keeps its backslash. */
  private escape(): string {
    const code = this.match(CODE_ESCAPE, this.at);
    const letter = this.text.charAt(this.at);
    this.at += (code ?? letter).length;
    if (code !== undefined) return String.fromCodePoint(Number.parseInt(code.slice(1), 16));
    return ESCAPES.get(letter) ?? ("\"'\\/".includes(letter) ? letter : `\\${letter}`);
  }

  private peek(): string {
    this.at += this.match(SPACE, this.at)?.length ?? 0;
    return this.text.charAt(this.at);
  }

  private match(pattern: RegExp, start: number): string | undefined {
    pattern.lastIndex = start;
    return pattern.test(this.text) ? this.text.slice(start, pattern.lastIndex) : undefined;
  }

  private fail(message: string): undefined {
    this.fault = this.at >= this.text.length ? "the text ends inside the value" : message;
    return undefined;
  }
}
