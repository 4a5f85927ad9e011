import { ask, insertAt, quote } from "../../refusal";
import { endsOperand, startsLine, startsOperand, type Token } from "../../token";
import { spanning } from "../../tree";

/**
 * How far what stands in a pair of TeX's braces holds together in print, where the braces don't show. A "tight" one is a
 * symbol, a power, a fraction or a bracket. An "open" one takes in what follows it, as `a/b` and `\sum a` do.
 */
export type Cohesion = "tight" | "product" | "open" | "signed" | "sum";

/** Asks where a reader of the page would group the text otherwise, as in `x - {y + z}`. `to` is just past the group. */
export function checkInvisibleGroup(
  cohesion: Cohesion,
  tokens: readonly Token[],
  from: number,
  to: number,
  text: string,
): void {
  let start = from;
  while (tokens[start - 1]?.kind === "+" || tokens[start - 1]?.kind === "-") start--;
  const [before, after] = [tokens[start - 1], tokens[to]];
  const isNegated = tokens.slice(start, from).some(({ kind }) => kind === "-");
  const followsFactor = start === from && endsOperand(before) && !startsLine(tokens[from]);
  const precedesFactor = ["*", "/"].includes(after?.kind) || (startsOperand(after) && !startsLine(after));
  const splits = after?.kind === "^" || before?.kind === "/";
  const differs = {
    tight: false,
    product: splits,
    open: splits || precedesFactor,
    signed: splits || followsFactor || precedesFactor,
    sum: splits || followsFactor || precedesFactor || isNegated || before?.kind === "*" || before?.kind === "orbit",
  }[cohesion];
  if (!differs) return;
  const [open, close] = [tokens[from].span, tokens[to - 1].span];
  const span = spanning(open, close);
  ask(`TeX prints ${quote(text, span)} without brackets, which could change its value.`, span, {
    "With brackets": [insertAt(open.end, "("), insertAt(close.start, ")")],
    "As it prints": [open, close].map((brace) => ({ span: brace, text: " " })),
  });
}
