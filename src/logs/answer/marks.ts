import { isLiteralObject, type Literal, literalText, readLiteralAt } from "../../chat/literal";
import { findAnswer } from "../../tasks/answer";
import { looksNonlinear } from "../formulas";
import type { AnswerPlace } from "../places";
import { sidesBeside } from "./chain";
import { type Conventions, NO_ANSWER_WORD } from "./conventions";
import { OPERATOR, SEAM, WORD, withoutSeams } from "./seams";

/** Text that is marked as an answer. The offsets take in its marks. */
export interface Marked {
  readonly place: AnswerPlace;
  readonly payload: string;
  readonly start: number;
  readonly end: number;
  /** Only the end of its line closes it, so a reply that is cut off there may have had more. */
  readonly isOpen?: boolean;
  /** What it is said to equal, outside its marks. */
  readonly beside?: readonly string[];
}

/** Of each kind, from the end of a text. Each may be read to the text's end, and the bound keeps the time linear. */
const MOST_TRIED = 30;

function lastMatches(text: string, pattern: RegExp): RegExpExecArray[] {
  return [...text.matchAll(pattern)].slice(-MOST_TRIED);
}

/** Everything in a text that is marked as an answer, in the order of where it ends. Take reasoning out first. */
export function markedIn(text: string, conventions: Conventions): Marked[] {
  const wrapped = findAnswer(text);
  const joined = withoutSeams(text);
  const found: Marked[] = [
    ...(wrapped ? [{ ...wrapped, place: "marks" as const }] : []),
    ...boxes(joined),
    ...tagged(text, conventions),
    ...labelled(joined, conventions),
    ...objects(text, conventions),
    ...lastMatches(text, /\bfinal_answer\(\s*(?:answer\s*=\s*)?(?=["'])/g).flatMap(
      ({ 0: head, index: start }): Marked[] => {
        const reading = readLiteralAt(text, start + head.length);
        const isWhole = reading.ok && /^\s*\)/.test(text.slice(reading.end, reading.end + 40));
        return isWhole
          ? [{ place: "call", payload: String(reading.value), start, end: text.indexOf(")", reading.end) + 1 }]
          : [];
      },
    ),
  ];
  return found.sort((a, b) => a.end - b.end);
}

function boxes(text: string): Marked[] {
  return lastMatches(text, /\\(?:boxed|fbox)\s{0,4}\{/g).flatMap(({ 0: head, index }) => {
    let [close, depth] = [index + head.length, 1];
    for (; close < text.length && depth > 0; close++) {
      if (text[close] === "\\") close++;
      else depth += Number(text[close] === "{") - Number(text[close] === "}");
    }
    if (depth > 0) return [];
    const inner = text.slice(index + head.length, close - 1);
    const [start, end] = withBrackets(text, index, close);
    // A box that is one term of a longer formula is not the answer by itself.
    const [lead, rest] = [text.slice(Math.max(0, start - 100), start), text.slice(end)];
    const isSigned = /^ *[-+−]/.test(inner) && /[\d)}] *$/.test(lead);
    const goesOn = GOES_ON.test(rest) || (/[-+−] *$/.test(inner) && /^ *[\w(\\]/.test(rest));
    const after = (goesOn ? /^.*?(?=$|\$|\\[\])]|\\end\b)/m : GOES_ON_IN_WORDS).exec(rest)?.[0] ?? "";
    const hasBefore = isSigned || LEADS_IN.test(lead);
    const from = hasBefore ? formulaStart(text, start) : start;
    const needsBrackets = !isSigned && (hasBefore || /^ *[^-+− ]/.test(after));
    const payload = text.slice(from, start) + (needsBrackets ? `(${inner})` : inner) + after;
    const to = end + after.length;
    const extent = hasBefore || after !== "" ? { start: from, end: to } : { start: index, end: close };
    return [{ place: "boxed", payload, ...extent, beside: sidesBeside(text, from, to) }];
  });
}

