import { type Doubt, refuse } from "./refusal";
import { depthChange, endsOperand, startsOperand, type Token } from "./token";
import { spanning } from "./tree";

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
  let depth = 0;
  for (const [i, token] of middle.entries()) {
    depth += depthChange(token);
    if (depth === 0) requireNoGap(middle.slice(i, i + 3));
  }
}

/** The comma between two nonempty runs of tokens. */
export function checkComma(left: readonly Token[], right: readonly Token[], doubts: Doubt[]): void {
  const [before, after] = [left[left.length - 1], right[0]];
  if (before.kind === "name" && after.kind === "name") {
    // In `a + b = 1 a, b ≥ 0` and `0 ≤ a, b a + b = 1`, the comma may list two variables.
    if (left.some(isSign) && right.slice(1, 2).every(isSign)) requireNoGap(left.slice(-2));
    if (right.some(isSign) && left.slice(-2, -1).every(isSign)) requireNoGap(right);
  }
  if (before.kind !== "number" || after.kind !== "number" || after.span.start !== before.span.end + 1) return;
  // `x + 0,5y ≥ 1` would list x + 0 and 5y. In `y ≤ 2,5x ≤ z`, each side could be an assumption.
  const span = spanning(before.span, after.span);
  if (![left, right].every((item) => item.some(isSign) && item.some(({ kind }) => kind === "name"))) {
    refuse("syntax", "A comma in a number is ambiguous. Write 0.5 for a decimal.", span);
  }
  if (after.text === "0") return;
  doubts.push({ message: "This comma is read as parting two assumptions, not as a decimal one.", span });
}

function isSign({ kind }: Token): boolean {
  return kind === "relation" || kind === "in";
}

/** Refuses if a formula could end with the first token, and another start after the space that follows it. */
function requireNoGap([token, next, after]: readonly Token[]): void {
  if (next === undefined || !endsOperand(token) || next.span.start <= token.span.end) return;
  if (!startsOperand(next) && !(next.kind === "-" && after?.span.start === next.span.end)) return;
  const message = "This space could part two assumptions. Close it, or put a ; in it.";
  refuse("syntax", message, spanning(token.span, next.span));
}
