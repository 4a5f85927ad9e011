import { type Doubt, quote } from "../refusal";
import type { Token } from "../token";
import { spanning, type Tree } from "../tree";

/** What stands between two formulas or two columns, and hardly ever between two factors. */
const WIDE_GAP = /[&$]|\\(?:q?quad|\\|[[\]])|^ {3,}$/;

/** The factor at `position` follows `factors` with no `*`. Says what else than a product its writer may have meant. */
export function doubtAboutFactor(
  factors: readonly Tree[],
  tokens: readonly Token[],
  position: number,
  text: string,
): Doubt | undefined {
  const previous = factors[factors.length - 1];
  const [token, inside, after] = tokens.slice(position, position + 3);
  const { span } = token;
  const gap = text.slice(tokens[position - 1].span.end, span.start);
  const both = spanning(previous.span, span);

  if (token.kind === "number" && !(previous.kind === "product" && text[previous.span.start] === "\\")) {
    return { message: `${token.text} is read as a factor. For a power, write ^${token.text}.`, span };
  }
  if (token.kind === "open" && after?.kind === "close") {
    const whole = spanning(span, after.span);
    if (inside.kind === "number" && (previous.kind !== "number" || gap !== "")) {
      const message = `${quote(text, whole)} is read as a factor, not as an index or the number of an equation.`;
      return { message, span: whole };
    }
    if (inside.kind === "name" && previous.kind === "variable" && token.bracket !== "{}") {
      const call = spanning(previous.span, whole);
      return { message: `${quote(text, call)} is read as a product, not as a function or an index.`, span: call };
    }
  }
  if (position === 3 && previous.kind === "group" && text[previous.span.start] === "(" && gap !== "") {
    const message = `${quote(text, previous.span)} is read as a factor, not as the number of an equation.`;
    return { message, span: previous.span };
  }
  if (WIDE_GAP.test(gap)) {
    return { message: "The two sides of this gap are multiplied. A box holds one formula.", span: both };
  }
  if (token.kind === "frac" && previous.kind === "number") {
    return { message: "A number before a fraction is read as a product, not as a mixed number.", span: both };
  }
  if (previous.kind === "reciprocal" && !(factors.length === 2 && factors[0].kind === "number")) {
    const divisor = quote(text, previous.operand.span);
    return { message: `Only ${divisor} is read as the divisor; what follows multiplies.`, span: both };
  }
  return undefined;
}