/** Widens a stretch over the brackets, braces and bold that hold it and nothing else. */
function withBrackets(text: string, start: number, end: number): [start: number, end: number] {
  for (;;) {
    const opener = /(?:(?<!\\)\(|\\left[([]|(?:\\math\w\w)?\{|\*\*) *$/.exec(
      text.slice(Math.max(0, start - 20), start),
    );
    const closer = /^ *(?:\\right[)\]]|[)}]|\*\*(?!\d))/.exec(text.slice(end, end + 20));
    if (opener === null || closer === null) return [start, end];
    start -= opener[0].length;
    end += closer[0].length;
  }
}

const GOES_ON_IN_WORDS = new RegExp(String.raw`^(?:${SEAM})?(?:\\text\{ ?)?(?:minus|plus|times|divided|squared)\b`);

/** After a box: an operator, a factor or a power, and no dash or bold that leads to words. */
const GOES_ON = new RegExp(
  String.raw`^(?:[ \t]*(?![-–*] ?${WORD}|--)${OPERATOR}|\*\*\d|[²³⁴]|(?!\(?${WORD})[\w(]|\\left\b|\{|(?:\\right)?[)}] ?[\^{*/])`,
);

/** Before a box: an operator, a factor, a root, or a relation other than equality. */
const LEADS_IN = new RegExp(
  String.raw`(?:(?:[\w)}²³⁴](?<!${WORD}) *${OPERATOR}(?: ?\})?|\d|[=$[(] ?[-−]|\\(?:sqrt|[dt]?frac(?:\{[^{}]*\})?|neq?|geq?|approx)|[≠≥≈]|[\w)](?<!${WORD}) ?(?:>|[>!]=)) *|[\w)](?<!${WORD}|\\[A-Za-z]+)|\b(?:minus|plus|times|twice|half of|negative of)[ $]+)$`,
);

