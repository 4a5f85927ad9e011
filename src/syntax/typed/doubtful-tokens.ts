import { type Doubt, quote } from "../refusal";
import type { Token } from "../token";
import { spanning } from "../tree";

/** Tokens that mean something else to some writers. `names` are the variables of all the boxes. */
export function doubtsAboutTokens(
  tokens: readonly Token[],
  text: string,
  names: ReadonlySet<string>,
  declared: readonly string[],
): Doubt[] {
  const doubts: Doubt[] = [];
  const seen = new Set(declared);
  tokens.forEach((token, i) => {
    const { span } = token;
    if (token.kind === "name" && !seen.has(token.name)) {
      const message = otherMeaning(text.slice(span.start, span.end), names);
      if (message !== undefined) doubts.push({ message, span });
      seen.add(token.name);
    } else if (token.kind === "-" && text.startsWith("--", span.start)) {
      const message = "Two minus signs are read as a plus, not as a dash or the start of a comment.";
      doubts.push({ message, span: { start: span.start, end: span.start + 2 } });
    } else if (
      token.kind === "^" &&
      text[span.end] === "{" &&
      /^\^\{\(\d+\)\}/.test(text.slice(span.start, span.start + 8))
    ) {
      const whole = spanning(span, tokens[i + 5].span);
      doubts.push({ message: `${quote(text, whole)} is read as a power, not as an index.`, span: whole });
    }
  });
  return doubts;
}

function otherMeaning(written: string, names: ReadonlySet<string>): string | undefined {
  if (written === "i" && !names.has("h") && !names.has("j")) {
    return "i is read as a real variable, not as the imaginary unit.";
  }
  if (/^(?:mu|nu|xi|eta)$/.test(written) && [...written].every((letter) => names.has(letter))) {
    return `${written} is read as a Greek letter. For the product, write ${[...written].join("*")}.`;
  }
  return undefined;
}
