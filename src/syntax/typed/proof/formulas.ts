import { endsOperand, hasWord, isRelation, isWord, splitAt, startsOperand, type Token } from "../../token";
import type { Relation } from "../../tree";
import { ASSUMING, PADDING, PROPERTIES, SIGNS } from "../tokens/words";

// Finds the mathematics among the words of a clause.

/** The formulas among the words of a clause. A list stays with the relation or the property that follows it. */
export function formulasIn(tokens: readonly Token[]): Token[][] {
  const formulas: Token[][] = [[]];
  let depth = 0;
  for (let i = 0; i < tokens.length; i++) {
    const [token, current] = [tokens[i], formulas[formulas.length - 1]];
    depth += token.kind === "open" ? 1 : token.kind === "close" ? -1 : 0;
    if (token.kind !== "word" && token.kind !== "stop" && token.kind !== ",") {
      // What "the second factor equals" does not go on from the chain before it.
      if (!(token.kind === "relation" && token.relation === "=" && isWord(tokens[i - 1], ...PARTS)))
        current.push(token);
      continue;
    }
    let end = i;
    while (isWord(tokens[end], ...PADDING, "clearly", "obviously", "also", "always")) end++;
    const isList = current.length > 0 && !current.some(isRelation);
    const sign = isList || !endsOperand(tokens[i - 1]) ? undefined : signSaid(current, tokens[end]);
    if (sign !== undefined && isWord(token, "is")) {
      const { span } = tokens[end];
      current.push({ kind: "relation", relation: sign, span }, { kind: "number", text: "0", span });
      formulas.push([]);
      i = end;
    } else if (depth > 0) current.push(token);
    else if (isList && endsOperand(tokens[i - 1]) && isWord(tokens[end], ...PROPERTIES)) {
      current.push(tokens[end]);
      formulas.push([]);
      i = end;
    } else if (isList && isWord(token, "is") && startsOperand(tokens[i + 1]))
      current.push({ kind: "relation", relation: "=", span: token.span });
    else if (isList && token.kind === "," && startsOperand(tokens[i + 1]) && continuesList(tokens, i, current))
      current.push(token);
    else formulas.push([]);
  }
  // "Each factor lies in [0, 1]" has no formula for its subject.
  return formulas.filter((formula) => formula.length > 0 && formula[0].kind !== "in" && !isTuple(formula));
}

const PARTS = "first second third last latter former factor bracket term numerator denominator discriminant".split(" ");

/** "f = A is positive" goes on with "> 0". */
function signSaid(chain: readonly Token[], word: Token | undefined): Relation | undefined {
  const isEquation = chain.every((token) => token.kind !== "relation" || token.relation === "=");
  return isEquation && word?.kind === "word" ? SIGNS.get(word.word) : undefined;
}

/** What Cauchy–Schwarz is applied to, as in "(1, 1, 1) and (a, b, c)". */
function isTuple(formula: readonly Token[]): boolean {
  const inside = formula.slice(1, -1);
  return (
    formula[0].kind === "open" &&
    formula[formula.length - 1].kind === "close" &&
    !formula.some(isRelation) &&
    splitAt(inside, ({ kind }) => kind === ",").length > 1
  );
}

/** `a, b, c > 0` is a list. In "multiplying by abc, a + b ≥ c", the comma ends a remark. */
function continuesList(tokens: readonly Token[], comma: number, list: readonly Token[]): boolean {
  const before = tokens[comma - list.length - 1];
  if (isWord(before, "by", "to", "on", "in", "over", "of", "with", "from"))
    return tokens[comma + 2] === undefined || [",", "word"].includes(tokens[comma + 2].kind);
  return true;
}

/** Keeps what `parseAssumptions` reads. Any other word only parts two conditions. */
export function conditionTokens(tokens: readonly Token[]): Token[] {
  const kept = tokens.map(
    (token): Token =>
      token.kind !== "word" || isWord(token, "and", ...PROPERTIES, ...PADDING, ...ASSUMING)
        ? token
        : { kind: "stop", mark: ";", span: token.span },
  );
  // What has no relation and no property, as the "a, b, c" of "symmetric in a, b, c", is no condition.
  return splitAt(kept, ({ kind }) => kind === "stop")
    .filter((part) => part.some(isRelation) || (hasWord(part, PROPERTIES) && part.some(startsOperand)))
    .flatMap((part) => [...part, { kind: "stop", mark: ";", span: part[part.length - 1].span } as const]);
}

/** "c is the smallest" says c ≤ a, c ≤ b. */
export function withExtremaSpelled(tokens: readonly Token[], cycle: readonly string[]): readonly Token[] {
  const at = tokens.findIndex((token) =>
    isWord(token, "smallest", "least", "minimum", "largest", "greatest", "maximum"),
  );
  const subject = tokens.slice(0, Math.max(0, at)).findLast(({ kind }) => kind !== "word");
  if (subject?.kind !== "name") return tokens;
  const { span } = tokens[at];
  const relation = isWord(tokens[at], "smallest", "least", "minimum") ? "<=" : ">=";
  const spelled = cycle
    .filter((name) => name !== subject.name)
    .flatMap((name): Token[] => [
      subject,
      { kind: "relation", relation, span },
      { kind: "name", name, span },
      { kind: "stop", mark: ";", span },
    ]);
  return [...tokens.slice(0, tokens.indexOf(subject)), ...spelled, ...tokens.slice(at + 1)];
}