function formulaStart(text: string, within: number): number {
  const lead = text.slice(text.lastIndexOf("\n", within) + 1, within);
  // Words that lead in, as "twice" does, stand before the mark that opens the formula.
  const marks = [...lead.replace(/[ $]+$/, "").matchAll(/[$:]|(?<![<>!])=|\\[[(]/g)];
  const last = marks.at(-1);
  return within - lead.length + (last === undefined ? 0 : last.index + last[0].length);
}

function tagged(text: string, { tags }: Conventions): Marked[] {
  const names = ["answer", "final[-_ ]?answer", "final", "solution", ...tags].join("|");
  const marks = lastMatches(text, new RegExp(`[<[](/?)(${names})[>\\]]`, "gi"));
  return marks.flatMap(({ 0: head, 1: slash, index: start }, n) => {
    const next = marks.at(n + 1);
    if (slash !== "" || next?.[1] === "") return [];
    // A server that is told to stop at the closer leaves it out.
    const end = next === undefined ? text.length : next.index + next[0].length;
    return [
      { place: "tags", payload: text.slice(start + head.length, next?.index), start, end, isOpen: next === undefined },
    ];
  });
}

/** A line goes on after an operator or before one, and within a display or a fence. */
function blockEnd(text: string, from: number): number {
  const opening = /^\s*(\$\$|\\\[|```\w*|\\begin\{)/.exec(text.slice(from, from + 200));
  const closer = opening && ({ $: "$$", "`": "```" }[opening[1][0]] ?? (opening[1] === "\\[" ? "\\]" : "\\end{"));
  const closed = closer ? text.indexOf(closer, from + (opening?.[0].length ?? 0)) : -1;
  let end = closed >= 0 ? closed : from + (/^\s*/.exec(text.slice(from, from + 200))?.[0].length ?? 0);
  for (;;) {
    const lineEnd = text.indexOf("\n", end);
    if (lineEnd < 0) return text.length;
    const [last, next] = [text.slice(Math.max(from, lineEnd - 20), lineEnd), text.slice(lineEnd, lineEnd + 200)];
    const goesOn =
      /(?:[-+/=(:\\]|[^*]\*|\\cdot)\s*$/.test(last) || /^\s*(?:[+=&]|-(?!-|[^\n]*(?<!\\)\b[A-Za-z]{4}))/.test(next);
    if (!goesOn) return lineEnd;
    end = lineEnd + (/^\s*/.exec(next)?.[0].length ?? 1);
    if (end - from > 100_000) return end;
  }
}

function labelled(text: string, { labels }: Conventions): Marked[] {
  const names = ["(?:final[ _])?answer", "final (?:result|decomposition|certificate|solution)", ...labels].join("|");
  const pattern = new RegExp(
    [
      // "Reference answer:" and "Wrong answer:" are not this label, so it starts a line or a sentence.
      `(?:^|(?<=[.!?,] )|(?<=\\b(?:my|the|so|our) ))[ \\t>#*_-]{0,8}(?:\\\\text(?:bf)?\\{)?(?:${names})[*_} ]{0,4}(?:[:：=]|(?<=#.*|\\*)$)(?:\\*\\*|__| ?\\})?`,
      "\\b(?:the|my|our) (?:final )?answer is:?",
      "(?<!#)####(?!#)",
    ].join("|"),
    "gim",
  );
  return lastMatches(text, pattern).flatMap(({ 0: head, index: start }) => {
    const end = blockEnd(text, start + head.length);
    const payload = text.slice(start + head.length, end);
    // Four hashes also start a heading.
    const isHeading = head.endsWith("#") && (!looksNonlinear(payload) || /^\s*(?:\d+\. )?\**[A-Za-z]{3}/.test(payload));
    return isHeading ? [] : [{ place: "label", payload, start, end, isOpen: end === text.length }];
  });
}

function objects(text: string, conventions: Conventions): Marked[] {
  const found: Marked[] = [];
  let passed = 0;
  for (const { index: start } of lastMatches(text, /\{\s*["']/g)) {
    const reading = start < passed ? undefined : readLiteralAt(text, start);
    if (!reading?.ok) continue;
    passed = reading.end;
    const payload = answerField(reading.value, conventions);
    if (payload !== undefined) found.push({ place: "json", payload, start, end: reading.end });
  }
  return found;
}

/** The surest first. */
const KEYS = [
  /^(?:final_?)?answer$/,
  /certificate|decomposition|^sos(?:_?(?:form|expr(?:ession)?|poly(?:nomial)?))?$|sum_?of_?squares/,
  /^(?:final_?)?(?:solution|result|expression)$/,
];

/** What an object gives as its answer; "" when it declines to. The paper's terminal object is its own answer. */
export function answerField(value: Literal | undefined, conventions: Conventions): string | undefined {
  if (!isLiteralObject(value)) return undefined;
  if ("SOSPolynomial" in value) return literalText(value);
  // A call or a tool's result that the player wrote out.
  if ("arguments" in value || "original" in value || value.status === "success") return undefined;
  const keys = Object.keys(value).filter((key) => !NO_ANSWER_WORD.test(key) && typeof value[key] !== "boolean");
  const key = [
    keys.find((each) => conventions.keys.includes(each.toLowerCase())),
    ...KEYS.map((pattern) => keys.find((each) => pattern.test(each.toLowerCase()))),
  ].find((each) => each !== undefined);
  const declines = ["success", "is_sos", "found", "solved"].some((flag) => value[flag] === false);
  if (declines || key === undefined) return declines ? "" : undefined;
  const given = value[key];
  if (isLiteralObject(given)) return answerField(given, conventions);
  return Array.isArray(given) ? undefined : withTexRestored(String(given ?? ""));
}

/** In JSON that is written by hand, the backslash of \frac, \right or \times reads as an escape. */
function withTexRestored(text: string): string {
  const letters: Record<string, string> = { "\f": "f", "\b": "b", "\r": "r", "\t": "t" };
  return text.replace(/[\f\b\r\t](?=rac|oxed|ig|egin|imes|ext|frac)/g, (control) => `\\${letters[control]}`);
}
