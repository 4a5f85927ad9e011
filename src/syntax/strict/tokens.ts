import { functionIn, requireNotConstant } from "../names";
import { refuse } from "../refusal";
import type { Token } from "../token";
import type { Span } from "../tree";

const NUMBER = /\d+(?:\.\d*)?(?:e[+-]?\d+)?|\.\d+/iy;
const NAME = /[A-Za-z_]\w*/y;
const CALL = /\s*\(/y;

function matchAt(pattern: RegExp, text: string, start: number): string | undefined {
  pattern.lastIndex = start;
  return pattern.test(text) ? text.slice(start, pattern.lastIndex) : undefined;
}

/** The dialect of tools, episodes and rewards: integers, whole-word names, + - * / ** ^ and round brackets. */
export function strictTokens(text: string): Token[] {
  const tokens: Token[] = [];
  for (let start = 0; start < text.length; ) {
    const character = text[start];
    if (character === " " || character === "\n" || character === "\t" || character === "\r") {
      start++;
      continue;
    }
    const token = tokenAt(text, start);
    tokens.push(token);
    start = token.span.end;
  }
  return tokens;
}

function tokenAt(text: string, start: number): Token {
  const character = text[start];
  const span = { start, end: start + 1 };
  switch (character) {
    case "*":
      return text[start + 1] === "*" ? { kind: "^", span: { start, end: start + 2 } } : { kind: "*", span };
    case "+":
    case "-":
    case "/":
    case "^":
      return { kind: character, span };
    case "(":
      return { kind: "open", bracket: "()", span };
    case ")":
      return { kind: "close", bracket: "()", span };
  }
  const name = matchAt(NAME, text, start);
  if (name !== undefined) return nameToken(name, text, { start, end: start + name.length });
  const number = matchAt(NUMBER, text, start);
  if (number === undefined) {
    const whole = String.fromCodePoint(text.codePointAt(start) ?? 0);
    refuse("syntax", `“${whole}” is not part of strict syntax.`, { start, end: start + whole.length });
  }
  span.end = start + number.length;
  if (/\D/.test(number)) refuse("syntax", "Strict syntax has no decimals. Write a fraction, such as 1/2.", span);
  return { kind: "number", text: number, span };
}

function nameToken(name: string, text: string, span: Span): Token {
  if (name.length > 1 && matchAt(CALL, text, span.end) !== undefined) {
    if (name === "sqrt") refuse("irrational", "sqrt is not allowed: weights and coefficients must be rational.", span);
    if (name.length > 2 || functionIn(name) !== undefined) {
      refuse("not-polynomial", `${name} is a function, and only polynomials can be read.`, span);
    }
  }
  requireNotConstant(name, span);
  return { kind: "name", name, span };
}
