import { ask, insertAt, refuse } from "../../refusal";
import { depthChange, endsOperand, startsOperand, type Token } from "../../token";
import { spanning } from "../../tree";

// Dashes, commas and spaces that could either part assumptions or belong to a formula.

export function requireNoBullets(text: string): void {
  const lines = text.trim().split(/\n\s*/);
  if (lines.length < 2 || !lines.every((line) => line.startsWith("- "))) return;
  const start = text.indexOf("-");
  const message = "These dashes could be bullets or minus signs. Leave bullets out, and put no space after a minus.";
  refuse("syntax", message, { start, end: start + 1 });
}

/** In `a ≥ b c ≥ d` and `a ≤ 1 -1 ≤ b` a comma may be missing, and the chain would assume what was not meant. */
export function requireOneSide(middle: readonly Token[]): void {
  for (const gap of gapsIn(middle)) requireNoGap(middle.slice(gap - 1));
}

/** The comma between two nonempty runs of tokens. */
export function checkComma(left: readonly Token[], right: readonly Token[]): void {
  const [before, after] = [left[left.length - 1], right[0]];
  if (before.kind === "name" && after.kind === "name") {
    // In `a + b = 1 a, b ≥ 0` and `0 ≤ a, b a + b = 1`, the comma may list two variables.
    if (left.some(isSign) && right.slice(1, 2).every(isSign)) requireNoGap(left.slice(-2));
    if (right.some(isSign) && left.slice(-2, -1).every(isSign)) requireNoGap(right);
  }
  checkGapsBeside(left, right);
  if (before.kind !== "number" || after.kind !== "number" || after.span.start !== before.span.end + 1) return;
  // `x + 0,5y ≥ 1` would list x + 0 and 5y. In `y ≤ 2,5x ≤ z`, each side could be an assumption.
  const span = spanning(before.span, after.span);
  if (![left, right].every((item) => item.some(isSign) && item.some(isName))) {
    refuse("syntax", "A comma in a number is ambiguous. Write 0.5 for a decimal.", span);
  }
  if (after.text === "0") return;
  const comma = { start: before.span.end, end: after.span.start };
  ask("This comma could part two assumptions, or be a decimal one.", span, {
    "Two assumptions": [{ span: comma, text: "; " }],
    "A decimal": [{ span: comma, text: "." }],
  });
}

/** In `a ≥ b c, c + d ≥ 0` and `0 ≤ a, a + b c ≥ 1`, one assumption may end at the space, and the comma list. */
function checkGapsBeside(left: readonly Token[], right: readonly Token[]): void {
  const last = left.slice(left.findLastIndex(isSign) + 1);
  const first = right.some(isSign) ? right.slice(0, right.findIndex(isSign)) : right;
  const checkGaps = (side: readonly Token[], isListed: (gap: number) => boolean): void => {
    const gap = gapsIn(side).find(isListed);
    if (gap !== undefined) requireNoGap(side.slice(gap - 1));
  };
  const [nameBefore, nameAfter] = [last.findLastIndex(isName), first.findIndex(isName)];
  if (nameBefore < 0 || nameAfter < 0) return;
  if (left.some(isSign)) checkGaps(last, (gap) => gap <= nameBefore);
  if (right.some(isSign)) checkGaps(first, (gap) => gap > nameAfter);
}

function isName({ kind }: Token): boolean {
  return kind === "name";
}

function isSign({ kind }: Token): boolean {
  return kind === "relation" || kind === "in";
}

/** The index of the token after each gap outside brackets. */
function gapsIn(tokens: readonly Token[]): number[] {
  let depth = 0;
  return tokens.flatMap((token, i) => {
    depth += depthChange(token);
    return depth === 0 && startsWithGap(tokens.slice(i, i + 3)) ? i + 1 : [];
  });
}

/** A formula could end with the first token, and another start after the space that follows it. */
function startsWithGap([token, next, after]: readonly Token[]): boolean {
  if (next === undefined || !endsOperand(token) || next.gap === undefined) return false;
  // The spaces in `2 \\sqrt a` and `| a |` part nothing.
  if (token.kind === "bar" || next.kind === "bar" || (token.kind === "number" && next.kind === "function"))
    return false;
  return startsOperand(next) || (next.kind === "-" && after !== undefined && after.gap === undefined);
}

function requireNoGap(tokens: readonly Token[]): void {
  if (!startsWithGap(tokens)) return;
  const [before, after] = tokens;
  ask("This space could part two assumptions, or stand inside one.", spanning(before.span, after.span), {
    "Two assumptions": [insertAt(before.span.end, ";")],
    "One formula": [after.kind === "-" ? insertAt(after.span.end, " ") : insertAt(before.span.end, " *")],
  });
}
