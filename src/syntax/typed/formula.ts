import { attempt, type Reading, refuse } from "../refusal";
import { isWrittenZero, spanOf, type Tree } from "../tree";
import { gapOf } from "./expression/comparison";
import { readProof } from "./proof/proof";
import { readStatement, type Statement } from "./statement/statement";
import { lex } from "./tokens/lexer";

// One formula as people type it, for those who need a tree and no verdict. Text with two readings is refused.

function refused(message: string, text: string): Reading<never> {
  return attempt(() => refuse("syntax", message, { start: 0, end: text.length }));
}

/** `x^2 + xy`, `f(x, y) = …`, or `L ≥ R` as L − R. `variables` may name whole words. */
export function readTypedTarget(text: string, variables: readonly string[] = []): Reading<Tree> {
  const reading = readStatement({ polynomial: text, variables });
  if (!reading.ok) return reading;
  const { goals, assumptions } = reading.value;
  if (goals.length > 1 || assumptions.length > 0 || !/^[<>]=$/.test(goals[0].relation)) {
    return refused("Only a polynomial, or one inequality with ≥ or ≤ and no assumptions, can stand here.", text);
  }
  return { ok: true, value: gapOf(goals[0]) };
}

/** The last side of `squares`, `f = squares ≥ 0` or `A = B = squares`, in the target's variables. */
export function readTypedCertificate(text: string, target: readonly string[] | Statement): Reading<Tree> {
  const claim =
    "goals" in target ? ({ ok: true, value: target } as const) : readStatement({ polynomial: "0", variables: target });
  if (!claim.ok) return claim;
  const statement = claim.value;
  return attempt(() => {
    const lines = readProof(text, statement);
    const chains = lines.flatMap((line) => (line.kind === "chain" ? line : []));
    if (chains.length === 0) refuse("empty", "The certificate is empty.", { start: 0, end: text.length });
    // No verdict checks what is taken from here against the words around it, as in "twice this: …".
    if (chains.some(({ hasWords }) => hasWords)) {
      refuse("syntax", "A certificate is a formula, with no words among it.", { start: 0, end: text.length });
    }
    const { sides, relations } = chains[chains.length - 1];
    const last = sides.length - (relations.at(-1) === ">=" && isWrittenZero(sides[sides.length - 1]) ? 2 : 1);
    const first = relations[0] === "<=" && isWrittenZero(sides[0]) ? 1 : 0;
    if (chains.length < lines.length || relations.slice(first, last).some((relation) => relation !== "=")) {
      refuse("syntax", "A certificate may end in ≥ 0, but hold no other inequality and no cases.", spanOf(sides));
    }
    return sides[last];
  });
}

/** An expression alone, with no label and no relation. */
export function readTypedExpression(text: string, variables: readonly string[]): Reading<Tree> {
  const source = attempt(() => lex(text));
  if (source.ok && source.value.lexemes.some(({ kind }) => kind === "relation")) {
    return refused("This is a statement, not an expression.", text);
  }
  return readTypedTarget(text, variables);
}
